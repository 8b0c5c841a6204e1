/** Does work for each key once that has been left alone for a while. */
export class Debouncer<Key = void> {
  private readonly timers = new Map<Key, ReturnType<typeof setTimeout>>();

  constructor(
    private readonly work: (key: Key) => unknown,
    private readonly usualMs: number,
  ) {}

  schedule(key: Key, ms = this.usualMs): void {
    this.cancel(key);
    this.timers.set(
      key,
      setTimeout(() => this.timers.delete(key) && this.work(key), ms),
    );
  }

  cancel(key: Key): void {
    clearTimeout(this.timers.get(key));
    this.timers.delete(key);
  }

  dispose(): void {
    this.timers.forEach(clearTimeout);
  }
}

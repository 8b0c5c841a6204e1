import { type Analysis, type Engine, onAbort, type SearchOptions, type SearchRequest } from './engine';

/** An engine that callers can hold on to while the one behind it changes with the settings. */
export class ReplaceableEngine implements Engine {
  private current: Engine | undefined;
  private readonly retiring = new Set<Engine>();
  private readonly searches = new Map<AbortController, Promise<Analysis>>();

  constructor(private readonly create: () => Engine) {}

  search(request: SearchRequest, options: SearchOptions = {}): Promise<Analysis> {
    this.current ??= this.create();
    const controller = new AbortController();
    const stopListening = onAbort(options.signal, () => controller.abort());
    const search = this.current.search(request, { ...options, signal: controller.signal }).finally(() => {
      stopListening();
      this.searches.delete(controller);
    });
    this.searches.set(controller, search);
    return search;
  }

  /** Searches under way end with what they have found. Later ones get a new engine. */
  async replace(): Promise<void> {
    const old = this.current;
    if (!old) return;
    this.current = undefined;
    this.retiring.add(old);
    const searches = [...this.searches];
    for (const [controller] of searches) controller.abort();
    await Promise.allSettled(searches.map(([, search]) => search));
    await old.dispose();
    this.retiring.delete(old);
  }

  async dispose(): Promise<void> {
    // A disposed engine stays in place, so that a late search is refused and starts no new one.
    this.current ??= this.create();
    await Promise.all([this.current, ...this.retiring].map((engine) => engine.dispose()));
  }
}

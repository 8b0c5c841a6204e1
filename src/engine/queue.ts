import { EngineError } from './engine';

/** Runs an engine's tasks one at a time, in the order asked. */
export class TaskQueue {
  private tail: Promise<unknown> = Promise.resolve();
  private closed = false;

  run<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.tail.then(() => {
      if (this.closed) throw new EngineError('The engine has been shut down.');
      return task();
    });
    this.tail = result.catch(() => undefined);
    return result;
  }

  /** Tasks that have not begun will be rejected. */
  close(): void {
    this.closed = true;
  }
}

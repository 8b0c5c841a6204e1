import pLimit from 'p-limit';
import { EngineError } from './engine';

/** Runs an engine's tasks one at a time, in the order asked. */
export class TaskQueue {
  private readonly inTurn = pLimit(1);
  isClosed = false;

  run<Result>(task: () => Promise<Result>): Promise<Result> {
    return this.inTurn(() =>
      this.isClosed ? Promise.reject(new EngineError('The engine has been shut down.')) : task(),
    );
  }

  /** Tasks that have not begun will be rejected. */
  close(): void {
    this.isClosed = true;
  }
}

import { EngineError, type SearchOptions } from '../engine';
import type { ArgumentOf, Call, CallName, Reply, WorkerCalls, WorkerHandle, Workers } from './protocol';

interface PendingCall extends SearchOptions {
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

/** One engine worker, called like a function. While it has no call it does not keep the process alive. */
export class EngineThread {
  failure: EngineError | undefined;

  private readonly worker: WorkerHandle;
  private readonly pending = new Map<number, PendingCall>();
  private nextId = 0;

  constructor(workers: Workers) {
    this.worker = workers.start({
      onReply: (reply) => this.receive(reply),
      onDeath: (cause) => this.fail(died(cause)),
    });
    this.worker.setBusy(false);
  }

  call<Name extends CallName>(
    name: Name,
    argument: ArgumentOf<Name>,
    { onDepth, onProgress }: SearchOptions = {},
  ): Promise<ReturnType<WorkerCalls[Name]>> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      const call: Call = { id: this.nextId++, name, argument };
      this.worker.post(call);
      this.pending.set(call.id, { resolve, reject, onDepth, onProgress });
      this.worker.setBusy(true);
    });
  }

  async terminate(): Promise<void> {
    this.fail(new EngineError('The engine has been shut down.'));
    await this.worker.terminate();
  }

  private receive(reply: Reply): void {
    const call = this.pending.get(reply.id);
    try {
      if (reply.type === 'depth') call?.onDepth?.(reply.analysis);
      else if (reply.type === 'progress') call?.onProgress?.(reply.progress);
      else {
        this.pending.delete(reply.id);
        if (this.pending.size === 0 && !this.failure) this.worker.setBusy(false);
        call?.resolve(reply.value);
      }
    } catch (error) {
      call?.reject(error);
    }
  }

  private fail(failure: EngineError): void {
    this.failure ??= failure;
    for (const call of this.pending.values()) call.reject(this.failure);
    this.pending.clear();
  }
}

const died = (cause: string): EngineError =>
  new EngineError(`The built-in engine stopped unexpectedly (${cause}). It restarts with the next search.`);

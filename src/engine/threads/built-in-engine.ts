import type { Position } from '../../chess/position';
import { type Analysis, type Engine, onAbort, type SearchOptions, type SearchRequest } from '../engine';
import { DEFAULT_HASH_MB } from '../limits';
import { TaskQueue } from '../queue';
import type { TreeLevel, TreeRequest } from '../textbook/search-tree';
import type { Workers } from './protocol';
import { EngineThread } from './thread';

export interface BuiltInSettings {
  readonly workers: Workers;
  readonly threads?: number;
  readonly hashMb?: number;
}

interface Threads {
  readonly main: EngineThread;
  readonly helpers: readonly EngineThread[];
  /** Absent where memory cannot be shared. There are no helpers then, and only ending the worker stops it. */
  readonly stopFlag?: Int32Array;
}

/** A call on the threads. It hands `keep` each result that could stand if the call were stopped. */
type Task<Result> = (threads: Threads, keep: (result: Result) => void) => Promise<Result>;

/** Plyline's own engine, on worker threads that start with the first search and sleep between searches. */
export class BuiltInEngine implements Engine {
  private readonly queue = new TaskQueue();
  private started: EngineThread[] = [];
  private ready: Threads | undefined;

  constructor(private readonly settings: BuiltInSettings) {}

  /** Starts the threads ahead of the first search. */
  warmUp(): Promise<void> {
    return this.run(undefined, async () => {});
  }

  search(request: SearchRequest, options: SearchOptions = {}): Promise<Analysis> {
    const portable = { ...request, start: request.start.toSetup() };
    const isParallel = (request.algorithm ?? 'selective') === 'selective';
    return this.run(options.signal, async ({ main, helpers }, keep) => {
      let helping: Promise<unknown> | undefined;
      const onDepth = (analysis: Analysis): void => {
        // Helpers wait for the first depth, because until then the main thread may be clearing the table.
        if (isParallel) helping ??= Promise.allSettled(helpers.map((helper) => helper.call('help', portable)));
        keep(analysis);
        options.onDepth?.(analysis);
      };
      const analysis = await main.call('search', portable, { ...options, onDepth });
      // The main thread has set the flag, and they must see it before the next search clears it.
      await helping;
      return analysis;
    });
  }

  /** One level of the tree that minimax and alpha-beta search, or nothing if `signal` stops it first. */
  searchTree(request: TreeRequest, signal?: AbortSignal): Promise<TreeLevel | undefined> {
    return this.runUnlessStopped(signal, (main) => main.call('tree', { ...request, start: request.start.toSetup() }));
  }

  /** `position.perft(depth)` away from the caller's thread, or nothing if `signal` stops it first. */
  perft(position: Position, depth: number, signal?: AbortSignal): Promise<number | undefined> {
    return this.runUnlessStopped(signal, (main) => main.call('perft', { start: position.toSetup(), depth }));
  }

  async dispose(): Promise<void> {
    this.queue.close();
    await this.terminate();
  }

  private runUnlessStopped<Result>(
    signal: AbortSignal | undefined,
    call: (main: EngineThread) => Promise<Result | undefined>,
  ): Promise<Result | undefined> {
    return this.run<Result | undefined>(signal, ({ main }, keep) => {
      keep(undefined);
      return call(main);
    });
  }

  private run<Result>(signal: AbortSignal | undefined, task: Task<Result>): Promise<Result> {
    return this.queue.run(async () => {
      let stopListening: (() => void) | undefined;
      try {
        if (!this.ready || this.started.some((thread) => thread.failure)) this.ready = await this.start();
        const threads = this.ready;
        const { stopFlag } = threads;
        if (stopFlag) Atomics.store(stopFlag, 0, 0);
        return await new Promise<Result>((resolve, reject) => {
          let kept: { readonly result: Result } | undefined;
          const stopIfAsked = (): void => {
            if (!signal?.aborted) return;
            if (stopFlag) Atomics.store(stopFlag, 0, 1);
            else if (kept) {
              resolve(kept.result);
              void this.terminate();
            }
          };
          stopListening = onAbort(signal, stopIfAsked);
          task(threads, (result) => {
            kept = { result };
            stopIfAsked();
          }).then(resolve, reject);
        });
      } catch (error) {
        await this.terminate();
        throw error;
      } finally {
        stopListening?.();
      }
    });
  }

  private async start(): Promise<Threads> {
    void this.terminate();
    const { workers, hashMb = DEFAULT_HASH_MB } = this.settings;
    const threads = workers.shareMemory ? (this.settings.threads ?? 1) : 1;
    const main = new EngineThread(workers);
    const helpers = Array.from({ length: threads - 1 }, () => new EngineThread(workers));
    this.started = [main, ...helpers];
    const shared = await main.call('lead', { threads, hashMb, sharesMemory: workers.shareMemory });
    if (!shared) return { main, helpers };
    const { memory, stopFlag } = shared;
    await Promise.all(helpers.map((helper, index) => helper.call('join', { memory, threadIndex: index + 1 })));
    return { main, helpers, stopFlag };
  }

  private async terminate(): Promise<void> {
    if (this.ready?.stopFlag) Atomics.store(this.ready.stopFlag, 0, 1);
    this.ready = undefined;
    await Promise.all(this.started.splice(0).map((thread) => thread.terminate()));
  }
}

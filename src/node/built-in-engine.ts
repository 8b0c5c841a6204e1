import type { Position } from '../chess/position';
import { type Analysis, type Engine, onAbort, type SearchOptions, type SearchRequest } from '../engine/engine';
import { DEFAULT_HASH_MB } from '../engine/limits';
import { TaskQueue } from '../engine/queue';
import type { TreeLevel, TreeRequest } from '../engine/textbook/search-tree';
import { EngineThread } from './engine-thread';

export interface BuiltInSettings {
  /** The bundled engine-worker.js. */
  readonly workerPath: string;
  readonly threads?: number;
  readonly hashMb?: number;
}

interface Crew {
  readonly leader: EngineThread;
  readonly helpers: readonly EngineThread[];
  /** In shared memory, because a searching thread reads no messages. */
  readonly stopFlag: Int32Array;
}

/** Plyline's own engine, on worker threads that start with the first search and sleep between searches. */
export class BuiltInEngine implements Engine {
  private readonly queue = new TaskQueue();
  private threads: EngineThread[] = [];
  private crew: Crew | undefined;

  constructor(private readonly settings: BuiltInSettings) {}

  /** Starts the threads ahead of the first search. */
  warmUp(): Promise<void> {
    return this.withCrew(undefined, async () => {});
  }

  search(request: SearchRequest, options: SearchOptions = {}): Promise<Analysis> {
    const portable = { ...request, start: request.start.toSetup() };
    const isParallel = (request.algorithm ?? 'selective') === 'selective';
    return this.withCrew(options.signal, async ({ leader, helpers, stopFlag }) => {
      let helping: Promise<unknown> | undefined;
      const onDepth = (analysis: Analysis): void => {
        // Helpers wait for the first depth, because until then the leader may be clearing the table.
        if (isParallel) helping ??= Promise.allSettled(helpers.map((helper) => helper.call('help', portable)));
        options.onDepth?.(analysis);
      };
      const analysis = await leader.call('search', portable, { ...options, onDepth });
      // They must have seen the flag before the next search clears it. One that died restarts the engine then.
      Atomics.store(stopFlag, 0, 1);
      await helping;
      return analysis;
    });
  }

  /** One level of the tree that minimax and alpha-beta search, or nothing if `signal` stops it first. */
  searchTree(request: TreeRequest, signal?: AbortSignal): Promise<TreeLevel | undefined> {
    return this.withCrew(signal, ({ leader }) => leader.call('tree', { ...request, start: request.start.toSetup() }));
  }

  /** `position.perft(depth)` away from the caller's thread, or nothing if `signal` stops it first. */
  perft(position: Position, depth: number, signal?: AbortSignal): Promise<number | undefined> {
    return this.withCrew(signal, ({ leader }) => leader.call('perft', { start: position.toSetup(), depth }));
  }

  async dispose(): Promise<void> {
    this.queue.close();
    await this.dismiss();
  }

  private withCrew<Result>(signal: AbortSignal | undefined, task: (crew: Crew) => Promise<Result>): Promise<Result> {
    return this.queue.run(async () => {
      let stopListening: (() => void) | undefined;
      try {
        if (!this.crew || this.threads.some((thread) => thread.failure)) this.crew = await this.start();
        const { stopFlag } = this.crew;
        Atomics.store(stopFlag, 0, 0);
        stopListening = onAbort(signal, () => Atomics.store(stopFlag, 0, 1));
        return await task(this.crew);
      } catch (error) {
        await this.dismiss();
        throw error;
      } finally {
        stopListening?.();
      }
    });
  }

  private async start(): Promise<Crew> {
    void this.dismiss();
    const { workerPath, threads = 1, hashMb = DEFAULT_HASH_MB } = this.settings;
    const leader = new EngineThread(workerPath);
    const helpers = Array.from({ length: threads - 1 }, () => new EngineThread(workerPath));
    this.threads = [leader, ...helpers];
    const { memory, stopFlag } = await leader.call('lead', { threads, hashMb });
    await Promise.all(helpers.map((helper, index) => helper.call('join', { memory, threadIndex: index + 1 })));
    return { leader, helpers, stopFlag };
  }

  private async dismiss(): Promise<void> {
    if (this.crew) Atomics.store(this.crew.stopFlag, 0, 1);
    this.crew = undefined;
    await Promise.all(this.threads.splice(0).map((thread) => thread.terminate()));
  }
}

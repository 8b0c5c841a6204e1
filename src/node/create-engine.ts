import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { CountingEngine } from '../analysis/suite/run';
import type { Engine } from '../engine/engine';
import { EnginePool } from '../engine/pool';
import { BuiltInEngine } from '../engine/threads/built-in-engine';
import type { Workers } from '../engine/threads/protocol';
import { UciEngine, type UciEngineSettings } from './uci/engine';

/** Which engine to run, as plain data. */
export interface EngineSpec extends Omit<UciEngineSettings, 'path'> {
  /** The bundled engine-worker.js. */
  readonly workerPath: string;
  /** A UCI program to use instead of the built-in engine. */
  readonly enginePath?: string;
}

export function nodeWorkers(workerPath: string): Workers {
  return {
    shareMemory: true,
    start({ onReply, onDeath }) {
      // The host's flags, such as an inspector port or a loader, are not meant for the worker.
      const worker = new Worker(workerPath, { execArgv: [] })
        .on('message', onReply)
        .on('error', (error) => onDeath(error.message))
        .on('exit', (status) => onDeath(`its thread ended with status ${status}`));
      return {
        post: (call) => worker.postMessage(call),
        setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
        terminate: () => worker.terminate(),
      };
    },
  };
}

/** Nothing is started until the first search. */
export function createEngine({ workerPath, enginePath, ...settings }: EngineSpec): CountingEngine {
  return enginePath
    ? new UciEngine({ ...settings, path: enginePath })
    : new BuiltInEngine({ ...settings, workers: nodeWorkers(workerPath) });
}

/** How many engines fill every core. */
const defaultJobs = ({ threads = 1 }: Pick<EngineSpec, 'threads'>): number =>
  Math.max(1, Math.floor(availableParallelism() / threads));

/** Makes the engines of one batch. If the first turns out to fill the machine alone, the others pass it their work. */
export function batchEngineFactory(spec: EngineSpec): () => Engine {
  let first: UciEngine | undefined;
  return () => {
    const own = createEngine(spec);
    if (!(own instanceof UciEngine)) return own;
    first ??= own;
    const shared = first;
    return {
      search: async (request, options) => ((await shared.isLikeLeela()) ? shared : own).search(request, options),
      dispose: () => own.dispose(),
    };
  };
}

/** Engines for a batch: `jobs` of them, or by default enough to fill the machine. */
export function createBatchEngines(spec: EngineSpec, jobs?: number): EnginePool {
  return new EnginePool(jobs ?? defaultJobs(spec), jobs ? () => createEngine(spec) : batchEngineFactory(spec));
}

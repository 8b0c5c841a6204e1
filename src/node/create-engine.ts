import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { CountingEngine } from '../analysis/suite/run';
import type { Engine } from '../engine/engine';
import { DEFAULT_HASH_MB } from '../engine/limits';
import { EnginePool } from '../engine/pool';
import { BuiltInEngine } from '../engine/threads/built-in-engine';
import type { Workers } from '../engine/threads/protocol';
import { addressSpace } from './address-space';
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
      // The host's flags, such as an inspector port or a loader, are not meant for the worker. By default it
      // would reserve 512 MB of addresses for its few megabytes of code.
      const worker = new Worker(workerPath, { execArgv: [], resourceLimits: { codeRangeSizeMb: 32 } })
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

/** Of addresses, for the process itself and for each thread of an engine. */
const HOST_MB = 1000;
const THREAD_MB = 200;

/** A thread that finds no addresses ends the whole process. */
const mostJobs = ({ threads = 1, hashMb = DEFAULT_HASH_MB }: EngineSpec): number =>
  Math.max(1, Math.floor((addressSpace() / 2 ** 20 - HOST_MB) / (threads * THREAD_MB + hashMb)));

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
  const size = Math.min(jobs ?? defaultJobs(spec), mostJobs(spec));
  return new EnginePool(size, jobs ? () => createEngine(spec) : batchEngineFactory(spec));
}

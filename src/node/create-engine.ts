import { availableParallelism } from 'node:os';
import type { Engine } from '../engine/engine';
import { EnginePool } from '../engine/pool';
import type { OptionValues } from '../engine/uci/option';
import { BuiltInEngine } from './built-in-engine';
import { UciEngine } from './uci/engine';

/** Which engine to run, as plain data. */
export interface EngineSpec {
  /** The bundled engine-worker.js. */
  readonly workerPath: string;
  /** A UCI program to use instead of the built-in engine. */
  readonly enginePath?: string;
  /** That program's options. They win over `threads` and `hashMb`. */
  readonly options?: OptionValues;
  readonly threads?: number;
  readonly hashMb?: number;
}

/** Nothing is started until the first search. */
export function createEngine({ workerPath, enginePath, options, threads, hashMb }: EngineSpec): Engine {
  return enginePath
    ? new UciEngine({ path: enginePath, options, threads, hashMb })
    : new BuiltInEngine({ workerPath, threads, hashMb });
}

/** Engines for annotating, by default enough to fill every core. */
export function createBatchEngines(spec: EngineSpec, jobs?: number): EnginePool {
  const size = jobs ?? Math.max(1, Math.floor(availableParallelism() / (spec.threads ?? 1)));
  return new EnginePool(size, () => createEngine(spec));
}

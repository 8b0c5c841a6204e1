import type { Engine } from '../engine/engine';
import type { OptionValues } from '../engine/uci/option';
import { BuiltInEngine } from './built-in-engine';
import { UciEngine } from './uci-engine';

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

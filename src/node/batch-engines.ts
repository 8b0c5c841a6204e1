import { availableParallelism } from 'node:os';
import { EnginePool } from '../engine/pool';
import { createEngine, type EngineSpec } from './create-engine';

/** Engines for annotating, by default enough to fill every core. */
export function createBatchEngines(spec: EngineSpec, jobs?: number): EnginePool {
  const size = jobs ?? Math.max(1, Math.floor(availableParallelism() / (spec.threads ?? 1)));
  return new EnginePool(size, () => createEngine(spec));
}

import type { Examiner } from '../analysis/suite/run';
import { BuiltInEngine } from './built-in-engine';
import { createEngine, type EngineSpec } from './create-engine';

export interface DisposableExaminer extends Examiner {
  dispose(): Promise<void>;
}

/** UCI has no perft, so the counts always come from the built-in move generator. */
export function createExaminer(
  spec: EngineSpec,
  settings: Pick<Examiner, 'algorithm' | 'limits' | 'perftLimits'>,
): DisposableExaminer {
  const engine = createEngine(spec);
  const counter = new BuiltInEngine({ workerPath: spec.workerPath, hashMb: 1 });
  return {
    ...settings,
    engine,
    perft: (position, depth, signal) => counter.perft(position, depth, signal),
    dispose: async () => void (await Promise.all([engine.dispose(), counter.dispose()])),
  };
}

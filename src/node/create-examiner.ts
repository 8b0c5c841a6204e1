import type { SuiteSettings } from '../analysis/suite/run';
import { createEngine, type EngineSpec } from './create-engine';

export function createExaminer(
  spec: EngineSpec,
  settings: Omit<SuiteSettings, 'engine'>,
): SuiteSettings & { dispose(): Promise<void> } {
  const engine = createEngine(spec);
  return { ...settings, engine, dispose: () => engine.dispose() };
}

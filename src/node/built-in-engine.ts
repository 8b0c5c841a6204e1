import { BuiltInEngine as OnWorkers } from '../engine/threads/built-in-engine';
import { nodeWorkers } from './create-engine';

export class BuiltInEngine extends OnWorkers {
  constructor({ workerPath, ...settings }: { workerPath: string; threads?: number; hashMb?: number }) {
    super({ ...settings, workers: nodeWorkers(workerPath) });
  }
}

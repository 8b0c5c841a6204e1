// The entry of the trainer's WebAssembly; ../trainer.ts drives it.

import { runSample } from './backpropagate';
import { SAMPLES } from './layout';
import { gatherGradients } from './optimizer';

export { NETWORK } from '../../../src/core/layout';
export { ARRAY_SIZE, NETWORK_SIZE, SAMPLES, VALUES } from './layout';
export { descendGradient, quantize } from './optimizer';

const SAMPLE_SIZE: usize = 36;
const SAMPLES_BETWEEN_GATHERS = 2048;

/** Runs the first `count` samples at `SAMPLES`, and returns the sum of their losses. */
export function runBatch(count: i32, learns: bool): f64 {
  let loss: f64 = 0;
  for (let index = 0; index < count; index++) {
    loss += runSample(SAMPLES + <usize>index * SAMPLE_SIZE, learns);
    if (learns && ((index + 1) % SAMPLES_BETWEEN_GATHERS === 0 || index + 1 === count)) gatherGradients();
  }
  return loss;
}

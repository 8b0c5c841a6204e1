// The trainer's memory. The weights stand in the engine's own place and format, so training sees what play will see.

import { OUTPUT_BIASES, OUTPUTS, ZONE_SIZE } from '../../../src/core/eval/network';
import { NETWORK } from '../../../src/core/layout';

const MB: usize = 1 << 20;

/** How many 16-bit weights there are. The outputs' biases follow them, and are counted apart. */
export const WEIGHTS: usize = (OUTPUT_BIASES - NETWORK) / 2;
export const NETWORK_SIZE: usize = WEIGHTS * 2 + OUTPUTS * 4;

/** Added to a weight's address, the address of its 16-bit gradient. */
export const TO_GRADIENT: usize = 3 * MB + 2048;

export const SCRATCH: usize = 4096;
export const SAMPLES: usize = 6 * MB;

/**
 * An input weight is trained as the sum of its own value and one that all zones share, so that a rare zone learns
 * from the common ones. This is the index of the first shared value, and how many there are.
 */
export const SHARED: usize = WEIGHTS + OUTPUTS;
export const ZONE_WEIGHTS: usize = ZONE_SIZE / 2;

// Arrays of 32-bit floats: the weights, the outputs' biases, the shared values. The last three are a checkpoint.
export const ARRAY_SIZE: usize = (SHARED + ZONE_WEIGHTS) * 4;
export const GRADIENTS: usize = 7 * MB;
export const VALUES: usize = GRADIENTS + ARRAY_SIZE;
export const MEANS: usize = VALUES + ARRAY_SIZE;
export const VARIANCES: usize = MEANS + ARRAY_SIZE;

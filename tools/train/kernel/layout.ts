// The trainer's memory. A network is a matrix with a column for each neuron. The trainer cuts it into slices of 64
// columns and takes a whole batch through one slice at a time, because a slice fits the processor's second-level cache.

import { HEAD_WEIGHTS } from '../../../src/core/eval/head';
import { INPUTS, KING_ZONES, OUTPUTS } from '../../../src/core/eval/network';

const MB: usize = 1 << 20;

export const BATCH = 16384;
export const SLICE_NEURONS: usize = 64;

// The rows, in the engine's order: the inputs, the biases, and two for each output.
export const BIAS_ROW: usize = INPUTS;
export const FIRST_OUTPUT_ROW: usize = BIAS_ROW + 1;
export const ROWS: usize = FIRST_OUTPUT_ROW + 2 * OUTPUTS;
/** An input weight is trained as the sum of its own value and one that all zones share, in these further rows. */
export const SHARED_ROWS: usize = INPUTS / KING_ZONES;

/** In a slice of 16-bit weights or gradients. */
export const ROW_SIZE: usize = SLICE_NEURONS * 2;
const SLICE_SIZE: usize = ROWS * ROW_SIZE;

/** The slice under way: its 16-bit gradients, and the floats that they are emptied into before they can overflow. */
export const GRADIENTS: usize = 1 * MB;
export const GRADIENT_TOTALS: usize = 2 * MB;

/** The heads, one for each output: their weights as the engine has them and as floats, and their gradients. */
export const ALL_HEAD_WEIGHTS: usize = OUTPUTS * HEAD_WEIGHTS;
export const HEADS: usize = 3 * MB;
export const FLOAT_HEADS: usize = HEADS + ALL_HEAD_WEIGHTS * 2;
export const HEAD_GRADIENTS: usize = FLOAT_HEADS + ALL_HEAD_WEIGHTS * 4;
export const HEAD_WORKSPACE: usize = HEAD_GRADIENTS + ALL_HEAD_WEIGHTS * 4;

export const SAMPLES: usize = 4 * MB;
export const EXAMPLES: usize = 5 * MB;
/** The examples that take part in the backward pass. */
export const CHOSEN: usize = 12 * MB;
/** A network in the engine's format, on its way in or out. */
export const FILE: usize = 13 * MB;
const WEIGHTS: usize = 20 * MB;
const ACTIVATIONS: usize = 27 * MB;

/** All that a checkpoint needs: the heads and then each slice, as groups of four parameters. */
export const PARAMETERS: usize = 59 * MB;
/** A group is three vectors of floats: the values, and the running means of their gradients and squared gradients. */
export const GROUP_SIZE: usize = 48;

/** Rounded as the engine's are, so that training sees what play will see. */
export function weightsOfSlice(slice: usize): usize {
  return WEIGHTS + slice * SLICE_SIZE;
}

/** For each example, a byte for each of the slice's neurons in the mover's view, and then in the other. */
export function activationsOf(slice: usize, example: i32): usize {
  return ACTIVATIONS + (slice * BATCH + example) * 2 * SLICE_NEURONS;
}

export function parametersOfSlice(slice: usize): usize {
  return PARAMETERS + ((ALL_HEAD_WEIGHTS + slice * (ROWS + SHARED_ROWS) * SLICE_NEURONS) / 4) * GROUP_SIZE;
}

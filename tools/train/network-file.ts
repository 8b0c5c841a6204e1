// The engine's file of weights: a matrix of 16-bit numbers with a column for each neuron, then a head for each output.

import type { Random } from '../random';

// As in core/eval/network.ts. The rows are the inputs, the biases, and two for each output.
const OUTPUTS = 8;
const FIRST_OUTPUT_ROW = 4 * 768 + 1;
const ROWS = FIRST_OUTPUT_ROW + 2 * OUTPUTS;

// As in core/eval/head.ts. The two layers come first, and then what weighs their units for the score.
const HIDDEN_WEIGHTS = 32 * 65 + 32 * 33;
const HEAD_WEIGHTS = HIDDEN_WEIGHTS + 64 + 8;
const HEADS_SIZE = OUTPUTS * HEAD_WEIGHTS * 2;

/** What the trainer has room for. */
const NEURON_STEP = 64;
const MAX_NEURONS = 1024;

/** About 0.05, where 255 is 1.0. */
const LARGEST_NEW_WEIGHT = 12;
/** About 0.3, where 1024 is 1.0. */
const LARGEST_HIDDEN_WEIGHT = 300;

/** A network with no neurons, which scores every position as level. Widening it gives a start from nothing. */
export function emptyNetwork(random: Random): Uint8Array {
  const weights = Int16Array.from({ length: OUTPUTS * HEAD_WEIGHTS }, (_, index) =>
    index % HEAD_WEIGHTS < HIDDEN_WEIGHTS ? random.between(-LARGEST_HIDDEN_WEIGHT, LARGEST_HIDDEN_WEIGHT) : 0,
  );
  return new Uint8Array(weights.buffer);
}

export const neuronsOf = (network: Uint8Array): number => (network.length - HEADS_SIZE) / (ROWS * 2);

/** Halves go to the even number. If they all went up, each neuron would gain a little from every man on the board. */
const roundEvenly = (value: number): number =>
  Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);

/** The mean of two networks of one lineage, in which the `earlier` one has this share. */
export function blend(later: Uint8Array, earlier: Uint8Array, share: number): Uint8Array {
  const old = new Int16Array(Uint8Array.from(earlier).buffer);
  const weights = new Int16Array(Uint8Array.from(later).buffer);
  return new Uint8Array(weights.map((weight, at) => roundEvenly(weight + share * ((old[at] ?? 0) - weight))).buffer);
}

/** Gives the same scores as before: the new neurons have random inputs, and as yet no say in the outputs. */
export function widen(network: Uint8Array, neurons: number, random: Random): Uint8Array {
  const old = neuronsOf(network);
  if (!Number.isInteger(old)) throw new Error(`${network.length} bytes are not the size of a network.`);
  if (neurons % NEURON_STEP !== 0 || neurons < old || neurons > MAX_NEURONS) {
    throw new Error(`The number of neurons must be a multiple of ${NEURON_STEP}, from ${old} to ${MAX_NEURONS}.`);
  }
  const wider = new Uint8Array(ROWS * neurons * 2 + HEADS_SIZE);
  const weights = new Int16Array(wider.buffer);
  for (let row = 0; row < ROWS; row++) {
    wider.set(network.subarray(row * old * 2, (row + 1) * old * 2), row * neurons * 2);
    for (let neuron = old; neuron < neurons && row < FIRST_OUTPUT_ROW; neuron++) {
      weights[row * neurons + neuron] = random.between(-LARGEST_NEW_WEIGHT, LARGEST_NEW_WEIGHT);
    }
  }
  wider.set(network.subarray(-HEADS_SIZE), ROWS * neurons * 2);
  return wider;
}

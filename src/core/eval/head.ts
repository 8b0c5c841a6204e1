// The network's last layers: 64 sums -> 32 units -> 32 units. The score adds up the sums and all the units, weighed.
// A sum takes only its own few neurons, so these layers cost a fraction of what fully connected ones would.

/** Every number here has 16 bits, of which so many are its fraction. */
const FRACTION_BITS = 10;
export const HEAD_UNIT = 1 << FRACTION_BITS;

// Sums are small, and so is a unit's say in the score. These shifts keep all weights at a size that trains well.
export const SUM_GAIN_BITS = 3;
export const SCORE_LOSS_BITS = 2;

// A position's values are its sums, then the first layer's units, then the second's. Sizes here count numbers.
export const SUMS: usize = 64;
export const UNITS: usize = 32;
export const VALUES: usize = SUMS + 2 * UNITS;

// A head's weights. A layer has a row for each unit, and then the units' biases.
export const FIRST_LAYER: usize = 0;
export const SECOND_LAYER: usize = FIRST_LAYER + UNITS * (SUMS + 1);
export const SCORE_WEIGHTS: usize = SECOND_LAYER + UNITS * (UNITS + 1);
export const SCORE_BIAS: usize = SCORE_WEIGHTS + 2 * UNITS;
/** Padded to whole vectors. */
export const HEAD_WEIGHTS: usize = SCORE_BIAS + 8;

/** Adds each lane to its neighbour: two results from the first vector, and two from the second. */
function fold(first: v128, second: v128): v128 {
  return i32x4.add(i32x4.shuffle(first, second, 0, 2, 4, 6), i32x4.shuffle(first, second, 1, 3, 5, 7));
}

/** Adds 16 values times their weights to the four parts of a total. */
function weigh(total: v128, weights: usize, low: v128, high: v128): v128 {
  total = i32x4.add(total, i32x4.dot_i16x8_s(low, v128.load(weights)));
  return i32x4.add(total, i32x4.dot_i16x8_s(high, v128.load(weights, 16)));
}

/** Reads `size` bytes of inputs, and writes the units straight after them, four at a time. None is below zero. */
function runLayer(layer: usize, inputs: usize, size: usize, shift: i32): void {
  const zero = i32x4.splat(0);
  for (let unit: usize = 0; unit < UNITS; unit += 4) {
    let first = zero;
    let second = zero;
    let third = zero;
    let fourth = zero;
    let at: usize = 0;
    do {
      const a = v128.load(inputs + at);
      const b = v128.load(inputs + at, 16);
      const weights = layer + unit * size + at;
      first = weigh(first, weights, a, b);
      second = weigh(second, weights + size, a, b);
      third = weigh(third, weights + 2 * size, a, b);
      fourth = weigh(fourth, weights + 3 * size, a, b);
      at += 32;
    } while (at < size);
    const totals = i32x4.shr_s(fold(fold(first, second), fold(third, fourth)), shift);
    const units = i32x4.max_s(i32x4.add(totals, v128.load16x4_s(layer + UNITS * size + unit * 2)), zero);
    v128.store64_lane(inputs + size + unit * 2, i16x8.narrow_i32x4_s(units, units), 0);
  }
}

/** Reads the sums at `values`, writes the units after them, and returns the score in `HEAD_UNIT`s. */
export function runHead(head: usize, values: usize): i32 {
  const units = values + SUMS * 2;
  runLayer(head + FIRST_LAYER * 2, values, SUMS * 2, FRACTION_BITS - SUM_GAIN_BITS);
  runLayer(head + SECOND_LAYER * 2, units, UNITS * 2, FRACTION_BITS);
  let ofSums = i32x4.splat(0);
  let ofUnits = ofSums;
  // There are as many sums as units.
  for (let at: usize = 0; at < SUMS * 2; at += 16) {
    ofSums = i32x4.add(ofSums, i32x4.extadd_pairwise_i16x8_s(v128.load(values + at)));
    ofUnits = i32x4.add(ofUnits, i32x4.dot_i16x8_s(v128.load(units + at), v128.load(head + at, SCORE_WEIGHTS * 2)));
  }
  const parts = i32x4.add(ofSums, i32x4.shr_s(ofUnits, FRACTION_BITS + SCORE_LOSS_BITS));
  const halves = fold(parts, parts);
  return i32x4.extract_lane(fold(halves, halves), 0) + load<i16>(head, SCORE_BIAS * 2);
}

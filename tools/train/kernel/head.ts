// The backward pass through the network's head, in floats, since its slopes are too small for 16 bits.
// An index counts an example's values, or its head's weights.

import {
  FIRST_LAYER,
  HEAD_UNIT,
  SCORE_BIAS,
  SCORE_LOSS_BITS,
  SCORE_WEIGHTS,
  SECOND_LAYER,
  SUM_GAIN_BITS,
  SUMS,
  UNITS,
  VALUES,
} from '../../../src/core/eval/head';
import { Example } from './example';
import { FLOAT_HEADS, HEAD_GRADIENTS, HEAD_WORKSPACE } from './layout';

const FLOAT_VALUES: usize = HEAD_WORKSPACE;
const SLOPES: usize = FLOAT_VALUES + VALUES * 4;

function addTo(address: usize, value: f32): void {
  store<f32>(address, load<f32>(address) + value);
}

function addScaled(to: usize, from: usize, factor: v128): void {
  v128.store(to, f32x4.add(v128.load(to), f32x4.mul(v128.load(from), factor)));
}

/** For a slope at the weighed total of so many values: adds to the weights' gradients and to the values' slopes. */
function backThroughRow(firstWeight: usize, firstValue: usize, count: usize, slope: f32): void {
  const factor = f32x4.splat(slope);
  for (let at: usize = 0; at < count * 4; at += 16) {
    addScaled(HEAD_GRADIENTS + firstWeight * 4 + at, FLOAT_VALUES + firstValue * 4 + at, factor);
    addScaled(SLOPES + firstValue * 4 + at, FLOAT_HEADS + firstWeight * 4 + at, factor);
  }
}

function backThroughLayer(layer: usize, firstInput: usize, inputs: usize, gain: f32): void {
  for (let unit: usize = 0; unit < UNITS; unit++) {
    const index = firstInput + inputs + unit;
    if (load<f32>(FLOAT_VALUES + index * 4) === 0) continue;
    const slope = load<f32>(SLOPES + index * 4);
    addTo(HEAD_GRADIENTS + (layer + UNITS * inputs + unit) * 4, slope);
    backThroughRow(layer + unit * inputs, firstInput, inputs, slope * gain);
  }
}

/** Adds to the head's gradients, and replaces the example's sums by the slopes at them. */
export function backThroughHead(example: Example, slope: f32): void {
  for (let index: usize = 0; index < VALUES; index += 4) {
    const values = f32x4.convert_i32x4_s(v128.load16x4_s(example.values + index * 2));
    v128.store(FLOAT_VALUES + index * 4, f32x4.mul(values, f32x4.splat(1 / <f32>HEAD_UNIT)));
    v128.store(SLOPES + index * 4, f32x4.splat(index < SUMS ? slope : 0));
  }
  addTo(HEAD_GRADIENTS + (example.head + SCORE_BIAS) * 4, slope);
  backThroughRow(example.head + SCORE_WEIGHTS, SUMS, 2 * UNITS, slope / <f32>(1 << SCORE_LOSS_BITS));
  backThroughLayer(example.head + SECOND_LAYER, SUMS, UNITS, 1);
  backThroughLayer(example.head + FIRST_LAYER, 0, SUMS, <f32>(1 << SUM_GAIN_BITS));
  for (let sum: usize = 0; sum < SUMS; sum += 4) {
    const slopes = i32x4.trunc_sat_f32x4_s(f32x4.nearest(v128.load(SLOPES + sum * 4)));
    v128.store64_lane(example.values + sum * 2, i16x8.narrow_i32x4_s(slopes, slopes), 0);
  }
}

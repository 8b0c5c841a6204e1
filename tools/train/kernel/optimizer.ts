// AdamW on float copies of the weights, which are rounded into the engine's format after each step.

import {
  BIASES,
  INPUT_UNIT,
  KING_ZONES,
  OUTPUT_BIASES,
  OUTPUT_UNIT,
  OUTPUT_WEIGHTS,
  OUTPUTS,
} from '../../../src/core/eval/network';
import { NETWORK } from '../../../src/core/layout';
import { ARRAY_SIZE, GRADIENTS, MEANS, SHARED, TO_GRADIENT, VALUES, VARIANCES, WEIGHTS, ZONE_WEIGHTS } from './layout';

const MEAN_RATE: f32 = 0.1;
const VARIANCE_RATE: f32 = 0.002;
const EPSILON: f32 = 4;
const WEIGHT_DECAY: f32 = 0.06;
/** Keeps a neuron times an output weight within 16 bits. */
const MAX_WEIGHT: f32 = 1.98;

function addWidened(to: usize, lanes: v128): void {
  v128.store(to, f32x4.add(v128.load(to), f32x4.convert_i32x4_s(lanes)));
}

/** Empties the 16-bit gradients into the float ones, before they can overflow. */
export function gatherGradients(): void {
  for (let index: usize = 0; index < WEIGHTS; index += 8) {
    const address = NETWORK + TO_GRADIENT + index * 2;
    addWidened(GRADIENTS + index * 4, i32x4.extend_low_i16x8_s(v128.load(address)));
    addWidened(GRADIENTS + index * 4 + 16, i32x4.extend_high_i16x8_s(v128.load(address)));
    v128.store(address, i16x8.splat(0));
  }
}

function blend(average: usize, sample: v128, rate: f32): v128 {
  const blended = f32x4.add(v128.load(average), f32x4.mul(f32x4.sub(sample, v128.load(average)), f32x4.splat(rate)));
  v128.store(average, blended);
  return blended;
}

function sumSharedGradients(): void {
  for (let index: usize = 0; index < ZONE_WEIGHTS; index += 4) {
    let sum = f32x4.splat(0);
    for (let zone: usize = 0; zone < KING_ZONES; zone++) {
      sum = f32x4.add(sum, v128.load(GRADIENTS + (zone * ZONE_WEIGHTS + index) * 4));
    }
    v128.store(GRADIENTS + (SHARED + index) * 4, sum);
  }
}

export function descendGradient(rate: f32): void {
  sumSharedGradients();
  const epsilon = f32x4.splat(EPSILON);
  // The averages of an input that never occurs would decay into subnormal floats, which are very slow.
  const floor = f32x4.splat(1e-6);
  for (let at: usize = 0; at < ARRAY_SIZE; at += 16) {
    const gradient = f32x4.add(v128.load(GRADIENTS + at), floor);
    v128.store(GRADIENTS + at, f32x4.splat(0));
    const mean = blend(MEANS + at, gradient, MEAN_RATE);
    const spread = f32x4.add(f32x4.sqrt(blend(VARIANCES + at, f32x4.mul(gradient, gradient), VARIANCE_RATE)), epsilon);
    const decayed = f32x4.mul(v128.load(VALUES + at), f32x4.splat(1 - rate * WEIGHT_DECAY));
    const value = f32x4.sub(decayed, f32x4.mul(f32x4.div(mean, spread), f32x4.splat(rate)));
    v128.store(VALUES + at, f32x4.pmin(f32x4.pmax(value, f32x4.splat(-MAX_WEIGHT)), f32x4.splat(MAX_WEIGHT)));
  }
}

function valuesAt(index: usize): v128 {
  const own = v128.load(VALUES + index * 4);
  if (NETWORK + index * 2 >= BIASES) return own;
  return f32x4.add(own, v128.load(VALUES + (SHARED + (index % ZONE_WEIGHTS)) * 4));
}

function rounded(index: usize, unit: i32): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(valuesAt(index), f32x4.splat(<f32>unit))));
}

export function quantize(): void {
  for (let index: usize = 0; index < WEIGHTS; index += 8) {
    const address = NETWORK + index * 2;
    const unit = address < OUTPUT_WEIGHTS ? INPUT_UNIT : OUTPUT_UNIT;
    v128.store(address, i16x8.narrow_i32x4_s(rounded(index, unit), rounded(index + 4, unit)));
  }
  for (let index: usize = 0; index < OUTPUTS; index += 4) {
    v128.store(OUTPUT_BIASES + index * 4, rounded(WEIGHTS + index, INPUT_UNIT * OUTPUT_UNIT));
  }
}

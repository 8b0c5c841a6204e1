// AdamW on float copies of the weights, which are rounded to the engine's integers after each step.
// An index counts the weights of a slice, row by row.

import { HEAD_UNIT } from '../../../src/core/eval/head';
import { INPUT_UNIT, KING_ZONES, OUTPUT_UNIT } from '../../../src/core/eval/network';
import {
  ALL_HEAD_WEIGHTS,
  BIAS_ROW,
  FIRST_OUTPUT_ROW,
  FLOAT_HEADS,
  GRADIENT_TOTALS,
  GRADIENTS,
  GROUP_SIZE,
  HEAD_GRADIENTS,
  HEADS,
  PARAMETERS,
  parametersOfSlice,
  ROWS,
  SHARED_ROWS,
  SLICE_NEURONS,
  weightsOfSlice,
} from './layout';

const MEAN_RATE: f32 = 0.1;
export const VARIANCE_RATE: f32 = 0.002;
const EPSILON: f32 = 2;
const WEIGHT_DECAY: f32 = 0.06;
/** Keeps a neuron times an output weight within 16 bits. */
const MAX_OUTPUT_WEIGHT: f32 = 1.98;
const MAX_OTHER_WEIGHT: f32 = 4;
/** The averages of an input that never occurs would decay into subnormal floats, which are very slow. */
const LEAST_GRADIENT: f32 = 1e-6;

const ZONE_WEIGHTS: usize = SHARED_ROWS * SLICE_NEURONS;
const FIRST_BIAS: usize = BIAS_ROW * SLICE_NEURONS;
const FIRST_OUTPUT: usize = FIRST_OUTPUT_ROW * SLICE_NEURONS;
const FIRST_SHARED: usize = ROWS * SLICE_NEURONS;

function groupAt(parameters: usize, index: usize): usize {
  return parameters + (index / 4) * GROUP_SIZE;
}

function unitAt(index: usize): v128 {
  return f32x4.splat(<f32>(index < FIRST_OUTPUT ? INPUT_UNIT : OUTPUT_UNIT));
}

function addWidened(to: usize, from: usize): void {
  v128.store(to, f32x4.add(v128.load(to), f32x4.convert_i32x4_s(v128.load16x4_s(from))));
}

export function gatherGradients(): void {
  for (let index: usize = 0; index < FIRST_SHARED; index += 8) {
    addWidened(GRADIENT_TOTALS + index * 4, GRADIENTS + index * 2);
    addWidened(GRADIENT_TOTALS + index * 4 + 16, GRADIENTS + index * 2 + 8);
    v128.store(GRADIENTS + index * 2, i16x8.splat(0));
  }
}

function takeGradient(address: usize): v128 {
  const gradient = f32x4.add(v128.load(address), f32x4.splat(LEAST_GRADIENT));
  v128.store(address, f32x4.splat(0));
  return gradient;
}

function blend(average: usize, sample: v128, rate: f32): v128 {
  const blended = f32x4.add(v128.load(average), f32x4.mul(f32x4.sub(sample, v128.load(average)), f32x4.splat(rate)));
  v128.store(average, blended);
  return blended;
}

function descendGroup(group: usize, gradient: v128, rate: f32, limit: f32 = MAX_OTHER_WEIGHT): void {
  const mean = blend(group + 16, gradient, MEAN_RATE);
  const variance = blend(group + 32, f32x4.mul(gradient, gradient), VARIANCE_RATE);
  const direction = f32x4.div(mean, f32x4.add(f32x4.sqrt(variance), f32x4.splat(EPSILON)));
  const decayed = f32x4.mul(v128.load(group), f32x4.splat(1 - rate * WEIGHT_DECAY));
  const value = f32x4.sub(decayed, f32x4.mul(direction, f32x4.splat(rate)));
  v128.store(group, f32x4.pmin(f32x4.pmax(value, f32x4.splat(-limit)), f32x4.splat(limit)));
}

/** Moves a slice's parameters against the gathered gradients, and clears those. */
export function descendSlice(slice: usize, rate: f32): void {
  const parameters = parametersOfSlice(slice);
  for (let shared: usize = 0; shared < ZONE_WEIGHTS; shared += 4) {
    let total = f32x4.splat(0);
    for (let index = shared; index < FIRST_BIAS; index += ZONE_WEIGHTS) {
      const gradient = takeGradient(GRADIENT_TOTALS + index * 4);
      descendGroup(groupAt(parameters, index), gradient, rate);
      total = f32x4.add(total, gradient);
    }
    descendGroup(groupAt(parameters, FIRST_SHARED + shared), total, rate);
  }
  for (let index = FIRST_BIAS; index < FIRST_SHARED; index += 4) {
    const limit = index < FIRST_OUTPUT ? MAX_OTHER_WEIGHT : MAX_OUTPUT_WEIGHT;
    descendGroup(groupAt(parameters, index), takeGradient(GRADIENT_TOTALS + index * 4), rate, limit);
  }
}

export function descendHeads(rate: f32): void {
  for (let index: usize = 0; index < ALL_HEAD_WEIGHTS; index += 4) {
    descendGroup(groupAt(PARAMETERS, index), takeGradient(HEAD_GRADIENTS + index * 4), rate);
  }
}

/** Adding 1.5 x 2^23 leaves a float's nearest integer in its low bits, far sooner than a conversion does. */
function storeRounded(to: usize, values: v128): void {
  const bits = f32x4.add(values, f32x4.splat(12582912));
  v128.store64_lane(to, i8x16.shuffle(bits, bits, 0, 1, 4, 5, 8, 9, 12, 13, 0, 1, 4, 5, 8, 9, 12, 13), 0);
}

export function quantizeHeads(): void {
  for (let index: usize = 0; index < ALL_HEAD_WEIGHTS; index += 4) {
    const values = v128.load(groupAt(PARAMETERS, index));
    v128.store(FLOAT_HEADS + index * 4, values);
    storeRounded(HEADS + index * 2, f32x4.mul(values, f32x4.splat(<f32>HEAD_UNIT)));
  }
}

export function dequantizeHeads(): void {
  for (let index: usize = 0; index < ALL_HEAD_WEIGHTS; index += 4) {
    const weights = f32x4.convert_i32x4_s(v128.load16x4_s(HEADS + index * 2));
    v128.store(groupAt(PARAMETERS, index), f32x4.div(weights, f32x4.splat(<f32>HEAD_UNIT)));
  }
}

export function quantizeSlice(slice: usize): void {
  const parameters = parametersOfSlice(slice);
  const weights = weightsOfSlice(slice);
  for (let shared: usize = 0; shared < ZONE_WEIGHTS; shared += 4) {
    const common = v128.load(groupAt(parameters, FIRST_SHARED + shared));
    for (let index = shared; index < FIRST_BIAS; index += ZONE_WEIGHTS) {
      storeRounded(weights + index * 2, f32x4.mul(f32x4.add(common, v128.load(groupAt(parameters, index))), unitAt(0)));
    }
  }
  for (let index = FIRST_BIAS; index < FIRST_SHARED; index += 4) {
    storeRounded(weights + index * 2, f32x4.mul(v128.load(groupAt(parameters, index)), unitAt(index)));
  }
}

/** The reverse: sets the parameters from the integer weights. What the zones share is their mean. */
export function dequantizeSlice(slice: usize): void {
  const parameters = parametersOfSlice(slice);
  for (let index: usize = 0; index < FIRST_SHARED; index += 4) {
    const weights = f32x4.convert_i32x4_s(v128.load16x4_s(weightsOfSlice(slice) + index * 2));
    v128.store(groupAt(parameters, index), f32x4.div(weights, unitAt(index)));
  }
  for (let shared: usize = 0; shared < ZONE_WEIGHTS; shared += 4) {
    let total = f32x4.splat(0);
    for (let index = shared; index < FIRST_BIAS; index += ZONE_WEIGHTS) {
      total = f32x4.add(total, v128.load(groupAt(parameters, index)));
    }
    const mean = f32x4.div(total, f32x4.splat(<f32>KING_ZONES));
    v128.store(groupAt(parameters, FIRST_SHARED + shared), mean);
    for (let index = shared; index < FIRST_BIAS; index += ZONE_WEIGHTS) {
      v128.store(groupAt(parameters, index), f32x4.sub(v128.load(groupAt(parameters, index)), mean));
    }
  }
}

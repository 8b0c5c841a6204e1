// The forward and the backward pass of one example through one slice. Both run in 16-bit integers, twice as many a
// vector as floats, and hold the slice's 64 neurons in eight registers.

import { INPUT_UNIT, SUM_SHIFT } from '../../../src/core/eval/network';
import { Example } from './example';
import { BIAS_ROW, GRADIENTS, ROW_SIZE, SLICE_NEURONS } from './layout';

/** Clamps 16 neurons to a byte each, stores them, and returns their part of the slice's sums. */
function activate(low: v128, high: v128, weights: usize, to: usize): v128 {
  const bytes = i8x16.narrow_i16x8_u(low, high);
  v128.store(to, bytes);
  const first = i16x8.extend_low_i8x16_u(bytes);
  const second = i16x8.extend_high_i8x16_u(bytes);
  return i32x4.add(
    i32x4.dot_i16x8_s(i16x8.mul(first, v128.load(weights)), first),
    i32x4.dot_i16x8_s(i16x8.mul(second, v128.load(weights, 16)), second),
  );
}

export function forward(example: Example, slice: usize, weights: usize, activations: usize): void {
  for (let view: usize = 0; view < 2; view++, activations += SLICE_NEURONS) {
    const biases = weights + BIAS_ROW * ROW_SIZE;
    let a = v128.load(biases);
    let b = v128.load(biases, 16);
    let c = v128.load(biases, 32);
    let d = v128.load(biases, 48);
    let e = v128.load(biases, 64);
    let f = v128.load(biases, 80);
    let g = v128.load(biases, 96);
    let h = v128.load(biases, 112);
    for (let input = example.inputs(view), end = input + example.pieces * 2; input < end; input += 2) {
      const row = weights + <usize>load<u16>(input) * ROW_SIZE;
      a = i16x8.add(a, v128.load(row));
      b = i16x8.add(b, v128.load(row, 16));
      c = i16x8.add(c, v128.load(row, 32));
      d = i16x8.add(d, v128.load(row, 48));
      e = i16x8.add(e, v128.load(row, 64));
      f = i16x8.add(f, v128.load(row, 80));
      g = i16x8.add(g, v128.load(row, 96));
      h = i16x8.add(h, v128.load(row, 112));
    }
    const outputs = weights + example.outputRow(view);
    let total = activate(a, b, outputs, activations);
    total = i32x4.add(total, activate(c, d, outputs + 32, activations + 16));
    total = i32x4.add(total, activate(e, f, outputs + 64, activations + 32));
    total = i32x4.shr_s(i32x4.add(total, activate(g, h, outputs + 96, activations + 48)), SUM_SHIFT);
    const sums = example.sums(slice, view);
    v128.store64_lane(sums, i16x8.add_sat_s(v128.load64_zero(sums), i16x8.narrow_i32x4_s(total, total)), 0);
  }
}

/** Adds to the gradient of eight output weights, and returns the slopes at their neurons. */
function throughOutput(activations: usize, weights: usize, gradients: usize, slope: v128): v128 {
  const neurons = v128.load8x8_u(activations);
  const squares = i16x8.shr_u(i16x8.mul(neurons, neurons), 3);
  v128.store(gradients, i16x8.add_sat_s(v128.load(gradients), i16x8.q15mulr_sat_s(squares, slope)));
  const slopes = i16x8.q15mulr_sat_s(i16x8.mul(neurons, v128.load(weights)), slope);
  return v128.and(slopes, i16x8.lt_s(neurons, i16x8.splat(<i16>INPUT_UNIT)));
}

function addToRow(row: usize, a: v128, b: v128, c: v128, d: v128, e: v128, f: v128, g: v128, h: v128): void {
  v128.store(row, i16x8.add_sat_s(a, v128.load(row)));
  v128.store(row, i16x8.add_sat_s(b, v128.load(row, 16)), 16);
  v128.store(row, i16x8.add_sat_s(c, v128.load(row, 32)), 32);
  v128.store(row, i16x8.add_sat_s(d, v128.load(row, 48)), 48);
  v128.store(row, i16x8.add_sat_s(e, v128.load(row, 64)), 64);
  v128.store(row, i16x8.add_sat_s(f, v128.load(row, 80)), 80);
  v128.store(row, i16x8.add_sat_s(g, v128.load(row, 96)), 96);
  v128.store(row, i16x8.add_sat_s(h, v128.load(row, 112)), 112);
}

export function backward(example: Example, slice: usize, weights: usize, activations: usize): void {
  for (let view: usize = 0; view < 2; view++, activations += SLICE_NEURONS) {
    const outputs = weights + example.outputRow(view);
    const gradients = GRADIENTS + example.outputRow(view);
    // Two neighbouring neurons of each eight feed one sum.
    const slopes = v128.load64_zero(example.sums(slice, view));
    const slope = i16x8.shuffle(slopes, slopes, 0, 0, 1, 1, 2, 2, 3, 3);
    const a = throughOutput(activations, outputs, gradients, slope);
    const b = throughOutput(activations + 8, outputs + 16, gradients + 16, slope);
    const c = throughOutput(activations + 16, outputs + 32, gradients + 32, slope);
    const d = throughOutput(activations + 24, outputs + 48, gradients + 48, slope);
    const e = throughOutput(activations + 32, outputs + 64, gradients + 64, slope);
    const f = throughOutput(activations + 40, outputs + 80, gradients + 80, slope);
    const g = throughOutput(activations + 48, outputs + 96, gradients + 96, slope);
    const h = throughOutput(activations + 56, outputs + 112, gradients + 112, slope);
    addToRow(GRADIENTS + BIAS_ROW * ROW_SIZE, a, b, c, d, e, f, g, h);
    for (let input = example.inputs(view), end = input + example.pieces * 2; input < end; input += 2) {
      addToRow(GRADIENTS + <usize>load<u16>(input) * ROW_SIZE, a, b, c, d, e, f, g, h);
    }
  }
}

// The forward and the backward pass for one sample. Both run in 16-bit integers, twice as many a vector as floats.

import { count, first, has, withoutFirst } from '../../../src/core/board/bitboard';
import { Color, makePiece } from '../../../src/core/board/piece';
import {
  BIASES,
  INPUT_UNIT,
  OUTPUT_WEIGHTS,
  output,
  outputFor,
  ROW_SIZE,
  Row,
  SCORE_UNIT,
  viewOf,
  weightsOf,
} from '../../../src/core/eval/network';
import { GRADIENTS, SCRATCH, TO_GRADIENT, WEIGHTS } from './layout';

/** The teacher's centipawns for one unit of the sigmoid that turns a score into an expected result. */
const TEACHER_UNIT: f32 = 200;
/** The sigmoid cannot tell a won position from a more won one, so a little of the error in the score is added. */
const SCORE_ERROR_WEIGHT: f32 = 0.0015;
/** The slope of the loss is at most a quarter, which this maps to the full 16 bits. */
const SLOPE_UNIT: f32 = 4 * 32767;

const NEURONS: Row = SCRATCH;
const SLOPES: Row = NEURONS + 2 * ROW_SIZE;
/** For each view, the addresses of the rows that are active: the biases, and one for each piece. */
const ACTIVE: usize = SLOPES + ROW_SIZE;
const ACTIVE_SIZE: usize = 80 * 4;

function sigmoid(x: f32): f32 {
  let growth: f32 = 1 - max<f32>(-30, min<f32>(30, x)) / 256;
  for (let squarings = 0; squarings < 8; squarings++) growth *= growth;
  return 1 / (1 + growth);
}

/** Returns the end of the list. */
function listActive(list: usize, sample: usize, side: Color): usize {
  const black = load<u64>(sample);
  const low = load<u64>(sample, 8);
  const middle = load<u64>(sample, 16);
  const high = load<u64>(sample, 24);
  const view = viewOf(side, first(middle & high & (side ? black : ~black)));
  store<usize>(list, BIASES);
  for (let rest = low | middle | high; rest !== 0; rest = withoutFirst(rest)) {
    const square = first(rest);
    const role = i32(has(low, square)) + 2 * i32(has(middle, square)) + 4 * i32(has(high, square)) - 1;
    list += 4;
    store<usize>(list, weightsOf(view, makePiece(i32(has(black, square)), role), square));
  }
  return list + 4;
}

function sumRows(to: Row, list: usize, end: usize): void {
  for (let at: usize = 0; at < ROW_SIZE; at += 64) {
    let a = i16x8.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let entry = list; entry < end; entry += 4) {
      const row = load<usize>(entry) + at;
      a = i16x8.add(a, v128.load(row));
      b = i16x8.add(b, v128.load(row, 16));
      c = i16x8.add(c, v128.load(row, 32));
      d = i16x8.add(d, v128.load(row, 48));
    }
    v128.store(to + at, a);
    v128.store(to + at, b, 16);
    v128.store(to + at, c, 32);
    v128.store(to + at, d, 48);
  }
}

function spreadSlopes(list: usize, end: usize): void {
  for (let at: usize = 0; at < ROW_SIZE; at += 64) {
    const a = v128.load(SLOPES + at);
    const b = v128.load(SLOPES + at, 16);
    const c = v128.load(SLOPES + at, 32);
    const d = v128.load(SLOPES + at, 48);
    for (let entry = list; entry < end; entry += 4) {
      const row = load<usize>(entry) + at + TO_GRADIENT;
      v128.store(row, i16x8.add_sat_s(a, v128.load(row)));
      v128.store(row, i16x8.add_sat_s(b, v128.load(row, 16)), 16);
      v128.store(row, i16x8.add_sat_s(c, v128.load(row, 32)), 32);
      v128.store(row, i16x8.add_sat_s(d, v128.load(row, 48)), 48);
    }
  }
}

/** Adds to the gradient of one row of output weights, and leaves the slope at each neuron in `SLOPES`. */
function throughOutput(neurons: Row, weights: Row, slope: i16): void {
  const ceiling = i16x8.splat(<i16>INPUT_UNIT);
  const slopes = i16x8.splat(slope);
  for (let at: usize = 0; at < ROW_SIZE; at += 16) {
    const clamped = i16x8.min_s(i16x8.max_s(v128.load(neurons + at), i16x8.splat(0)), ceiling);
    const gradient = weights + at + TO_GRADIENT;
    const squared = i16x8.shr_u(i16x8.mul(clamped, clamped), 2);
    v128.store(gradient, i16x8.add_sat_s(v128.load(gradient), i16x8.q15mulr_sat_s(squared, slopes)));
    const inner = i16x8.q15mulr_sat_s(i16x8.mul(clamped, v128.load(weights + at)), slopes);
    v128.store(SLOPES + at, v128.and(inner, i16x8.lt_s(clamped, ceiling)));
  }
}

/** Returns the squared error in the expected result. */
export function runSample(sample: usize, learns: bool): f32 {
  const turn = load<i32>(sample, 32) & 1;
  const wanted = <f32>(load<i32>(sample, 32) >> 1) / TEACHER_UNIT;
  const length = listActive(ACTIVE, sample, turn) - ACTIVE;
  listActive(ACTIVE + ACTIVE_SIZE, sample, turn ^ 1);
  for (let view: usize = 0; view < 2; view++) {
    sumRows(NEURONS + view * ROW_SIZE, ACTIVE + view * ACTIVE_SIZE, ACTIVE + view * ACTIVE_SIZE + length);
  }
  const pieces = count(load<u64>(sample, 8) | load<u64>(sample, 16) | load<u64>(sample, 24));
  const score = <f32>output(NEURONS, NEURONS + ROW_SIZE, pieces) / <f32>SCORE_UNIT;
  const result = sigmoid(score);
  const error = result - sigmoid(wanted);
  if (!learns) return error * error;

  const slope = error * result * (1 - result) + SCORE_ERROR_WEIGHT * max<f32>(-1, min<f32>(1, score - wanted));
  const bias = GRADIENTS + (WEIGHTS + outputFor(pieces)) * 4;
  store<f32>(bias, load<f32>(bias) + slope * SLOPE_UNIT);
  for (let view: usize = 0; view < 2; view++) {
    const weights = OUTPUT_WEIGHTS + (outputFor(pieces) * 2 + view) * ROW_SIZE;
    throughOutput(NEURONS + view * ROW_SIZE, weights, <i16>nearest(slope * SLOPE_UNIT));
    spreadSlopes(ACTIVE + view * ACTIVE_SIZE, ACTIVE + view * ACTIVE_SIZE + length);
  }
  return error * error;
}

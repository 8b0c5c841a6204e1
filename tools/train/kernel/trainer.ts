// The entry of the trainer's WebAssembly; ../trainer.ts drives it.

import { HEAD_UNIT, runHead } from '../../../src/core/eval/head';
import { Example, exampleAt, unpackExamples } from './example';
import { backThroughHead } from './head';
import {
  ALL_HEAD_WEIGHTS,
  activationsOf,
  BATCH,
  CHOSEN,
  FILE,
  HEADS,
  PARAMETERS,
  parametersOfSlice,
  ROW_SIZE,
  ROWS,
  SLICE_NEURONS,
  weightsOfSlice,
} from './layout';
import {
  dequantizeHeads,
  dequantizeSlice,
  descendHeads,
  descendSlice,
  gatherGradients,
  quantizeHeads,
  quantizeSlice,
} from './optimizer';
import { backward, forward } from './passes';
import { below, seedRandom } from './random';
import { LABEL_UNIT } from './sample';

export { FILE, PARAMETERS, SAMPLES } from './layout';
export { VARIANCE_RATE } from './optimizer';

/** The sigmoid cannot tell a won position from a more won one, so a little of the error in the score is added. */
const SCORE_ERROR_WEIGHT: f32 = 0.0015;
/** The slope of the loss is at most a quarter, which this maps to 15 bits. */
const SLOPE_UNIT: f32 = 65536;
/** An example with a smaller slope skips the backward pass, or by a fair chance takes this one. That halves the work. */
const LEAST_SLOPE = 640;
const EXAMPLES_BETWEEN_GATHERS = 2048;

let slices: usize = 0;

/** Copies the integer weights from `FILE` to the slices and the heads, or back. */
function exchangeWeights(isLoading: bool): void {
  for (let row: usize = 0; row < ROWS; row++) {
    for (let slice: usize = 0; slice < slices; slice++) {
      const inFile = FILE + (row * slices + slice) * ROW_SIZE;
      const inSlice = weightsOfSlice(slice) + row * ROW_SIZE;
      memory.copy(isLoading ? inSlice : inFile, isLoading ? inFile : inSlice, ROW_SIZE);
    }
  }
  const heads = FILE + ROWS * slices * ROW_SIZE;
  memory.copy(isLoading ? HEADS : heads, isLoading ? heads : HEADS, ALL_HEAD_WEIGHTS * 2);
}

/** Starts from the network at `FILE`, and returns the size of the state at `PARAMETERS`. */
export function loadNetwork(neurons: usize): usize {
  slices = neurons / SLICE_NEURONS;
  exchangeWeights(true);
  for (let slice: usize = 0; slice < slices; slice++) dequantizeSlice(slice);
  dequantizeHeads();
  quantizeHeads();
  return parametersOfSlice(slices) - PARAMETERS;
}

export function saveNetwork(): void {
  exchangeWeights(false);
}

export function quantize(): void {
  for (let slice: usize = 0; slice < slices; slice++) quantizeSlice(slice);
  quantizeHeads();
}

function sigmoid(x: f32): f32 {
  let growth: f32 = 1 - max<f32>(-30, min<f32>(30, x)) / 256;
  for (let squarings = 0; squarings < 8; squarings++) growth *= growth;
  return 1 / (1 + growth);
}

/** Sets the example's slope, and returns its squared error in the expected result. */
function measure(example: Example): f32 {
  const score = <f32>runHead(HEADS + example.head * 2, example.values) / <f32>HEAD_UNIT;
  const wanted = <f32>example.label / <f32>LABEL_UNIT;
  const result = sigmoid(score);
  const error = result - sigmoid(wanted);
  const slope = error * result * (1 - result) + SCORE_ERROR_WEIGHT * max<f32>(-1, min<f32>(1, score - wanted));
  example.slope = <i32>nearest(slope * SLOPE_UNIT);
  return error * error;
}

/** Runs so many of the samples at `SAMPLES` forward, and returns the sum of their losses. */
export function runForward(samples: i32): f64 {
  unpackExamples(samples);
  for (let slice: usize = 0; slice < slices; slice++) {
    for (let index = 0; index < samples; index++) {
      forward(exampleAt(index), slice, weightsOfSlice(slice), activationsOf(slice, index));
    }
  }
  let loss: f64 = 0;
  for (let index = 0; index < samples; index++) loss += measure(exampleAt(index));
  return loss;
}

/** Lists the examples for the backward pass at `CHOSEN`, takes them back through the head, and returns their number. */
function chooseExamples(): i32 {
  let chosen = 0;
  for (let index = 0; index < BATCH; index++) {
    const example = exampleAt(index);
    const slope = example.slope;
    if (abs(slope) <= below(LEAST_SLOPE)) continue;
    backThroughHead(example, <f32>(slope > 0 ? max(slope, LEAST_SLOPE) : min(slope, -LEAST_SLOPE)));
    store<i32>(CHOSEN + chosen++ * 4, index);
  }
  return chosen;
}

/** One step of learning, from the whole batch that has just run forward. */
export function runBackward(rate: f32, seed: u32): void {
  seedRandom(seed);
  const chosen = chooseExamples();
  descendHeads(rate);
  quantizeHeads();
  for (let slice: usize = 0; slice < slices; slice++) {
    for (let nth = 1; nth <= chosen; nth++) {
      const index = load<i32>(CHOSEN + (nth - 1) * 4);
      backward(exampleAt(index), slice, weightsOfSlice(slice), activationsOf(slice, index));
      if (nth % EXAMPLES_BETWEEN_GATHERS === 0 || nth === chosen) gatherGradients();
    }
    descendSlice(slice, rate);
    quantizeSlice(slice);
  }
}

// The entry of the trainer's WebAssembly; ../trainer.ts drives it.

import { INPUT_UNIT, OUTPUT_UNIT, OUTPUTS, outputFor, sumOfLanes } from '../../../src/core/eval/network';
import { Example, exampleAt, unpackExamples } from './example';
import {
  activationsOf,
  BATCH,
  CHOSEN,
  FILE,
  OUTPUT_BIAS_GRADIENTS,
  PARAMETERS,
  parametersOfSlice,
  ROW_SIZE,
  ROWS,
  SLICE_NEURONS,
  weightsOfSlice,
} from './layout';
import {
  dequantizeSlice,
  descendOutputBiases,
  descendSlice,
  gatherGradients,
  outputBias,
  quantizeSlice,
} from './optimizer';
import { backward, forward } from './passes';
import { below, seedRandom } from './random';

export { FILE, PARAMETERS, SAMPLES } from './layout';
export { VARIANCE_RATE } from './optimizer';

/** The teacher's centipawns for an output of 1.0, which is also the unit of the sigmoid that gives the expected result. */
const TEACHER_UNIT: f32 = 200;
/** The sigmoid cannot tell a won position from a more won one, so a little of the error in the score is added. */
const SCORE_ERROR_WEIGHT: f32 = 0.0015;
/** The slope of the loss is at most a quarter, which this maps to 15 bits. */
const SLOPE_UNIT: f32 = 65536;
/** An example with a smaller slope skips the backward pass, or by a fair chance takes this one. That halves the work. */
const LEAST_SLOPE = 640;
const EXAMPLES_BETWEEN_GATHERS = 2048;
const BIAS_UNIT = <f32>(INPUT_UNIT * OUTPUT_UNIT);

let slices: usize = 0;

/** Copies the integer weights from `FILE` to the slices, or back. */
function exchangeWeights(isLoading: bool): void {
  for (let row: usize = 0; row < ROWS; row++) {
    for (let slice: usize = 0; slice < slices; slice++) {
      const inFile = FILE + (row * slices + slice) * ROW_SIZE;
      const inSlice = weightsOfSlice(slice) + row * ROW_SIZE;
      memory.copy(isLoading ? inSlice : inFile, isLoading ? inFile : inSlice, ROW_SIZE);
    }
  }
}

function biasInFile(output: usize): usize {
  return FILE + ROWS * slices * ROW_SIZE + output * 4;
}

/** Starts from the network at `FILE`, and returns the size of the state at `PARAMETERS`. */
export function loadNetwork(neurons: usize): usize {
  slices = neurons / SLICE_NEURONS;
  exchangeWeights(true);
  for (let slice: usize = 0; slice < slices; slice++) dequantizeSlice(slice);
  for (let output: usize = 0; output < OUTPUTS; output++) {
    store<f32>(outputBias(output), <f32>load<i32>(biasInFile(output)) / BIAS_UNIT);
  }
  return parametersOfSlice(slices) - PARAMETERS;
}

export function saveNetwork(): void {
  exchangeWeights(false);
  for (let output: usize = 0; output < OUTPUTS; output++) {
    store<i32>(biasInFile(output), <i32>nearest(load<f32>(outputBias(output)) * BIAS_UNIT));
  }
}

export function quantize(): void {
  for (let slice: usize = 0; slice < slices; slice++) quantizeSlice(slice);
}

function sigmoid(x: f32): f32 {
  let growth: f32 = 1 - max<f32>(-30, min<f32>(30, x)) / 256;
  for (let squarings = 0; squarings < 8; squarings++) growth *= growth;
  return 1 / (1 + growth);
}

/** Sets the example's slope, and returns its squared error in the expected result. */
function measure(example: Example): f32 {
  const bias = load<f32>(outputBias(outputFor(example.pieces)));
  const score = <f32>sumOfLanes(example.total) / (<f32>INPUT_UNIT * BIAS_UNIT) + bias;
  const wanted = <f32>example.label / TEACHER_UNIT;
  const result = sigmoid(score);
  const error = result - sigmoid(wanted);
  const slope = error * result * (1 - result) + SCORE_ERROR_WEIGHT * max<f32>(-1, min<f32>(1, score - wanted));
  example.slope = <i16>nearest(slope * SLOPE_UNIT);
  return error * error;
}

/** Runs so many of the samples at `SAMPLES` forward, and returns the sum of their losses. */
export function runForward(samples: i32): f64 {
  unpackExamples(samples);
  for (let slice: usize = 0; slice < slices; slice++) {
    for (let index = 0; index < samples; index++) {
      forward(exampleAt(index), weightsOfSlice(slice), activationsOf(slice, index));
    }
  }
  let loss: f64 = 0;
  for (let index = 0; index < samples; index++) loss += measure(exampleAt(index));
  return loss;
}

/** Lists the examples for the backward pass at `CHOSEN`, and returns how many there are. */
function chooseExamples(): i32 {
  let chosen = 0;
  for (let index = 0; index < BATCH; index++) {
    const example = exampleAt(index);
    const slope = <i32>example.slope;
    const gradient = OUTPUT_BIAS_GRADIENTS + outputFor(example.pieces) * 4;
    store<f32>(gradient, load<f32>(gradient) + <f32>slope);
    if (abs(slope) <= below(LEAST_SLOPE)) continue;
    example.slope = <i16>(slope > 0 ? max(slope, LEAST_SLOPE) : min(slope, -LEAST_SLOPE));
    store<i32>(CHOSEN + chosen++ * 4, index);
  }
  return chosen;
}

/** One step of learning, from the whole batch that has just run forward. */
export function runBackward(rate: f32, seed: u32): void {
  seedRandom(seed);
  const chosen = chooseExamples();
  descendOutputBiases(rate);
  for (let slice: usize = 0; slice < slices; slice++) {
    for (let nth = 1; nth <= chosen; nth++) {
      const index = load<i32>(CHOSEN + (nth - 1) * 4);
      backward(exampleAt(index), weightsOfSlice(slice), activationsOf(slice, index));
      if (nth % EXAMPLES_BETWEEN_GATHERS === 0 || nth === chosen) gatherGradients();
    }
    descendSlice(slice, rate);
    quantizeSlice(slice);
  }
}

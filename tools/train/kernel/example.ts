// A sample of the batch, unpacked for the passes over the slices.

import { count, first, withoutFirst } from '../../../src/core/board/bitboard';
import { HEAD_WEIGHTS, SUMS, VALUES } from '../../../src/core/eval/head';
import { GROUPS, inputOf, outputFor, viewOf } from '../../../src/core/eval/network';
import { EXAMPLES, FIRST_OUTPUT_ROW, ROW_SIZE, SAMPLES } from './layout';
import { Sample, sampleAt } from './sample';

const MAX_PIECES = 32;
// After the fields come the head's values, and for each view the 16-bit numbers of the active inputs.
const HEAD_VALUES: usize = 16;
const INPUTS: usize = HEAD_VALUES + VALUES * 2;
const VIEW_SIZE: usize = <usize>MAX_PIECES * 2;
const EXAMPLE_SIZE: usize = INPUTS + 2 * VIEW_SIZE;

/** For each number of pieces, where its next example goes. */
const NEXT_PLACES: usize = 1024;

@unmanaged
export class Example {
  label: i32;
  pieces: i32;
  /** The slope of the loss at the output. */
  slope: i32;

  get values(): usize {
    return changetype<usize>(this) + HEAD_VALUES;
  }

  /** Where its head starts, counted in weights. */
  get head(): usize {
    return outputFor(this.pieces) * HEAD_WEIGHTS;
  }

  /** The four sums that a slice adds to in a view. In the backward pass, the slopes at them. */
  sums(slice: usize, view: usize): usize {
    return this.values + (view * GROUPS + (slice % GROUPS)) * 8;
  }

  /** The start of the list of inputs. View 0 is the mover's. */
  inputs(view: usize): usize {
    return changetype<usize>(this) + INPUTS + view * VIEW_SIZE;
  }

  /** Where a view's output weights lie in a slice. */
  outputRow(view: usize): usize {
    return (FIRST_OUTPUT_ROW + 2 * outputFor(this.pieces) + view) * ROW_SIZE;
  }

  unpack(sample: Sample): void {
    for (let at: usize = 0; at < SUMS * 2; at += 16) v128.store(this.values + at, i32x4.splat(0));
    this.label = sample.score;
    this.pieces = count(sample.occupied);
    const mover = viewOf(sample.turn, sample.king(sample.turn));
    const other = viewOf(sample.turn ^ 1, sample.king(sample.turn ^ 1));
    for (let rest = sample.occupied, nth = 0; rest !== 0; rest = withoutFirst(rest), nth++) {
      store<u16>(this.inputs(0) + nth * 2, inputOf(mover, sample.piece(nth), first(rest)));
      store<u16>(this.inputs(1) + nth * 2, inputOf(other, sample.piece(nth), first(rest)));
    }
  }
}

export function exampleAt(index: i32): Example {
  return changetype<Example>(EXAMPLES + <usize>index * EXAMPLE_SIZE);
}

/** Returns the old value. */
function advance(pieces: i32, by: i32): i32 {
  const place = load<i32>(NEXT_PLACES + pieces * 4);
  store<i32>(NEXT_PLACES + pieces * 4, place + by);
  return place;
}

/** Sorts them by the number of pieces, by counting, so that the processor can predict the loops over the inputs. */
export function unpackExamples(samples: i32): void {
  memory.fill(NEXT_PLACES, 0, (MAX_PIECES + 2) * 4);
  for (let index = 0; index < samples; index++) advance(count(sampleAt(SAMPLES, index).occupied) + 1, 1);
  for (let pieces = 1; pieces <= MAX_PIECES; pieces++) advance(pieces, advance(pieces - 1, 0));
  for (let index = 0; index < samples; index++) {
    const sample = sampleAt(SAMPLES, index);
    exampleAt(advance(count(sample.occupied), 1)).unpack(sample);
  }
}

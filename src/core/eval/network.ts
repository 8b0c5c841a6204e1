// The network: 4 x 768 inputs -> 768 neurons for each side's view -> 64 sums -> head.ts. The number of pieces chooses
// one of 8 sets of weights for all that follows the neurons. An input is one kind of piece on one square, with the
// viewer's king in one of four zones. tools/train writes the weights in the order given here.

import { Color, Piece } from '../board/piece';
import { fileOf, rankOf, Square } from '../board/square';
import { HEAD_VALUES, NETWORK, threadBase } from '../layout';
import { HEAD_UNIT, HEAD_WEIGHTS, runHead, SUMS } from './head';

/** A multiple of 64, from 512 to 1024. */
const NEURONS: usize = 768;
export const KING_ZONES: usize = 4;
const ZONE_INPUTS = 768;
export const INPUTS: usize = KING_ZONES * ZONE_INPUTS;
export const OUTPUTS: usize = 8;

/** The address of one 16-bit number for each neuron. */
export type Row = usize;
export const ROW_SIZE: usize = NEURONS * 2;

const INPUT_WEIGHTS: Row = NETWORK;
export const BIASES: Row = INPUT_WEIGHTS + INPUTS * ROW_SIZE;
/** For each output, a row for the mover's view and one for the other side's. */
const OUTPUT_WEIGHTS: Row = BIASES + ROW_SIZE;
const HEADS: usize = OUTPUT_WEIGHTS + OUTPUTS * 2 * ROW_SIZE;

/** What 1.0 is in the first and the second layer, and in the score. */
export const INPUT_UNIT = 255;
export const OUTPUT_UNIT = 64;
export const SCORE_UNIT = 400;
/** A weighed neuron has 1.0 at 255 x 255 x 64, and this shift brings that close to the head's unit. */
export const SUM_SHIFT = 12;

/** A view's neurons come in runs of 64, and these are dealt to eight groups. A group gives four sums, one a lane. */
export const GROUPS: usize = 8;
const RUN_SIZE: usize = 128;
const ROUND_SIZE: usize = GROUPS * RUN_SIZE;

/**
 * How one side sees the board. The low seven bits are joined to an input by exclusive or: the side's own pieces come
 * first, its back rank is the first, and its king is on the queen's side. The bits above them are the king's zone.
 */
export type View = i32;

/** The king is on files a to d. Its zone is the corner, the rest of the back rank, the second rank, or beyond. */
function zoneOf(king: Square): i32 {
  return rankOf(king) === 0 ? fileOf(king) >> 1 : min(rankOf(king) + 1, 3);
}

export function viewOf(side: Color, king: Square): View {
  const flips = (side * 56) | select(7, 0, fileOf(king) >= 4);
  return (zoneOf(king ^ flips) << 7) | (side << 6) | flips;
}

/** Numbers the 16 views, by zone, side and mirroring. */
export function viewNumber(view: View): i32 {
  return ((view >> 6) << 1) | (view & 1);
}

export function inputOf(view: View, piece: Piece, square: Square): i32 {
  return (view >> 7) * ZONE_INPUTS + (((piece << 6) | square) ^ (view & 127));
}

export function weightsOf(view: View, piece: Piece, square: Square): Row {
  return INPUT_WEIGHTS + <usize>inputOf(view, piece, square) * ROW_SIZE;
}

// The loops below take four vectors a turn, because V8 unrolls little and folds only constant offsets. More would
// spill registers, since it makes all of a turn's loads first.
const STRIDE: usize = 64;

/** to = from + plus - minus */
export function moveRow(to: Row, from: Row, plus: Row, minus: Row): void {
  for (const end = to + ROW_SIZE; to < end; to += STRIDE, from += STRIDE, plus += STRIDE, minus += STRIDE) {
    v128.store(to, change(v128.load(from), v128.load(plus), v128.load(minus)));
    v128.store(to, change(v128.load(from, 16), v128.load(plus, 16), v128.load(minus, 16)), 16);
    v128.store(to, change(v128.load(from, 32), v128.load(plus, 32), v128.load(minus, 32)), 32);
    v128.store(to, change(v128.load(from, 48), v128.load(plus, 48), v128.load(minus, 48)), 48);
  }
}

/** to = from + plus - minus - victim */
export function captureRow(to: Row, from: Row, plus: Row, minus: Row, victim: Row): void {
  for (const end = to + ROW_SIZE; to < end; to += STRIDE, from += STRIDE, plus += STRIDE, minus += STRIDE) {
    v128.store(to, capture(v128.load(from), v128.load(plus), v128.load(minus), v128.load(victim)));
    v128.store(to, capture(v128.load(from, 16), v128.load(plus, 16), v128.load(minus, 16), v128.load(victim, 16)), 16);
    v128.store(to, capture(v128.load(from, 32), v128.load(plus, 32), v128.load(minus, 32), v128.load(victim, 32)), 32);
    v128.store(to, capture(v128.load(from, 48), v128.load(plus, 48), v128.load(minus, 48), v128.load(victim, 48)), 48);
    victim += STRIDE;
  }
}

function capture(value: v128, plus: v128, minus: v128, victim: v128): v128 {
  return i16x8.sub(change(value, plus, minus), victim);
}

function change(value: v128, plus: v128, minus: v128): v128 {
  return i16x8.sub(i16x8.add(value, plus), minus);
}

/** clamp(x)^2 * weight, as (clamp(x) * weight) * clamp(x): the first product fits 16 bits and the second is a dot. */
function activate(neurons: v128, weights: v128, floor: v128, ceiling: v128): v128 {
  const clamped = i16x8.min_s(i16x8.max_s(neurons, floor), ceiling);
  return i32x4.dot_i16x8_s(i16x8.mul(clamped, weights), clamped);
}

function weighRun(run: usize, weights: usize): v128 {
  const floor = i16x8.splat(0);
  const ceiling = i16x8.splat(<i16>INPUT_UNIT);
  const end = run + RUN_SIZE;
  let total = floor;
  do {
    total = i32x4.add(total, activate(v128.load(run), v128.load(weights), floor, ceiling));
    total = i32x4.add(total, activate(v128.load(run, 16), v128.load(weights, 16), floor, ceiling));
    total = i32x4.add(total, activate(v128.load(run, 32), v128.load(weights, 32), floor, ceiling));
    total = i32x4.add(total, activate(v128.load(run, 48), v128.load(weights, 48), floor, ceiling));
    run += STRIDE;
    weights += STRIDE;
  } while (run < end);
  return i32x4.shr_s(total, SUM_SHIFT);
}

function writeSums(to: usize, row: Row, weights: Row): void {
  for (let at: usize = 0; at < ROUND_SIZE; at += RUN_SIZE, to += 8) {
    let sums = weighRun(row + at, weights + at);
    if (at + ROUND_SIZE < ROW_SIZE) sums = i32x4.add(sums, weighRun(row + at + ROUND_SIZE, weights + at + ROUND_SIZE));
    v128.store64_lane(to, i16x8.narrow_i32x4_s(sums, sums), 0);
  }
}

export function outputFor(pieces: i32): usize {
  return <usize>min((pieces - 1) >> 2, <i32>OUTPUTS - 1);
}

/** The score for the side to move, from both sides' neurons. */
export function output(mover: Row, other: Row, pieces: i32): i32 {
  const index = outputFor(pieces);
  const weights = OUTPUT_WEIGHTS + index * 2 * ROW_SIZE;
  const values = threadBase + HEAD_VALUES;
  writeSums(values, mover, weights);
  writeSums(values + (SUMS / 2) * 2, other, weights + ROW_SIZE);
  return (runHead(HEADS + index * HEAD_WEIGHTS * 2, values) * SCORE_UNIT) / HEAD_UNIT;
}

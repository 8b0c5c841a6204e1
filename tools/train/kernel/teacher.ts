// Evaluates a network of Stockfish 19's shape, which ../teacher.ts reads into memory:
// teacher-inputs.ts -> 1024 neurons a view, multiplied in pairs -> 32 -> 32 -> 1.
// The layers after the first come in eight stacks, chosen by the number of pieces.

import { count, first, withoutFirst } from '../../../src/core/board/bitboard';
import { Board } from '../../../src/core/board/board';
import { Color, opposite } from '../../../src/core/board/piece';
import { INPUT_LIST_SIZE, listInputs, numberThreats, TEACHER_INPUTS } from './teacher-inputs';

const NEURONS: usize = 1024;
const UNITS: usize = 32;
const STACKS: usize = 8;

/** An input's row is a 16-bit weight for each neuron, then its 32-bit material value for each stack. */
const MATERIAL: usize = NEURONS * 2;
export const TEACHER_ROW_SIZE: usize = MATERIAL + 64;

/** A block is 16 biases of 32 bits, then for each pair of its inputs 16 pairs of 16-bit weights. */
const LINE: usize = 64;
const FIRST_BLOCK_SIZE: usize = LINE + (NEURONS / 2) * LINE;
const SECOND_BLOCK_SIZE: usize = LINE + UNITS * LINE;
const LAST_BLOCK_SIZE: usize = LINE + 2 * UNITS * LINE;
/** A layer of 32 is two blocks, and the output is the first sum of the last one. */
const STACK_SIZE: usize = 2 * FIRST_BLOCK_SIZE + 2 * SECOND_BLOCK_SIZE + LAST_BLOCK_SIZE;

/** The row of biases, the inputs' rows, and the stacks. */
export const TEACHER: usize = 32 << 20;
const FIRST_STACK: usize = TEACHER + (1 + TEACHER_INPUTS) * TEACHER_ROW_SIZE;

/** For each side and king square: the sum of the rows that were last used with it, their inputs' size, and those. */
const CACHE: usize = FIRST_STACK + STACKS * STACK_SIZE;
const CACHED_SIZE: usize = TEACHER_ROW_SIZE;
const CACHED_INPUTS: usize = CACHED_SIZE + LINE;
const CACHE_ENTRY_SIZE: usize = CACHED_INPUTS + INPUT_LIST_SIZE;

const ACTIVE: usize = CACHE + 128 * CACHE_ENTRY_SIZE;
const ADDED: usize = ACTIVE + INPUT_LIST_SIZE;
const REMOVED: usize = ADDED + INPUT_LIST_SIZE;
const PRODUCTS: usize = REMOVED + INPUT_LIST_SIZE;
const SUMS: usize = PRODUCTS + NEURONS * 2;
const ACTIVATIONS: usize = SUMS + 2 * LINE;
/** A byte for each input, all zero between calls. */
const TICKS: usize = ACTIVATIONS + 4 * UNITS * 2;

const MAX_NEURON = 255;
const MAX_UNIT = 127;
/** The bits of a weight's fraction in the second layer. The first has one more. */
const WEIGHT_BITS = 6;
const OUTPUT_DIVISOR = 16;
/** The score for an output of 1.0, which is 14 bits. */
const SCORE_UNIT = 600 * OUTPUT_DIVISOR;

/** Once the weights are in place. */
export function setUpTeacher(): void {
  numberThreats();
  for (let entry = CACHE; entry < ACTIVE; entry += CACHE_ENTRY_SIZE) memory.copy(entry, TEACHER, TEACHER_ROW_SIZE);
}

function tick(inputs: usize, size: usize, value: u8): void {
  for (let at = inputs; at < inputs + size; at += 4) store<u8>(TICKS + load<usize>(at), value);
}

/** Lists the rows of the inputs that the first list has and the second lacks, and returns the end of that list. */
function listExtra(list: usize, inputs: usize, size: usize, others: usize, othersSize: usize): usize {
  tick(others, othersSize, 1);
  for (let at = inputs; at < inputs + size; at += 4) {
    store<usize>(list, TEACHER + (1 + load<usize>(at)) * TEACHER_ROW_SIZE);
    list += usize(4 - 4 * load<u8>(TICKS + load<usize>(at)));
  }
  tick(others, othersSize, 0);
  return list;
}

/** One pass over all the rows, so that the waits for memory overlap. */
function changeNeurons(sums: usize, addedEnd: usize, removedEnd: usize): void {
  for (let at: usize = 0; at < MATERIAL; at += 128) {
    const to = sums + at;
    let a = v128.load(to);
    let b = v128.load(to, 16);
    let c = v128.load(to, 32);
    let d = v128.load(to, 48);
    let e = v128.load(to, 64);
    let f = v128.load(to, 80);
    let g = v128.load(to, 96);
    let h = v128.load(to, 112);
    for (let entry = ADDED; entry < addedEnd; entry += 4) {
      const row = load<usize>(entry) + at;
      a = i16x8.add(a, v128.load(row));
      b = i16x8.add(b, v128.load(row, 16));
      c = i16x8.add(c, v128.load(row, 32));
      d = i16x8.add(d, v128.load(row, 48));
      e = i16x8.add(e, v128.load(row, 64));
      f = i16x8.add(f, v128.load(row, 80));
      g = i16x8.add(g, v128.load(row, 96));
      h = i16x8.add(h, v128.load(row, 112));
    }
    for (let entry = REMOVED; entry < removedEnd; entry += 4) {
      const row = load<usize>(entry) + at;
      a = i16x8.sub(a, v128.load(row));
      b = i16x8.sub(b, v128.load(row, 16));
      c = i16x8.sub(c, v128.load(row, 32));
      d = i16x8.sub(d, v128.load(row, 48));
      e = i16x8.sub(e, v128.load(row, 64));
      f = i16x8.sub(f, v128.load(row, 80));
      g = i16x8.sub(g, v128.load(row, 96));
      h = i16x8.sub(h, v128.load(row, 112));
    }
    v128.store(to, a);
    v128.store(to, b, 16);
    v128.store(to, c, 32);
    v128.store(to, d, 48);
    v128.store(to, e, 64);
    v128.store(to, f, 80);
    v128.store(to, g, 96);
    v128.store(to, h, 112);
  }
}

function changeMaterial(sums: usize, addedEnd: usize, removedEnd: usize): void {
  for (let at = MATERIAL; at < MATERIAL + STACKS * 4; at += 16) {
    let sum = v128.load(sums + at);
    for (let entry = ADDED; entry < addedEnd; entry += 4) sum = i32x4.add(sum, v128.load(load<usize>(entry) + at));
    for (let entry = REMOVED; entry < removedEnd; entry += 4) sum = i32x4.sub(sum, v128.load(load<usize>(entry) + at));
    v128.store(sums + at, sum);
  }
}

/** The sum of the board's rows in one side's view, by way of what differs from the cached inputs. */
function accumulate(board: Board, side: Color): usize {
  const entry = CACHE + usize(side * 64 + board.king(side)) * CACHE_ENTRY_SIZE;
  const size = listInputs(ACTIVE, board, side) - ACTIVE;
  const cachedSize = load<usize>(entry + CACHED_SIZE);
  const addedEnd = listExtra(ADDED, ACTIVE, size, entry + CACHED_INPUTS, cachedSize);
  const removedEnd = listExtra(REMOVED, entry + CACHED_INPUTS, cachedSize, ACTIVE, size);
  changeMaterial(entry, addedEnd, removedEnd);
  changeNeurons(entry, addedEnd, removedEnd);
  store<usize>(entry + CACHED_SIZE, size);
  memory.copy(entry + CACHED_INPUTS, ACTIVE, size);
  return entry;
}

/** Each neuron of the first half times its partner in the second, both clamped to 0..1. */
function multiplyHalves(to: usize, neurons: usize): void {
  const floor = i16x8.splat(0);
  const ceiling = i16x8.splat(<i16>MAX_NEURON);
  for (const end = to + NEURONS; to < end; to += 16, neurons += 16) {
    const low = i16x8.min_s(i16x8.max_s(v128.load(neurons), floor), ceiling);
    const high = i16x8.min_s(i16x8.max_s(v128.load(neurons, NEURONS), floor), ceiling);
    v128.store(to, i16x8.shr_u(i16x8.mul(low, high), 9));
  }
}

/** A bit for each of the next 16 pairs of inputs, set unless both are zero. */
function activePairs(inputs: usize): u64 {
  const low = i16x8.narrow_i32x4_s(v128.load(inputs), v128.load(inputs, 16));
  const high = i16x8.narrow_i32x4_s(v128.load(inputs, 32), v128.load(inputs, 48));
  return u64(i8x16.bitmask(i8x16.gt_s(i8x16.narrow_i16x8_s(low, high), i8x16.splat(0))));
}

/** Writes a block's 16 sums. Most inputs are zero, and are skipped. */
function multiply(to: usize, block: usize, inputs: usize, inputCount: usize): void {
  let a = v128.load(block);
  let b = v128.load(block, 16);
  let c = v128.load(block, 32);
  let d = v128.load(block, 48);
  for (let start: usize = 0; start < inputCount / 2; start += 64) {
    let active: u64 = 0;
    for (let pair: usize = 0; pair < min<usize>(64, inputCount / 2); pair += 16) {
      active |= activePairs(inputs + (start + pair) * 4) << u64(pair);
    }
    for (; active !== 0; active = withoutFirst(active)) {
      const pair = start + <usize>first(active);
      const values = v128.load32_splat(inputs + pair * 4);
      const weights = block + LINE + pair * LINE;
      a = i32x4.add(a, i32x4.dot_i16x8_s(values, v128.load(weights)));
      b = i32x4.add(b, i32x4.dot_i16x8_s(values, v128.load(weights, 16)));
      c = i32x4.add(c, i32x4.dot_i16x8_s(values, v128.load(weights, 32)));
      d = i32x4.add(d, i32x4.dot_i16x8_s(values, v128.load(weights, 48)));
    }
  }
  v128.store(to, a);
  v128.store(to, b, 16);
  v128.store(to, c, 32);
  v128.store(to, d, 48);
}

function sum(index: usize): i32 {
  return load<i32>(SUMS + index * 4);
}

/** Runs a layer of 32, and writes each unit twice: first all of them squared, then all of them plain. */
function runLayer(to: usize, blocks: usize, inputs: usize, inputCount: usize, bits: i32): void {
  multiply(SUMS, blocks, inputs, inputCount);
  multiply(SUMS + LINE, blocks + LINE + (inputCount / 2) * LINE, inputs, inputCount);
  for (let index: usize = 0; index < UNITS; index++) {
    const square = (i64(sum(index)) * sum(index)) >> (2 * bits + 7);
    store<i16>(to + index * 2, <i16>min<i64>(MAX_UNIT, square));
    store<i16>(to + (UNITS + index) * 2, max(0, min(MAX_UNIT, sum(index) >> bits)));
  }
}

/** The layers after the first. The output sees the units of both, and the first's last two also skip straight to it. */
function runStack(stack: usize): i32 {
  const second = stack + 2 * FIRST_BLOCK_SIZE;
  runLayer(ACTIVATIONS, stack, PRODUCTS, NEURONS, WEIGHT_BITS + 1);
  const skipped = sum(UNITS - 2) - sum(UNITS - 1);
  runLayer(ACTIVATIONS + 2 * UNITS * 2, second, ACTIVATIONS, 2 * UNITS, WEIGHT_BITS);
  multiply(SUMS, second + 2 * SECOND_BLOCK_SIZE, ACTIVATIONS, 4 * UNITS);
  return i32((i64(sum(0) + skipped) * SCORE_UNIT) / (1 << 14));
}

/** For the side to move, in Stockfish's own units. The board has 32 pieces at most. */
export function teacherScore(board: Board): i32 {
  const stack = usize(count(board.occupied) - 1) >> 2;
  const mover = accumulate(board, board.turn);
  const other = accumulate(board, opposite(board.turn));
  multiplyHalves(PRODUCTS, mover);
  multiplyHalves(PRODUCTS + NEURONS, other);
  const material = (load<i32>(mover + stack * 4, MATERIAL) - load<i32>(other + stack * 4, MATERIAL)) / 2;
  return material / OUTPUT_DIVISOR + runStack(FIRST_STACK + stack * STACK_SIZE) / OUTPUT_DIVISOR;
}

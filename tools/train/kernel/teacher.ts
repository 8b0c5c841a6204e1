// Evaluates a network of Stockfish 15.1's shape, which ../teacher.ts reads into memory:
// 32 king squares x 704 inputs -> 1024 neurons a view, multiplied in pairs -> 16 -> 32 -> 1.
// The layers after the first come in eight stacks, chosen by the number of pieces.

import { count, first, withoutFirst } from '../../../src/core/board/bitboard';
import { BOARD_SIZE, Board } from '../../../src/core/board/board';
import { Color, KING, makePiece, opposite, Piece, WHITE } from '../../../src/core/board/piece';
import { fileOf, rankOf, Square } from '../../../src/core/board/square';

const NEURONS: usize = 1024;
const INPUTS: usize = 32 * 704;
const STACKS: usize = 8;

/** An input's row is a 16-bit weight for each neuron, then its 32-bit material value for each stack. */
const MATERIAL: usize = NEURONS * 2;
export const TEACHER_ROW_SIZE: usize = MATERIAL + 64;

/** A block is 16 biases of 32 bits, then for each pair of its inputs 16 pairs of 16-bit weights. */
const LINE: usize = 64;
const WIDE_BLOCK_SIZE: usize = LINE + (NEURONS / 2) * LINE;
const NARROW_BLOCK_SIZE: usize = LINE + 16 * LINE;
/** The layer of 16 is one wide block, the layer of 32 is two narrow ones, and the output is the first of a third. */
const STACK_SIZE: usize = WIDE_BLOCK_SIZE + 3 * NARROW_BLOCK_SIZE;

/** The row of biases, the inputs' rows, and the stacks. */
export const TEACHER: usize = 32 << 20;
const FIRST_STACK: usize = TEACHER + (1 + INPUTS) * TEACHER_ROW_SIZE;

/** For each side and king square, the board that was last evaluated with it, and the sum of its rows. */
const CACHE: usize = FIRST_STACK + STACKS * STACK_SIZE;
const CACHE_ENTRY_SIZE: usize = BOARD_SIZE + TEACHER_ROW_SIZE;

const ADDED: usize = CACHE + 128 * CACHE_ENTRY_SIZE;
const REMOVED: usize = ADDED + 64 * 4;
const PRODUCTS: usize = REMOVED + 64 * 4;
const SUMS: usize = PRODUCTS + NEURONS * 2;
const ACTIVATIONS: usize = SUMS + 2 * LINE;

/** What 1.0 is in an activation, and the bits of a weight's fraction. */
const ONE = 127;
const WEIGHT_BITS = 6;
const OUTPUT_DIVISOR = 16;
/** What 1.0 is in the score, for the neuron that skips the last two layers. */
const SKIP_UNIT = 600 * OUTPUT_DIVISOR;

export function clearTeacherCache(): void {
  for (let entry = CACHE; entry < ADDED; entry += CACHE_ENTRY_SIZE) {
    changetype<Board>(entry).clear();
    memory.copy(entry + BOARD_SIZE, TEACHER, TEACHER_ROW_SIZE);
  }
}

/** A side sees its back rank first and its king on files e to h. Both kings share one plane of inputs. */
function rowOf(side: Color, king: Square, piece: Piece, square: Square): usize {
  const flips = (side * 56) | select(7, 0, fileOf(king) < 4);
  const kingPlace = (7 - rankOf(king ^ flips)) * 4 + 7 - fileOf(king ^ flips);
  const plane = min(piece ^ side, makePiece(WHITE, KING));
  return TEACHER + usize(1 + kingPlace * 704 + plane * 64 + (square ^ flips)) * TEACHER_ROW_SIZE;
}

/** Lists the rows of the pieces that `board` has and `other` lacks, and returns the end of the list. */
function listExtra(list: usize, board: Board, other: Board, side: Color, king: Square): usize {
  const extra = board.differenceFrom(other) & board.occupied;
  for (let rest = extra; rest !== 0; rest = withoutFirst(rest), list += 4) {
    store<usize>(list, rowOf(side, king, board.pieceAt(first(rest)), first(rest)));
  }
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

/** The sum of the board's rows in one side's view, by way of what differs from the cached board. */
function accumulate(board: Board, side: Color): usize {
  const king = board.king(side);
  const entry = CACHE + usize(side * 64 + king) * CACHE_ENTRY_SIZE;
  const cached = changetype<Board>(entry);
  const addedEnd = listExtra(ADDED, board, cached, side, king);
  const removedEnd = listExtra(REMOVED, cached, board, side, king);
  changeMaterial(entry + BOARD_SIZE, addedEnd, removedEnd);
  changeNeurons(entry + BOARD_SIZE, addedEnd, removedEnd);
  board.copyTo(cached);
  return entry + BOARD_SIZE;
}

/** Each neuron of the first half times its partner in the second, both clamped to 0..1. */
function multiplyHalves(to: usize, neurons: usize): void {
  const floor = i16x8.splat(0);
  const ceiling = i16x8.splat(<i16>ONE);
  for (const end = to + NEURONS; to < end; to += 16, neurons += 16) {
    const low = i16x8.min_s(i16x8.max_s(v128.load(neurons), floor), ceiling);
    const high = i16x8.min_s(i16x8.max_s(v128.load(neurons, NEURONS), floor), ceiling);
    v128.store(to, i16x8.shr_u(i16x8.mul(low, high), 7));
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

function activate(index: usize, value: i32): void {
  store<i16>(ACTIVATIONS + index * 2, max(0, min(ONE, value)));
}

/** The layers after the first. Of the 16 neurons, 15 go on both squared and plain, and the last skips to the output. */
function runStack(stack: usize): i32 {
  multiply(SUMS, stack, PRODUCTS, NEURONS);
  const skipped = i32((i64(sum(15)) * SKIP_UNIT) / (ONE << WEIGHT_BITS));
  for (let index: usize = 0; index < 15; index++) {
    activate(index, i32((i64(sum(index)) * sum(index)) >> (2 * WEIGHT_BITS + 7)));
    activate(15 + index, sum(index) >> WEIGHT_BITS);
  }
  store<i32>(ACTIVATIONS + 30 * 2, 0);

  const narrow = stack + WIDE_BLOCK_SIZE;
  multiply(SUMS, narrow, ACTIVATIONS, 32);
  multiply(SUMS + LINE, narrow + NARROW_BLOCK_SIZE, ACTIVATIONS, 32);
  for (let index: usize = 0; index < 32; index++) activate(index, sum(index) >> WEIGHT_BITS);
  multiply(SUMS, narrow + 2 * NARROW_BLOCK_SIZE, ACTIVATIONS, 32);
  return sum(0) + skipped;
}

/** For the side to move, in Stockfish's own units. The board has 32 pieces at most. */
export function teacherScore(board: Board): i32 {
  const stack = usize(count(board.occupied) - 1) >> 2;
  const mover = accumulate(board, board.turn);
  const other = accumulate(board, opposite(board.turn));
  multiplyHalves(PRODUCTS, mover);
  multiplyHalves(PRODUCTS + NEURONS, other);
  const material = (load<i32>(mover + stack * 4, MATERIAL) - load<i32>(other + stack * 4, MATERIAL)) / 2;
  return (material + runStack(FIRST_STACK + stack * STACK_SIZE)) / OUTPUT_DIVISOR;
}

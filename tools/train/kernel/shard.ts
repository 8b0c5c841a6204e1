// The samples that the labeller has made so far.

import { count } from '../../../src/core/board/bitboard';
import { Board } from '../../../src/core/board/board';
import { BISHOP, KNIGHT, QUEEN, ROOK } from '../../../src/core/board/piece';
import { below } from './random';
import { sampleAt } from './sample';
import { teacherScore } from './teacher';

export const SHARD: usize = 96 << 20;

/** A pawn in Stockfish 15.1's own units. */
export const TEACHER_PAWN = 361;
const MAX_LABEL = 3000;

/** A lead counts for more while there are pieces to use it, as in Stockfish's search. In thousandths. */
const BARE_WEIGHT = 970;
const WEIGHT_PER_POINT = 4.5;

export let sampleCount = 0;
let capacity = 0;

export function startShard(samples: i32): void {
  sampleCount = 0;
  capacity = samples;
}

function label(board: Board): i32 {
  const minors = count(board.ofRole(KNIGHT) | board.ofRole(BISHOP));
  const points = 3 * minors + 5 * count(board.ofRole(ROOK)) + 9 * count(board.ofRole(QUEEN));
  return i32(nearest((teacherScore(board) * (BARE_WEIGHT + WEIGHT_PER_POINT * points)) / (10 * TEACHER_PAWN)));
}

export function addSample(board: Board): void {
  if (sampleCount === capacity) return;
  const score = label(board);
  if (abs(score) <= MAX_LABEL) sampleAt(SHARD, sampleCount++).write(board, score);
}

/** So that the trainer may take neighbours together. */
export function shuffleShard(): void {
  for (let last = sampleCount - 1; last > 0; last--) sampleAt(SHARD, last).swapWith(sampleAt(SHARD, below(last + 1)));
}

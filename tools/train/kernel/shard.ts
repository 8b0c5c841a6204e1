// The samples that the labeller has made so far.

import { count } from '../../../src/core/board/bitboard';
import { Board } from '../../../src/core/board/board';
import { BISHOP, KNIGHT, PAWN, QUEEN, ROOK } from '../../../src/core/board/piece';
import { SCORE_UNIT } from '../../../src/core/eval/network';
import { below } from './random';
import { LABEL_UNIT, sampleAt } from './sample';
import { teacherScore } from './teacher';

export const SHARD: usize = 216 << 20;

/** A pawn of a label, in the teacher's own units. The search's margins are made for this scale. */
const TEACHER_PAWN = 475;
const MAX_LABEL = 3000;

/** A lead counts for more while there are men to use it, as in Stockfish's search. In thousandths. */
const BARE_WEIGHT = 1000;
const WEIGHT_PER_POINT = 3.4;
const POINTS_PER_PAWN = 2;

export let sampleCount = 0;
let capacity = 0;

export function startShard(samples: i32): void {
  sampleCount = 0;
  capacity = samples;
}

function label(board: Board): i32 {
  const minors = count(board.ofRole(KNIGHT) | board.ofRole(BISHOP));
  const pieces = 3 * minors + 5 * count(board.ofRole(ROOK)) + 9 * count(board.ofRole(QUEEN));
  const points = pieces + POINTS_PER_PAWN * count(board.ofRole(PAWN));
  return i32(nearest((teacherScore(board) * (BARE_WEIGHT + WEIGHT_PER_POINT * points)) / (10 * TEACHER_PAWN)));
}

/** The label in the core's units: what a network that had learnt everything would score. */
export function labelAsScore(board: Board): i32 {
  return (label(board) * SCORE_UNIT) / LABEL_UNIT;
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

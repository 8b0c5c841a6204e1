// Correction history: where searches keep disagreeing with the evaluation in positions with the same pawns, or the
// same pieces of one side, the evaluation of such positions is moved towards what the searches found.

import { Board } from '../board/board';
import { FIFTY_MOVES } from '../board/draws';
import { isBareEnding } from '../eval/endings';
import { CORRECTION_TABLES, threadBase } from '../layout';
import { applyGravity } from './history';
import { clamp, Score } from './score';

const ENTRIES = 16384;
const LIMIT = 1024;
const PAWN_WEIGHT = 28;
const PIECE_WEIGHT = 20;
const WEIGHT_UNIT = 256;

export function clearCorrections(): void {
  memory.fill(threadBase + CORRECTION_TABLES, 0, 3 * ENTRIES * 2 * 2);
}

function entry(board: Board, table: i32, key: u64): usize {
  return threadBase + CORRECTION_TABLES + usize((table * ENTRIES + (i32(key) & (ENTRIES - 1))) * 2 + board.turn) * 2;
}

function pawnEntry(board: Board): usize {
  return entry(board, 0, board.pawnKey);
}

function whiteEntry(board: Board): usize {
  return entry(board, 1, board.pieceKeys);
}

function blackEntry(board: Board): usize {
  return entry(board, 2, board.pieceKeys >> 32);
}

/** Also fades the score as the fifty-move draw comes near. */
export function corrected(board: Board, raw: Score): Score {
  // The endings give exactly zero to a known draw. Against a bare king their small steps are all that leads to mate.
  if (raw === 0 || isBareEnding(board)) return raw;
  const pawns = <i32>load<i16>(pawnEntry(board));
  const pieces = <i32>load<i16>(whiteEntry(board)) + <i32>load<i16>(blackEntry(board));
  const score = raw + (PAWN_WEIGHT * pawns + PIECE_WEIGHT * pieces) / WEIGHT_UNIT;
  return (score * (2 * FIFTY_MOVES - min(board.halfmoves, FIFTY_MOVES))) / (2 * FIFTY_MOVES);
}

export function updateCorrection(board: Board, error: Score, depth: i32): void {
  const bonus = clamp((error * depth) / 8, -LIMIT / 4, LIMIT / 4);
  applyGravity(pawnEntry(board), bonus, LIMIT);
  applyGravity(whiteEntry(board), bonus, LIMIT);
  applyGravity(blackEntry(board), bonus, LIMIT);
}

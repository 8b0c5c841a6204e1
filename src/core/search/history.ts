// How often each move has caused a cutoff, in several contexts. It orders moves and decides how far to reduce them.

import { has } from '../board/bitboard';
import { Board } from '../board/board';
import { isNoisy } from '../board/generate';
import { Move, origin, route, target } from '../board/move';
import { roleOf } from '../board/piece';
import { HISTORY_TABLES, threadBase } from '../layout';
import { Node } from './node';

const LIMIT = 16384;
const BONUS_PER_DEPTH = 600; // ±70
const BONUS_OFFSET = 165; // ±70
const MAX_BONUS = 2450; // ±500
/** A move that failed loses about what the best one gains if it came first, and less the later it came. */
const MALUS_SHARE = 9; // ±2
const MALUS_FADING = 8;
const EASY_CUTOFF_DEPTH = 3;

const PLACEMENTS: usize = 12 * 64;
/** For a null move, and for the plies before the root. */
export const NO_PLACEMENT: usize = PLACEMENTS;

/** [side][origin is attacked][target is attacked][route] */
const QUIETS: usize = HISTORY_TABLES;
/** [piece and target][victim] */
const CAPTURES: usize = QUIETS + 8 * 4096 * 2;
/** [an earlier move's piece and target][piece and target]. The last row stands for no earlier move. */
const CONTINUATIONS: usize = CAPTURES + PLACEMENTS * 8 * 2;
/** [the low bits of the pawns' key][piece and target] */
const BY_PAWNS: usize = CONTINUATIONS + (PLACEMENTS + 1) * PLACEMENTS * 2;
const PAWN_STRUCTURES: usize = 128;
const END: usize = BY_PAWNS + PAWN_STRUCTURES * PLACEMENTS * 2;

export function clearHistory(): void {
  memory.fill(threadBase + HISTORY_TABLES, 0, END - HISTORY_TABLES);
}

/** Before each new search. What was good for one root is less so for the next, so a fifth of its record is dropped. */
export function fadeHistory(): void {
  const kept = i16x8.splat(<i16>(0.8 * i16.MAX_VALUE));
  for (let at = threadBase + QUIETS; at < threadBase + CAPTURES; at += 16) {
    v128.store(at, i16x8.q15mulr_sat_s(v128.load(at), kept));
  }
}

/** A move's piece and target as one number. */
export function placementOf(board: Board, move: Move): usize {
  return usize((board.pieceAt(origin(move)) << 6) | target(move));
}

/** The row of the continuation history that rates later moves as replies to this one. */
export function continuationOf(placement: usize): usize {
  return threadBase + CONTINUATIONS + placement * PLACEMENTS * 2;
}

function pawnRow(board: Board): usize {
  return threadBase + BY_PAWNS + (<usize>board.pawnKey & (PAWN_STRUCTURES - 1)) * PLACEMENTS * 2;
}

function butterflyEntry(node: Node, move: Move): usize {
  const attacked = node.threats.all;
  const context = (node.board.turn << 2) | (i32(has(attacked, origin(move))) << 1) | i32(has(attacked, target(move)));
  return threadBase + QUIETS + usize((context << 12) | route(move)) * 2;
}

function captureEntry(board: Board, move: Move): usize {
  return threadBase + CAPTURES + (placementOf(board, move) * 8 + <usize>roleOf(board.pieceAt(target(move)))) * 2;
}

function read(entry: usize): i32 {
  return <i32>load<i16>(entry);
}

/** Moves an entry by `bonus`, less as it nears `limit`, so that old evidence fades. */
export function applyGravity(entry: usize, bonus: i32, limit: i32): void {
  store<i16>(entry, read(entry) + bonus - (read(entry) * abs(bonus)) / limit);
}

/** Within four times `LIMIT` of zero. */
export function quietHistory(node: Node, move: Move): i32 {
  const reply = placementOf(node.board, move) * 2;
  const recent = read(node.after(-1).continuation + reply) + read(node.after(-2).continuation + reply);
  const lasting = read(node.after(-4).continuation + reply) + read(pawnRow(node.board) + reply);
  return read(butterflyEntry(node, move)) + recent + (lasting >> 1);
}

export function captureHistory(board: Board, move: Move): i32 {
  return read(captureEntry(board, move));
}

export function historyBonus(depth: i32): i32 {
  return min(BONUS_PER_DEPTH * depth - BONUS_OFFSET, MAX_BONUS);
}

function updateContinuation(earlier: Node, reply: usize, bonus: i32): void {
  if (earlier.placement !== NO_PLACEMENT) applyGravity(earlier.continuation + reply, bonus, LIMIT);
}

/** Rewards the move in every context but that of the moves before it. */
export function updateButterfly(node: Node, move: Move, bonus: i32): void {
  applyGravity(butterflyEntry(node, move), bonus, LIMIT);
}

export function updateQuietHistories(node: Node, move: Move, bonus: i32): void {
  const reply = placementOf(node.board, move) * 2;
  updateButterfly(node, move, bonus);
  applyGravity(pawnRow(node.board) + reply, bonus, LIMIT);
  updateContinuation(node.after(-1), reply, bonus);
  updateContinuation(node.after(-2), reply, bonus);
  updateContinuation(node.after(-4), reply, bonus);
}

/** The move that caused the cutoff gains, and those tried before it lose. A capture says nothing of quiet moves. */
export function updateHistories(node: Node, best: Move, depth: i32): void {
  const board = node.board;
  const bonus = historyBonus(depth);
  const isQuiet = !isNoisy(board, best);
  // Near the leaves, a cutoff by the very first move teaches nothing.
  if (!isQuiet) applyGravity(captureEntry(board, best), bonus, LIMIT);
  else if (depth > EASY_CUTOFF_DEPTH || node.triedCount > 0) updateQuietHistories(node, best, bonus);
  for (let index = 0; index < node.triedCount; index++) {
    const move = node.tried(index);
    const malus = (bonus * MALUS_SHARE) / (MALUS_FADING + index);
    if (isNoisy(board, move)) applyGravity(captureEntry(board, move), -malus, LIMIT);
    else if (isQuiet) updateQuietHistories(node, move, -malus);
  }
}

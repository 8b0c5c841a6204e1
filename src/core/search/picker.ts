// Hands out a node's moves, likeliest cutoff first, and generates each kind only when the earlier ones have failed.

import { Bitboard, has } from '../board/bitboard';
import { generate, NOISY, QUIET } from '../board/generate';
import { isPromotion, Move, NO_MOVE, origin, promotedRole, target } from '../board/move';
import { append, moveBestToFront, moveIn, SLOT_SIZE, scoreIn, setScore } from '../board/move-list';
import { KNIGHT, QUEEN, roleOf } from '../board/piece';
import { likelyKeyAfter } from '../board/play';
import { checkingSquares, givesDirectCheck } from '../board/threats';
import { exchangeValue, seeAtLeast } from './exchange';
import { captureHistory, quietHistory } from './history';
import { Node } from './node';
import { clamp } from './score';
import { prefetch } from './table';

const TABLE_MOVE = 0;
const GENERATE_CAPTURES = 1;
const GOOD_CAPTURES = 2;
const QUIETS = 3;
const QUIET_CHECKS = 4;
const BAD_CAPTURES = 5;

const VICTIM_WEIGHT = 11; // ±3
const SAFE_CHECK_SCORE = 4607; // ±1200
const ESCAPE_WEIGHT = 2; // ±2
const CHEAPER_ATTACKER_WEIGHT = 11; // ±4
const PROMOTION_SCORE = 7000;
/** A capture still counts as good if it loses no more than its ordering score divided by this. */
const GOOD_CAPTURE_DIVISOR = 44; // ±14
const QUIETS_AT_ONCE: usize = 3;

/** The node's table move must be legal, or `NO_MOVE`. */
export function startPicking(node: Node, skipsQuiets: bool): void {
  node.stage = TABLE_MOVE;
  node.skipsQuiets = skipsQuiets;
}

/** Whether the table move and every capture that looks sound have been handed out. */
export function isPastGoodCaptures(node: Node): bool {
  return node.stage > GOOD_CAPTURES;
}

/** Drops the quiet moves that have not been handed out yet, but for those that give check. */
export function keepOnlyChecks(node: Node): void {
  if (node.stage !== QUIETS) return;
  const board = node.board;
  const checks = checkingSquares(board, QUEEN) | checkingSquares(board, KNIGHT);
  let kept = node.cursor;
  for (let slot = node.cursor; slot < node.end; slot += SLOT_SIZE) {
    const move = moveIn(slot);
    if (has(checks, target(move)) && givesDirectCheck(board, move)) kept = append(kept, move);
  }
  node.end = kept;
  node.sortedEnd = node.cursor;
  node.stage = QUIET_CHECKS;
}

/** Ends the quiet moves. If they are listed already, the checks among them cost little to find, and stay. */
export function skipQuiets(node: Node): void {
  if (node.stage < QUIETS) node.skipsQuiets = true;
  else keepOnlyChecks(node);
}

function isUnderpromotion(move: Move): bool {
  return isPromotion(move) && promotedRole(move) !== QUEEN;
}

function listCaptures(node: Node): void {
  const board = node.board;
  node.cursor = node.moves;
  node.badCapturesEnd = node.moves;
  node.end = generate(board, node.moves, NOISY);
  for (let slot = node.moves; slot < node.end; slot += SLOT_SIZE) {
    const move = moveIn(slot);
    let score = VICTIM_WEIGHT * exchangeValue(roleOf(board.pieceAt(target(move)))) + (captureHistory(board, move) >> 2);
    if (isPromotion(move)) score += isUnderpromotion(move) ? -2 * PROMOTION_SCORE : PROMOTION_SCORE;
    setScore(slot, score);
  }
}

/** 1 for a move that leaves these squares, and -1 for one that enters them. */
function escapeFrom(squares: Bitboard, move: Move): i32 {
  return i32(has(squares, origin(move))) - i32(has(squares, target(move)));
}

function listQuiets(node: Node): void {
  const end = generate(node.board, node.cursor, QUIET);
  node.end = end;
  node.sortedEnd = node.cursor;
  const board = node.board;
  const threats = node.threats;
  const safeChecks = (checkingSquares(board, QUEEN) | checkingSquares(board, KNIGHT)) & ~threats.all;
  for (let slot = node.cursor; slot < end; slot += SLOT_SIZE) {
    const move = moveIn(slot);
    const isSafeCheck = has(safeChecks, target(move)) && givesDirectCheck(board, move);
    // Until the histories have learnt it, a piece that escapes an attack comes early, and one that walks into one late.
    // An attack by a cheaper piece counts most, since no defender helps against it.
    const role = roleOf(board.pieceAt(origin(move)));
    const safety =
      ESCAPE_WEIGHT * escapeFrom(threats.all, move) + CHEAPER_ATTACKER_WEIGHT * escapeFrom(threats.against(role), move);
    const score = (quietHistory(node, move) >> 1) + safety * exchangeValue(role) + SAFE_CHECK_SCORE * i32(isSafeCheck);
    setScore(slot, clamp(score, i16.MIN_VALUE, i16.MAX_VALUE));
  }
}

function take(node: Node): Move {
  node.cursor += SLOT_SIZE;
  return moveIn(node.cursor - SLOT_SIZE);
}

/** Underpromotions and captures that lose material are put aside at the front of the list, in slots that have been used. */
function nextGoodCapture(node: Node): Move {
  while (node.cursor < node.end) {
    moveBestToFront(node.cursor, node.end);
    const move = take(node);
    if (move === node.tableMove) continue;
    const threshold = -scoreIn(node.cursor - SLOT_SIZE) / GOOD_CAPTURE_DIVISOR;
    if (!isUnderpromotion(move) && seeAtLeast(node.board, move, threshold)) return move;
    node.badCapturesEnd = append(node.badCapturesEnd, move);
  }
  return NO_MOVE;
}

/** Sorts the next few moves, and reads the table for all of them, so that their cache misses overlap. */
function sortAhead(node: Node): void {
  const end = min(node.end, node.cursor + QUIETS_AT_ONCE * SLOT_SIZE);
  for (let slot = node.cursor; slot < end; slot += SLOT_SIZE) moveBestToFront(slot, node.end);
  for (let slot = node.cursor; slot < end; slot += SLOT_SIZE) prefetch(likelyKeyAfter(node.board, moveIn(slot)));
  node.sortedEnd = end;
}

function nextQuiet(node: Node): Move {
  while (!node.skipsQuiets && node.cursor < node.end) {
    if (node.cursor === node.sortedEnd) sortAhead(node);
    const move = take(node);
    if (move !== node.tableMove) return move;
  }
  return NO_MOVE;
}

/** Returns `NO_MOVE` after the last. */
export function nextMove(node: Node): Move {
  if (node.stage === TABLE_MOVE) {
    node.stage = GENERATE_CAPTURES;
    if (node.tableMove !== NO_MOVE) return node.tableMove;
  }
  if (node.stage === GENERATE_CAPTURES) {
    listCaptures(node);
    node.stage = GOOD_CAPTURES;
  }
  if (node.stage === GOOD_CAPTURES) {
    const capture = nextGoodCapture(node);
    if (capture !== NO_MOVE) return capture;
    if (!node.skipsQuiets) listQuiets(node);
    node.stage = QUIETS;
  }
  if (node.stage < BAD_CAPTURES) {
    const quiet = nextQuiet(node);
    if (quiet !== NO_MOVE) return quiet;
    node.cursor = node.moves;
    node.stage = BAD_CAPTURES;
  }
  return node.cursor === node.badCapturesEnd ? NO_MOVE : take(node);
}

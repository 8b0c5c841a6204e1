// A prover for short mates. The main search prunes quiet sacrifices and misses zugzwang, which is what puzzles are
// made of; this one tries every defence, and evaluates nothing.

import { bishopRays, knightAttacks, rookRays } from '../board/attacks';
import { has } from '../board/bitboard';
import { Board } from '../board/board';
import { ALL_MOVES, generate } from '../board/generate';
import { isLegal } from '../board/legality';
import { kindOf, Move, NO_MOVE, NORMAL, origin, target } from '../board/move';
import { moveBestToFront, moveIn, SLOT_SIZE, setScore, slotCount } from '../board/move-list';
import { opposite, roleOf } from '../board/piece';
import { pass, play } from '../board/play';
import { givesDirectCheck } from '../board/threats';
import { FAILED_PROOFS, threadBase } from '../layout';
import { spendNode, stopped } from './budget';
import { isDrawn } from './descend';
import { exchangeValue } from './exchange';
import { Node } from './node';
import { isRootMove } from './root';

/** A move that leaves no more replies than this is as forcing as a check. */
const FEW_REPLIES = 3;
const CHECKING_REPLY = 1000;
const FLEEING_REPLY = 200;
const FAILURE_ENTRIES = 65536;

export function forgetProofs(): void {
  memory.fill(threadBase + FAILED_PROOFS, 0, FAILURE_ENTRIES * 8);
}

function failureEntry(question: u64): usize {
  return threadBase + FAILED_PROOFS + usize(i32(question) & (FAILURE_ENTRIES - 1)) * 8;
}

function step(node: Node, move: Move): Node {
  const next = node.after(1);
  next.board = move === NO_MOVE ? pass(node.board) : play(node.board, move);
  return next;
}

/** False only for a move that cannot give check, directly or by discovery. */
function mightCheck(board: Board, move: Move): bool {
  const king = board.king(opposite(board.turn));
  const lines = bishopRays(king) | rookRays(king);
  if (kindOf(move) !== NORMAL || has(lines, origin(move))) return true;
  return has(lines | knightAttacks(king), target(move)) && givesDirectCheck(board, move);
}

function replyCount(node: Node): i32 {
  return slotCount(node.moves, generate(node.board, node.moves, ALL_MOVES));
}

function matesInOne(node: Node): bool {
  const end = generate(node.board, node.moves, ALL_MOVES);
  for (let slot = node.moves; slot < end; slot += SLOT_SIZE) {
    const move = moveIn(slot);
    if (!mightCheck(node.board, move) || (node.ply === 0 && !isRootMove(move))) continue;
    const next = step(node, move);
    if (next.board.inCheck && replyCount(next) === 0) {
      node.move = move;
      return true;
    }
  }
  return false;
}

/** Whether the defender, who is to move, is mated within so many more moves of the attacker. */
function isDoomed(node: Node, moves: i32, freedom: i32): bool {
  const board = node.board;
  // What refuted the last try usually refutes this one.
  const killer = node.killer;
  if (killer !== NO_MOVE && isLegal(board, killer) && !forcesMate(step(node, killer), moves, freedom)) return false;

  const end = generate(board, node.moves, ALL_MOVES);
  if (end === node.moves) return board.inCheck;
  for (let slot = node.moves; slot < end; slot += SLOT_SIZE) {
    const move = moveIn(slot);
    const flees = origin(move) === board.king(board.turn);
    const gain = exchangeValue(roleOf(board.pieceAt(target(move))));
    setScore(slot, gain + CHECKING_REPLY * i32(givesDirectCheck(board, move)) + FLEEING_REPLY * i32(flees));
  }
  for (let slot = node.moves; slot < end; slot += SLOT_SIZE) {
    moveBestToFront(slot, end);
    if (moveIn(slot) === killer || forcesMate(step(node, moveIn(slot)), moves, freedom)) continue;
    node.killer = moveIn(slot);
    return false;
  }
  return !isDrawn(node);
}

/** Whether the move that led here checks, leaves few replies, or threatens mate in one. */
function isUnderPressure(node: Node): bool {
  return node.board.inCheck || replyCount(node) <= FEW_REPLIES || forcesMate(step(node, NO_MOVE), 1, 0);
}

function matesInSeveral(node: Node, moves: i32, freedom: i32): bool {
  const board = node.board;
  const end = generate(board, node.moves, ALL_MOVES);
  for (let slot = node.moves; slot < end; slot += SLOT_SIZE) {
    setScore(slot, 2 * i32(moveIn(slot) === node.killer) + i32(givesDirectCheck(board, moveIn(slot))));
  }
  for (let slot = node.moves; slot < end && !stopped; slot += SLOT_SIZE) {
    moveBestToFront(slot, end);
    const move = moveIn(slot);
    if (node.ply === 0 && !isRootMove(move)) continue;
    const next = step(node, move);
    const left = freedom >= moves - 1 || !isUnderPressure(next) ? freedom - 1 : freedom;
    if (left >= 0 && isDoomed(next, moves - 1, left)) {
      node.move = move;
      node.killer = move;
      return true;
    }
  }
  return false;
}

/**
 * Whether the mover mates within so many moves, of which at most `freedom` leave the defender without pressure.
 * If so, `node.move` is the first of them. With a freedom of `moves - 1`, no mate is missed.
 */
export function forcesMate(node: Node, moves: i32, freedom: i32): bool {
  if (!spendNode() || (node.ply > 0 && isDrawn(node))) return false;
  const question = node.board.key + u64(moves * 8 + min(freedom, moves - 1));
  if (load<u64>(failureEntry(question)) === question) return false;
  if (moves === 1 ? matesInOne(node) : matesInSeveral(node, moves, freedom)) return true;
  if (!stopped && node.ply > 0) store<u64>(failureEntry(question), question);
  return false;
}

// A prover for short mates. The main search prunes quiet sacrifices and misses zugzwang, which is what puzzles are
// made of; this one leaves out nothing that could mate in time, and evaluates nothing.

import { bishopRays, knightAttacks, rookRays } from '../board/attacks';
import { has } from '../board/bitboard';
import { Board } from '../board/board';
import { ALL_MOVES, generate } from '../board/generate';
import { isLegal } from '../board/legality';
import { kindOf, Move, NO_MOVE, NORMAL, origin, target } from '../board/move';
import { moveBestToFront, moveIn, SLOT_SIZE, scoreIn, setScore, slotCount } from '../board/move-list';
import { opposite, roleOf } from '../board/piece';
import { play } from '../board/play';
import { spendNode, stopped } from './budget';
import { isDrawn } from './descend';
import { exchangeValue } from './exchange';
import { Node } from './node';
import { isRootMove } from './root';

function step(node: Node, move: Move): Node {
  const next = node.after(1);
  next.board = play(node.board, move);
  return next;
}

/** False only for a move that cannot give check, directly or by discovery. */
function mightCheck(board: Board, move: Move): bool {
  const king = board.king(opposite(board.turn));
  const lines = bishopRays(king) | rookRays(king);
  return kindOf(move) !== NORMAL || has(lines | knightAttacks(king), target(move)) || has(lines, origin(move));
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
    const checks = mightCheck(board, move) && play(board, move).inCheck;
    setScore(
      slot,
      exchangeValue(roleOf(board.pieceAt(target(move)))) +
        1000 * i32(checks) +
        200 * i32(origin(move) === board.king(board.turn)),
    );
  }
  for (let slot = node.moves; slot < end; slot += SLOT_SIZE) {
    moveBestToFront(slot, end);
    if (moveIn(slot) === killer || forcesMate(step(node, moveIn(slot)), moves, freedom)) continue;
    node.killer = moveIn(slot);
    return false;
  }
  return !isDrawn(node);
}

/**
 * Whether the mover mates within so many moves, of which at most `freedom` are not checks. If so, `node.move` is the
 * first of them.
 */
export function forcesMate(node: Node, moves: i32, freedom: i32): bool {
  if (!spendNode() || (node.ply > 0 && isDrawn(node))) return false;
  if (moves === 1) return matesInOne(node);

  const end = generate(node.board, node.moves, ALL_MOVES);
  for (let slot = node.moves; slot < end; slot += SLOT_SIZE) {
    const move = moveIn(slot);
    const checks = mightCheck(node.board, move) && play(node.board, move).inCheck;
    setScore(slot, 2 * i32(move === node.killer) + i32(checks));
  }
  for (let slot = node.moves; slot < end && !stopped; slot += SLOT_SIZE) {
    moveBestToFront(slot, end);
    const move = moveIn(slot);
    const left = freedom - 1 + (scoreIn(slot) & 1);
    if (left < 0 || (node.ply === 0 && !isRootMove(move))) continue;
    if (isDoomed(step(node, move), moves - 1, left)) {
      node.move = move;
      node.killer = move;
      return true;
    }
  }
  return false;
}

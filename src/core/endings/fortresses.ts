// The fortresses of the endgame books. A defender can stay inside each of these patterns, so the search scores the
// position as a win only if it finds a way to break the pattern.

import { kingAttacks, pawnAttacks } from '../board/attacks';
import { count, DARK_SQUARES, FILE_A, FILE_H, first, has, only } from '../board/bitboard';
import { Board } from '../board/board';
import { BISHOP, Color, KING, KNIGHT, opposite, PAWN, QUEEN, ROOK, Role } from '../board/piece';
import { distance, fileOf, forward, rankOf, relativeSquare, Square } from '../board/square';

// As seen from the stronger side, mirrored so that the play is on the queenside.
const A6 = 40;
const B6 = 41;
const A7 = 48;
const B7 = 49;
const G7 = 54;
const H7 = 55;
const A8 = 56;
const D5 = 35;

/** What to join a square to by exclusive or, to see it from `strong`'s side with `focus` on the queenside. */
function viewOf(strong: Color, focus: Square): i32 {
  return relativeSquare(strong, fileOf(focus) > 3 ? 7 : 0);
}

function squareOf(board: Board, side: Color, role: Role): Square {
  return first(board.pieces(side, role));
}

/** Whether a side has just one man of each of two roles beside its king. `KING` stands for none. */
function hasOnly(board: Board, side: Color, role: Role, other: Role = KING): bool {
  const men = 2 + i32(other !== KING);
  return count(board.ofColor(side)) === men && board.pieces(side, role) !== 0 && board.pieces(side, other) !== 0;
}

/** Pawns on one rook's file cannot drive a king from its corner without a bishop of the corner's colour. */
export function holdsCorner(board: Board, strong: Color): bool {
  const pawns = board.pieces(strong, PAWN);
  const bishops = board.pieces(strong, BISHOP);
  if (pawns === 0 || board.ofColor(strong) !== (pawns | bishops | board.pieces(strong, KING))) return false;
  if ((pawns & ~FILE_A) !== 0 && (pawns & ~FILE_H) !== 0) return false;
  const corner = A8 ^ viewOf(strong, first(pawns));
  const cornerColour = has(DARK_SQUARES, corner) ? DARK_SQUARES : ~DARK_SQUARES;
  return (bishops & cornerColour) === 0 && distance(board.king(opposite(strong)), corner) <= 1;
}

/** A rook that keeps the king out, guarded by an unmoved pawn or a knight's pawn, with its own king at that pawn. */
function rookAndPawnHoldQueen(board: Board, strong: Color, weak: Color): bool {
  const pawns = board.pieces(weak, PAWN);
  if (count(board.ofColor(weak) & ~pawns) !== 2 || board.pieces(weak, ROOK) === 0) return false;
  const rook = squareOf(board, weak, ROOK);
  const guards = pawns & pawnAttacks(strong, rook) & kingAttacks(board.king(weak)) & ~(FILE_A | FILE_H);
  if (guards === 0) return false;
  const view = viewOf(strong, first(guards));
  const guard = first(guards) ^ view;
  const barrier = rankOf(rook ^ view);
  const isSound = rankOf(guard) === 6 || fileOf(guard) === 1;
  return isSound && rankOf(board.king(strong) ^ view) < barrier && rankOf(board.king(weak) ^ view) > barrier;
}

/** Karstedt's: the king in the corner, the bishop beside it on the long diagonal, and the knight in the centre. */
function minorsHoldQueen(board: Board, strong: Color, weak: Color): bool {
  const king = board.king(weak);
  const view = (fileOf(king) > 3 ? 7 : 0) | (rankOf(king) > 3 ? 0 : 56);
  const bishop = squareOf(board, weak, BISHOP) ^ view;
  const isBuilt = (squareOf(board, weak, KNIGHT) ^ view) === D5 && (bishop === B7 || bishop === A8);
  return isBuilt && distance(king ^ view, A8) <= 1 && distance(board.king(strong) ^ view, A8) > 2;
}

/** A rook stuck in front of its rook's pawn: on the seventh rank, or attacked from the side as Vančura showed. */
function rookHoldsRookPawn(board: Board, strong: Color, weak: Color): bool {
  const pawn = squareOf(board, strong, PAWN);
  const view = viewOf(strong, pawn);
  const rook = squareOf(board, strong, ROOK) ^ view;
  const king = board.king(weak) ^ view;
  if (fileOf(pawn ^ view) !== 0 || fileOf(rook) !== 0 || rook < (pawn ^ view)) return false;
  if ((pawn ^ view) === A7) return king === G7 || king === H7;
  return distance(king, G7) <= 1 && rankOf(squareOf(board, weak, ROOK)) === rankOf(pawn);
}

/** A rook's pawn that has gone too far, against a king at the corner that its bishop does not cover. */
function bishopHoldsRookPawn(board: Board, strong: Color, weak: Color): bool {
  const view = viewOf(strong, squareOf(board, strong, PAWN));
  const isSafeCorner = has(DARK_SQUARES, A8 ^ view) !== has(DARK_SQUARES, squareOf(board, weak, BISHOP));
  const pawn = squareOf(board, strong, PAWN) ^ view;
  return isSafeCorner && (pawn === A6 || pawn === A7) && distance(board.king(weak) ^ view, A8) <= (pawn === A6 ? 2 : 1);
}

/** A pawn blocked on the sixth rank near the corner, where the king can only be stalemated. */
function pawnHoldsBishop(board: Board, strong: Color, weak: Color): bool {
  const pawn = squareOf(board, strong, PAWN);
  const view = viewOf(strong, pawn);
  const blocker = pawn + forward(strong);
  if (((pawn ^ view) !== A6 && (pawn ^ view) !== B6) || board.pieces(weak, PAWN) !== only(blocker)) return false;
  return distance(board.king(weak), blocker) === 1 && rankOf(board.king(weak) ^ view) === 7;
}

export function isFortress(board: Board, strong: Color): bool {
  const weak = opposite(strong);
  if (hasOnly(board, strong, QUEEN)) {
    if (hasOnly(board, weak, BISHOP, KNIGHT)) return minorsHoldQueen(board, strong, weak);
    return rookAndPawnHoldQueen(board, strong, weak);
  }
  if (hasOnly(board, strong, ROOK, PAWN)) {
    if (hasOnly(board, weak, ROOK)) return rookHoldsRookPawn(board, strong, weak);
    return hasOnly(board, weak, BISHOP) && bishopHoldsRookPawn(board, strong, weak);
  }
  if (holdsCorner(board, strong)) return true;
  return hasOnly(board, strong, BISHOP, PAWN) && pawnHoldsBishop(board, strong, weak);
}

import { between, lineThrough, pawnAttacks, pieceAttacks } from './attacks';
import { ALL_SQUARES, BACK_RANKS, Bitboard, first, has, only, relativeRank, withoutFirst } from './bitboard';
import { Board } from './board';
import {
  CASTLING,
  castledKingSquare,
  castledRookSquare,
  EN_PASSANT,
  isPromotion,
  kindOf,
  Move,
  NORMAL,
  origin,
  target,
} from './move';
import { KING, opposite, PAWN, roleOf } from './piece';
import { forward, Square } from './square';
import { isAttacked } from './threats';

/** Where a piece other than the king must land to leave its side out of check. */
export function checkMask(board: Board): Bitboard {
  const checkers = board.checkers;
  if (checkers === 0) return ALL_SQUARES;
  return withoutFirst(checkers) !== 0 ? 0 : checkers | between(board.king(board.turn), first(checkers));
}

/** Two pawns leave their squares at once, which pins do not foresee, so this looks at the board afterwards. */
export function canCaptureEnPassant(board: Board, from: Square, to: Square): bool {
  const captured = to - forward(board.turn);
  return !isAttacked(board, board.king(board.turn), board.occupied ^ only(from) ^ only(captured) ^ only(to));
}

/** For a rook that has its castling right, and a king that is not in check. */
export function canCastle(board: Board, move: Move): bool {
  const king = origin(move);
  const rook = target(move);
  const kingTo = castledKingSquare(move);
  const rookTo = castledRookSquare(move);
  const others = board.occupied ^ only(king) ^ only(rook);
  const kingPath = between(king, kingTo) | only(kingTo);
  if (((kingPath | between(rook, rookTo) | only(rookTo)) & others) !== 0) return false;
  for (let rest = kingPath; rest !== 0; rest = withoutFirst(rest)) {
    if (isAttacked(board, first(rest), others)) return false;
  }
  return true;
}

function pawnTargets(board: Board, from: Square): Bitboard {
  const us = board.turn;
  const empty = ~board.occupied;
  const single = only(from + forward(us)) & empty;
  const double = (single & relativeRank(us, 2)) !== 0 ? only(from + 2 * forward(us)) & empty : 0;
  return single | double | (pawnAttacks(us, from) & board.ofColor(opposite(us)));
}

/** Whether any 16 bits are a legal move here. Moves from the table or from other nodes need not be. */
export function isLegal(board: Board, move: Move): bool {
  const from = origin(move);
  const to = target(move);
  const kind = kindOf(move);
  const ours = board.ofColor(board.turn);
  if (!has(ours, from)) return false;
  const role = roleOf(board.pieceAt(from));

  if (kind === CASTLING) {
    return role === KING && has(board.castlingRooks & ours, to) && !board.inCheck && canCastle(board, move);
  }
  if (kind === EN_PASSANT) {
    const isCapture = role === PAWN && to === board.enPassant && has(pawnAttacks(board.turn, from), to);
    return isCapture && canCaptureEnPassant(board, from, to);
  }
  if (role === PAWN && has(BACK_RANKS, to) ? !isPromotion(move) : kind !== NORMAL) return false;

  const reach = role === PAWN ? pawnTargets(board, from) : pieceAttacks(role, from, board.occupied) & ~ours;
  if (!has(reach, to)) return false;
  if (role === KING) return !isAttacked(board, to, board.occupied ^ only(from));
  if (!has(checkMask(board), to)) return false;
  return !has(board.pinned, from) || has(lineThrough(board.king(board.turn), from), to);
}

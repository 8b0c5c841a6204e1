import { Bitboard, only, relativeRank } from './bitboard';
import { Board } from './board';
import { enPassantCapturers } from './generate';
import { BLACK_TO_MOVE_KEY, castlingKey, enPassantKey, Key, pieceKey } from './keys';
import {
  CASTLING,
  castledKingSquare,
  castledRookSquare,
  EN_PASSANT,
  kindOf,
  Move,
  NORMAL,
  origin,
  promotedRole,
  target,
} from './move';
import { KING, makePiece, NO_PIECE, opposite, PAWN, ROOK, roleOf } from './piece';
import { forward, NO_SQUARE, Square } from './square';
import { findChecksAndPins } from './threats';

export function setCastlingRooks(board: Board, rooks: Bitboard): void {
  board.key ^= castlingKey(board.castlingRooks) ^ castlingKey(rooks);
  board.castlingRooks = rooks;
}

/** Records the square behind a pawn that has just moved two, if that pawn can be taken there. */
export function offerEnPassant(board: Board, square: Square): void {
  if (enPassantCapturers(board, square) === 0) return;
  board.enPassant = square;
  board.key ^= enPassantKey(square);
}

function startNextTurn(board: Board): Board {
  const next = board.after(1);
  board.copyTo(next);
  next.turn = opposite(board.turn);
  next.key = board.key ^ BLACK_TO_MOVE_KEY;
  next.halfmoves = board.halfmoves + 1;
  next.reversiblePlies = board.reversiblePlies + 1;
  if (board.enPassant !== NO_SQUARE) {
    next.key ^= enPassantKey(board.enPassant);
    next.enPassant = NO_SQUARE;
  }
  return next;
}

/** The key after a move, unless it is a special one or changes the castling or en passant rights. */
export function likelyKeyAfter(board: Board, move: Move): Key {
  const piece = board.pieceAt(origin(move));
  const victim = board.pieceAt(target(move));
  const moved = pieceKey(piece, origin(move)) ^ pieceKey(piece, target(move));
  return board.key ^ BLACK_TO_MOVE_KEY ^ moved ^ select<u64>(pieceKey(victim, target(move)), 0, victim !== NO_PIECE);
}

/** Plays a legal move onto the next board of the stack, and returns that board. */
export function play(board: Board, move: Move): Board {
  const next = startNextTurn(board);
  const us = board.turn;
  const from = origin(move);
  const to = target(move);
  const kind = kindOf(move);
  const piece = board.pieceAt(from);
  const isPawn = roleOf(piece) === PAWN;

  if (kind === CASTLING) {
    // In Chess960 either piece may land where the other stood, so both leave first.
    next.remove(piece, from);
    next.remove(makePiece(us, ROOK), to);
    next.put(piece, castledKingSquare(move));
    next.put(makePiece(us, ROOK), castledRookSquare(move));
  } else {
    const victim = board.pieceAt(to);
    if (victim !== NO_PIECE) next.remove(victim, to);
    next.relocate(piece, from, to);
    const keepsCounting = !isPawn && victim === NO_PIECE;
    next.halfmoves = select(next.halfmoves, 0, keepsCounting);
    next.reversiblePlies = select(next.reversiblePlies, 0, keepsCounting);

    if (kind === EN_PASSANT) {
      next.remove(makePiece(opposite(us), PAWN), to - forward(us));
    } else if (kind !== NORMAL) {
      next.remove(piece, to);
      next.put(makePiece(us, promotedRole(move)), to);
    } else if (isPawn && (from ^ to) === 16) {
      offerEnPassant(next, from + forward(us));
    }
  }

  const disturbed = only(from) | only(to) | select<u64>(relativeRank(us, 0), 0, roleOf(piece) === KING);
  if ((board.castlingRooks & disturbed) !== 0) setCastlingRooks(next, board.castlingRooks & ~disturbed);
  findChecksAndPins(next);
  return next;
}

/** Passes the turn. The mover must not be in check. */
export function pass(board: Board): Board {
  const next = startNextTurn(board);
  next.reversiblePlies = 0;
  findChecksAndPins(next);
  return next;
}

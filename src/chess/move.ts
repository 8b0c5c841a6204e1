import { makeRole, ROLES, type Role } from './piece';
import { fileOf, makeSquare, rankOf, type Square, squareAt } from './square';

/**
 * A move in the core's encoding (core/board/move.ts), so two moves compare with `===`. Only a `Position` makes one.
 * Castling is the king moving onto its own rook, which is never ambiguous in Chess960.
 */
export type Move = number & { readonly brand: 'Move' };

/** Passes the turn. */
export const NULL_MOVE = 0 as Move;

const CASTLING = 1;
const EN_PASSANT = 2;
const FIRST_PROMOTION = 4;

const kindOf = (move: Move): number => move >> 12;

export const moveFrom = (move: Move): Square => move & 63;

/** For castling, the rook's square. */
export const moveTo = (move: Move): Square => (move >> 6) & 63;

export const isCastling = (move: Move): boolean => kindOf(move) === CASTLING;

export const isEnPassant = (move: Move): boolean => kindOf(move) === EN_PASSANT;

export function promotionOf(move: Move): Role | undefined {
  return kindOf(move) >= FIRST_PROMOTION ? ROLES[kindOf(move) - FIRST_PROMOTION + 1] : undefined;
}

/** Where the moving piece ends up: for castling, the king's square on the c- or g-file. */
export function landingSquare(move: Move): Square {
  const to = moveTo(move);
  return isCastling(move) ? squareAt(to > moveFrom(move) ? 6 : 2, rankOf(to)) : to;
}

/** Castling is `e1g1`, or king-takes-rook when `chess960` is set or king and rook are not on their usual files. */
export function makeUci(move: Move, chess960 = false): string {
  if (move === NULL_MOVE) return '0000';
  const usualFiles = fileOf(moveFrom(move)) === 4 && fileOf(moveTo(move)) % 7 === 0;
  const to = usualFiles && !chess960 ? landingSquare(move) : moveTo(move);
  const promotion = promotionOf(move);
  return makeSquare(moveFrom(move)) + makeSquare(to) + (promotion ? makeRole(promotion) : '');
}

/** Finds the move among `legalMoves`. Castling may be spelt either way. */
export function parseUci(legalMoves: readonly Move[], text: string): Move | undefined {
  const wanted = text.toLowerCase();
  return legalMoves.find((move) => makeUci(move) === wanted || (isCastling(move) && makeUci(move, true) === wanted));
}

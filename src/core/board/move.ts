import { KNIGHT, Role } from './piece';
import { Square } from './square';

/** 16 bits: origin (6), target (6), kind (3). Castling targets the king's own rook, as Chess960 needs. */
export type Move = i32;

/** No move at all, or passing the turn. */
export const NO_MOVE: Move = 0;

export const NORMAL = 0;
export const CASTLING = 1;
export const EN_PASSANT = 2;
/** This kind and the three after it promote to a knight, bishop, rook and queen. */
const PROMOTION = 4;

export function makeMove(from: Square, to: Square, kind: i32 = NORMAL): Move {
  return from | (to << 6) | (kind << 12);
}

export function makePromotion(from: Square, to: Square, role: Role): Move {
  return makeMove(from, to, PROMOTION + role - KNIGHT);
}

export function origin(move: Move): Square {
  return move & 63;
}

export function target(move: Move): Square {
  return (move >> 6) & 63;
}

/** Origin and target as one number below 4096. */
export function route(move: Move): i32 {
  return move & 4095;
}

export function kindOf(move: Move): i32 {
  return move >> 12;
}

export function isPromotion(move: Move): bool {
  return kindOf(move) >= PROMOTION;
}

export function promotedRole(move: Move): Role {
  return kindOf(move) - PROMOTION + KNIGHT;
}

export function castledKingSquare(move: Move): Square {
  return (move & 56) | select(6, 2, target(move) > origin(move));
}

export function castledRookSquare(move: Move): Square {
  return (move & 56) | select(5, 3, target(move) > origin(move));
}

import { Color } from './piece';
import { Square } from './square';

/** A set of squares, one bit each. */
export type Bitboard = u64;

export const ALL_SQUARES: Bitboard = 0xffffffffffffffff;
export const FILE_A: Bitboard = 0x0101010101010101;
export const FILE_H: Bitboard = 0x8080808080808080;
export const RANK_1: Bitboard = 0xff;
export const BACK_RANKS: Bitboard = 0xff000000000000ff;
export const DARK_SQUARES: Bitboard = 0xaa55aa55aa55aa55;

export function only(square: Square): Bitboard {
  return (<u64>1) << (<u64>square);
}

export function has(set: Bitboard, square: Square): bool {
  return ((set >> <u64>square) & 1) !== 0;
}

export function count(set: Bitboard): i32 {
  return <i32>popcnt(set);
}

export function first(set: Bitboard): Square {
  return <Square>ctz(set);
}

export function withoutFirst(set: Bitboard): Bitboard {
  return set & (set - 1);
}

/** Moves every square by `step`. The caller masks off those that would leave the board. */
export function shift(set: Bitboard, step: i32): Bitboard {
  return rotl<u64>(set, <u64>step);
}

/** Rank 0 is `color`'s back rank. */
export function relativeRank(color: Color, rank: i32): Bitboard {
  return RANK_1 << u64((rank ^ (color * 7)) << 3);
}

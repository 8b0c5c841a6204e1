// Zobrist hashing: a position's key is the exclusive or of one random number for each thing in it.

import { KEY_TABLES } from '../layout';
import { Bitboard } from './bitboard';
import { Piece } from './piece';
import { Square } from './square';

export type Key = u64;

export const BLACK_TO_MOVE_KEY: Key = 0x6a09e667f3bcc909;

const GOLDEN_RATIO: u64 = 0x9e3779b97f4a7c15;

/** The SplitMix64 finaliser. It maps 0 to 0. */
function scramble(value: u64): Key {
  const once = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  const twice = (once ^ (once >> 27)) * 0x94d049bb133111eb;
  return twice ^ (twice >> 31);
}

export function pieceKey(piece: Piece, square: Square): Key {
  return load<u64>(<usize>(((piece << 6) | square) << 3), KEY_TABLES);
}

export function enPassantKey(square: Square): Key {
  return pieceKey(12, square);
}

export function castlingKey(rooks: Bitboard): Key {
  return scramble(rooks);
}

export function fillKeyTables(): void {
  for (let index = 0; index < 13 * 64; index++) {
    store<u64>(<usize>(index << 3), scramble(<u64>(index + 1) * GOLDEN_RATIO), KEY_TABLES);
  }
}

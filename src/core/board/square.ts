import { Color } from './piece';

/** 0 is a1, 7 is h1 and 63 is h8. */
export type Square = i32;
export const NO_SQUARE: Square = 64;

export function fileOf(square: Square): i32 {
  return square & 7;
}

export function rankOf(square: Square): i32 {
  return square >> 3;
}

/** The square as `color` sees it, with its own back rank first. */
export function relativeSquare(color: Color, square: Square): Square {
  return square ^ (color * 56);
}

/** What a pawn's step adds to its square. */
export function forward(color: Color): i32 {
  return 8 - (color << 4);
}

/** In king moves. */
export function distance(a: Square, b: Square): i32 {
  return max(abs(fileOf(a) - fileOf(b)), abs(rankOf(a) - rankOf(b)));
}

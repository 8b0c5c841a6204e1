// The tables are cut into slices. A slice fixes the side to move and the two men beside the kings, either of which
// may be absent, and holds every pair of squares for the kings. Slices that mirror each other are stored once.

import { Bitboard, first, withoutFirst } from '../board/bitboard';
import { Board } from '../board/board';
import { BLACK, Color, colorOf, KING, NO_PIECE, opposite, PAWN, Piece, roleOf } from '../board/piece';
import { fileOf, rankOf, Square } from '../board/square';

/** A piece or pawn on its square. */
export type Man = i32;
export const NO_MAN: Man = NO_PIECE << 6;

export function makeMan(piece: Piece, square: Square): Man {
  return (piece << 6) | square;
}

export function pieceOf(man: Man): Piece {
  return man >> 6;
}

export function squareOf(man: Man): Square {
  return man & 63;
}

export function isPawn(man: Man): bool {
  return roleOf(pieceOf(man)) === PAWN;
}

/** Some of these three, which are applied in this order. */
export type Symmetry = i32;
const FLIPS_FILES = 1;
export const FLIPS_RANKS = 2;
const FLIPS_DIAGONAL = 4;

export function mirror(symmetry: Symmetry, square: Square): Square {
  const flipped = square ^ select(7, 0, (symmetry & FLIPS_FILES) !== 0) ^ select(56, 0, (symmetry & FLIPS_RANKS) !== 0);
  return (symmetry & FLIPS_DIAGONAL) !== 0 ? (fileOf(flipped) << 3) | rankOf(flipped) : flipped;
}

export function mirrorMan(symmetry: Symmetry, man: Man): Man {
  return man === NO_MAN ? man : makeMan(pieceOf(man), mirror(symmetry, squareOf(man)));
}

/** Swaps each bit of `low` with the one `distance` above it. */
function swapBits(set: Bitboard, low: Bitboard, distance: u64): Bitboard {
  const differences = (set ^ (set >> distance)) & low;
  return set ^ differences ^ (differences << distance);
}

/** Undoes `mirror` for a whole set of squares. */
export function mirrorBack(symmetry: Symmetry, set: Bitboard): Bitboard {
  if ((symmetry & FLIPS_DIAGONAL) !== 0) {
    set = swapBits(swapBits(swapBits(set, 0x00000000f0f0f0f0, 28), 0x0000cccc0000cccc, 14), 0x00aa00aa00aa00aa, 7);
  }
  if ((symmetry & FLIPS_RANKS) !== 0) {
    set = rotl<u64>(swapBits(swapBits(set, 0x00ff00ff00ff00ff, 8), 0x0000ffff0000ffff, 16), 32);
  }
  if ((symmetry & FLIPS_FILES) !== 0) {
    set = swapBits(swapBits(swapBits(set, 0x5555555555555555, 1), 0x3333333333333333, 2), 0x0f0f0f0f0f0f0f0f, 4);
  }
  return set;
}

/** The one that takes `a` to files a to d if it is a pawn, and else into the triangle a1, d1, d4. */
export function symmetryOf(a: Man, b: Man): Symmetry {
  let symmetry = fileOf(squareOf(a)) > 3 ? FLIPS_FILES : 0;
  if (isPawn(a)) return symmetry;
  if (rankOf(squareOf(a)) > 3) symmetry |= FLIPS_RANKS;
  let square = mirror(symmetry, squareOf(a));
  if (rankOf(square) === fileOf(square)) square = squareOf(mirrorMan(symmetry, b));
  return rankOf(square) > fileOf(square) ? symmetry | FLIPS_DIAGONAL : symmetry;
}

/** Numbers the squares that `symmetryOf` leaves to its first man: 24 for a pawn, and 10 for a piece. */
export function placeOf(man: Man): i32 {
  const file = fileOf(squareOf(man));
  const rank = rankOf(squareOf(man));
  return isPawn(man) ? file * 6 + rank - 1 : ((file * (file + 1)) >> 1) + rank;
}

/** A slice as it is stored, with the way there from the board: two men, the turn, a symmetry and a swap of colours. */
export type Slice = i32;

export function firstMan(slice: Slice): Man {
  return slice & 1023;
}

export function secondMan(slice: Slice): Man {
  return (slice >> 10) & 1023;
}

export function turnOf(slice: Slice): Color {
  return (slice >> 20) & 1;
}

/** Equal for slices that are stored as one. */
export function sliceKey(slice: Slice): i32 {
  return slice & 0x1fffff;
}

export function symmetryUsed(slice: Slice): Symmetry {
  return (slice >> 21) & 7;
}

export function swapsColors(slice: Slice): bool {
  return slice >> 24 !== 0;
}

function forOtherSide(man: Man): Man {
  return man === NO_MAN ? man : makeMan(pieceOf(man) ^ 1, squareOf(man) ^ 56);
}

/** The first man is the one of the lower role, or of equal ones the mover's, and is made White's. */
export function sliceOf(one: Man, other: Man, turn: Color): Slice {
  const isInOrder = (pieceOf(one) ^ turn) <= (pieceOf(other) ^ turn);
  let a = isInOrder ? one : other;
  let b = isInOrder ? other : one;
  const swaps = colorOf(pieceOf(a)) === BLACK;
  if (swaps) {
    a = forOtherSide(a);
    b = forOtherSide(b);
    turn = opposite(turn);
  }
  const symmetry = symmetryOf(a, b);
  return mirrorMan(symmetry, a) | (mirrorMan(symmetry, b) << 10) | (turn << 20) | (symmetry << 21) | (i32(swaps) << 24);
}

function firstManIn(board: Board, squares: Bitboard): Man {
  return squares === 0 ? NO_MAN : makeMan(board.pieceAt(first(squares)), first(squares));
}

/** For a board of three or four men. */
export function sliceOfBoard(board: Board): Slice {
  const men = board.occupied & ~board.ofRole(KING);
  return sliceOf(firstManIn(board, men), firstManIn(board, withoutFirst(men)), board.turn);
}

/** Where the king that has this colour in the stored slice stands there. */
export function storedKing(slice: Slice, board: Board, color: Color): Square {
  return mirror(symmetryUsed(slice), swapsColors(slice) ? board.king(opposite(color)) ^ 56 : board.king(color));
}

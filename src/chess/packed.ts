// The form in which a board crosses to the core and back; core/board/packed.ts gives its layout.

import { COLORS, type Color, type Piece, ROLES } from './piece';
import type { Setup } from './setup';
import type { Square } from './square';

export type Packed = readonly number[];

export const PACKED_WORDS = 10;

const STATE = 8;
const HALFMOVES = 9;
const NO_SQUARE = 64;
const EN_PASSANT_SHIFT = 16;
const TURN_SHIFT = 23;
const CHECK_SHIFT = 24;

/** By code: the colour in bit 0, and (role + 1) above it. */
const PIECES: readonly (Piece | undefined)[] = [undefined, ...ROLES].flatMap((role) =>
  COLORS.map((color) => role && { color, role }),
);

const CASTLING_SQUARES: readonly Square[] = [0, 1, 2, 3, 4, 5, 6, 7, 56, 57, 58, 59, 60, 61, 62, 63];

const word = (packed: Packed, index: number): number => packed[index] ?? 0;

/** Copies a board out of the core's memory. */
export function packedAt(words: Int32Array, start: number): Packed {
  const packed = new Array<number>(PACKED_WORDS);
  for (let index = 0; index < PACKED_WORDS; index++) packed[index] = words[start + index] ?? 0;
  return packed;
}

export function pack(setup: Setup): Packed {
  const words = new Array<number>(PACKED_WORDS).fill(0);
  setup.board.forEach((piece, square) => {
    if (!piece) return;
    const code = ((ROLES.indexOf(piece.role) + 1) << 1) | COLORS.indexOf(piece.color);
    for (let plane = 0; plane < 4; plane++) {
      const index = plane * 2 + (square >> 5);
      words[index] = word(words, index) | (((code >> plane) & 1) << square);
    }
  });
  const rooks = setup.castlingRooks.reduce((bits, square) => bits | (1 << CASTLING_SQUARES.indexOf(square)), 0);
  const turn = COLORS.indexOf(setup.turn) << TURN_SHIFT;
  words[STATE] = rooks | ((setup.enPassant ?? NO_SQUARE) << EN_PASSANT_SHIFT) | turn;
  words[HALFMOVES] = setup.halfmoves;
  return words;
}

export function packedPiece(packed: Packed, square: Square): Piece | undefined {
  let code = 0;
  for (let plane = 0; plane < 4; plane++) code |= ((word(packed, plane * 2 + (square >> 5)) >> square) & 1) << plane;
  return PIECES[code];
}

/** A bit for each occupied square of the lower half of the board, or of the upper. */
const occupied = (packed: Packed, half: number): number =>
  word(packed, 2 + half) | word(packed, 4 + half) | word(packed, 6 + half);

export const packedOutline = (packed: Packed): number => occupied(packed, 0) ^ occupied(packed, 1);

export function packedRank(packed: Packed, color: Color, rank: number): number {
  const black = word(packed, rank >> 2);
  return ((color === 'black' ? black : occupied(packed, rank >> 2) & ~black) >>> (8 * (rank & 3))) & 255;
}

export function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** Only a pawn's code has neither of its two high bits. */
export const packedPieceCount = (packed: Packed): number =>
  countBits(word(packed, 4) | word(packed, 6)) + countBits(word(packed, 5) | word(packed, 7)) - 2;

export const packedTurn = (packed: Packed): Color => ((word(packed, STATE) >> TURN_SHIFT) & 1 ? 'black' : 'white');

export const packedCheck = (packed: Packed): boolean => word(packed, STATE) >> CHECK_SHIFT === 1;

export const packedHalfmoves = (packed: Packed): number => word(packed, HALFMOVES);

export const packedCastlingRooks = (packed: Packed): Square[] =>
  CASTLING_SQUARES.filter((_, bit) => (word(packed, STATE) >> bit) & 1);

export function packedEnPassant(packed: Packed): Square | undefined {
  const square = (word(packed, STATE) >> EN_PASSANT_SHIFT) & 127;
  return square === NO_SQUARE ? undefined : square;
}

/** Everything but the clock. */
export const packedKey = (packed: Packed): string => packed.slice(0, HALFMOVES).join();

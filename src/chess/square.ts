/** 0 is a1, 7 is h1 and 63 is h8. */
export type Square = number;

export const SQUARES: readonly Square[] = Array.from({ length: 64 }, (_, square) => square);

/** 0 is the a-file. */
export const fileOf = (square: Square): number => square & 7;

/** 0 is the first rank. */
export const rankOf = (square: Square): number => square >> 3;

export const squareAt = (file: number, rank: number): Square => rank * 8 + file;

export const makeSquare = (square: Square): string => String.fromCharCode(97 + fileOf(square), 49 + rankOf(square));

export const fileLetter = (square: Square): string => makeSquare(square).charAt(0);

export const isLight = (square: Square): boolean => (fileOf(square) + rankOf(square)) % 2 === 1;

export function parseSquare(name: string): Square | undefined {
  return /^[a-h][1-8]$/.test(name) ? squareAt(name.charCodeAt(0) - 97, name.charCodeAt(1) - 49) : undefined;
}

import type { SquareName } from '../../board/protocol';

/** FEN letters by square. Unlike a `Position` it may hold anything, as it must while one is being set up. */
export type Placement = ReadonlyMap<SquareName, string>;

const FILES = [...'abcdefgh'];

export function parsePlacement(text: string): Placement {
  const pieces = new Map<SquareName, string>();
  text.split('/').forEach((row, index) => {
    [...row.replace(/\d/g, (count) => ' '.repeat(Number(count)))].forEach((letter, file) => {
      if (letter !== ' ') pieces.set(`${FILES[file]}${8 - index}`, letter);
    });
  });
  return pieces;
}

export function makePlacement(pieces: Placement): string {
  const rows = [...'87654321'].map((rank) => FILES.map((file) => pieces.get(file + rank) ?? ' ').join(''));
  return rows.join('/').replace(/ +/g, (gap) => String(gap.length));
}

/** Puts `letter` on the square, or empties it. */
export function withPiece(pieces: Placement, square: SquareName, letter: string | undefined): Placement {
  const changed = new Map(pieces);
  if (letter) changed.set(square, letter);
  else changed.delete(square);
  return changed;
}

// Where the squares are on the page, and what stands on them.
import type { Orientation, SquareName } from '../../board/protocol';

/** In squares, from the board's top left corner. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A square's top left corner. */
export function cornerOf(square: SquareName, orientation: Orientation): Point {
  const file = square.charCodeAt(0) - 97;
  const rank = square.charCodeAt(1) - 49;
  return orientation === 'white' ? { x: file, y: 7 - rank } : { x: 7 - file, y: rank };
}

export function squareAt({ x, y }: Point, orientation: Orientation): SquareName | undefined {
  if (x < 0 || x >= 8 || y < 0 || y >= 8) return undefined;
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const [file, rank] = orientation === 'white' ? [column, 7 - row] : [7 - column, row];
  return String.fromCharCode(97 + file, 49 + rank);
}

export function squareUnder(event: MouseEvent, board: Element, orientation: Orientation): SquareName | undefined {
  const { left, top, width } = board.getBoundingClientRect();
  return squareAt({ x: ((event.clientX - left) / width) * 8, y: ((event.clientY - top) / width) * 8 }, orientation);
}

/** FEN letters by square. */
export function parsePlacement(text: string): ReadonlyMap<SquareName, string> {
  const pieces = new Map<SquareName, string>();
  text.split('/').forEach((row, index) => {
    [...row.replace(/\d/g, (count) => ' '.repeat(Number(count)))].forEach((letter, file) => {
      if (letter !== ' ') pieces.set(`${'abcdefgh'[file]}${8 - index}`, letter);
    });
  });
  return pieces;
}

import type { Arrow, DiagramOptions } from '../../chess/diagram';
import { parseSquare, type Square } from '../../chess/square';
import { excerpt, listOf } from '../../text/words';

const KEYS = ['fen', 'pgn', 'moves', 'orientation', 'arrows', 'squares', 'lastMove', 'size'] as const;
export type Fields = Partial<Record<(typeof KEYS)[number], string>>;

/** Other extensions use these for a board that can be played on. A diagram has no use for them. */
const IGNORED_KEYS = ['movable', 'drawable'];

const SIZES = { least: 80, most: 1200 };

/** A fault in a fence, in words for its author. */
export class FigureError extends Error {}

export const FIELD_LINE = /^[ \t]*([A-Za-z]+)[ \t]*:(?!\/\/)(.*)$/;

/** Reads `key: value` lines. The value of `pgn` or `moves` may run on over the lines that follow. */
export function parseFields(text: string): Fields {
  const fields: Fields = {};
  let last: keyof Fields | undefined;
  for (const line of text.split('\n')) {
    const [, name = '', value = ''] = FIELD_LINE.exec(line) ?? [];
    const key = KEYS.find((known) => known.toLowerCase() === name.toLowerCase());
    if (key) {
      if (key in fields) throw new FigureError(`"${key}" is given twice.`);
      // YAML puts a bar before a value of several lines.
      fields[key] = value.trim().replace(/^\|$/, '');
      last = key;
    } else if (IGNORED_KEYS.includes(name.toLowerCase())) last = undefined;
    else if (last === 'pgn' || (last === 'moves' && !name)) fields[last] += `\n${line}`;
    else if (line.trim()) {
      throw new FigureError(`"${excerpt(name || line)}" is not a key. The keys are ${listOf(KEYS)}.`);
    }
  }
  return fields;
}

/** Only the options that the fields set. */
export function optionsOf({ orientation, arrows, squares, lastMove, size }: Fields): DiagramOptions {
  return {
    ...(orientation && { orientation: readOrientation(orientation) }),
    ...(arrows && { arrows: readArrows('arrows', arrows) }),
    ...(squares && { squares: readSquares('squares', squares).map((square) => ({ square })) }),
    ...(lastMove && { lastMove: readArrows('lastMove', lastMove)[0] }),
    ...(size && { size: readSize(size) }),
  };
}

function readOrientation(value: string): DiagramOptions['orientation'] {
  const side = value.toLowerCase();
  if (side === 'white' || side === 'black') return side;
  throw new FigureError(`The orientation is "${excerpt(value)}". Write white or black.`);
}

function readSquares(key: string, value: string): Square[] {
  const words = value.toLowerCase().match(/[a-h][1-8](?!\d)|[^\s,>→[\]"'-]+/g) ?? [];
  return words.map((word) => {
    const square = parseSquare(word);
    if (square === undefined) throw new FigureError(`In ${key}, "${excerpt(word)}" is not a square from a1 to h8.`);
    return square;
  });
}

function readArrows(key: string, value: string): Arrow[] {
  const squares = readSquares(key, value);
  if (squares.length % 2 === 1) throw new FigureError(`In ${key}, a square has no partner. Write pairs, as f3->e5.`);
  return squares.flatMap((from, index) => (index % 2 === 0 ? [{ from, to: squares[index + 1] ?? from }] : []));
}

function readSize(value: string): number {
  const size = Number(value.replace(/\s?px$/i, ''));
  if (size >= SIZES.least && size <= SIZES.most) return size;
  throw new FigureError(
    `The size is "${excerpt(value)}". Write a number of pixels from ${SIZES.least} to ${SIZES.most}.`,
  );
}

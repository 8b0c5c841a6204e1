import type { Arrow, DiagramOptions } from '../../chess/diagram';
import { makeFen } from '../../chess/fen/fen';
import { type PositionText, parsePositionText } from '../../chess/fen/position-text';
import { currentPosition } from '../../chess/history';
import { parseSquare, type Square } from '../../chess/square';
import type { Problem, ReadOptions } from '../../pgn/game';
import { makeTag } from '../../pgn/lex/tag';
import { parseGame } from '../../pgn/read/parse';
import { splitGames } from '../../pgn/read/split';
import type { Range } from '../../text/edit';
import { excerpt, listOf } from '../../text/words';
import type { PlacedGame } from '../document-games';
import { FIELD_LINE } from '../embedded';

const KEYS = ['fen', 'pgn', 'moves', 'orientation', 'arrows', 'squares', 'lastMove', 'size'] as const;
type Key = (typeof KEYS)[number];

/** Its range is that of its value. */
interface Field extends Range {
  readonly key: Key;
  readonly value: string;
}

/** Other extensions use these for a board that can be played on. A diagram has no use for them. */
const IGNORED_KEYS = ['movable', 'drawable'];

const SIZES = { least: 80, most: 1200 };

/** What the `key: value` lines of a fence describe. Offsets count from the start of the fence's contents. */
export interface Fields {
  readonly start: PositionText;
  /** The value of `moves` or `pgn`, played from `start`. It may have problems of its own. */
  readonly movetext?: PlacedGame & { readonly isPrinted: boolean };
  /** Only those that the fields set. */
  readonly options: DiagramOptions;
}

class FieldError extends Error {
  constructor(
    readonly range: Range,
    message: string,
    readonly code: Problem['code'] = 'bad-fence',
  ) {
    super(message);
  }
}

export function readFields(text: string, reading?: ReadOptions): Fields | { readonly problem: Problem } {
  try {
    const { fen, pgn, moves, orientation, arrows, squares, lastMove, size } = splitFields(text);
    if (pgn && moves) throw new FieldError(moves, 'Give either "pgn" or "moves", not both.');
    const start = parsePositionText(fen?.value ?? 'startpos');
    if ('error' in start) throw new FieldError(fen as Field, start.error, 'bad-fen');
    const movetext = pgn ?? moves;
    const options = {
      ...(orientation && { orientation: readOrientation(orientation) }),
      ...(arrows && { arrows: readArrows(arrows) }),
      ...(squares && { squares: readSquares(squares).map((square) => ({ square })) }),
      ...(lastMove && { lastMove: readArrows(lastMove)[0] }),
      ...(size && { size: readSize(size) }),
    };
    return { start, options, movetext: movetext && { ...readGame(movetext, fen && start, reading), isPrinted: !!pgn } };
  } catch (error) {
    if (!(error instanceof FieldError)) throw error;
    const { range, code, message } = error;
    return { problem: { severity: 'error', code, message, start: range.start, end: range.end } };
  }
}

/** The value of `pgn` or `moves` may run on over the lines that follow. A first line with no key is the FEN. */
function splitFields(text: string): Partial<Record<Key, Field>> {
  const fields = new Map<Key, Field>();
  const set = (key: Key, start: number, end: number): Field => {
    const field = { key, start, end, value: text.slice(start, end) };
    fields.set(key, field);
    return field;
  };
  let last: Field | undefined;
  for (const { 0: untrimmed, index: start } of text.matchAll(/\S.*/g)) {
    const line = untrimmed.trimEnd();
    const end = start + line.length;
    const [, name = '', value = ''] = FIELD_LINE.exec(line) ?? [];
    const key = KEYS.find((known) => known.toLowerCase() === name.toLowerCase());
    if (key) {
      if (fields.has(key)) throw new FieldError({ start, end }, `"${key}" is given twice.`);
      // YAML puts a bar before a value of several lines.
      last = set(key, end - value.trim().replace(/^\|$/, '').length, end);
    } else if (IGNORED_KEYS.includes(name.toLowerCase())) last = undefined;
    else if (last?.key === 'pgn' || (last?.key === 'moves' && !name)) last = set(last.key, last.start, end);
    else if (fields.size === 0 && !name) last = set('fen', start, end);
    else throw new FieldError({ start, end }, `"${excerpt(name || line)}" is not a key. The keys are ${listOf(KEYS)}.`);
  }
  return Object.fromEntries([...fields].filter(([, { value }]) => value));
}

function readGame(field: Field, from?: PositionText, reading?: ReadOptions): PlacedGame {
  if (splitGames(field.value).length > 1) {
    throw new FieldError(field, 'One diagram shows one game. Put several in a pgn fence.');
  }
  const tag = from ? `${makeTag('FEN', makeFen(currentPosition(from)))}\n` : '';
  return { game: parseGame(tag + field.value, reading), offset: field.start - tag.length };
}

function readOrientation(field: Field): DiagramOptions['orientation'] {
  const side = field.value.toLowerCase();
  if (side === 'white' || side === 'black') return side;
  throw new FieldError(field, `The orientation is "${excerpt(field.value)}". Write white or black.`);
}

function readSquares(field: Field): Square[] {
  const words = field.value.toLowerCase().match(/[a-h][1-8](?!\d)|[^\s,>→[\]"'-]+/g) ?? [];
  return words.map((word) => {
    const square = parseSquare(word);
    if (square !== undefined) return square;
    throw new FieldError(field, `In ${field.key}, "${excerpt(word)}" is not a square from a1 to h8.`);
  });
}

function readArrows(field: Field): Arrow[] {
  const squares = readSquares(field);
  if (squares.length % 2 === 1) {
    throw new FieldError(field, `In ${field.key}, a square has no partner. Write pairs, as f3->e5.`);
  }
  return squares.flatMap((from, index) => (index % 2 === 0 ? [{ from, to: squares[index + 1] ?? from }] : []));
}

function readSize(field: Field): number {
  const size = Number(field.value.replace(/\s?px$/i, ''));
  if (size >= SIZES.least && size <= SIZES.most) return size;
  const advice = `Write a number of pixels from ${SIZES.least} to ${SIZES.most}.`;
  throw new FieldError(field, `The size is "${excerpt(field.value)}". ${advice}`);
}

// A game as its mark sees it: a tree of moves, each with what is written after it. It goes by tokens and not by the
// game's own tree, so that it needs no chess and still works when an edit has made some moves illegal.

import { parseGlyph } from '../../pgn/glyphs';
import { Lexer, type Token } from '../../pgn/lex/lexer';
import type { Range } from '../../text/edit';

/** A glyph, comment or variation. */
export interface Attachment extends Range {
  /** Where a `;` comment, a `%` line or prose ends just before it. Such a token needs its line end. */
  readonly rowEnd?: number;
}

export interface Variation extends Attachment {
  /** Absent if it holds anything but moves and numbers. */
  readonly moves?: readonly Entry[];
}

/** What is written after one move, or before the first of a line. Its range is the move's. */
export interface Entry extends Range {
  readonly isStart: boolean;
  readonly glyphs: (Attachment & Pick<Token, 'nag'>)[];
  readonly comments: Attachment[];
  readonly variations: Variation[];
  /** The move that was played before it, or the game's start. */
  previous?: Entry;
  /** The number of the line's next move, or else that move or the result. */
  next?: Attachment;
  /** The move in its one spelling, once the game has been played through as far as this. */
  key?: string;
}

interface OpenLine {
  readonly opening: Attachment;
  entry: Entry;
  /** The move that the line's next one follows. */
  last?: Entry;
  moves?: Entry[];
}

export const makeEntry = (start: number, end: number, isStart: boolean, previous?: Entry): Entry => ({
  start,
  end,
  isStart,
  glyphs: [],
  comments: [],
  variations: [],
  previous,
  next: undefined,
  key: undefined,
});

/** The game's start and then all else, in the order of the text. `from` is the start of a tag. */
export function entriesOf(text: string, from: number): [Entry, ...Entry[]] {
  const first = makeEntry(from, from, true);
  const entries: [Entry, ...Entry[]] = [first];
  const enclosing: OpenLine[] = [];
  let line: OpenLine = { opening: first, entry: first, last: first, moves: undefined };
  let rowEnd: number | undefined;
  for (const lexer = new Lexer(text, from); lexer.next(); ) {
    const { kind, start, end } = lexer;
    const token = { start, end, rowEnd };
    rowEnd = kind === 'escape' || kind === 'prose' || (kind === 'comment' && text[start] === ';') ? end : undefined;
    if (kind === 'number' || kind === 'move' || kind === 'unknown') {
      line.entry.next ??= token;
      if (kind === 'number') continue;
      line.entry = line.last = makeEntry(start, end, false, line.last);
      entries.push(line.entry);
      line.moves?.push(line.entry);
    } else if (kind === 'close') {
      const { opening, moves } = line;
      const outer = enclosing.pop();
      outer?.entry.variations.push({ start: opening.start, end, rowEnd: opening.rowEnd, moves });
      line = outer ?? line;
    } else {
      line.moves = undefined;
      if (kind === 'comment') line.entry.comments.push(token);
      else if (kind === 'result') line.entry.next ??= token;
      else if (kind === 'glyph')
        line.entry.glyphs.push({ start, end, rowEnd: token.rowEnd, nag: parseGlyph(text.slice(start, end)) });
      else if (kind === 'open') {
        enclosing.push(line);
        line = { opening: token, entry: makeEntry(start, end, true), last: line.entry.previous, moves: [] };
        entries.push(line.entry);
      }
    }
  }
  return entries;
}

/** Between a comment's delimiters. */
export const insideOf = (text: string, { start, end }: Range): Range => ({
  start: start + 1,
  end: text[start] === '{' && text[end - 1] === '}' ? end - 1 : end,
});

/** Plyline adds no other kind of white space, so any other is the author's. */
export const isSpace = (code: number): boolean => code === 32 || code === 10 || code === 13 || code === 9;

export function spaceBefore(text: string, end: number): Range {
  let start = end;
  while (start > 0 && isSpace(text.charCodeAt(start - 1))) start--;
  return { start, end };
}

export function spaceAfter(text: string, start: number): Range {
  let end = start;
  while (end < text.length && isSpace(text.charCodeAt(end))) end++;
  return { start, end };
}

export const withoutSpaces = (text: string): string => text.replace(/[ \n\r\t]+/g, '');

const BLACK_NUMBER = /\d+\s?(?:\.\s*\.[.\s]*|…\s*)/y;

/** The `12...` that follows an entry, with the white space after it. */
export function blackNumberAfter(text: string, { next }: Entry): Range | undefined {
  BLACK_NUMBER.lastIndex = next?.start ?? text.length;
  return next && BLACK_NUMBER.test(text) ? { start: next.start, end: BLACK_NUMBER.lastIndex } : undefined;
}

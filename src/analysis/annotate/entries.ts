// A game as its mark sees it: a list of the moves that have a comment or a variation. It goes by tokens and not by the
// game's tree, so that it still works when an edit has made some moves illegal.

import { type Token, tokens } from '../../pgn/lex/lexer';
import type { Range } from '../../text/edit';

/** A glyph, comment or variation. */
export interface Attachment extends Range {
  /** Where a `;` comment, a `%` line or prose ends just before it. Such a token needs its line end. */
  readonly rowEnd?: number;
}

export interface Variation extends Attachment {
  /** Its moves run together. Absent if it holds anything else but numbers. */
  readonly moves?: string;
}

/** What is written after one move, or before the first. */
export interface Entry {
  readonly isStart: boolean;
  readonly glyphs: (Attachment & Pick<Token, 'nag'>)[];
  readonly comments: Attachment[];
  readonly variations: Variation[];
  /** The first `[%eval]` of its comments. */
  evaluation?: Range;
  /** The number of the line's next move, or else that move or the result. */
  next?: Attachment;
}

interface OpenLine {
  readonly opening: Attachment;
  entry: Entry;
  moves?: string;
}

const EVALUATION = /\[%eval\s[^[\]]*\]/;

/** The entries of a game from an offset on, in the order of their moves in the text. */
export function entriesOf(text: string, from: number): Entry[] {
  const entries: Entry[] = [];
  const begin = (isStart = false): Entry => {
    const entry = { isStart, glyphs: [], comments: [], variations: [] };
    entries.push(entry);
    return entry;
  };
  const enclosing: OpenLine[] = [];
  let line: OpenLine = { opening: { start: 0, end: 0 }, entry: begin(true) };
  let rowEnd: number | undefined;
  for (const { kind, start, end, nag } of tokens(text)) {
    const token = { start, end, rowEnd };
    rowEnd = kind === 'escape' || kind === 'prose' || text[start] === ';' ? end : undefined;
    if (start < from) continue;
    const written = text.slice(start, end);
    if (kind === 'number' || kind === 'move' || kind === 'unknown') {
      line.entry.next ??= token;
      if (kind === 'number') continue;
      line.entry = begin();
      if (line.moves !== undefined) line.moves += written;
    } else if (kind === 'close') {
      const { opening, moves } = line;
      const outer = enclosing.pop();
      outer?.entry.variations.push({ ...opening, end, moves });
      line = outer ?? line;
    } else {
      line.moves = undefined;
      if (kind === 'result') line.entry.next ??= token;
      else if (kind === 'glyph') line.entry.glyphs.push({ ...token, nag });
      else if (kind === 'open') {
        enclosing.push(line);
        line = { opening: token, entry: begin(true), moves: '' };
      } else if (kind === 'comment') {
        const match = EVALUATION.exec(written);
        // A move was deleted, and its comment was not.
        if (match && line.entry.evaluation) line.entry = begin();
        if (match) line.entry.evaluation = { start: start + match.index, end: start + match.index + match[0].length };
        line.entry.comments.push(token);
      }
    }
  }
  return entries.filter(({ comments, variations }) => comments.length + variations.length > 0);
}

/** Between a comment's delimiters. */
export const insideOf = (text: string, { start, end }: Range): Range => ({
  start: start + 1,
  end: text[start] === '{' && text[end - 1] === '}' ? end - 1 : end,
});

/** Plyline adds no other kind of white space, so any other is the author's. */
const isSpace = (char: string | undefined): boolean => char === ' ' || char === '\n' || char === '\r' || char === '\t';

export function spaceBefore(text: string, end: number): Range {
  let start = end;
  while (isSpace(text[start - 1])) start--;
  return { start, end };
}

export function spaceAfter(text: string, start: number): Range {
  let end = start;
  while (isSpace(text[end])) end++;
  return { start, end };
}

export const withoutSpaces = (text: string): string => text.replace(/[ \n\r\t]+/g, '');

const BLACK_NUMBER = /\d+\s?(?:\.\s*\.[.\s]*|…\s*)/y;

/** The `12...` that follows an entry, with the white space after it. */
export function blackNumberAfter(text: string, { next }: Entry): Range | undefined {
  BLACK_NUMBER.lastIndex = next?.start ?? text.length;
  return next && BLACK_NUMBER.test(text) ? { start: next.start, end: BLACK_NUMBER.lastIndex } : undefined;
}

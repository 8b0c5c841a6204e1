// The first version of the stored format put a mark such as `[%pl 4k9fq]` into every comment and line. Nothing writes
// it any more. Files that hold it must strip for ever, so nothing here may change its meaning.

import { type Token, tokens } from '../../../pgn/lex/lexer';
import type { Edit, Range } from '../../../text/edit';
import { spaceAfter, spaceBefore } from '../entries';

interface Mark {
  /** The glyph that was added to the move. */
  readonly nag?: number;
  /** Whether the number before Black's reply was added. */
  readonly number: boolean;
  /** The white space that was added with the marked text. */
  readonly space: Space;
  /** Whether the marked text is still what Plyline wrote. */
  readonly intact: boolean;
}

const NAGS = [undefined, 6, 2, 4];
const SPACES = ['before', 'after', 'both'] as const;
type Space = (typeof SPACES)[number];

/** Crockford's base 32. */
const DIGITS = '0123456789abcdefghjkmnpqrstvwxyz';
const MARK = /\[%pl\s+([0-9a-z])([0-9a-z]{4})\]/;

/** The mark in a comment, if there is one. `preceding` are the moves of a marked line. */
function parseMark(commentText: string, preceding = ''): Mark | undefined {
  const [command, digit = '', sum] = MARK.exec(commentText) ?? [];
  const flags = DIGITS.indexOf(digit);
  const space = SPACES[flags >> 3];
  if (!command || !space) return undefined;
  const intact = sum === checksum(digit + preceding + commentText.replace(command, ''));
  return { nag: NAGS[flags & 3], number: (flags & 4) !== 0, space, intact };
}

/** 20 bits of a mixed FNV-1a hash. White space is left out, so that rewrapping changes nothing. */
function checksum(content: string): string {
  const text = content.replace(/\s+/g, '');
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  // FNV leaves the last character out of most high bits until it is mixed once more.
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return [27, 22, 17, 12].map((shift) => DIGITS.charAt((hash >>> shift) & 31)).join('');
}

/** What is known of the main line, or of a variation that is open. */
interface OpenLine {
  readonly start: number;
  /** The token before it. */
  readonly previous?: Token;
  /** Its moves run together, for as long as it holds nothing else. Only such a line can be ours. */
  moves?: string;
  /** The glyph right after the last move, until a marked comment has had its say. */
  glyph?: Token;
  /** Whose the next move number is. It goes only if all that was added with it goes. */
  number?: 'ours' | 'theirs';
}

interface Removal extends Range {
  /** Whether white space must be left if two words would otherwise meet. */
  readonly separates: boolean;
}

const BLACK_NUMBER = /^\d+\s?(?:\.\s*\.|…)/;

/**
 * The edits, in order, that take Plyline's own untouched text out of one game. It goes by tokens and not by the
 * game's tree, so that it still works when an edit has made some moves illegal.
 */
export function stripV1Edits(text: string): Edit[] {
  if (!text.includes('[%pl')) return [];
  const stripper = new Stripper(text);
  for (const token of tokens(text)) stripper.read(token);
  return toEdits(text, stripper.removals);
}

class Stripper {
  readonly removals: Removal[] = [];
  private readonly enclosing: OpenLine[] = [];
  private line: OpenLine = { start: 0 };
  private previous?: Token;
  /** The mark that ends the open line, if that line is ours. */
  private closingMark?: Mark;

  constructor(private readonly text: string) {}

  read(token: Token): void {
    const { line, previous, closingMark } = this;
    const written = this.text.slice(token.start, token.end);
    this.closingMark = undefined;
    if (token.kind === 'move') {
      if (line.moves !== undefined) line.moves += written;
      line.glyph = line.number = undefined;
    } else if (token.kind === 'number') {
      if (line.number === 'ours' && BLACK_NUMBER.test(written)) this.remove(token, 'after', previous, false);
      line.number = undefined;
    } else {
      if (token.kind === 'glyph' && previous?.kind === 'move') line.glyph = token;
      else if (token.kind === 'comment' && written.startsWith('{') && written.endsWith('}')) this.comment(token);
      else if (token.kind === 'open') this.open(token);
      else if (token.kind === 'close') this.close(token, closingMark);
      line.moves = undefined;
    }
    this.previous = token;
  }

  private comment(token: Token): void {
    const { line } = this;
    const content = this.text.slice(token.start + 1, token.end - 1);
    const endsLine = content.replace(MARK, '').trim() === '';
    const mark = parseMark(content, endsLine ? line.moves : '');
    if (!mark) return;
    if (endsLine) {
      const outer = this.enclosing.at(-1);
      if (mark.intact) this.closingMark = mark;
      else if (outer && mark.number) outer.number = 'theirs';
      return;
    }
    const { glyph } = line;
    line.glyph = undefined;
    if (mark.number) line.number = mark.intact ? (line.number ?? 'ours') : 'theirs';
    if (!mark.intact) return;
    if (glyph && mark.nag && glyph.nag === mark.nag) this.remove(glyph, 'before', undefined, false);
    this.remove(token, mark.space, this.previous, mark.space !== 'both');
  }

  private open({ start }: Token): void {
    this.enclosing.push(this.line);
    this.line = { start, previous: this.previous, moves: '' };
  }

  private close({ end }: Token, mark: Mark | undefined): void {
    const { start, previous } = this.line;
    this.line = this.enclosing.pop() ?? this.line;
    if (!mark) return;
    this.remove({ start, end }, mark.space, previous, mark.space !== 'both');
    if (mark.number) this.line.number ??= 'ours';
  }

  /** A line end stays where it matters: after a `;` comment, before a `%` line, and at the end of the game. */
  private remove(range: Range, space: Space, previous: Token | undefined, separates: boolean): void {
    const { text } = this;
    const [{ start }, { end }] = [spaceBefore(text, range.start), spaceAfter(text, range.end)];
    const mayTakeBefore = !previous || !/[;%]/.test(text.charAt(previous.start));
    const mayTakeAfter = end < text.length && text[end] !== '%';
    const takesBefore = mayTakeBefore && (space !== 'after' || !mayTakeAfter);
    const takesAfter = mayTakeAfter && (space !== 'before' || !mayTakeBefore);
    this.removals.push({ start: takesBefore ? start : range.start, end: takesAfter ? end : range.end, separates });
  }
}

function toEdits(text: string, removals: readonly Removal[]): Edit[] {
  const joined: Removal[] = [];
  for (const removal of removals.toSorted((one, other) => one.start - other.start)) {
    const last = joined.at(-1);
    if (!last || last.end < removal.start) joined.push(removal);
    else joined[joined.length - 1] = { ...last, end: removal.end, separates: last.separates || removal.separates };
  }
  return joined.map(({ start, end, separates }) => {
    const wordsMeet = /[^\s(){}]/.test(text.charAt(start - 1)) && /\w/.test(text.charAt(end));
    return { start, end, text: separates && wordsMeet ? ' ' : '' };
  });
}

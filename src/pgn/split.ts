import type { Range } from './game';
import { Lexer, type TokenKind } from './lexer';
import { LOOKAHEAD } from './prose';
import { followsBlankLine, indentStart, skipSpaces } from './spacing';

export interface GameEnd {
  readonly end: number;
  /** No text added at the end could move it. */
  readonly isSettled: boolean;
}

const TAG_NAME = /\w+/y;
const FIRST_MOVE_NUMBER = /1\.(?!\s?[.…])/y;

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

/** Follows one game's tokens to tell when a token belongs to the next. */
class GameWatcher {
  /** The first tag's name, and `Event` once it has been seen. */
  private readonly openingTags: string[] = [];
  private tags = 0;
  private plies = 0;
  private lastNumberAt = -1;
  private previous: TokenKind = 'filler';
  hasMoves = false;
  hasEnded = false;

  constructor(private readonly lexer: Lexer) {}

  get hasContent(): boolean {
    return this.hasMoves || this.tags > 0;
  }

  /** A game with no moves and no result ends where its opening tag comes again. */
  tagStartsGame(): boolean {
    if (this.hasMoves) return true;
    const { text, start } = this.lexer;
    const name = matchAt(TAG_NAME, text, start + 1) ?? '';
    if (this.openingTags.includes(name) && (this.tags > 1 || followsBlankLine(text, start))) return true;
    if (this.tags++ === 0 || name === 'Event') this.openingTags.push(name);
    return false;
  }

  movetextStartsGame(): boolean {
    const { kind, depth, start, phase } = this.lexer;
    if (this.hasEnded || (kind === 'number' && this.numberingRestarts())) return true;
    if (depth === 0 && kind === 'move') this.plies++;
    if (depth === 0 && kind === 'number') this.lastNumberAt = start;
    this.previous = kind;
    this.hasMoves = true;
    this.hasEnded = phase === 'outside';
    return false;
  }

  /** A list of moves with no result ends where a line starts again from `1.`. */
  private numberingRestarts(): boolean {
    const { text, start, depth } = this.lexer;
    if (text[start + 1] !== '.' || this.plies === 0 || !matchAt(FIRST_MOVE_NUMBER, text, start)) return false;
    if (depth > 0) return this.previous === 'result';
    if (indentStart(text, start) === undefined) return false;
    const lastNumber = Number.parseInt(text.slice(this.lastNumberAt, this.lastNumberAt + 6), 10);
    return lastNumber > 1 || (lastNumber === 1 && this.plies > 1);
  }
}

/** Where the game that begins at `start` ends. What comes before `start` plays no part. */
export function findGameEnd(text: string, start: number): GameEnd {
  const lexer = new Lexer(text, start);
  const game = new GameWatcher(lexer);
  /** The start of a heading that goes with the next game, if one follows. */
  let heading: number | undefined;
  while (lexer.next()) {
    const { kind } = lexer;
    if (kind === 'comment' && lexer.phase === 'moves') game.hasMoves = true;
    else if (kind === 'prose' || kind === 'comment' || kind === 'escape') {
      const isHeading = kind === 'prose' ? game.hasContent : game.hasEnded && followsBlankLine(text, lexer.start);
      if (isHeading) heading ??= indentStart(text, lexer.start);
    } else if (kind === 'tag' ? game.tagStartsGame() : game.movetextStartsGame()) {
      const end = heading ?? indentStart(text, lexer.start) ?? lexer.start;
      return { end, isSettled: !lexer.lookedToEnd && lexer.end + 2 * LOOKAHEAD < text.length };
    } else heading = undefined;
  }
  return { end: text.length, isSettled: false };
}

/** The stretch of each game, with the blank lines and prose around it. They tile the text; a blank text has none. */
export function splitGames(text: string): Range[] {
  const ranges: Range[] = [];
  if (skipSpaces(text, 0) === text.length) return ranges;
  for (let start = 0; start < text.length; ) {
    const { end } = findGameEnd(text, start);
    ranges.push({ start, end });
    start = end;
  }
  return ranges;
}

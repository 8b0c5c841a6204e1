import type { Range } from '../../text/edit';
import { followsBlankLine, indentStart, matchEnd, skipSpaces, skipSpacesBack } from '../../text/spacing';
import { finish, STEP_SIZE, type Steps } from '../../text/steps';
import { Lexer, type TokenKind } from '../lex/lexer';
import { jsonFormAt, opensGame } from '../lex/pasted';
import { LOOKAHEAD } from '../lex/prose';
import { findPlainGame, type PlainGame } from './plain';

export interface GameEnd {
  readonly end: number;
  /** No text added at the end could move it. */
  readonly isSettled: boolean;
  /** Set where the core has just read the game. */
  readonly plain?: PlainGame;
}

const TAG_NAME = /\w+/y;
const FIRST_MOVE_NUMBER = /1\.(?!\s?[.…])/y;
const WHITES_FIRST_MOVE = /1\.\s{0,3}(?:[a-h][34]|N[acfh]3)/y;
/** A tag at the start of a line, which JSON never has. */
const TAG_AFTER_JSON = /(?<=[\r\n])\[\w+ "/g;

/** Follows one game's tokens. Each method gives the place where the next game starts, once that is known. */
class GameWatcher {
  /** The first tag's name, and `Event` once it has been seen. */
  private readonly openingTags: string[] = [];
  /** A run of tags that is skipped counts as one. */
  private tags = 0;
  /** The start of prose that goes with the next game, if one follows. */
  private heading: number | undefined;
  /** Where the opening tag last came again. Tags alone are no game, so this counts only once moves follow. */
  private laterTags: number | undefined;
  private movesStart: number | undefined;
  private previous: TokenKind | 'unclosed' = 'filler';
  private hasEnded = false;
  /** Of the main line, as far as the second. */
  private plies = 0;
  private isAtMoveZero = false;

  constructor(private readonly lexer: Lexer) {}

  aside(): undefined {
    const { kind, text, start } = this.lexer;
    const hasContent = this.tags > 0 || this.movesStart !== undefined;
    const isHeading = kind === 'prose' ? hasContent : this.hasEnded && followsBlankLine(text, start);
    if (isHeading) this.heading ??= indentStart(text, start);
  }

  /** A marker such as `[/pgn]` ends a game as a result does, and `[pgn]` goes with the next. */
  filler(): undefined {
    const { text, start, phase } = this.lexer;
    this.hasEnded ||= this.movesStart !== undefined && phase === 'outside';
    if (this.hasEnded && opensGame(text, start)) this.heading ??= this.boundary();
  }

  tag(): number | undefined {
    if (this.movesStart !== undefined) return this.boundary();
    const { text, start, end } = this.lexer;
    const name = text.slice(start + 1, matchEnd(TAG_NAME, text, start + 1) ?? start);
    if (name === 'Event' && this.followsCutTag()) return this.boundary();
    if (!this.openingTags.includes(name)) {
      if (this.tags === 0 || name === 'Event') this.openingTags.push(name);
    } else if (this.tags > 1 || followsBlankLine(text, start)) {
      this.laterTags = this.boundary();
      this.openingTags.splice(0, 2, name);
    }
    this.tags++;
    this.heading = undefined;
    if (this.openingTags[0] === 'Event') this.lexer.skipPlain();
    if (this.lexer.end > end) this.tags++;
    return undefined;
  }

  movetext(): number | undefined {
    const { lexer } = this;
    if (this.laterTags !== undefined) return this.laterTags;
    if (this.hasEnded || (lexer.kind === 'number' && this.numberingRestarts())) return this.boundary();
    this.movesStart ??= lexer.start;
    this.heading = undefined;
    this.hasEnded = lexer.phase === 'outside';
    if (lexer.kind === 'move' && lexer.depth === 0) this.plies++;
    if (lexer.kind === 'number' && this.plies === 0) this.isAtMoveZero = lexer.text.startsWith('0.', lexer.start);
    if (this.plies >= 2 && !this.isAtMoveZero) lexer.skipPlain();
    this.previous = lexer.kind === 'comment' && lexer.commentState === 'unclosed' ? 'unclosed' : lexer.kind;
    return undefined;
  }

  /** A tag that was cut off is the end of a damaged game, not the start of the next. */
  private followsCutTag(): boolean {
    const { text, start } = this.lexer;
    return this.tags > 0 && text[skipSpacesBack(text, start) - 1] !== ']' && followsBlankLine(text, start);
  }

  private boundary(): number {
    return this.heading ?? indentStart(this.lexer.text, this.lexer.start) ?? this.lexer.start;
  }

  /** A list of moves with no result ends where a line starts again from `1.`. Comments and variations play no part. */
  private numberingRestarts(): boolean {
    const { text, start, depth } = this.lexer;
    if (this.movesStart === undefined || !matchEnd(FIRST_MOVE_NUMBER, text, start)) return false;
    if (this.isAtMoveZero) {
      this.isAtMoveZero = false;
      return false;
    }
    if (this.previous === 'result' || this.previous === 'unclosed') return true;
    if (depth > 0 || indentStart(text, start) === undefined) return false;
    // After one move, `1.` may also be the number of Black's reply.
    if (this.plies !== 1) return this.plies > 1;
    return !!matchEnd(WHITES_FIRST_MOVE, text, start) || (this.previous === 'move' && followsBlankLine(text, start));
  }
}

/** Follows one step's worth of tokens. Undefined if the game goes on after them. */
function watchSome(lexer: Lexer, game: GameWatcher): GameEnd | undefined {
  const { length } = lexer.text;
  for (let count = 0; count < STEP_SIZE; count++) {
    if (!lexer.next()) return { end: length, isSettled: false };
    const { kind } = lexer;
    if (kind === 'filler') {
      game.filler();
      continue;
    }
    const isAside = kind === 'prose' || kind === 'escape' || (kind === 'comment' && lexer.phase !== 'moves');
    const end = kind === 'tag' ? game.tag() : isAside ? game.aside() : game.movetext();
    if (end !== undefined) return { end, isSettled: !lexer.lookedToEnd && lexer.end + 2 * LOOKAHEAD < length };
  }
  return undefined;
}

/** Where the game that begins at `start` ends. What comes before `start` plays no part. */
export function* findGameEnd(text: string, start: number): Steps<GameEnd> {
  const plain = findPlainGame(text, start);
  if (plain) return { end: plain.end, isSettled: true, plain };
  if (jsonFormAt(text, start)) {
    TAG_AFTER_JSON.lastIndex = skipSpaces(text, start) + 1;
    const end = TAG_AFTER_JSON.exec(text)?.index ?? text.length;
    return { end, isSettled: end + 2 * LOOKAHEAD < text.length };
  }
  const lexer = new Lexer(text, start);
  const game = new GameWatcher(lexer);
  for (;;) {
    const end = watchSome(lexer, game);
    if (end) return end;
    yield;
  }
}

/** The stretch of each game, with the blank lines and prose around it. They tile the text; a blank text has none. */
export const splitGames = (text: string): Range[] => finish(splitGamesInSteps(text));

/** If the text `goesOn`, only the games whose ends no later text could move. */
export function* splitGamesInSteps(text: string, goesOn = false): Steps<Range[]> {
  const ranges: Range[] = [];
  if (skipSpaces(text, 0) === text.length) return ranges;
  for (let start = 0; start < text.length; ) {
    const { end, isSettled } = yield* findGameEnd(text, start);
    if (goesOn && !isSettled) break;
    ranges.push({ start, end });
    start = end;
    yield;
  }
  return ranges;
}

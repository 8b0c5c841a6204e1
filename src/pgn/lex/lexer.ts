import type { Range } from '../../text/edit';
import { followsBlankLine, indentStart, lineEnd, matchEnd, skipSpaces, skipSpacesBack } from '../../text/spacing';
import { GLYPH_SOURCE, parseGlyph } from '../glyphs';
import { RESULT_SOURCE } from '../result';
import { type CommentExtent, scanComment } from './comment';
import { bareFenAt, endsGame, fenIndexIn, markupEnd, movesLabelEnd } from './pasted';
import { asideEnd, isRemark, movesFollow, movesStart, proseEnd } from './prose';
import { PLAIN_TAG, tagEnd } from './tag';
import { SpacedMoves, scanWord, type Word, type WordKind } from './word';

/**
 * `escape` is a line that starts with `%`. `prose` is text around a game, and `unknown` a bad word inside one. A bare
 * FEN above moves counts as a `tag`, and markup such as `[pgn]` as `filler`.
 */
export type TokenKind = WordKind | 'tag' | 'comment' | 'escape' | 'open' | 'close';

export interface Token extends Range {
  readonly kind: TokenKind;
  /** Of a glyph. */
  readonly nag?: number;
}

/** With the board of the FEN that follows it. */
const MAX_CAPTION_LENGTH = 150;
const RULE_LINE = /([-=*_~#`])(?: ?\1){2,200}[a-z]{0,9}[ \t]*(?![^\r\n])/y;
// Shortcuts for the commonest tokens. Each looks ahead just enough to agree with the full rules in word.ts.
const PLAIN_NUMBER = /[1-9]\d{0,2}\.(?:\.\.)?(?= ?[A-Za-z\r\n])/y;
const PLAIN_MOVE =
  /(?:[KQRBN][a-h]?x?[a-h][1-8]|(?:[a-h]x)?[a-h][2-7]|O-O)\+?(?=[\r\n)]| [KQRBNOa-df-h1-9{$]| e[1-8x])/y;
const PLAIN_TAGS = /(?:\r?\n\[(?!Event )[A-Za-z]\w* "[^"\\\r\n]*"\]){1,500}/y;
const PLAIN_RUN = new RegExp(`(?:[ \\r\\n]+(?:(?!1\\.)[1-9]\\d{0,2}\\.[ \\r\\n]*)?${PLAIN_MOVE.source}){1,500}`, 'y');

/** In place of the moves of a game that was never played. */
const FORFEIT = /(?:0-0|[+-][:/][+-])(?=\s{0,20}(?:\[|$))/y;
/** As chess servers print it after each move. */
const THINKING_TIME = /\(\d{1,3}(?::\d\d){1,2}(?:\.\d{1,3})?\)/y;
const PARENTHESISED_GLYPH = new RegExp(`\\(${GLYPH_SOURCE}\\)`, 'y');
const PARENTHESISED_RESULT = new RegExp(`\\(${RESULT_SOURCE}\\)`, 'y');

/** Walks over tokens, between which lie only spaces. It knows no chess, and allocates nothing for a move. */
export class Lexer {
  kind: TokenKind = 'filler';
  start: number;
  end: number;
  /** `outside` is before a game's tags and after its result. */
  phase: 'outside' | 'tags' | 'moves' = 'outside';
  /** How many variations are open. */
  depth = 0;
  /** Of the current comment. */
  commentState: CommentExtent['state'] = 'closed';
  /** A comment's end was decided by the end of the text, so more text could change it. */
  lookedToEnd = false;

  private bareFenLineEnd = 0;
  private spacedMoves: SpacedMoves | undefined;

  constructor(
    readonly text: string,
    private readonly origin = 0,
  ) {
    this.start = origin;
    this.end = origin;
  }

  /** Moves to the next token. False at the end of the text. */
  next(): boolean {
    const { text } = this;
    const at = skipSpaces(text, this.end);
    if (at >= text.length) return false;
    this.start = at;
    if (this.phase === 'moves') {
      const isNumber = text.charAt(at) <= '9';
      const end = matchEnd(isNumber ? PLAIN_NUMBER : PLAIN_MOVE, text, at);
      if (end) return this.emit(isNumber ? 'number' : 'move', end);
    }
    const end = this.phase === 'tags' && matchEnd(PLAIN_TAG, text, at);
    return end ? this.emit('tag', end) : this.nextUncommon(at);
  }

  private nextUncommon(at: number): true {
    const { text } = this;
    const char = text[at];
    if (char === '{') return this.braceComment();
    if (char === ';') return this.lineComment();
    if (char === '%' && indentStart(text, at) !== undefined) return this.emit('escape', lineEnd(text, at));
    const markup = '<&[`\\'.includes(char ?? '') ? markupEnd(text, at) : undefined;
    if (markup) return this.markup(markup);
    const end = char === '[' ? tagEnd(text, at, this.phase === 'tags') : this.bareFenEnd();
    if (end !== undefined) {
      this.phase = 'tags';
      this.depth = 0;
      return this.emit('tag', end);
    }
    const labelEnd = this.phase === 'tags' && movesLabelEnd(text, at);
    if (labelEnd) return this.emit('filler', labelEnd);
    const proseEnd = this.captionEnd() ?? (this.phase === 'outside' ? this.outerProseEnd() : undefined);
    return proseEnd === undefined ? this.movetext(char) : this.emit('prose', proseEnd);
  }

  /**
   * Passes over plain tags, or plain moves and numbers, for a caller that needs none of them.
   * It stops before `[Event` and `1.`, which may start another game, and at a blank line among tags.
   */
  skipPlain(): void {
    if (this.phase === 'outside') return;
    const end = matchEnd(this.phase === 'tags' ? PLAIN_TAGS : PLAIN_RUN, this.text, this.end);
    if (end) this.emit(this.phase === 'tags' ? 'tag' : 'move', end);
  }

  private emit(kind: TokenKind, end: number): true {
    this.kind = kind;
    this.end = end;
    return true;
  }

  /** Ends the current move early. Two moves with no space between them can look like one, as `d4d5` does. */
  cutAt(end: number): void {
    this.end = end;
  }

  private markup(end: number): true {
    if (this.phase === 'moves' && endsGame(this.text, this.start)) [this.phase, this.depth] = ['outside', 0];
    return this.emit('filler', end);
  }

  private bareFenEnd(): number | undefined {
    const { text, start } = this;
    if (this.phase === 'moves' && indentStart(text, start) === undefined) return undefined;
    const end = bareFenAt(text, start)?.end;
    if (end === undefined || !movesFollow(text, end)) return undefined;
    this.bareFenLineEnd = lineEnd(text, end);
    return end;
  }

  /** Words that share a line with a bare FEN: `Position 3:` before it, or `White to move` after it. */
  private captionEnd(): number | undefined {
    const { text, start } = this;
    if (this.phase === 'moves') return undefined;
    if (start < this.bareFenLineEnd)
      return scanWord(text, start).kind === 'unknown' ? proseEnd(text, start) : undefined;
    const caption = /^[^\r\n{;]*/.exec(text.slice(start, start + MAX_CAPTION_LENGTH))?.[0] ?? '';
    const fenStart = start + fenIndexIn(caption);
    const fen = fenStart > start ? bareFenAt(text, fenStart) : undefined;
    return fen && movesFollow(text, fen.end) ? skipSpacesBack(text, fenStart) : undefined;
  }

  private braceComment(): true {
    const { end, state, lookedToEnd } = scanComment(this.text, this.start);
    this.commentState = state;
    this.lookedToEnd ||= lookedToEnd;
    // An unclosed comment stands for the moves that it swallowed.
    if (state === 'unclosed' && this.phase === 'tags') this.phase = 'moves';
    return this.emit('comment', end);
  }

  private lineComment(): true {
    this.commentState = 'closed';
    return this.emit('comment', lineEnd(this.text, this.start));
  }

  private outerProseEnd(): number | undefined {
    const { text, start } = this;
    // A result alone is the smallest game there is.
    if (text[start] === '*' && this.end === this.origin && skipSpaces(text, start + 1) === text.length)
      return undefined;
    if (text[start] === '(' && this.end > this.origin) return asideEnd(text, start);
    const moves = movesStart(text, start);
    if (moves === start) return undefined;
    return moves === undefined ? proseEnd(text, start) : skipSpacesBack(text, moves);
  }

  private movetext(char: string | undefined): true {
    const { text, start } = this;
    let { kind, end } = char === '(' || char === ')' ? this.parenthesis(char) : this.word();
    if (kind === 'number') {
      const isListStyle = this.depth === 0 && text[end] === ')' && text[end - 1] !== '.';
      if (isListStyle) end++;
    } else if (this.startsRemark(kind)) return this.emit('prose', proseEnd(text, start));
    this.phase = kind === 'result' && this.depth === 0 ? 'outside' : 'moves';
    return this.emit(kind, end);
  }

  private parenthesis(char: '(' | ')'): { kind: TokenKind; end: number } {
    const { text, start } = this;
    const timeEnd = matchEnd(THINKING_TIME, text, start);
    if (timeEnd) return { kind: 'filler', end: timeEnd };
    const glyphEnd = matchEnd(PARENTHESISED_GLYPH, text, start);
    const end = glyphEnd ?? matchEnd(PARENTHESISED_RESULT, text, start);
    if (end) return { kind: glyphEnd ? 'glyph' : 'result', end };
    this.depth = Math.max(0, this.depth + (char === '(' ? 1 : -1));
    return { kind: char === '(' ? 'open' : 'close', end: start + 1 };
  }

  private word(): Word {
    const { text, start } = this;
    const forfeitEnd = this.phase === 'tags' && matchEnd(FORFEIT, text, start);
    if (forfeitEnd) return { kind: 'result', end: forfeitEnd };
    this.spacedMoves ??= new SpacedMoves();
    const end = this.spacedMoves.endOfMoveAt(text, start, this.kind === 'number');
    return end ? { kind: 'move', end } : scanWord(text, start);
  }

  /** A ruled line, or a line of prose that stands among the tags or as a paragraph of its own. */
  private startsRemark(firstWord: TokenKind): boolean {
    const { text, start } = this;
    if (this.phase === 'outside' || indentStart(text, start) === undefined) return false;
    if (matchEnd(RULE_LINE, text, start)) return true;
    if (firstWord !== 'unknown' && text[start] !== '#') return false;
    return (this.phase === 'tags' || this.kind === 'prose' || followsBlankLine(text, start)) && isRemark(text, start);
  }
}

/** The tokens of a text, with no regard to legality. */
export function* tokens(text: string): Generator<Token> {
  const lexer = new Lexer(text);
  while (lexer.next()) {
    const { kind, start, end } = lexer;
    yield kind === 'glyph' ? { kind, start, end, nag: parseGlyph(text.slice(start, end)) } : { kind, start, end };
  }
}

import type { Range } from './game';
import { parseGlyph } from './glyphs';
import { isRemark, movesStart, proseEnd } from './prose';
import { type CommentExtent, scanComment } from './scan-comment';
import { tagEnd } from './scan-tag';
import { scanWord, type Word, type WordKind } from './scan-word';
import { followsBlankLine, indentStart, lineEnd, skipSpaces, skipSpacesBack } from './spacing';

/** `escape` is a line that starts with `%`. `prose` is text around a game, and `unknown` a bad word inside one. */
export type TokenKind = WordKind | 'tag' | 'comment' | 'escape' | 'open' | 'close';

export interface Token extends Range {
  readonly kind: TokenKind;
  /** Of a glyph. */
  readonly nag?: number;
}

const RULE_LINE = /([-=*_~#`])(?: ?\1){2,200}[a-z]{0,9}[ \t]*(?![^\r\n])/y;
const SPACED_KNIGHT = /N [a-h1-8]?x?[a-h][1-8][+#]?(?![\w=-])/y;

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
  private readonly word: Word = { kind: 'unknown', end: 0 };
  private spacesKnights = false;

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
    const char = text[at];
    if (char === '{') return this.braceComment();
    if (char === ';') return this.lineComment();
    if (char === '%' && indentStart(text, at) !== undefined) return this.emit('escape', lineEnd(text, at));
    const end = char === '[' ? tagEnd(text, at, this.phase === 'tags') : undefined;
    if (end !== undefined) {
      this.phase = 'tags';
      this.depth = 0;
      return this.emit('tag', end);
    }
    const proseEnd = this.phase === 'outside' ? this.outerProseEnd() : undefined;
    return proseEnd === undefined ? this.movetext(char) : this.emit('prose', proseEnd);
  }

  private emit(kind: TokenKind, end: number): true {
    this.kind = kind;
    this.end = end;
    return true;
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
    const moves = movesStart(text, start);
    if (moves === start) return undefined;
    return moves === undefined ? proseEnd(text, start) : skipSpacesBack(text, moves);
  }

  private movetext(char: string | undefined): true {
    const { text, start, word } = this;
    if (char === '(' || char === ')') {
      this.phase = 'moves';
      this.depth = Math.max(0, this.depth + (char === '(' ? 1 : -1));
      return this.emit(char === '(' ? 'open' : 'close', start + 1);
    }
    scanWord(text, start, word);
    if (word.kind === 'number') {
      if (this.depth === 0 && text[word.end] === ')' && text[word.end - 1] !== '.') word.end++;
    } else if (word.kind !== 'move' || char === '-') {
      if (this.startsRemark()) return this.emit('prose', proseEnd(text, start));
      if (char === 'N') this.joinSpacedKnight();
    }
    this.phase = word.kind === 'result' && this.depth === 0 ? 'outside' : 'moves';
    return this.emit(word.kind, word.end);
  }

  /** A line of prose or a ruled line, among the tags or as a paragraph of its own. */
  private startsRemark(): boolean {
    const { text, start } = this;
    if (this.phase === 'outside' || indentStart(text, start) === undefined) return false;
    RULE_LINE.lastIndex = start;
    if (RULE_LINE.test(text)) return true;
    const isApart = this.phase === 'tags' || this.kind === 'prose' || followsBlankLine(text, start);
    return isApart && (this.word.kind === 'unknown' || text[start] === '#') && isRemark(text, start);
  }

  /** `N f3` is a novelty and a pawn move, unless a move number shows that this game spaces its knights. */
  private joinSpacedKnight(): void {
    SPACED_KNIGHT.lastIndex = this.start;
    if (!(this.kind === 'number' || this.spacesKnights) || !SPACED_KNIGHT.test(this.text)) return;
    this.spacesKnights = true;
    this.word.kind = 'move';
    this.word.end = SPACED_KNIGHT.lastIndex;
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

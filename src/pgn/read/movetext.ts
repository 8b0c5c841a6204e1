import type { Move } from '../../chess/move';
import type { Letters } from '../../chess/notation/letters';
import { candidateMoves, type MoveStyle, notAMove, readMove } from '../../chess/notation/read-move';
import { parseWrittenMove, type WrittenMove } from '../../chess/notation/syntax';
import type { Position } from '../../chess/position';
import type { Range } from '../../text/edit';
import { excerpt } from '../../text/words';
import { type Comment, type Game, MAX_VARIATION_DEPTH } from '../game';
import { parseGlyph } from '../glyphs';
import { caseJudgeFor } from '../lex/letter-case';
import type { Lexer } from '../lex/lexer';
import { parseResult } from '../result';
import { checkMarks } from './checks';
import {
  holdsNextMoves,
  readComment,
  reportInnerBrace,
  reportMovesInComment,
  reportUnclosedComment,
  runsIntoNextComment,
} from './comments';
import { LineBuilder } from './line-builder';
import { checkNumber, numberFits, numberSaysBlack, turnHint } from './numbering';
import type { Problems } from './problems';

/** `d4d5` or `Bb5a6`: one move with its start square, or a move and then a pawn's. */
const TWO_SQUARES = /^\D{1,3}?[1-8](?=[a-hA-H][1-8])/;

function adviceFor(word: string): string {
  if (word.startsWith('[')) return 'Variations go in parentheses, and commands such as [%clk] inside braces.';
  if (word.startsWith('\\n')) return 'It starts with a line break as JSON writes it. Replace \\n with a space.';
  return 'Put remarks in braces: {like this}.';
}

/** What is known of a movetext before it is read. */
export interface MovetextContext {
  /** Where it starts in the text. */
  readonly at: number;
  readonly start: Position | undefined;
  /** A game from a FEN may be numbered as in the book it came from. */
  readonly hasOwnNumbering: boolean;
  readonly letters: Letters;
  /** The offset of a move that could be read, but must not be. */
  readonly stopAt?: number;
}

/** Builds a game's tree from its tokens. Open variations are kept on a stack, so depth costs no recursion. */
export class MovetextReader {
  readonly main: LineBuilder;
  result: Game['result'];
  private current: LineBuilder;
  private readonly enclosing: LineBuilder[] = [];
  /** The open parentheses of variations that are passed over, and the place of the first. */
  private skippedDepth = 0;
  private skippedAt = 0;
  private number: Range | undefined;
  private end: number;
  private hasUnclosedComment = false;
  /** A comment that holds a `{`, until the next move shows what to make of it. */
  private doubtfulComment: Comment | undefined;
  /** A `;` comment that starts with the next move, until the game shows whether it goes on without it. */
  private hidingComment: Comment | undefined;
  private hasGluedMoves = false;
  /** A number or glyph before any move, for a game that turns out to have none. */
  private leftover: Range | undefined;
  private readonly style: Required<MoveStyle>;
  private readonly stopAt: number | undefined;

  constructor(
    private readonly lexer: Lexer,
    private readonly problems: Problems,
    { at, start, hasOwnNumbering, letters, stopAt }: MovetextContext,
  ) {
    this.main = new LineBuilder(at, start, hasOwnNumbering ? undefined : 0);
    if (!start) this.main.stop(at);
    this.current = this.main;
    this.end = at;
    this.style = { letters, trustsCase: caseJudgeFor(lexer.text) };
    this.stopAt = stopAt;
  }

  introduce(comment: Comment): void {
    this.main.addComment(comment);
    this.end = comment.end;
  }

  /** Takes in the lexer's current token. */
  read(): void {
    const { kind, start, end, text } = this.lexer;
    if (kind === 'result') {
      this.result = { start, end, value: parseResult(text.slice(start, end)) ?? '*' };
      return;
    }
    // A result that more movetext follows ended a variation, not the game.
    if (kind !== 'comment') this.result = undefined;
    if (!this.result) this.end = end;
    if (!this.main.last && (kind === 'glyph' || (kind === 'number' && !text.startsWith('1.', start)))) {
      this.leftover ??= { start, end };
    }
    if (kind === 'move') this.move();
    else if (kind === 'number') this.number = { start: this.numberStart(), end };
    else if (kind === 'comment') this.comment();
    else if (kind === 'open') this.open();
    else if (kind === 'close') this.close();
    else if (kind === 'unknown') this.unknown();
    else if (kind === 'glyph' && this.skippedDepth === 0) {
      this.current.addGlyph({ start, end, nag: parseGlyph(text.slice(start, end)) ?? 0 });
    }
  }

  finish(): void {
    this.settleDoubtfulComment(undefined);
    if (this.hidingComment) reportMovesInComment(this.hidingComment, this.problems);
    if (this.leftover && !this.main.last && !this.main.line.unread && !this.problems.hasErrors) {
      const word = excerpt(this.lexer.text.slice(this.leftover.start, this.leftover.end));
      this.problems.add('error', 'not-a-move', this.leftover, `"${word}" is not a move, and this game has none.`);
    }
    const unclosed = [...this.enclosing, this.current].slice(1);
    const first = unclosed[0]?.line.start ?? (this.skippedDepth > 0 ? this.skippedAt : undefined);
    if (first !== undefined && !this.hasUnclosedComment && !this.problems.isFull) {
      // The main line ran on inside the variation, so its moves only seemed illegal.
      this.problems.dropMoveProblems(first);
      const message = 'This variation is never closed. Add ) after its last move.';
      this.problems.add('error', 'unclosed-variation', { start: first, end: first + 1 }, message);
    }
    for (const builder of [this.main, ...unclosed]) builder.finish(this.end);
  }

  /** `12.` and `...` with a line break between them are one number. */
  private numberStart(): number {
    const { text, start } = this.lexer;
    const continues = this.number && /[.…]/.test(text.charAt(start)) && !text.slice(this.number.end, start).trim();
    return continues && this.number ? this.number.start : start;
  }

  private move(): void {
    const { current, number } = this;
    const { text, start } = this.lexer;
    const { position } = current;
    this.number = undefined;
    if (start === this.stopAt) current.stop(start);
    if (!position || !current.position || this.skippedDepth > 0) return;
    // In "12. - Nf6" the dash stands for White's move, which is already on the board.
    if (this.lexer.end === start + 1 && number && position.turn === 'black' && !numberSaysBlack(text, number)) return;
    const whole = this.candidates(position, start, this.lexer.end);
    // `b4c5` can be legal as a bishop's `B4c5` in lower case, which is far rarer than two pawn moves.
    const startsAsPawn =
      whole.written?.kind === 'move' && whole.written.recased?.fromRank !== undefined && text.charAt(start) >= 'a';
    const isCut = (whole.moves.length === 0 || startsAsPawn) && this.cutGluedMove(position);
    const { written, moves } = isCut ? this.candidates(position, start, this.lexer.end) : whole;
    const { end } = this.lexer;
    const move = moves[0];
    const isLegal = written && move !== undefined && moves.length === 1;
    if (this.hidingComment) {
      const goesOn = isLegal && (!number || numberFits(text, number, position, current));
      if (!goesOn) reportMovesInComment(this.hidingComment, this.problems);
      this.hidingComment = undefined;
    }
    if (this.doubtfulComment) {
      this.settleDoubtfulComment(moves.length > 0 && number && numberFits(text, number, position, current));
      if (!current.position) return;
    }
    if (!isLegal) {
      this.reject(position, number);
      return;
    }
    if (number) checkNumber(text, number, position, current, this.problems);
    else if (position.turn === 'white') current.numberShift ??= 0;
    const node = current.addMove(move, position, position.play(move), start, end, number);
    if (written.capture || written.check) checkMarks(text, node, written, this.style, this.problems);
  }

  private candidates(position: Position, start: number, end: number): { written?: WrittenMove; moves: Move[] } {
    const written = parseWrittenMove(this.lexer.text.slice(start, end), this.style.letters);
    return { written, moves: written ? candidateMoves(position, written, this.style.trustsCase) : [] };
  }

  /**
   * Cuts `d4d5` after `d4`, where it is two moves. The readings never compete: as one move it needs the mover's piece
   * on d4, and as two it needs none there.
   */
  private cutGluedMove(position: Position): boolean {
    const { text, start, end } = this.lexer;
    const cut = start + (TWO_SQUARES.exec(text.slice(start, end))?.[0].length ?? 0);
    const [move] = cut > start ? this.candidates(position, start, cut).moves : [];
    if (move === undefined) return false;
    this.hasGluedMoves ||= this.candidates(position.play(move), cut, end).moves.length > 0;
    if (this.hasGluedMoves) this.lexer.cutAt(cut);
    return this.hasGluedMoves;
  }

  private reject(position: Position, number: Range | undefined): void {
    const { current, lexer } = this;
    const token = lexer.text.slice(lexer.start, lexer.end);
    const read = readMove(position, token, this.style);
    if (!('error' in read)) return;
    const hint = read.code === 'illegal-move' ? turnHint(lexer.text, token, number, current, this.style) : '';
    this.problems.add('error', read.code, lexer, read.error + hint, read.suggestions);
    current.stop(lexer.start);
  }

  private comment(): void {
    const { start, commentState } = this.lexer;
    const comment = readComment(this.lexer, this.problems);
    if (!comment) this.stopAtUnclosedComment(start);
    else if (this.skippedDepth === 0) this.current.addComment(comment);
    if (commentState === 'open-brace') this.doubtfulComment ??= comment;
    const { position } = this.current;
    if (comment?.kind === 'line' && position && holdsNextMoves(comment, position, this.style)) {
      this.hidingComment ??= comment;
    }
  }

  /** A comment with a second `{` in it is valid, so it takes evidence from the next move to call it unclosed. */
  private settleDoubtfulComment(nextMoveFits: boolean | undefined): void {
    const comment = this.doubtfulComment;
    this.doubtfulComment = undefined;
    if (!comment) return;
    const { start } = comment;
    if (nextMoveFits ?? !runsIntoNextComment(comment)) reportInnerBrace(start, this.problems);
    else {
      reportUnclosedComment(start, this.problems);
      this.stopAtUnclosedComment(start);
    }
  }

  private stopAtUnclosedComment(start: number): void {
    this.hasUnclosedComment = true;
    this.current.stop(start);
  }

  private open(): void {
    const { current, lexer } = this;
    const { start } = lexer;
    this.number = undefined;
    if (this.skippedDepth === 0 && current.position) {
      if (this.enclosing.length >= MAX_VARIATION_DEPTH) {
        const message = `Variations nest more than ${MAX_VARIATION_DEPTH} deep here, which is the limit. This one was not read.`;
        this.problems.add('error', 'variation-too-deep', lexer, message);
      } else if (current.last) {
        this.enclosing.push(current);
        this.current = current.branch(start, current.last);
        return;
      } else if (!/^\(\s*\)/.test(lexer.text.slice(start, start + 20))) {
        const message = 'This variation has no move to replace. Put it after the move that it is an alternative to.';
        this.problems.add('error', 'misplaced-variation', lexer, message);
      }
    }
    if (this.skippedDepth++ === 0) this.skippedAt = start;
  }

  private close(): void {
    const { current, lexer } = this;
    this.number = undefined;
    if (this.skippedDepth > 0) {
      this.skippedDepth--;
      return;
    }
    const enclosing = this.enclosing.pop();
    if (enclosing) {
      current.finish(lexer.end, lexer.start);
      this.current = enclosing;
    } else if (current.position) {
      this.problems.add('error', 'unmatched-bracket', lexer, 'This ) closes no variation. Remove it, or add its (.', [
        '',
      ]);
    }
  }

  private unknown(): void {
    const { current, lexer } = this;
    if (!current.position || this.skippedDepth > 0) return;
    const token = lexer.text.slice(lexer.start, lexer.end);
    if (token === '}') {
      this.problems.add('warning', 'unmatched-bracket', lexer, 'This } closes no comment. Remove it, or add its {.', [
        '',
      ]);
      return;
    }
    const { code, error, suggestions } = notAMove(token, adviceFor(token));
    this.problems.add('error', code, lexer, error, suggestions);
    current.stop(lexer.start);
  }
}

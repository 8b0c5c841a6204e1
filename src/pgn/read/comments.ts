import { NULL_MOVE } from '../../chess/move';
import { type MoveStyle, readMove } from '../../chess/notation/read-move';
import { MOVE_SOURCE } from '../../chess/notation/syntax';
import type { Position } from '../../chess/position';
import type { Range } from '../../text/edit';
import type { Comment } from '../game';
import { Lexer } from '../lex/lexer';
import type { Problems } from './problems';

const MOVES_BEFORE_BRACE = new RegExp(
  `\\d\\.{1,3}(?:\\s{0,3}${MOVE_SOURCE}[!?]{0,2}){1,2}(?:\\s{0,3}\\$\\d{1,3})?\\s{0,3}\\{`,
);

/** Whether a comment's inner `{` comes straight after numbered moves, as the start of the next comment would. */
export const runsIntoNextComment = ({ text }: Comment): boolean => MOVES_BEFORE_BRACE.test(text);

const braceAt = (start: number): Range => ({ start, end: start + 1 });

export function reportUnclosedComment(start: number, problems: Problems): void {
  problems.add('error', 'unclosed-comment', braceAt(start), 'This comment is never closed. Add } where it should end.');
}

export function reportInnerBrace(start: number, problems: Problems): void {
  const message = 'This comment holds another {, so its own } may be missing. It was read up to the first }.';
  problems.add('warning', 'brace-in-comment', braceAt(start), message);
}

/** Enough of a comment to tell moves from a remark that starts with one. */
const SAMPLE_LENGTH = 200;

/** Whether a `;` comment is the game going on, as in `1. e4 e5; 2. Nf3 Nc6`, where the semicolon is punctuation. */
export function holdsNextMoves({ text }: Comment, position: Position, style: MoveStyle): boolean {
  const lexer = new Lexer(text.slice(0, SAMPLE_LENGTH).replaceAll(';', ' '));
  lexer.phase = 'moves';
  let [current, plies] = [position, 0];
  while (plies < 2 && lexer.next()) {
    if (lexer.kind === 'unknown' || lexer.kind === 'prose') return false;
    if (lexer.kind !== 'move') continue;
    const read = readMove(current, lexer.text.slice(lexer.start, lexer.end), style);
    if ('error' in read || read.move === NULL_MOVE) break;
    [current, plies] = [current.play(read.move), plies + 1];
  }
  return plies > 0;
}

export function reportMovesInComment(comment: Comment, problems: Problems): void {
  const message = 'A semicolon starts a comment, so the moves after it on this line were not read.';
  problems.add('warning', 'moves-in-comment', comment, message, [comment.text.replaceAll(';', '')]);
}

/** The lexer's current comment, or nothing if it is never closed. */
export function readComment({ text, start, end, commentState }: Lexer, problems: Problems): Comment | undefined {
  if (text[start] === ';') return { start, end, kind: 'line', text: text.slice(start + 1, end) };
  if (commentState !== 'unclosed') return { start, end, kind: 'brace', text: text.slice(start + 1, end - 1) };
  reportUnclosedComment(start, problems);
  return undefined;
}

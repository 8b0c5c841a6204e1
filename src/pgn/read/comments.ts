import { MOVE_SOURCE } from '../../chess/notation/syntax';
import type { Range } from '../../text/edit';
import type { Comment } from '../game';
import type { Lexer } from '../lex/lexer';
import type { Problems } from './problems';

/** `Nc6; 3. Bb5 a6`: a semicolon meant as punctuation. */
const MOVES_AFTER_SEMICOLON = new RegExp(`^ ?\\d+\\. ?${MOVE_SOURCE}[!?]* ${MOVE_SOURCE}[!?]*;`);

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

/** The lexer's current comment, or nothing if it is never closed. */
export function readComment({ text, start, end, commentState }: Lexer, problems: Problems): Comment | undefined {
  if (text[start] === ';') {
    const comment: Comment = { start, end, kind: 'line', text: text.slice(start + 1, end) };
    if (MOVES_AFTER_SEMICOLON.test(comment.text)) {
      const message = 'A semicolon starts a comment, so the moves after it on this line were not read.';
      problems.add('warning', 'moves-in-comment', comment, message, [comment.text.replaceAll(';', '')]);
    }
    return comment;
  }
  if (commentState !== 'unclosed') return { start, end, kind: 'brace', text: text.slice(start + 1, end - 1) };
  reportUnclosedComment(start, problems);
  return undefined;
}

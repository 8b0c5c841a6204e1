import type { Comment } from './game';
import type { Lexer } from './lexer';
import type { Problems } from './problems';

/** The lexer's current comment, or nothing if it is never closed. */
export function readComment({ text, start, end, commentState }: Lexer, problems: Problems): Comment | undefined {
  if (text[start] === ';') return { start, end, kind: 'line', text: text.slice(start + 1, end) };
  const brace = { start, end: start + 1 };
  if (commentState === 'unclosed') {
    problems.add('error', 'unclosed-comment', brace, 'This comment is never closed. Add } where it should end.');
    return undefined;
  }
  if (commentState === 'open-brace') {
    const message = 'This comment holds another {, so its own } may be missing. It was read up to the first }.';
    problems.add('warning', 'brace-in-comment', brace, message);
  }
  return { start, end, kind: 'brace', text: text.slice(start + 1, end - 1) };
}

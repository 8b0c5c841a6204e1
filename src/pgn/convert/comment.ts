// A comment in standard PGN, ready for `fillRows`.

import { matchEnd } from '../../text/spacing';
import { EXPORT_WIDTH, GLUE, isLaidOut, withSafeParagraphs } from '../edit/wrap';

/** Most comments are a score or a clock. */
const ONE_COMMAND = /^\[%\w+ [\w.:,#+-]+\]$/;
/** The padding and the end of a DOS file, and the byte order mark. Other invisible characters can be spelling. */
const DOS_MARKS = new RegExp(`[${GLUE}\x1a\ufeff]`, 'g');
const BULLET = /[-*•][ \t\n]/y;
const COMMAND = /\[%[^[\]]*\]/g;
/** At the start of a row, other readers take these for a tag, an escape or a new game. */
const BEFORE_UNFIT_WORD = / (?=\[(?!%)|%|1\.)/g;

/** Other programs wrap a long command after any comma. */
const glued = (command: string): string => command.replace(/,\n/g, ',').replace(/[ \t\n]/g, GLUE);

/** A comment whose words, commands and paragraphs stay whole, as do the rows of a list or a drawing. */
export function makeComment(remark: string): string {
  const trimmed = remark.trim();
  if (ONE_COMMAND.test(trimmed)) return `{${trimmed.replace(' ', GLUE)}}`;
  const bare = trimmed
    .replace(DOS_MARKS, '')
    .replace(/\r\n?/g, '\n')
    .replaceAll('{', '(')
    .replace(/\\?\}/g, ')')
    .replace(COMMAND, glued);
  const text = withSafeParagraphs(bare).trim();
  if (isLaidOut(text, EXPORT_WIDTH)) return `{${text.replaceAll('\n%', '\n %').replaceAll(' ', GLUE)}}`;
  const spaced = text.replace(/[ \t\n]{2,}|[\t\n]/g, (gap, at: number) => {
    if (gap.indexOf('\n') !== gap.lastIndexOf('\n')) return '\n\n ';
    return gap.includes('\n') && matchEnd(BULLET, text, at + gap.length) ? '\n' : ' ';
  });
  return `{${spaced.replace(BEFORE_UNFIT_WORD, GLUE).replaceAll('\n ', '\n').replaceAll('][%', '] [%')}}`;
}

// Movetext is written with a plain space wherever a row may end, and with GLUE wherever it may not.

import { matchEnd } from '../../text/spacing';
import { STEP_SIZE, type Steps } from '../../text/steps';
import { isLaidOut, withSafeParagraphs } from '../edit/wrap';

const WIDTH = 79;

/** NUL, which no comment keeps. */
export const GLUE = '\0';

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
  if (isLaidOut(text, WIDTH)) return `{${text.replaceAll('\n%', '\n %').replaceAll(' ', GLUE)}}`;
  const spaced = text.replace(/[ \t\n]{2,}|[\t\n]/g, (gap, at: number) => {
    if (gap.indexOf('\n') !== gap.lastIndexOf('\n')) return '\n\n ';
    return gap.includes('\n') && matchEnd(BULLET, text, at + gap.length) ? '\n' : ' ';
  });
  return `{${spaced.replace(BEFORE_UNFIT_WORD, GLUE).replaceAll('\n ', '\n').replaceAll('][%', '] [%')}}`;
}

/** Breaks movetext into rows of at most 79 columns. A word or a command that is longer gets a row to itself. */
export function* fillRows(movetext: string): Steps<string> {
  const rows: string[] = [];
  for (const line of movetext.split('\n')) {
    let start = 0;
    while (line.length - start > WIDTH) {
      const fitting = line.lastIndexOf(' ', start + WIDTH);
      const end = fitting > start ? fitting : line.indexOf(' ', start + WIDTH);
      if (end < 0) break;
      if (rows.push(line.slice(start, end)) % STEP_SIZE === 0) yield;
      start = end + 1;
    }
    rows.push(line.slice(start));
  }
  return rows.join('\n').replaceAll(GLUE, ' ');
}

// Movetext is written with a plain space wherever a row may end, and with GLUE wherever it may not.

import { STEP_SIZE, type Steps } from '../../text/steps';

/** Of standard PGN. */
export const EXPORT_WIDTH = 79;
const USUAL_WIDTH = 80;
const NARROWEST = 40;

/** A setting can hold anything, and no word would fit in a width that is not a number. */
export const usableWidth = (setting: unknown): number => Math.max(NARROWEST, Number(setting) || USUAL_WIDTH);

/** A command, or else a word up to the next command, with the white space before it. */
const COMMENT_WORD = /([ \t\n]*)(?:(\[%[^[\]]*\])|[^ \t\n][^ \t\n[]*)/g;

/** At the start of a line, other readers take these for a tag, an escape or a new game. */
const UNFIT_TO_LEAD = /^(?:[[%]|1\.)/;

/** NUL, which no comment keeps. It stands for a space at which no row may end. */
export const GLUE = '\0';

export const unbreakable = (text: string): string => text.replaceAll(' ', GLUE);

/** A `{comment}` whose line ends are `\n`, for `fillRows`. Its paragraphs stay, and a list or a drawing stays whole. */
export function respaced(written: string, width: number): string {
  const comment = withSafeParagraphs(written);
  if (isLaidOut(comment, width)) return unbreakable(comment);
  let previous = '';
  return comment.replace(COMMENT_WORD, (whole, space: string, command?: string) => {
    const text = command ? unbreakable(onOneLine(command)) : whole.slice(space.length);
    const mayBreak = previous !== '{' && text !== '}' && !UNFIT_TO_LEAD.test(text);
    previous = text;
    if (space.indexOf('\n') !== space.lastIndexOf('\n')) return `\n\n${UNFIT_TO_LEAD.test(text) ? GLUE : ''}${text}`;
    return (space && (mayBreak ? ' ' : GLUE)) + text;
  });
}

/**
 * Lichess starts a new game at a blank line before `[`, even inside a comment. So commands join the paragraph above
 * them, and any other bracket is indented.
 */
export function withSafeParagraphs(comment: string): string {
  if (!/\n[ \t]*\n/.test(comment)) return comment;
  return comment.replace(/(\s+)((?:\[%[^[\]]*\]\s*)*)/g, (whole, gap: string, commands: string, at: number) => {
    if (gap.indexOf('\n') === gap.lastIndexOf('\n') && !commands.includes('\n')) return whole;
    const next = comment.charAt(at + whole.length);
    const paragraph = next === '[' ? '\n\n ' : '\n\n';
    if (!commands) return next === '[' && gap.endsWith('\n') ? `${gap} ` : gap;
    if (!/\n\s*\n/.test(whole)) return whole;
    return ` ${commands.trim().replace(/\s*\n\s*\n\s*/g, ' ')}${next === '}' ? '' : paragraph}`;
  });
}

/** Other programs wrap a long command after any comma. */
const onOneLine = (command: string): string => command.replaceAll(',\n', ',').replaceAll('\n', ' ');

/** Wrapping never leaves three short lines in a row, so they are the author's. */
export function isLaidOut(comment: string, width: number): boolean {
  let run = 0;
  return comment
    .split('\n')
    .slice(1, -1)
    .some((line) => {
      run = line.trim() && line.length < width / 2 ? run + 1 : 0;
      return run === 3;
    });
}

/** Breaks movetext into rows of at most `width` columns. A word or a command that is longer gets a row to itself. */
export function* fillRows(movetext: string, width = EXPORT_WIDTH): Steps<string> {
  const rows: string[] = [];
  for (const line of movetext.split('\n')) {
    let start = 0;
    while (line.length - start > width) {
      const fitting = line.lastIndexOf(' ', start + width);
      const end = fitting > start ? fitting : line.indexOf(' ', start + width);
      if (end < 0) break;
      if (rows.push(line.slice(start, end)) % STEP_SIZE === 0) yield;
      start = end + 1;
    }
    rows.push(line.slice(start));
  }
  return rows.join('\n').replaceAll(GLUE, ' ');
}

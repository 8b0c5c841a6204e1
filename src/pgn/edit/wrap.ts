/** What parts a word from the one before: nothing, a space where the line may break, a new line, or a blank line. */
export type Gap = 'none' | 'space' | 'line' | 'paragraph';

export interface Word {
  readonly gap: Gap;
  readonly text: string;
}

const USUAL_WIDTH = 80;
const NARROWEST = 40;

/** A setting can hold anything, and no word would fit in a width that is not a number. */
export const usableWidth = (setting: unknown): number => Math.max(NARROWEST, Number(setting) || USUAL_WIDTH);

/**
 * Fills lines of at most `width` columns, and gives the text part by part. Words with no gap between them stay
 * together, even if they are longer.
 */
export function* wrap(words: Iterable<Word>, width: number): Generator<string> {
  let isFirst = true;
  let column = 0;
  for (const { gap, text } of joined(words)) {
    const [firstLine = ''] = text.split('\n', 1);
    const fits = gap === 'space' && column + 1 + firstLine.length <= width;
    const part: string = isFirst ? text : (fits ? ' ' : gap === 'paragraph' ? '\n\n' : '\n') + text;
    const lastBreak = part.lastIndexOf('\n');
    column = lastBreak < 0 ? column + part.length : part.length - lastBreak - 1;
    isFirst &&= part === '';
    yield part;
  }
}

function* joined(words: Iterable<Word>): Generator<Word> {
  let run: Word | undefined;
  for (const word of words) {
    if (run && word.gap !== 'none') yield run;
    run = run && word.gap === 'none' ? { gap: run.gap, text: run.text + word.text } : word;
  }
  if (run) yield run;
}

/** A command, or else a word up to the next command, with the white space before it. */
const COMMENT_WORD = /([ \t\n]*)(?:(\[%[^[\]]*\])|[^ \t\n][^ \t\n[]*)/g;

/** At the start of a line, other readers take these for a tag, an escape or a new game. */
const UNFIT_TO_LEAD = /^(?:[[%]|1\.)/;

/** The words of a `{comment}` whose line ends are `\n`. Its paragraphs stay, and a list or a drawing stays whole. */
export function commentWords(written: string, gap: Gap, width: number): Word[] {
  const comment = withSafeParagraphs(written);
  if (isLaidOut(comment, width)) return [{ gap, text: comment }];
  let previous = '';
  return Array.from(comment.matchAll(COMMENT_WORD), ([whole, space = '', command]): Word => {
    const text = command ? onOneLine(command) : whole.slice(space.length);
    const mayBreak = previous !== '{' && text !== '}' && !UNFIT_TO_LEAD.test(text);
    const isFirst = previous === '';
    previous = text;
    if (isFirst) return { gap, text };
    if (space.indexOf('\n') !== space.lastIndexOf('\n'))
      return { gap: 'paragraph', text: UNFIT_TO_LEAD.test(text) ? ` ${text}` : text };
    if (space && mayBreak) return { gap: 'space', text };
    return { gap: 'none', text: space ? ` ${text}` : text };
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

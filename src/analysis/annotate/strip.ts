// Takes Plyline's own untouched text out of a game, and says when some may have stayed.

import { MAX_GAME_LENGTH } from '../../pgn/game';
import { applyEdits, type Edit, type Range } from '../../text/edit';
import { composeEdits } from './compose';
import { stripV1Edits } from './earlier/strip-v1';
import { type Attachment, blackNumberAfter, insideOf, spaceAfter, spaceBefore } from './entries';
import { type MarkTag, writtenMarks } from './mark-tags';
import { type Match, type Recognized, recognize } from './recognize';

export interface Stripped {
  /** In order. */
  readonly edits: Edit[];
  /** Where, in the text as it was, something of Plyline's may have stayed. */
  readonly doubt?: { readonly offset: number; readonly message: string };
}

const CHANGED =
  "Some of Plyline's annotations may remain in this game: they or their moves have changed, so they now count as yours.";
const UNREADABLE =
  "This game's Plyline tag is damaged or from a later version, so the annotations that it lists remain.";
const TOO_LARGE = "This game is too large to read, so Plyline's annotations remain in it.";

export function stripGame(text: string): Stripped {
  if (text.length > MAX_GAME_LENGTH) {
    return { edits: [], doubt: /\[Plyline |\[%pl /.test(text) ? { offset: 0, message: TOO_LARGE } : undefined };
  }
  const marks = writtenMarks(text);
  const found = recognize(text, marks);
  const unread = marks.find(({ tags }) => tags !== found?.tags)?.tags[0];
  let edits = found ? removalsOf(text, found) : [];
  let offset = found?.doubt;
  if (text.includes('[%pl')) {
    edits = composeEdits(text, edits, stripV1Edits(applyEdits(text, edits)));
    if (/\[%pl\s/.test(applyEdits(text, edits))) offset ??= text.indexOf('[%pl');
  }
  if (unread) return { edits, doubt: { offset: unread.start, message: UNREADABLE } };
  return offset === undefined ? { edits } : { edits, doubt: { offset, message: CHANGED } };
}

export const stripEdits = (text: string): Edit[] => stripGame(text).edits;

export const stripped = (text: string): string => applyEdits(text, stripEdits(text));

export function removalsOf(text: string, { tags, breaksRow, matches }: Recognized): Edit[] {
  const edits = tags.map((tag) => removal(tagWithSpace(text, tag, breaksRow)));
  const rowEnds = new Set<number>();
  const noteRowEnd = ({ rowEnd }: Attachment): unknown => rowEnd !== undefined && rowEnds.add(rowEnd);
  for (const match of matches) {
    const { glyphs, comments, variations } = match.entry;
    glyphs.forEach(noteRowEnd);
    comments.forEach(noteRowEnd);
    variations.forEach(noteRowEnd);
    stripEntry(text, match, edits);
  }
  return joinOverlapping(edits).map((edit) => (rowEnds.has(edit.start) ? keepRowEnd(text, edit) : edit));
}

const removal = ({ start, end }: Range): Edit => ({ start, end, text: '' });

function tagWithSpace(text: string, { start, end, followsTag }: MarkTag, breaksRow: boolean): Range {
  if (followsTag) return { start: spaceBefore(text, start).start, end };
  const addedBreak = breaksRow ? /\r?\n[ \t]*$|\r[ \t]*$/.exec(text.slice(0, start))?.index : undefined;
  return { start: addedBreak ?? start, end: spaceAfter(text, end).end };
}

function stripEntry(text: string, match: Match, edits: Edit[]): void {
  const { added, entry, note, line } = match;
  const first = edits.length;
  // A note that the user changed keeps its glyph.
  const glyph = note && entry.glyphs.find(({ nag }) => nag === added.note?.nag && nag !== 0);
  if (glyph) edits.push(removal(withSpace(text, glyph, entry.isStart)));
  let commentsLeft = 0;
  for (const comment of entry.comments) {
    const before = edits.length;
    const isBlank = stripComment(text, insideOf(text, comment), match, edits);
    if (edits.length > before && isBlank && !added.keepsComment) {
      while (edits.length > before) edits.pop();
      edits.push(removal(withSpace(text, comment, entry.isStart)));
    } else commentsLeft++;
  }
  if (line) edits.push(removal(withSpace(text, line, entry.isStart)));
  if (entry.isStart) return;

  const gap = restoredGap(text, match, edits, first);
  if (gap) edits.push(gap);
  const isLeftBare = commentsLeft === 0 && entry.variations.length === (line ? 1 : 0);
  const number = isLeftBare && !added.keepsNumber && blackNumberAfter(text, entry);
  if (number) edits.push(removal(number));
}

/**
 * An addition takes the white space after it along. At the end of its comment, it takes that before it. Tells whether
 * the comment is then blank.
 */
function stripComment(text: string, inside: Range, { evaluation, note }: Match, edits: Edit[]): boolean {
  const later = note && (!evaluation || note.start > evaluation.start) ? note : evaluation;
  let lastWord = Math.max(inside.start, spaceBefore(text, inside.end).start);
  for (const addition of [later, later === note ? evaluation : note]) {
    if (!addition || addition.start < inside.start || addition.start >= inside.end) continue;
    const { start, end } = addition;
    const isLast = end === lastWord;
    if (isLast) lastWord = Math.max(inside.start, spaceBefore(text, start).start);
    edits.push({ start: isLast ? lastWord : start, end: isLast ? end : spaceAfter(text, end).end, text: '' });
  }
  return lastWord === inside.start;
}

/** An attachment came with the white space before it, and the comment before the first move with that after it. */
function withSpace(text: string, { start, end, rowEnd }: Attachment, isStart: boolean): Range {
  return isStart ? { start, end: spaceAfter(text, end).end } : { start: rowEnd ?? spaceBefore(text, start).start, end };
}

/** What follows a removal must not move up into a `;` comment. */
function keepRowEnd(text: string, edit: Edit): Edit {
  const [lineEnd = ''] = /^[ \t]*(?:\r\n?|\n)[ \t]*/.exec(text.slice(edit.start, edit.end)) ?? [];
  const { end } = spaceAfter(text, edit.end);
  const endsRow = end === text.length || /[\r\n]/.test(text.slice(edit.end, end));
  return endsRow ? edit : { start: edit.start, end, text: lineEnd };
}

const ONE_LINE_END = /^[ \t]*(?:\r\n?|\n)[ \t]*$/;

/** A row that Plyline broke is joined again. Nor may two moves meet where another program has dropped their space. */
function restoredGap(text: string, { added, entry }: Match, edits: readonly Edit[], first: number): Edit | undefined {
  const { next } = entry;
  if (!next || next.rowEnd !== undefined) return undefined;
  const { start, end } = spaceBefore(text, next.start);
  const isWrong =
    start === end
      ? !added.isGlued && edits.slice(first).some((edit) => edit.end === start)
      : !added.keepsRow && ONE_LINE_END.test(text.slice(start, end));
  return isWrong ? { start, end, text: ' ' } : undefined;
}

/** Two removals can claim the same white space, and editors disagree on the order of edits that touch. */
function joinOverlapping(edits: Edit[]): Edit[] {
  const joined: Edit[] = [];
  for (const edit of edits.sort((one, other) => one.start - other.start)) {
    const last = joined[joined.length - 1];
    if (!last || last.end < edit.start) joined.push(edit);
    else
      joined[joined.length - 1] = {
        start: last.start,
        end: Math.max(last.end, edit.end),
        text: last.text || edit.text,
      };
  }
  return joined;
}

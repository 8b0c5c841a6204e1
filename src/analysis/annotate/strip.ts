import { MAX_GAME_LENGTH } from '../../pgn/game';
import { applyEdits, type Edit, type Range } from '../../text/edit';
import { composeEdits } from './compose';
import { type Attachment, blackNumberAfter, entriesOf, insideOf, spaceAfter, spaceBefore } from './entries';
import { findMark } from './mark';
import { type Match, recognize } from './recognize';
import { stripV1Edits } from './strip-v1';

/** The edits, in order, that take Plyline's own untouched text out of one game. */
export function stripEdits(text: string): Edit[] {
  if (text.length > MAX_GAME_LENGTH) return [];
  const edits = stripV2Edits(text);
  return text.includes('[%pl') ? composeEdits(text, edits, stripV1Edits(applyEdits(text, edits))) : edits;
}

export function stripV2Edits(text: string): Edit[] {
  const mark = findMark(text);
  if (!mark) return [];
  const addedBreak = mark.breaksRow ? /\r?\n[ \t]*$|\r[ \t]*$/.exec(text.slice(0, mark.start))?.index : undefined;
  const tag = mark.followsTag
    ? { start: spaceBefore(text, mark.start).start, end: mark.end }
    : { start: addedBreak ?? mark.start, end: spaceAfter(text, mark.end).end };
  const matches = recognize(text, mark, entriesOf(text, mark.end));
  const attachments = matches.flatMap(({ entry }) => [...entry.glyphs, ...entry.comments, ...entry.variations]);
  const rowEnds = new Set(attachments.map(({ rowEnd }) => rowEnd));
  const edits = joinOverlapping([removal(tag), ...matches.flatMap((match) => stripEntry(text, match))]);
  return edits.map((edit) => (rowEnds.has(edit.start) ? keepRowEnd(text, edit) : edit));
}

const removal = ({ start, end }: Range): Edit => ({ start, end, text: '' });

function stripEntry(text: string, match: Match): Edit[] {
  const { added, entry, note, line } = match;
  const additions = [match.evaluation, note].filter((addition) => addition !== undefined);
  const edits: Edit[] = [];
  const emptied: Attachment[] = [];
  for (const comment of entry.comments) {
    const own = additions.filter(({ start }) => start > comment.start && start < comment.end);
    const { removals, isBlank } = stripComment(text, insideOf(text, comment), own);
    if (own.length > 0 && isBlank && !added.keepsComment) emptied.push(comment);
    else edits.push(...removals);
  }
  // A note that the user changed keeps its glyph.
  const glyph = note && entry.glyphs.find(({ nag }) => nag === added.note?.nag && nag !== 0);
  for (const attachment of [glyph, ...emptied, line]) {
    if (attachment) edits.push(removal(withSpace(text, attachment, entry.isStart)));
  }
  if (entry.isStart) return edits;

  const isLeftBare = emptied.length === entry.comments.length && entry.variations.length === (line ? 1 : 0);
  const number = isLeftBare && !added.keepsNumber && blackNumberAfter(text, entry);
  return [...edits, ...(number ? [removal(number)] : []), ...restoreGap(text, match, edits)];
}

/** An addition takes the white space after it along. At the end of its comment, it takes that before it. */
function stripComment(
  text: string,
  inside: Range,
  additions: readonly Range[],
): { removals: Edit[]; isBlank: boolean } {
  const removals: Edit[] = [];
  let lastWord = Math.max(inside.start, spaceBefore(text, inside.end).start);
  for (const { start, end } of additions.toSorted((one, other) => other.start - one.start)) {
    const isLast = end === lastWord;
    if (isLast) lastWord = Math.max(inside.start, spaceBefore(text, start).start);
    removals.push(removal(isLast ? { start: lastWord, end } : { start, end: spaceAfter(text, end).end }));
  }
  return { removals, isBlank: lastWord === inside.start };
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

/** A row that Plyline broke is joined again. Nor may two moves meet where another program has dropped their space. */
function restoreGap(text: string, { added, entry: { next } }: Match, edits: readonly Edit[]): Edit[] {
  if (!next || next.rowEnd !== undefined) return [];
  const gap = spaceBefore(text, next.start);
  const breaks = text.slice(gap.start, gap.end).match(/\r\n?|\n/g)?.length;
  const wouldMeet = gap.start === gap.end && !added.isGlued && edits.some(({ end }) => end === gap.start);
  return (breaks === 1 && !added.keepsRow) || wouldMeet ? [{ ...gap, text: ' ' }] : [];
}

/** Two removals can claim the same white space, and editors disagree on the order of edits that touch. */
function joinOverlapping(edits: readonly Edit[]): Edit[] {
  const joined: Edit[] = [];
  for (const edit of edits.toSorted((one, other) => one.start - other.start)) {
    const last = joined.at(-1);
    if (!last || last.end < edit.start) joined.push(edit);
    else joined[joined.length - 1] = { ...last, end: Math.max(last.end, edit.end), text: last.text || edit.text };
  }
  return joined;
}

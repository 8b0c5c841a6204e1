import { editsBetween, formatGame } from '../pgn/edit/format';
import { sumOf } from '../text/aggregate';
import { type Edit, growthOf, type Range, shifted } from '../text/edit';
import type { Steps } from '../text/steps';
import { align } from './align';
import type { Document } from './document';
import { gamesOf } from './document-games';
import { MERGED_EDITS, rewriteToEnd, secondsToApply } from './large-edits';

/** Formats each game that the range touches, and counts those whose faults forbid it. */
export function* formatGames(
  document: Document,
  { start, end }: Range,
  style: { readonly width: number; readonly lineEnd: '\n' | '\r\n' },
): Steps<{ edits: Edit[]; leftAlone: number }> {
  const games = gamesOf(document);
  const edits: Edit[] = [];
  let leftAlone = 0;
  yield* games.scanPast(end);
  for (let index = 0, span = games.findSpan(0); span && span.start < end; span = games.findSpan(++index)) {
    yield;
    if (span.end <= start) continue;
    const { game, offset } = yield* games.read(index);
    const text = yield* formatGame(game, { ...style, isLast: !games.findSpan(index + 1) });
    if (text === undefined) leftAlone++;
    else for (const edit of editsBetween(game.text, text)) edits.push(shifted(edit, offset));
  }
  return { edits, leftAlone };
}

/** Formatting changes at most about one gap in so many characters. */
const DIFFERENCE_LENGTH = 5;

/** VS Code cuts a formatter's edits down to the characters that differ, and may then have so many that it merges them. */
export function withoutStall(document: Document, edits: readonly Edit[]): readonly Edit[] {
  const mayMerge = sumOf(edits, ({ text }) => text.length) >= DIFFERENCE_LENGTH * MERGED_EDITS;
  const merged = { start: edits[0]?.start ?? 0, end: edits.at(-1)?.end ?? 0, text: '' };
  return secondsToApply(document, mayMerge ? [merged] : edits) > 1 ? rewriteToEnd(document, edits) : edits;
}

/** Where the edits of `formatGames` will take the cursor. It compares the texts of one edit only. */
export function cursorAfter(document: Document, edits: readonly Edit[], cursor: number): number {
  // Formatting changes the spaces, so a cursor at the end of a word holds on to that word.
  const held = /\S/.test(document.slice(cursor, cursor + 1)) ? cursor : cursor - 1;
  const shift = growthOf(edits.filter(({ end }) => end <= held));
  const edit = edits.find(({ start, end }) => start <= held && held < end);
  if (!edit) return cursor + shift;
  const at = held - edit.start;
  const aligned = align(document.slice(edit.start, edit.end), edit.text, [at]).get(at);
  return cursor + shift + (aligned?.offset ?? at) - at;
}

import { editsBetween, formatGame } from '../pgn/edit/format';
import { sumOf } from '../text/aggregate';
import type { Edit, Range } from '../text/edit';
import { shifted } from '../text/edit';
import type { Steps } from '../text/steps';
import { align } from './align';
import { type Document, MERGED_EDITS, wholeText } from './document';
import { gamesOf } from './document-games';

/**
 * The most that the length of the change times that of the file may be. VS Code moves the rest of the file for each line
 * that it inserts, so rewriting ten megabytes would stall it for minutes.
 */
const MOST_WORK = 2 ** 40;

/** Formats each game that the range touches, and counts those whose faults forbid it. */
export function* formatGames(
  document: Document,
  { start, end }: Range,
  style: { readonly width: number; readonly lineEnd: '\n' | '\r\n' },
): Steps<{ edits: Edit[]; leftAlone: number } | 'too much'> {
  const games = gamesOf(document);
  const { length } = wholeText(document);
  const edits: Edit[] = [];
  let leftAlone = 0;
  let replaced = 0;
  yield* games.scanPast(end);
  for (let index = 0, span = games.findSpan(0); span && span.start < end; span = games.findSpan(++index)) {
    yield;
    if (span.end <= start) continue;
    const { game, offset } = yield* games.read(index);
    const text = yield* formatGame(game, { ...style, isLast: !games.findSpan(index + 1) });
    if (text === undefined) leftAlone++;
    for (const edit of editsBetween(game.text, text ?? game.text)) {
      edits.push(shifted(edit, offset));
      replaced = edits.length < MERGED_EDITS ? replaced + edit.text.length : offset + edit.end - (edits[0]?.start ?? 0);
    }
    if (replaced * length > MOST_WORK) return 'too much';
  }
  return { edits, leftAlone };
}

export const growthOf = (edits: readonly Edit[]): number =>
  sumOf(edits, ({ start, end, text }) => text.length - (end - start));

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

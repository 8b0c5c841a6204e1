import { editsBetween, formatGame } from '../pgn/edit/format';
import { sumOf } from '../text/aggregate';
import type { Edit, Range } from '../text/edit';
import { shifted } from '../text/edit';
import { forEachInSteps, type Steps } from '../text/steps';
import { align } from './align';
import { type Document, MERGED_EDITS } from './document';
import { gamesOf } from './document-games';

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
  return { edits: edits.length < MERGED_EDITS ? edits : yield* inBlocks(document, edits), leftAlone };
}

/** VS Code compares each shorter edit with the text that it replaces. */
const UNCOMPARED_LENGTH = 100_001;

/**
 * The same change as a few long edits. Many short ones would be compared for seconds and then merged into one, in which
 * every anchor has to be found again by a look at the whole file.
 */
function* inBlocks(document: Document, edits: readonly Edit[]): Steps<Edit[]> {
  const blocks: Edit[] = [];
  const lastEnd = edits.at(-1)?.end ?? 0;
  yield* forEachInSteps(edits, (edit) => {
    const last = blocks.at(-1);
    const grows = last && Math.min(last.end - last.start, lastEnd - edit.start) < UNCOMPARED_LENGTH;
    if (!grows) blocks.push(edit);
    else
      blocks[blocks.length - 1] = {
        ...last,
        end: edit.end,
        text: last.text + document.slice(last.end, edit.start) + edit.text,
      };
  });
  return blocks;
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

// A large change is given to VS Code in a shape that it applies quickly, and that keeps the user's place.

import { sumOf } from '../text/aggregate';
import { applyEdits, type Edit, shifted, sortEdits } from '../text/edit';
import { lineEnd } from '../text/spacing';
import type { Document } from './document';

/** VS Code makes this many edits, or more, as one replacement of all that lies between the first and the last. */
export const MERGED_EDITS = 1000;

/**
 * The same change in too few edits to be merged, which would throw the cursor and the scroll position elsewhere. The
 * nearest edits are joined, but not across an offset that is to be kept.
 */
export function joinEdits(document: Document, edits: readonly Edit[], kept: readonly number[]): Edit[] {
  const sorted = sortEdits(edits);
  const gaps = sorted.slice(1).map(({ start: end }, index) => {
    const start = (sorted[index] as Edit).end;
    const holdsKept = kept.some((offset) => start <= offset && offset <= end);
    return { next: index + 1, width: holdsKept ? Number.MAX_SAFE_INTEGER : end - start };
  });
  const widest = gaps.sort((a, b) => b.width - a.width).slice(0, MERGED_EDITS - 2);
  const firsts = new Set(widest.map(({ next }) => next));
  const joined: Edit[] = [];
  for (const [index, edit] of sorted.entries()) {
    const last = firsts.has(index) ? undefined : joined.pop();
    const text = last && last.text + document.slice(last.end, edit.start) + edit.text;
    joined.push({ start: (last ?? edit).start, end: edit.end, text: text ?? edit.text });
  }
  return joined;
}

/**
 * About how long VS Code takes over the edits. It goes over the rest of the file for each line that they insert, in the
 * extension host's copy of the text, and in the window for each replaced line that wraps differently. 15 KB of changes at
 * the top of 10 MB take a second.
 */
export const secondsToApply = ({ length }: Document, edits: readonly Edit[]): number =>
  sumOf(edits, ({ start, end, text }) => Math.max(end - start, text.length) * (length - start)) / 1.5e11;

/** After a rewrite every later game is checked again and every anchor looked for, which costs seconds too. */
const MOST_SECONDS = 5;

/** `joinEdits`, or nothing where those would stall the editor. Joining is slow too, so the edits are weighed before it. */
export function joinIfQuick(document: Document, edits: readonly Edit[], kept: readonly number[]): Edit[] | undefined {
  if (secondsToApply(document, edits) > MOST_SECONDS) return undefined;
  const joined = joinEdits(document, edits, kept);
  return secondsToApply(document, joined) > MOST_SECONDS ? undefined : joined;
}

/**
 * The same change in time that is linear in the file. One line break stays. All that follows it is removed, and the new
 * text is put before it, so that no line is replaced and no line comes after those inserted.
 */
export function rewriteToEnd(document: Document, edits: readonly Edit[]): Edit[] {
  const start = sortEdits(edits)[0]?.start ?? document.length;
  const end = document.length;
  const before = document.slice(start, end);
  const after = applyEdits(
    before,
    edits.map((edit) => shifted(edit, -start)),
  );
  const keptAt = lineEnd(before, 0);
  const kept = before.slice(keptAt, before.indexOf('\n') + 1);
  const last = kept ? after.lastIndexOf(kept) : -1;
  if (last < 0) return [{ start, end, text: after }];
  return [
    { start, end: start + keptAt, text: after.slice(0, last) },
    { start: start + keptAt + kept.length, end, text: after.slice(last + kept.length) },
  ];
}

/** Reports the two changes of `rewriteToEnd`, or of its undo, as one, so that anchors are sought in the new text. */
export function asOneChange(document: Document, changes: readonly Edit[]): readonly Edit[] {
  const [second, first, ...others] = changes;
  if (!first || !second || others.length > 0) return changes;
  const [keptAt, keptLength] = [first.start + first.text.length, second.start - first.end];
  const kept = keptLength === 1 || keptLength === 2 ? document.slice(keptAt, keptAt + keptLength) : '';
  if (!/^\r?\n$/.test(kept)) return changes;
  return [{ start: first.start, end: second.end, text: first.text + kept + second.text }];
}

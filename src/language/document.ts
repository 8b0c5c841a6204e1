import type { Letters } from '../chess/notation/letters';
import { type Edit, sortEdits } from '../text/edit';
import { lineEnd } from '../text/spacing';
import { delay, runInSlices } from '../text/steps';

/** How a document holds chess: all PGN, a position on each line, in Markdown fences, games amid text, or in no set way. */
export type Layout = 'pgn' | 'positions' | 'markdown' | 'plain' | 'none';

export interface Subscription {
  dispose(): void;
}

/** A text that the user may be editing. It can change during any await, and `version` then rises. */
export interface Document {
  readonly uri: string;
  readonly version: number;
  readonly isClosed: boolean;
  readonly layout: Layout;
  /** The piece letters that the user has named, if any. */
  readonly letters?: Letters;
  /** As a string's `slice`, for offsets that are not negative. O(length of the result). */
  slice(start: number, end: number): string;
  /** Each change counts from the text that the one before it left. Listeners are called in the order they came. */
  onDidChange(listener: (changes: readonly Edit[]) => void): Subscription;
  /** Makes the edits, as one undo step. False, with nothing changed, if a keystroke came first or it is read-only. */
  apply(edits: readonly Edit[]): Promise<boolean>;
}

/** Changes, with no edit, when the user picks another language for the file or other piece letters. */
export const dialectOf = ({ layout, letters }: Document): string => `${layout} ${letters}`;

export const wholeText = (document: Pick<Document, 'slice'>): string => document.slice(0, Number.MAX_SAFE_INTEGER);

/** The text on either side of `offset` in its line, up to `reach` characters of each: a line may be megabytes long. */
export function lineAround(document: Document, offset: number, reach: number): { before: string; after: string } {
  const before = document.slice(Math.max(0, offset - reach), offset);
  const after = document.slice(offset, offset + reach);
  return { before: before.slice(before.lastIndexOf('\n') + 1), after: after.slice(0, lineEnd(after, 0)) };
}

/** Runs a long job on a document without holding up the editor. Undefined if the text changes meanwhile. */
export async function inBackground<T>(
  document: Pick<Document, 'version' | 'isClosed'>,
  job: Iterator<unknown, T>,
  token?: { readonly isCancellationRequested: boolean },
): Promise<T | undefined> {
  const { version } = document;
  return runInSlices(job, () => document.version !== version || document.isClosed || !!token?.isCancellationRequested);
}

/** Longer than the gap between two keys of a word. */
const PAUSE_MS = 400;

/**
 * Makes edits at the next pause in the user's typing, however long that takes to come. `editsNow` works from the text
 * as it then is, and is asked again if a keystroke overtakes its edits.
 */
export async function editAtPause(
  document: Document,
  editsNow: () => readonly Edit[],
): Promise<'written' | 'closed' | 'refused'> {
  let refusedAt: number | undefined;
  for (;;) {
    const { version } = document;
    await delay(PAUSE_MS);
    if (document.isClosed) return 'closed';
    if (document.version !== version) continue;
    // No keystroke has turned up that would explain the refusal.
    if (refusedAt === version) return 'refused';
    const edits = editsNow();
    if (edits.length === 0 || (await document.apply(edits))) return 'written';
    refusedAt = version;
  }
}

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

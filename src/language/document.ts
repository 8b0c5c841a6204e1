import type { Letters } from '../chess/notation/letters';
import type { Edit } from '../text/edit';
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
  readonly length: number;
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

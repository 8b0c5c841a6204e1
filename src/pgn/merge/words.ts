// The merge for a game whose moves cannot be read: one with an error, or of another variant.

import { applyEdits, commonEnds, type Edit } from '../../text/edit';
import type { Versions } from './three-way';

const wordsOf = (text: string): string[] => text.split(/(?=\s)/);

/** The one edit that covers all that was changed, in whole words. */
function changeOf(base: string, edited: string): Edit {
  const [old, now] = [wordsOf(base), wordsOf(edited)];
  const { head, tail } = commonEnds(old, now);
  const start = old.slice(0, head).join('').length;
  const end = old.slice(0, old.length - tail).join('').length;
  return { start, end, text: now.slice(head, now.length - tail).join('') };
}

/** Absent unless all of one side's changes come before all of the other's. */
export function mergeWords({ base, ours, theirs }: Versions<string>): string | undefined {
  const [one, other] = [changeOf(base, ours), changeOf(base, theirs)];
  return one.end < other.start || other.end < one.start ? applyEdits(base, [one, other]) : undefined;
}

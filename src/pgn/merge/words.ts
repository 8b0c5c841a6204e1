// The merge for a game whose moves cannot be read: one with an error, or of another variant.

import { applyEdits, type Edit } from '../../text/edit';
import type { Versions } from './three-way';

const wordsOf = (text: string): string[] => text.split(/(?=\s)/);

/** The one edit that covers all that was changed, in whole words. */
function changeOf(base: string, edited: string): Edit {
  const [old, now] = [wordsOf(base), wordsOf(edited)];
  const shorter = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === now[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const start = old.slice(0, head).join('').length;
  const end = old.slice(0, old.length - tail).join('').length;
  return { start, end, text: now.slice(head, now.length - tail).join('') };
}

/** Absent unless all of one side's changes come before all of the other's. */
export function mergeWords({ base, ours, theirs }: Versions<string>): string | undefined {
  const [one, other] = [changeOf(base, ours), changeOf(base, theirs)];
  return one.end < other.start || other.end < one.start ? applyEdits(base, [one, other]) : undefined;
}

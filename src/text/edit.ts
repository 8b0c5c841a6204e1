/** UTF-16 offsets, end excluded. Those of a game count from the start of that game's own text. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** Replaces a range with `text`. Edits in one list never overlap, and count from the same, unedited text. */
export interface Edit extends Range {
  readonly text: string;
}

/** In the order of the text. Insertions at one place keep the order given. Throws if two overlap. */
export function sortEdits(edits: readonly Edit[]): Edit[] {
  // Most lists come in order, and a look at them costs far less than a sort.
  if (edits.every(({ start }, index) => index === 0 || start >= (edits[index - 1] as Edit).end)) return [...edits];
  const sorted = edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
  sorted.reduce((done, { start, end }) => {
    if (start < done) throw new Error(`Two edits overlap at offset ${start}.`);
    return end;
  }, 0);
  return sorted;
}

export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = '';
  let done = 0;
  for (const edit of sortEdits(edits)) {
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

/** A range or an edit of a part of the text, made to count from the start of the whole. */
export const shifted = <T extends Range>(range: T, by: number): T => ({
  ...range,
  start: range.start + by,
  end: range.end + by,
});

export const growthOf = (edits: readonly Edit[]): number =>
  edits.reduce((sum, { start, end, text }) => sum + text.length - (end - start), 0);

/** How many items two lists begin with alike, and then end with alike. Together they are at most `most`. */
export function commonEnds<Item>(
  one: ArrayLike<Item>,
  other: ArrayLike<Item>,
  { most = Math.min(one.length, other.length), counts = (_item: Item): boolean => true } = {},
): { head: number; tail: number } {
  const isSame = (at: number, otherAt: number): boolean => one[at] === other[otherAt] && counts(one[at] as Item);
  let [head, tail] = [0, 0];
  while (head < most && isSame(head, head)) head++;
  while (head + tail < most && isSame(one.length - 1 - tail, other.length - 1 - tail)) tail++;
  return { head, tail };
}

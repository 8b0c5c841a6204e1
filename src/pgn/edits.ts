import type { Edit } from './game';

/** In the order of the text. Insertions at one place keep the order given. Throws if two overlap. */
export function sortEdits(edits: readonly Edit[]): Edit[] {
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

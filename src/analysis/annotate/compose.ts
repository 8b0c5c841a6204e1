import { applyEdits, type Edit, sortEdits } from '../../text/edit';

/**
 * One list of edits to `text` that does what `first` and then `second` do. Edits that touch become one, as editors
 * disagree on their order, and those that cancel out are dropped.
 */
export function composeEdits(text: string, first: readonly Edit[], second: readonly Edit[]): Edit[] {
  const between = applyEdits(text, first);
  let grown = 0;
  const done = sortEdits(first).map(({ start, end, text: { length } }) => {
    const range = { start: start + grown, end: start + grown + length, growth: length - (end - start) };
    grown += range.growth;
    return range;
  });
  // Ranges of the text between the two steps, which are gathered while they touch.
  const groups: { start: number; end: number; growth: number; edits: Edit[] }[] = [];
  for (const item of [...done, ...sortEdits(second)].sort((one, other) => one.start - other.start)) {
    let group = groups.at(-1);
    if (!group || group.end < item.start) {
      group = { start: item.start, end: item.end, growth: 0, edits: [] };
      groups.push(group);
    }
    group.end = Math.max(group.end, item.end);
    if ('growth' in item) group.growth += item.growth;
    else group.edits.push({ start: item.start - group.start, end: item.end - group.start, text: item.text });
  }
  let shift = 0;
  return groups.flatMap(({ start, end, growth, edits }) => {
    const edit = {
      start: start - shift,
      end: end - shift - growth,
      text: applyEdits(between.slice(start, end), edits),
    };
    shift += growth;
    return edit.text === text.slice(edit.start, edit.end) ? [] : edit;
  });
}

/** Where the character at `offset` in an edited text stood before the sorted `edits`. */
export function offsetBefore(edits: readonly Edit[], offset: number): number {
  let before = offset;
  for (const { start, end, text } of edits) if (start <= before) before += end - start - text.length;
  return before;
}

// From the text that is added to a game to the mark that lists it.

import { applyEdits, type Edit, type Range } from '../../text/edit';
import { blackNumberAfter, type Entry, entriesOf, insideOf, spaceBefore, withoutSpaces } from './entries';
import { type Added, hashOf, hashOfEvaluation, makeMark } from './mark';

/** Holds the mark's place until all that it lists is laid out. */
export const BLANK_MARK = '[Plyline ""]';

const OURS = '+';

/** Fills in the blank mark that the first of the edits brings. `earlier` is what Plyline added to the game before. */
export function fillMark(
  text: string,
  edits: readonly Edit[],
  breaksRow: boolean,
  earlier: readonly Range[] = [],
): Edit[] {
  const [first, ...others] = edits;
  if (!first) return [];
  // A copy of the text in which each character says whose it is.
  const asOurs = ({ start, end }: Range, length = end - start): Edit => ({ start, end, text: OURS.repeat(length) });
  const before = applyEdits(
    ' '.repeat(text.length),
    earlier.map((range) => asOurs(range)),
  );
  const owners = applyEdits(
    before,
    edits.map((edit) => asOurs(edit, edit.text.length)),
  );
  const annotated = applyEdits(text, edits);
  const markEnd = first.start + first.text.indexOf(BLANK_MARK) + BLANK_MARK.length;
  const entries = entriesOf(annotated, markEnd).map((entry) => recordEntry(annotated, owners, entry));
  return [{ ...first, text: first.text.replace(BLANK_MARK, makeMark(entries, breaksRow)) }, ...others];
}

function recordEntry(text: string, owners: string, entry: Entry): Added {
  const isOurs = (range: Range | undefined): boolean => range !== undefined && owners[range.start] === OURS;
  const partOf = ({ start, end }: Range, ours: boolean): string =>
    text.slice(start, end).replace(/./gs, (char, index) => ((owners[start + index] === OURS) === ours ? char : ''));
  const { comments, variations, glyphs, next } = entry;

  const evaluation = isOurs(entry.evaluation) ? text.slice(entry.evaluation?.start, entry.evaluation?.end) : '';
  const host = comments.find((comment) => partOf(comment, true) !== '');
  const note = host ? withoutSpaces(partOf(insideOf(text, host), true).replace(evaluation, '')) : '';
  const line = variations.find(isOurs)?.moves;
  const authorsGap = next && partOf(spaceBefore(text, next.start), false);
  const number = blackNumberAfter(text, entry);
  return {
    evaluation: evaluation ? hashOfEvaluation(evaluation) : undefined,
    note: note ? { hash: hashOf(note), length: note.length, nag: glyphs.find(isOurs)?.nag ?? 0 } : undefined,
    line: line === undefined ? undefined : hashOf(line),
    keepsComment: host !== undefined && !isOurs(host) && !withoutSpaces(partOf(insideOf(text, host), false)),
    keepsNumber: number !== undefined && !isOurs(number) && [...comments, ...variations].every(isOurs),
    keepsRow: /[\r\n]/.test(authorsGap ?? '\n'),
    isGlued: next !== undefined && spaceBefore(text, next.start).start === next.start,
  };
}

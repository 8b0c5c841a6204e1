// From the text that is added to a game to the mark that lists it.

import type { Game, MoveNode } from '../../pgn/game';
import { parseGame } from '../../pgn/read/parse';
import { applyEdits, type Edit, type Range } from '../../text/edit';
import { indentStart, lineBreakOf } from '../../text/spacing';
import { evaluationsOf, hashOfWords } from './additions';
import { blackNumberAfter, type Entry, entriesOf, insideOf, spaceBefore, withoutSpaces } from './entries';
import { encodeMark, type Listed, type Mark } from './mark';
import { makeMarkTags } from './mark-tags';
import { hashOfKeys, linkEntries, writtenKey } from './move-keys';

/** Holds the mark's place until all that it lists is laid out. */
export const BLANK_MARK = '[Plyline ""]';

const OURS = '+';

/** What the mark holds that the text does not show. */
export interface MarkData extends Pick<Mark, 'breaksRow' | 'judged'> {
  tokenOf(node: MoveNode): string;
}

/** Fills in the blank mark that the first of the edits brings. `earlier` is what Plyline added to the game before. */
export function fillMark(
  { text, letters }: Game,
  edits: readonly Edit[],
  { breaksRow, judged, tokenOf }: MarkData,
  earlier: readonly Range[] = [],
): Edit[] {
  const [first, ...others] = edits;
  if (!first) return [];
  const owners = ownersOf(text, edits, earlier);
  const annotated = applyEdits(text, edits);
  const markStart = first.start + first.text.indexOf(BLANK_MARK);
  const entries = entriesOf(annotated, markStart);
  const record = (entry: Entry, token: string): Omit<Listed, 'previous'> => {
    const line = entry.variations.find(({ start }) => owners[start] === OURS)?.moves;
    const lineHash = line && hashOfKeys(line.map((move) => writtenKey(annotated, move, letters)));
    return { ...recordEntry(annotated, owners, entry, token), line: lineHash };
  };
  const moves = [...linkEntries(parseGame(annotated, { letters }), entries)]
    .filter(([{ line }]) => !line.parent || owners[line.start] !== OURS)
    .map(([node, entry]) => ({ node, entry, added: record(entry, tokenOf(node)) }));
  const isInVariations = moves.some(
    ({ node, added }) => node.line.parent && (added.evaluation ?? added.note ?? added.line) !== undefined,
  );
  const chosen = moves.filter(({ node }) => isInVariations || !node.line.parent);
  const placeOf = new Map<Entry | undefined, number>(chosen.map(({ entry }, index) => [entry, index + 1]));
  const listed = [
    { ...record(entries[0], ''), previous: -1 },
    ...chosen.map(({ entry, added }) => ({ ...added, previous: placeOf.get(entry.previous) ?? 0 })),
  ];
  const movesHash = hashOfKeys(chosen.map(({ entry }) => entry.key ?? ''));
  const played = chosen.map(({ node }) => node);
  const tags = makeMarkTags(`3:${encodeMark({ breaksRow, letters, judged, movesHash, listed }, played)}`);
  return [{ ...first, text: first.text.replace(BLANK_MARK, tags.join(tagGap(annotated, markStart))) }, ...others];
}

/** A copy of the edited text in which each character says whose it is. */
function ownersOf(text: string, edits: readonly Edit[], earlier: readonly Range[]): string {
  const asOurs = ({ start, end }: Range, length: number): Edit => ({ start, end, text: OURS.repeat(length) });
  const old = earlier.map((range) => asOurs(range, range.end - range.start));
  const added = edits.map((edit) => asOurs(edit, edit.text.length));
  return applyEdits(applyEdits(' '.repeat(text.length), old), added);
}

/** Further tags get a row each where the first has one. */
function tagGap(text: string, at: number): string {
  const rowStart = indentStart(text, at);
  return rowStart === undefined ? ' ' : (lineBreakOf(text) ?? '\n') + text.slice(rowStart, at);
}

function recordEntry(text: string, owners: string, entry: Entry, token: string): Omit<Listed, 'previous' | 'line'> {
  const isOurs = ({ start }: Range): boolean => owners[start] === OURS;
  const partOf = ({ start, end }: Range, ours: boolean): string =>
    text.slice(start, end).replace(/./gs, (char, index) => ((owners[start + index] === OURS) === ours ? char : ''));
  const { comments, variations, glyphs, next } = entry;
  const attachments = [...comments, ...variations];

  const evaluation = evaluationsOf(text, entry).find(isOurs);
  const hosts = comments.filter((comment) => partOf(comment, true) !== '');
  const written = evaluation ? text.slice(evaluation.start, evaluation.end) : '';
  const ours = hosts.map((host) => partOf(insideOf(text, host), true)).join('');
  const words = withoutSpaces(ours.replace(written, ''));
  const nag = glyphs.find(isOurs)?.nag ?? 0;
  const authorsGap = next && attachments.length > 0 ? partOf(spaceBefore(text, next.start), false) : '\n';
  const number = blackNumberAfter(text, entry);
  return {
    evaluation: evaluation?.score,
    note: words ? { hash: hashOfWords(words), length: words.length, nag, token } : undefined,
    keepsComment: hosts.some((host) => !isOurs(host) && !withoutSpaces(partOf(insideOf(text, host), false))),
    keepsNumber: attachments.length === 0 || (number !== undefined && !isOurs(number) && attachments.every(isOurs)),
    keepsRow: /[\r\n]/.test(authorsGap),
    isGlued: next !== undefined && spaceBefore(text, next.start).start === next.start,
  };
}

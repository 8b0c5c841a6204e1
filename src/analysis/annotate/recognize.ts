// Finds the additions that a mark lists in a game that may have been edited since. The two lists of entries are aligned
// as a diff would align them, and an addition is Plyline's if its hash is still the one that is listed at its place.

import type { Range } from '../../text/edit';
import { type Entry, insideOf, spaceAfter, type Variation } from './entries';
import { type Added, blocksOf, hashOf, hashOfEvaluation, lowBits, type Mark, PRIME, sumsOf, wordBits } from './mark';

type Hashed<Addition> = Addition & { readonly hash: number };

/** An entry, with those of its additions that are still Plyline's. */
export interface Match {
  readonly added: Added;
  readonly entry: Entry;
  evaluation?: Hashed<Range>;
  note?: Hashed<Range>;
  line?: Hashed<Variation>;
}

const KINDS = ['evaluation', 'note', 'line'] as const;
type Kind = (typeof KINDS)[number];

/** An alignment strays this far from the diagonals that join the ends of the two lists. */
const BAND = 60;
/** Keeps the time and memory of an alignment within bounds, whatever a mark claims. */
const MOST_CELLS = 2e7;
/** What a changed addition costs an alignment, in bits of evidence. */
const CHANGE = 3;
/** A note has its length besides its hash, and is worth any gap. */
const NOTE_WORTH = 32;

export function recognize(text: string, mark: Mark, entries: readonly Entry[]): Match[] {
  const finder = new AdditionFinder(text, mark.bits);
  const matches = matchAll(mark, entries, finder) ?? alignTwice(mark.entries, entries, finder);
  for (const { kind, match } of changedAdditions(mark, matches, entries.length === mark.entries.length))
    delete match?.[kind];
  checkEvaluations(mark, entries, matches);
  return matches.some((match) => KINDS.some((kind) => match[kind])) ? matches : [];
}

const isWhole = (match: Match): boolean => KINDS.every((kind) => match.added[kind] === undefined || match[kind]);

class AdditionFinder {
  constructor(
    private readonly text: string,
    readonly bits: number,
  ) {}

  /** Hashes an entry once, to be compared with many. */
  matcher(entry: Entry): (added: Added) => Match {
    const { evaluation: range, variations, comments } = entry;
    const evaluation = range && { ...range, hash: hashOfEvaluation(this.text.slice(range.start, range.end)) };
    const lines = variations.flatMap((line) => (line.moves ? { ...line, hash: hashOf(line.moves) } : []));
    return (added) => ({
      added,
      entry,
      evaluation: evaluation && lowBits(evaluation.hash, this.bits) === added.evaluation ? evaluation : undefined,
      note: added.note && this.findNote(comments, added.note),
      line: lines.findLast(({ hash }) => lowBits(hash, wordBits(this.bits)) === added.line),
    });
  }

  /** A note starts with a capital letter outside any command, and ends with a word. */
  private findNote(comments: readonly Range[], { length, hash }: NonNullable<Added['note']>): Match['note'] {
    for (const comment of comments) {
      const { start: first, end: limit } = insideOf(this.text, comment);
      if (limit - first < length) continue;
      const inside = this.text.slice(first, limit);
      for (const { 1: capital, index: start } of inside.matchAll(/\[%[^[\]]*\]|(?<![^\s\]])([A-Z])/g)) {
        let end = start;
        for (let left = capital ? length : 0; left > 0 && end < inside.length; left--)
          end = spaceAfter(inside, end).end + 1;
        if (!capital || /[^\s[]/.test(inside.charAt(end))) continue;
        const found = hashOf(inside.slice(start, end));
        const isSame = end <= inside.length && lowBits(found, wordBits(this.bits)) === hash;
        if (isSame) return { start: first + start, end: first + end, hash: found };
      }
    }
    return undefined;
  }
}

/**
 * The pairs where every addition is there, and any new entries stand together. The sums tell exactly where they stand.
 */
function matchAll(mark: Mark, entries: readonly Entry[], finder: AdditionFinder): Match[] | undefined {
  const extra = entries.length - mark.entries.length;
  if (extra < 0) return undefined;
  const shifted = (shift: number): Match[] =>
    mark.entries.map((added, index) => finder.matcher(entries[index + shift] as Entry)(added));
  const before = shifted(0);
  const behind = extra > 0 ? shifted(extra) : before;
  const latest = [...before.map(isWhole), false].indexOf(false);
  const earliest = Math.max(latest - BAND, behind.map(isWhole).lastIndexOf(false) + 1);
  for (let place = latest; place >= earliest; place--) {
    const matches = [...before.slice(0, place), ...behind.slice(place)];
    if (extra === 0 || changedAdditions(mark, matches, true).length === 0) return matches;
  }
  return undefined;
}

/** Promoting a variation swaps two runs of entries, and one alignment can follow only one of them. */
function alignTwice(listed: readonly Added[], entries: readonly Entry[], finder: AdditionFinder): Match[] {
  const first = align(listed, entries, finder);
  const taken = new Set(first.flatMap(({ added, entry }) => [added, entry]));
  const isLeft = (item: Added | Entry): boolean => !taken.has(item);
  return [...first, ...align(listed.filter(isLeft), entries.filter(isLeft), finder)];
}

/** How many bits speak for a pair. */
function evidenceOf(match: Match, bits: number): number {
  const weigh = (kind: Kind, worth: number): number =>
    match.added[kind] === undefined ? 0 : match[kind] ? worth : -CHANGE;
  return 0.5 + weigh('evaluation', bits) + weigh('note', NOTE_WORTH) + weigh('line', wordBits(bits));
}

/**
 * The pairing with the most evidence (Gotoh's algorithm). A gap of any length costs as many bits as it takes to say
 * where it lies, so that chance matches do not pay for one. O(entries x (the difference in length + BAND)).
 */
function align(listed: readonly Added[], entries: readonly Entry[], finder: AdditionFinder): Match[] {
  const [rows, columns] = [entries.length, listed.length];
  const lowest = Math.min(0, columns - rows) - BAND;
  const width = Math.abs(columns - rows) + 2 * BAND + 1;
  const matchers = entries.map((entry) => finder.matcher(entry));
  if (rows * width > MOST_CELLS) return matchers.flatMap((match, row) => listed.slice(row, row + 1).map(match));
  const gapCost = 2 * Math.log2(Math.max(rows, columns, 1));
  const cell = (row: number, column: number): number => row * (width + 1) + 1 + column - row - lowest;
  // The best score from a cell to the end, after a pair and inside a gap. A spare cell parts the rows of the band.
  const afterPair = new Float32Array(cell(rows + 2, rows + 2)).fill(-Infinity);
  const inGap = afterPair.slice();
  const options = (row: number, column: number) => {
    const added = listed[column];
    const match = added && matchers[row]?.(added);
    const pair = match ? evidenceOf(match, finder.bits) + (afterPair[cell(row + 1, column + 1)] ?? 0) : -Infinity;
    const [down = -Infinity, right = -Infinity] = [inGap[cell(row + 1, column)], inGap[cell(row, column + 1)]];
    return { match, pair, gap: Math.max(down, right), skipsRow: down > right };
  };
  for (let row = rows; row >= 0; row--) {
    for (let column = Math.min(columns, row + lowest + width - 1); column >= Math.max(0, row + lowest); column--) {
      const { pair, gap } = options(row, column);
      const isEnd = row === rows && column === columns;
      afterPair[cell(row, column)] = isEnd ? 0 : Math.max(pair, gap - gapCost);
      inGap[cell(row, column)] = isEnd ? 0 : Math.max(pair, gap);
    }
  }
  const matches: Match[] = [];
  for (let row = 0, column = 0, isInGap = false; row < rows && column < columns; ) {
    const { match, pair, gap, skipsRow } = options(row, column);
    // Of two alignments that are as good, the one with the later gap wins: games are mostly edited at their end.
    isInGap = pair + 0.01 < gap - (isInGap ? 0 : gapCost);
    if (match && !isInGap) matches.push(match);
    if (!isInGap || skipsRow) row++;
    if (!isInGap || !skipsRow) column++;
  }
  return matches;
}

/** Those whose few bits match by chance. A block with an addition missing has no sums to compare. */
function changedAdditions(
  mark: Mark,
  matches: readonly Match[],
  isAlignedRight: boolean,
): { kind: Kind; match?: Match }[] {
  const matchOf = new Map(matches.map((match) => [match.added, match]));
  const additions = mark.entries.flatMap((added) =>
    KINDS.filter((kind) => added[kind] !== undefined).map((kind) => ({ kind, match: matchOf.get(added) })),
  );
  return blocksOf(additions).flatMap((block, index) => {
    const hashes = block.flatMap(({ kind, match }) => match?.[kind]?.hash ?? []);
    const [plain = 0, weighted = 0] = sumsOf(hashes).map(
      (sum, n) => (sum + PRIME - (mark.sums[index]?.[n] ?? 0)) % PRIME,
    );
    if (hashes.length < block.length || (plain === 0 && weighted === 0)) return [];
    const changed = block.filter((_, place) => ((place + 1) * plain) % PRIME === weighted);
    // With no single culprit, either several have changed, or entries came or went and the alignment is a little off.
    return changed.length === 0 && isAlignedRight ? block : changed;
  });
}

/** Where another program has evaluated the game anew, the few that match do so by chance. */
function checkEvaluations(mark: Mark, entries: readonly Entry[], matches: readonly Match[]): void {
  const count = (items: readonly { readonly evaluation?: unknown }[]): number =>
    items.filter(({ evaluation }) => evaluation !== undefined).length;
  const found = count(matches);
  const lost = Math.min(count(mark.entries), count(entries)) - found;
  if (lost > Math.max(4, found / 5)) for (const match of matches) delete match.evaluation;
}

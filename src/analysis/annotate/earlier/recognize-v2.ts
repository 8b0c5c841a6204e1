// Finds the additions that a mark of version 2 lists, in a game that may have been edited since. The two lists of entries
// are aligned as a diff would align them. A few bits can match by chance, so only what a block's sums confirm is taken.

import type { Range } from '../../../text/edit';
import { hashOf } from '../bits';
import { type Entry, insideOf, makeEntry, spaceAfter, type Variation } from '../entries';
import {
  type Added,
  additionsOf,
  blocksOf,
  hashOfEvaluation,
  KINDS,
  type Kind,
  lowBits,
  type Mark,
  PRIME,
  SUM_BITS,
  type Sums,
  sumsOf,
  wordBits,
} from './mark-v2';

type Hashed<Addition> = Addition & { readonly hash: number };

/** An entry, with those of its additions that are still Plyline's. */
interface Match {
  readonly added: Added;
  readonly entry: Entry;
  evaluation?: Hashed<Range>;
  note?: Hashed<Range>;
  line?: Hashed<Variation>;
}

/** An alignment strays this far from the diagonals that join the ends of the two lists. */
const BAND = 60;
/** Keeps the time and memory of an alignment within bounds, whatever a mark claims. */
const MOST_CELLS = 2e7;
/** What a changed addition costs an alignment, in bits of evidence. */
const CHANGE = 3;
/** A note has its length besides its hash, and is worth any gap. */
const NOTE_WORTH = 32;

/** The bits that must speak for an addition: its own, and those of its block's sums. */
const CERTAIN_BITS = 18;

const EVALUATION = /\[%eval\s[^[\]]*\]/;

/** `spell` gives a line's moves as they may have been written. */
export function recognizeV2(
  text: string,
  mark: Mark,
  all: readonly Entry[],
  spell: (moves: readonly Entry[]) => string[],
): { matches: Match[]; isWhole: boolean } {
  const entries = listedEntries(text, all);
  const finder = new AdditionFinder(text, mark.bits, spell);
  const whole = matchAll(mark, entries, finder);
  if (whole && entries.length === mark.entries.length) return { matches: whole, isWhole: true };
  const matches = whole ?? alignTwice(mark.entries, entries, finder);
  for (const { kind, match } of unconfirmed(mark, matches)) delete match?.[kind];
  dropRivalled(entries, matches, finder);
  const count = (items: readonly Partial<Record<Kind, unknown>>[]): number =>
    items.reduce((sum, item) => sum + KINDS.filter((kind) => item[kind] !== undefined).length, 0);
  return { matches: count(matches) > 0 ? matches : [], isWhole: count(matches) === count(mark.entries) };
}

/** This version lists only moves with a comment or a variation, and a move's second evaluation as another entry. */
function listedEntries(text: string, all: readonly Entry[]): Entry[] {
  const entries: Entry[] = [];
  for (const entry of all) {
    const { comments, variations, glyphs } = entry;
    const cuts =
      comments.length > 1 ? comments.filter(({ start, end }) => EVALUATION.test(text.slice(start, end))) : [];
    if (cuts.length < 2) entries.push(entry);
    else {
      for (const [index, cut] of cuts.entries()) {
        const [from, to] = [index === 0 ? entry.start : cut.start, cuts[index + 1]?.start ?? Infinity];
        const isInside = ({ start }: Range): boolean => start >= from && start < to;
        entries.push({
          ...makeEntry(from, from, entry.isStart && index === 0),
          glyphs: glyphs.filter(isInside),
          comments: comments.filter(isInside),
          variations: variations.filter(isInside),
          next: to === Infinity ? entry.next : undefined,
        });
      }
    }
  }
  return entries
    .filter(({ comments, variations }) => comments.length + variations.length > 0)
    .sort((one, other) => one.start - other.start);
}

const isWhole = ({ added, evaluation, note, line }: Match): boolean =>
  (added.evaluation === undefined) === !evaluation && !added.note === !note && (added.line === undefined) === !line;

class AdditionFinder {
  constructor(
    private readonly text: string,
    readonly bits: number,
    private readonly spell: (moves: readonly Entry[]) => string[],
  ) {}

  evaluationOf({ comments }: Entry): Match['evaluation'] {
    for (const { start, end } of comments) {
      const found = EVALUATION.exec(this.text.slice(start, end));
      const at = start + (found?.index ?? 0);
      if (found) return { start: at, end: at + found[0].length, hash: hashOfEvaluation(found[0]) };
    }
    return undefined;
  }

  /** Hashes an entry once, to be compared with many. */
  matcher(entry: Entry): (added: Added) => Match {
    const { variations, comments } = entry;
    const evaluation = this.evaluationOf(entry);
    const lines = variations.flatMap((line) =>
      line.moves ? this.spell(line.moves).map((moves) => ({ ...line, hash: hashOf(moves) })) : [],
    );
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
    if (unconfirmed(mark, matches).length === 0) return matches;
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

interface Addition {
  readonly kind: Kind;
  /** The bits that the mark keeps of an evaluation. */
  readonly kept?: number;
  readonly match?: Match;
}

/** The additions that too few bits speak for. */
function unconfirmed(mark: Mark, matches: readonly Match[]): Addition[] {
  const matchOf = new Map(matches.map((match) => [match.added, match]));
  const additions = additionsOf(mark.entries).map(({ kind, added }) => ({
    kind,
    kept: added.evaluation,
    match: matchOf.get(added),
  }));
  return blocksOf(additions).flatMap((block, index) => {
    const confirmed = confirmedBits(block, mark.sums[index] ?? [0, 0], mark.bits);
    const ownBits = (kind: Kind): number => (kind === 'evaluation' ? mark.bits : wordBits(mark.bits));
    return block.filter(({ kind }) => confirmed + ownBits(kind) < CERTAIN_BITS);
  });
}

const USUAL_CENTIPAWNS = 1500;
let usualHashes: number[] | undefined;

/** How many bits of a block's sums speak for those of its additions that were found. */
function confirmedBits(block: readonly Addition[], sums: Sums, bits: number): number {
  const hashes = block.map(({ kind, match }) => match?.[kind]?.hash);
  const missing = [...hashes.keys()].filter((place) => hashes[place] === undefined);
  const fits = (...supposed: number[]): boolean =>
    sumsOf(hashes.map((hash, place) => hash ?? supposed[missing.indexOf(place)] ?? 0)).join() === sums.join();
  if (missing.length === 0) return fits() ? 2 * SUM_BITS : 0;
  const rest = sums[0] + PRIME - sumsOf(hashes.map((hash) => hash ?? 0))[0];
  if (missing.length === 1) return fits(rest) ? SUM_BITS : 0;
  // A full move was deleted. Some two usual scores must then have the bits that were kept, and make up the sums.
  if (missing.length > 2 || missing.some((place) => block[place]?.kind !== 'evaluation')) return 0;
  usualHashes ??= Array.from({ length: 2 * USUAL_CENTIPAWNS }, (_, n) => hashOf(String((n - USUAL_CENTIPAWNS) / 100)));
  const [firsts = [], seconds = []] = missing.map((place) =>
    usualHashes?.filter((hash) => lowBits(hash, bits) === block[place]?.kept),
  );
  const residues = new Set(seconds.map((hash) => hash % PRIME));
  const isMadeUp = firsts.some((hash) => {
    const other = (rest + PRIME - (hash % PRIME)) % PRIME;
    return residues.has(other) && fits(hash, other);
  });
  return isMadeUp ? 2 * SUM_BITS - Math.log2(firsts.length * seconds.length) : 0;
}

/** Sums confirm a value and not its place. So where a new entry has the same value, either may be the user's. */
function dropRivalled(entries: readonly Entry[], matches: readonly Match[], finder: AdditionFinder): void {
  const matched = new Set(matches.map(({ entry }) => entry));
  const rivals = new Set(
    entries.filter((entry) => !matched.has(entry)).map((entry) => finder.evaluationOf(entry)?.hash),
  );
  for (const match of matches) if (match.evaluation && rivals.has(match.evaluation.hash)) delete match.evaluation;
}

import { countUpTo } from '../text/aggregate';
import { commonEnds, type Range } from '../text/edit';

/** Where a character of one text is in another. If it is `lost`, the offset is that of what took its place. */
export interface Aligned {
  readonly offset: number;
  readonly lost: boolean;
}

/** A stretch of the old text, and the stretch of the new one that replaced it. */
interface Gap {
  readonly before: Range;
  readonly after: Range;
}

/** `length` characters that are the same at `from` in the old text and at `to` in the new. */
interface Match {
  readonly from: number;
  readonly to: number;
  readonly length: number;
}

/** Lines, then what lies between spaces, then words and marks. A longer token is less likely to match by chance. */
const TOKENS = [/\S.*/g, /\S+/g, /[\p{L}\d]+|\S/gu];

/** Texts made to defeat it could otherwise take a round for each word. */
const MAX_ROUNDS = 12;

/**
 * Finds characters of `before` again in `after`, by patience diff: it matches what it is sure of, and then looks again
 * in each gap that holds one of the offsets. O(n log n), where Myers's diff is quadratic in the differences.
 */
export function align(before: string, after: string, offsets: readonly number[]): Map<number, Aligned> {
  const found = new Map<number, Aligned>();

  function alignGap(gap: Gap, wanted: readonly number[], round: number): void {
    const mayMatch = round < MAX_ROUNDS && gap.after.end > gap.after.start;
    const letters = round === 0 ? sameLetters(before, after, wanted) : [];
    const matches = letters.length === 0 && mayMatch ? surestMatches(before, after, gap) : letters;
    if (matches.length === 0) {
      for (const offset of wanted) {
        const near = Math.min(gap.after.start + offset - gap.before.start, gap.after.end);
        found.set(offset, { offset: near, lost: true });
      }
      return;
    }
    let next = 0;
    const takeUpTo = (end: number): number[] => {
      const first = next;
      while ((wanted[next] ?? end) < end) next++;
      return wanted.slice(first, next);
    };
    let [oldStart, newStart] = [gap.before.start, gap.after.start];
    for (const { from, to, length } of [...matches, { from: gap.before.end, to: gap.after.end, length: 0 }]) {
      const between = takeUpTo(from);
      const inner = { before: { start: oldStart, end: from }, after: { start: newStart, end: to } };
      if (between.length > 0) alignGap(inner, between, round + 1);
      for (const offset of takeUpTo(from + length)) found.set(offset, { offset: offset - from + to, lost: false });
      [oldStart, newStart] = [from + length, to + length];
    }
  }

  const whole = { before: { start: 0, end: before.length }, after: { start: 0, end: after.length } };
  const inOrder = offsets.toSorted((a, b) => a - b);
  alignGap(whole, inOrder, 0);
  return found;
}

function nextLetter(text: string, from: number): number {
  let at = from;
  for (; at < text.length; at++) {
    const lowerCase = text.charCodeAt(at) | 32;
    if (lowerCase >= 97 && lowerCase <= 122) break;
  }
  return at;
}

/**
 * Formatting changes only spaces and move numbers, and one quick pass follows that. Gives the ASCII letters on both
 * sides of each wanted offset, or nothing unless both texts have the same letters in the same order.
 */
function sameLetters(before: string, after: string, wanted: readonly number[]): Match[] {
  const matches: Match[] = [];
  let [lastFrom, lastTo, next] = [-1, -1, 0];
  for (;;) {
    const from = nextLetter(before, lastFrom + 1);
    const to = nextLetter(after, lastTo + 1);
    const isEnd = from === before.length;
    if (isEnd ? to < after.length : before.charCodeAt(from) !== after.charCodeAt(to)) return [];
    if (next < wanted.length && (wanted[next] as number) < from) {
      if (lastFrom > (matches.at(-1)?.from ?? -1)) matches.push({ from: lastFrom, to: lastTo, length: 1 });
      if (!isEnd) matches.push({ from, to, length: 1 });
      while ((wanted[next] ?? from) < from) next++;
    }
    if (isEnd) return matches;
    lastFrom = from;
    lastTo = to;
  }
}

function surestMatches(before: string, after: string, gap: Gap): Match[] {
  for (const pattern of TOKENS) {
    const matches = matchesIn(before, after, gap, pattern);
    if (matches.length > 0) return matches;
  }
  return sameEnds(before, after, gap);
}

/** A token that is as frequent on both sides is taken to be the same, first with first and second with second. */
function matchesIn(before: string, after: string, gap: Gap, pattern: RegExp): Match[] {
  const inAfter = placesOfTokens(after, gap.after, pattern);
  const matches: Match[] = [];
  for (const [token, places] of placesOfTokens(before, gap.before, pattern)) {
    const others = inAfter.get(token);
    if (others?.length !== places.length) continue;
    for (const [index, from] of places.entries()) {
      matches.push({ from, to: others[index] as number, length: token.length });
    }
  }
  return longestRising(matches.sort((a, b) => a.from - b.from));
}

function placesOfTokens(text: string, { start, end }: Range, pattern: RegExp): Map<string, number[]> {
  const places = new Map<string, number[]>();
  for (const { 0: token, index } of text.slice(start, end).matchAll(pattern)) {
    const known = places.get(token);
    if (known) known.push(start + index);
    else places.set(token, [start + index]);
  }
  return places;
}

/** The most matches that are in the same order in both texts. */
function longestRising(matches: readonly Match[]): Match[] {
  interface Chain {
    readonly match: Match;
    readonly previous: Chain | undefined;
  }
  // For each length, the chain that ends earliest.
  const best: Chain[] = [];
  for (const match of matches) {
    const length = countUpTo(best, match.to - 1, (chain) => chain.match.to);
    best[length] = { match, previous: best[length - 1] };
  }
  const longest: Match[] = [];
  for (let chain: Chain | undefined = best.at(-1); chain; chain = chain.previous) longest.push(chain.match);
  return longest.reverse();
}

/** What both sides of a gap begin with, and end with. */
function sameEnds(before: string, after: string, gap: Gap): Match[] {
  const [{ start: from, end: oldEnd }, { start: to, end: newEnd }] = [gap.before, gap.after];
  const { head, tail } = commonEnds(before.slice(from, oldEnd), after.slice(to, newEnd));
  const ends = [
    { from, to, length: head },
    { from: oldEnd - tail, to: newEnd - tail, length: tail },
  ];
  return ends.filter(({ length }) => length > 0);
}

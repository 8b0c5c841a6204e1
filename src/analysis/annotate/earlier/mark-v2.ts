// The second version of the mark keeps a few bits of the hash of each addition. Nothing writes it any more. Files that
// hold it must strip for ever, so nothing here may change its meaning.

import { BitReader, hashOf, unseal } from '../bits';
import { withoutSpaces } from '../entries';
import { MOST_LISTED, type Spacing } from '../mark';

/** What was added to one entry. Each addition is known by its hash, of which a mark keeps only the low bits. */
export interface Added extends Spacing {
  readonly evaluation?: number;
  /** Words, with their length apart from white space, and the glyph that came with them or 0. */
  readonly note?: { readonly hash: number; readonly length: number; readonly nag: number };
  readonly line?: number;
}

export interface Mark {
  /** How many bits are kept of an evaluation's hash. */
  readonly bits: number;
  /** Whether a line end was added before the tag, which stands among no others. */
  readonly breaksRow: boolean;
  readonly entries: readonly Added[];
  /** For each block of additions, two sums of their whole hashes. */
  readonly sums: readonly Sums[];
}

export type Sums = readonly [plain: number, weighted: number];

export const PRIME = 1021;
export const SUM_BITS = 10;

/** Of a whole `[%eval]` command. Other programs respell 0.30 as 0.3 or +0.30. */
export function hashOfEvaluation(command: string): number {
  const value = withoutSpaces(command).slice('[%eval'.length, -1);
  return hashOf(/^[+-]?[\d.]+$/.test(value) ? String(Number(value)) : value);
}

/** Words and moves are the user's work once they are changed, so they keep more bits than an evaluation does. */
export const wordBits = (bits: number): number => Math.max(10, bits + 6);

export const lowBits = (hash: number, bits: number): number => hash & ((1 << bits) - 1);

export const KINDS = ['evaluation', 'note', 'line'] as const;
export type Kind = (typeof KINDS)[number];

/** In the order of the sums. */
export function additionsOf(entries: readonly Added[]): { kind: Kind; added: Added }[] {
  const additions: { kind: Kind; added: Added }[] = [];
  for (const added of entries) {
    if (added.evaluation !== undefined) additions.push({ kind: 'evaluation', added });
    if (added.note) additions.push({ kind: 'note', added });
    if (added.line !== undefined) additions.push({ kind: 'line', added });
  }
  return additions;
}

/** Six blocks at most, of at least 16 additions. */
export function blocksOf<Item>(additions: readonly Item[]): Item[][] {
  const size = Math.max(16, Math.ceil(additions.length / 6));
  return Array.from({ length: Math.ceil(additions.length / size) }, (_, n) =>
    additions.slice(n * size, (n + 1) * size),
  );
}

/** The first shows that an addition has changed, and the second which one. */
export const sumsOf = (hashes: readonly number[]): Sums => [
  hashes.reduce((sum, hash) => (sum + hash) % PRIME, 0),
  hashes.reduce((sum, hash, index) => (sum + (index + 1) * hash) % PRIME, 0),
];

/** Absent for a damaged one. */
export function decodeV2(written: string): Mark | undefined {
  const digits = unseal(written, 2);
  if (!digits) return undefined;
  const read = new BitReader(digits);
  const [bits, breaksRow, count] = [read.fixed(3) + 1, read.fixed(1) === 1, read.gamma()];
  if (count > MOST_LISTED) return undefined;
  const column = (): boolean[] => read.runs(count);
  const [hasEvaluation, hasNote, differs] = [column(), column(), column()];
  const [keepsComment, keepsNumber, keepsRow, isGlued] = [column(), column(), column(), column()];
  const entries = hasEvaluation.map((_, index): Added => {
    const evaluation = hasEvaluation[index] ? read.fixed(bits) : undefined;
    const note = hasNote[index]
      ? { length: read.golomb(5), nag: read.fixed(3), hash: read.fixed(wordBits(bits)) }
      : undefined;
    const line = hasNote[index] !== differs[index] ? read.fixed(wordBits(bits)) : undefined;
    return {
      evaluation,
      note,
      line,
      keepsComment: keepsComment[index] === true,
      keepsNumber: keepsNumber[index] === true,
      keepsRow: keepsRow[index] === true,
      isGlued: isGlued[index] === true,
    };
  });
  const sums = blocksOf(additionsOf(entries)).map((): Sums => [read.fixed(SUM_BITS), read.fixed(SUM_BITS)]);
  return read.isWhole ? { bits, breaksRow, entries, sums } : undefined;
}

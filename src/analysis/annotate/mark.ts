// The mark, a tag such as `[Plyline "2:Kx3f..."]`, lists what Plyline added to a game. It is a stored format, specified
// in docs/annotation.md: files marked today must strip for ever, so nothing here may change its meaning.

import { tokens } from '../../pgn/lex/lexer';
import type { Range } from '../../text/edit';
import { withoutSpaces } from './entries';

/** What was added to one entry. Each addition is known by its hash, of which a mark keeps only the low bits. */
export interface Added {
  readonly evaluation?: number;
  /** Words, with their length apart from white space, and the glyph that came with them or 0. */
  readonly note?: { readonly hash: number; readonly length: number; readonly nag: number };
  readonly line?: number;
  /** The comment was there, and blank. */
  readonly keepsComment: boolean;
  /** Black's reply had its number, though nothing stood before it. */
  readonly keepsNumber: boolean;
  /** A line end before the next move is the author's. */
  readonly keepsRow: boolean;
  /** No white space stood before the next move. */
  readonly isGlued: boolean;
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

/** With the tag around them, two rows of 80 columns. */
const MOST_DIGITS = 146;
const MOST_BITS = 8;
const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
export const PRIME = 1021;
const SUM_BITS = 10;
const FLAGS = ['keepsComment', 'keepsNumber', 'keepsRow', 'isGlued'] as const;
/** A few digits can claim any number of entries. No real game comes near this. */
const MOST_ENTRIES = 2 ** 18;

/** A mixed 32-bit FNV-1a. White space is left out, so that rewrapping changes nothing. */
export function hashOf(content: string): number {
  const text = withoutSpaces(content);
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

/** Of a whole `[%eval]` command. Other programs respell 0.30 as 0.3 or +0.30. */
export function hashOfEvaluation(command: string): number {
  const value = withoutSpaces(command).slice('[%eval'.length, -1);
  return hashOf(/^[+-]?[\d.]+$/.test(value) ? String(Number(value)) : value);
}

/** Words and moves are the user's work once they are changed, so they keep more bits than an evaluation does. */
export const wordBits = (bits: number): number => Math.max(10, bits + 6);

export const lowBits = (hash: number, bits: number): number => hash % 2 ** bits;

/** The hashes of an entry's additions, in their order. */
const additionsOf = ({ evaluation, note, line }: Added): number[] =>
  [evaluation, note?.hash, line].filter((hash) => hash !== undefined);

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

/** The tag, with as many bits of each hash as two rows have room for. */
export function makeMark(entries: readonly Added[], breaksRow: boolean): string {
  const sums = blocksOf(entries.flatMap(additionsOf)).map(sumsOf);
  for (let bits = MOST_BITS; ; bits--) {
    const digits = encode({ bits, breaksRow, entries, sums });
    if (digits.length <= MOST_DIGITS || bits === 1) return `[Plyline "2:${digits}"]`;
  }
}

/** A game's mark, with the range of its tag. One that is damaged or of a later version is the user's text. */
export function findMark(text: string): (Mark & Range & { readonly followsTag: boolean }) | undefined {
  if (!text.includes('[Plyline')) return undefined;
  let followsTag = false;
  for (const { kind, start, end } of tokens(text)) {
    const digits = kind === 'tag' && /^\[Plyline\s+"2:([\w-]+)"\s*\]$/.exec(text.slice(start, end))?.[1];
    const mark = digits && decode(digits);
    if (mark) return { ...mark, start, end, followsTag };
    followsTag = kind === 'tag';
  }
  return undefined;
}

const fixed = (value: number, bits: number): string => lowBits(value, bits).toString(2).padStart(bits, '0');

/** Elias's gamma code, for numbers from 1 on. */
const gamma = (value: number): string => '0'.repeat(value.toString(2).length - 1) + value.toString(2);

/** The first value, the number of runs, and the length of each but the last. */
function runs(values: readonly boolean[]): string {
  const found = values.map(Number).join('').match(/0+|1+/g) ?? [];
  const lengths = found.slice(0, -1).map(({ length }) => gamma(length));
  return Number(values[0]) + gamma(found.length) + lengths.join('');
}

const toDigits = (binary: string): string =>
  binary.replace(/.{1,6}/g, (six) => DIGITS.charAt(Number.parseInt(six.padEnd(6, '0'), 2)));

const checkDigits = (digits: string): string => toDigits(fixed(hashOf(digits), 12));

function encode({ bits, breaksRow, entries, sums }: Mark): string {
  const columns = [
    entries.map(({ evaluation }) => evaluation !== undefined),
    entries.map(({ note }) => note !== undefined),
    entries.map(({ note, line }) => (note === undefined) !== (line === undefined)),
    ...FLAGS.map((flag) => entries.map((entry) => entry[flag])),
  ];
  const additions = entries.flatMap(({ evaluation, note, line }) => [
    evaluation === undefined ? '' : fixed(evaluation, bits),
    note ? gamma((note.length >> 5) + 1) + fixed(note.length, 5) : '',
    note ? fixed(note.nag, 3) + fixed(note.hash, wordBits(bits)) : '',
    line === undefined ? '' : fixed(line, wordBits(bits)),
  ]);
  const head = fixed(bits - 1, 3) + Number(breaksRow) + gamma(entries.length);
  const tail = sums.flat().map((sum) => fixed(sum, SUM_BITS));
  const digits = toDigits([head, ...columns.map(runs), ...additions, ...tail].join(''));
  return digits + checkDigits(digits);
}

/** Reads on past the end as zeros, and then `isWhole` is false. */
class BitReader {
  private at = 0;

  constructor(private readonly binary: string) {}

  get isWhole(): boolean {
    return this.at <= this.binary.length;
  }

  fixed(bits: number): number {
    this.at += bits;
    return Number.parseInt(`0${this.binary.slice(this.at - bits, this.at)}`, 2);
  }

  gamma(): number {
    const one = this.binary.indexOf('1', this.at);
    return this.fixed(one < 0 ? this.binary.length + 1 : 2 * (one - this.at) + 1);
  }

  runs(count: number): boolean[] {
    let value = this.fixed(1) === 1;
    const values = Array<boolean>(count);
    for (let left = this.gamma(), done = 0; left > 0 && done < count && this.isWhole; left--, value = !value) {
      const end = left > 1 ? done + this.gamma() : count;
      values.fill(value, done, end);
      done = end;
    }
    return values;
  }
}

function decode(written: string): Mark | undefined {
  const digits = written.slice(0, -2);
  if (written !== digits + checkDigits(digits)) return undefined;
  const read = new BitReader(digits.replace(/./g, (digit) => fixed(DIGITS.indexOf(digit), 6)));
  const [bits, breaksRow, count] = [read.fixed(3) + 1, read.fixed(1) === 1, read.gamma()];
  if (count > MOST_ENTRIES) return undefined;
  const columns = Array.from({ length: 3 + FLAGS.length }, () => read.runs(count));
  const entries = Array.from({ length: count }, (_, index): Added => {
    const [hasEvaluation, hasNote, differs, ...flags] = columns.map((column) => column[index]);
    const [keepsComment = false, keepsNumber = false, keepsRow = false, isGlued = false] = flags;
    const evaluation = hasEvaluation ? read.fixed(bits) : undefined;
    const note = hasNote
      ? { length: (read.gamma() - 1) * 32 + read.fixed(5), nag: read.fixed(3), hash: read.fixed(wordBits(bits)) }
      : undefined;
    const line = hasNote !== differs ? read.fixed(wordBits(bits)) : undefined;
    return { evaluation, note, line, keepsComment, keepsNumber, keepsRow, isGlued };
  });
  const sums = blocksOf(entries.flatMap(additionsOf)).map((): Sums => [read.fixed(SUM_BITS), read.fixed(SUM_BITS)]);
  return read.isWhole ? { bits, breaksRow, entries, sums } : undefined;
}

// Whether two spellings can be one player's name. roster.ts decides who is meant where several can.

import { folded } from '../text/characters';

/**
 * How a name answers to the one that was asked for, the closest first:
 * - `same`: but for order, case, accents and titles. "Grünwald, Jens" for "jens gruenwald".
 * - `initials`: one of the two shortens given names. "Lindqvist,M" for "Marta Lindqvist", and the other way round.
 * - `words`: it has each word, and more. "Zhang,Di" for "Zhang".
 * - `part`: the same of a user name. "evil_bob" for "bob".
 * - `near`: worth offering, but never taken. "Kovalev,Vl" for "Vladislav Kovalev".
 */
const FITS = ['same', 'initials', 'words', 'part', 'near'] as const;
export type Fit = (typeof FITS)[number];

/** An "ü" equals both "u" and "ue", yet those differ: Wang Yu is not Wang Yue. */
interface Word {
  readonly plain: string;
  readonly spelt: string;
  /** Known only where a comma says so. */
  readonly isSurname?: boolean;
}

type Likeness = (one: Word, other: Word) => boolean;

const SPELT_OUT: Readonly<Record<string, string>> = { ä: 'ae', ö: 'oe', ü: 'ue', ø: 'oe', å: 'aa', đ: 'dj' };
/** The letters that Unicode does not take for another with an accent. */
const PLAIN: Readonly<Record<string, string>> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ð: 'd', ı: 'i' };
const TITLE_OR_RATING = /^(?:W?[GIFC]M|NM) +(?=\S)| \(\d{3,4}\)$/g;
const WORD = /(?:[\p{L}\p{N}\p{M}]|(?<=\d)\.(?=\d))+/gu;
const USER_NAME = /^[\w-]+$/;
const NOT_ASCII = /[^ -~]/g;

const replaced = (text: string, letters: typeof PLAIN): string => text.replace(NOT_ASCII, (one) => letters[one] ?? one);
const plainOf = (text: string): string =>
  text.search(NOT_ASCII) < 0 ? text.toLowerCase() : replaced(folded(text), PLAIN);
const bare = (name: string): string => name.trim().replace(TITLE_OR_RATING, '').replace(/['’]/g, '');
const loosely = (plain: string): string =>
  plain
    .replace(/([aou])e/g, '$1')
    .replace('aa', 'a')
    .replace('dj', 'd');

/** The words of a name with every difference of spelling removed. Names that fit at all have one in common. */
export const looseWords = (name: string): string[] => loosely(plainOf(bare(name))).match(WORD) ?? [name];

function wordsOf(name: string, { splitsUserName = false } = {}): Word[] {
  const text = bare(name).normalize().toLowerCase();
  const comma = text.indexOf(',');
  const found = USER_NAME.test(text) && !splitsUserName ? [] : [...text.matchAll(WORD)];
  if (found.length === 0) return [{ plain: text, spelt: text }];
  return found.map(({ 0: word, index }) => ({
    plain: plainOf(word),
    spelt: plainOf(replaced(word, SPELT_OUT)),
    isSurname: comma < 0 ? undefined : index < comma,
  }));
}

const isEqual: Likeness = (one, other) =>
  (one.plain === other.plain || one.spelt === other.spelt) &&
  (one.isSurname ?? other.isSurname) === (other.isSurname ?? one.isSurname);

const isInitialOf: Likeness = (one, other) =>
  /^\p{L}$/u.test(one.plain) && !one.isSurname && !other.isSurname && other.plain.startsWith(one.plain);

const isLooselyEqual: Likeness = (one, other) => loosely(one.plain) === loosely(other.plain);
const startsAlike: Likeness = (one, other) => one.plain.startsWith(other.plain) || other.plain.startsWith(one.plain);

/** Pairs the words that are alike, and gives those of each name that are left over. */
function unpaired(some: readonly Word[], others: readonly Word[], isAlike: Likeness): [Word[], Word[]] {
  const free = [...others];
  const left = some.filter((word) => {
    const index = free.findIndex((other) => isAlike(word, other));
    if (index >= 0) free.splice(index, 1);
    return index < 0;
  });
  return [left, free];
}

function isShortFor(short: readonly Word[], long: readonly Word[]): boolean {
  const [initials, rest] = unpaired(short, long, isEqual);
  if (initials.length === 0 || initials.length === short.length || rest.some((word) => word.isSurname)) return false;
  // The first given name is never left out: "Zhang,M" is not "Zhang,Edmond Meng".
  return (
    isInitialOf(initials[0] as Word, rest[0] ?? { plain: '', spelt: '' }) &&
    unpaired(initials, rest, isInitialOf)[0].length === 0
  );
}

/** Whether `short` is `long` with initials for given names. */
export const shortens = (short: string, long: string): boolean => isShortFor(wordsOf(short), wordsOf(long));

export function fitOf(name: string, wanted: string): Fit | undefined {
  const [words, asked] = [wordsOf(name), wordsOf(wanted)];
  const [missing, extra] = unpaired(asked, words, isEqual);
  if (missing.length === 0) return extra.length === 0 ? 'same' : 'words';
  if (isShortFor(words, asked) || isShortFor(asked, words)) return 'initials';
  const [parts, askedParts] = [name, wanted].map((each) => wordsOf(each, { splitsUserName: true })) as [Word[], Word[]];
  if (unpaired(askedParts, parts, isEqual)[0].length === 0) return USER_NAME.test(name) ? 'part' : 'words';
  const [some, others] = unpaired(askedParts, parts, isLooselyEqual);
  const isNear =
    some.length < askedParts.length && unpaired(some, others, startsAlike).some(({ length }) => length === 0);
  return isNear ? 'near' : undefined;
}

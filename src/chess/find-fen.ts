/** Offsets into the text that was searched, end excluded. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Words joined by slashes: a board, perhaps with the rest of a path around it. */
const CHAIN = /(?<![a-z\d~])[a-z\d~]+(?:\/[a-z\d~]+){3,}(?:\[[pnbrq]*\]|\/(?= [wb]\b))?/gi;

const SIDE = '(?:[wbWB]|[Ww]hite|[Bb]lack)';
const RIGHTS = '(?:-|[KQkq]{1,4})';
const FILE_RIGHTS = '(?:-|[KQA-Hkqa-h]{1,4})';
const EN_PASSANT = String.raw`(?:-|[a-zA-H]\d)`;
const MISTYPED = String.raw`[A-Za-z\d-]{1,5}`;
const END = String.raw`(?![A-Za-z\d]|[./-]\d)`;

/** The fields after a board. One may be mistyped, provided that the others show that it is not prose. */
function fieldsPattern(gap: string): RegExp {
  const counter = String.raw`${gap}\d{1,9}(?:\+\d(?= ))?${END}`;
  const fourFields = [
    [SIDE, FILE_RIGHTS, EN_PASSANT],
    [MISTYPED, RIGHTS, EN_PASSANT],
    [SIDE, MISTYPED, EN_PASSANT],
    [SIDE, FILE_RIGHTS, `${MISTYPED}(?=${counter}${counter})`],
  ].map((fields) => gap + fields.join(gap));
  const fewer = `${gap}${SIDE}${END}(?:${gap}${RIGHTS}${END})?(?:${counter}${counter})?`;
  return new RegExp(`(?:${fourFields.join('|')})${END}(?:${counter}){0,2}|${fewer}`, 'y');
}

const FIELDS = [fieldsPattern(String.raw`[ \t\u00a0_]{1,40}`), fieldsPattern(String.raw`\+`)];

function fieldsLength(text: string, from: number): number {
  for (const pattern of FIELDS) {
    pattern.lastIndex = from;
    if (pattern.test(text)) return pattern.lastIndex - from;
  }
  return 0;
}

/** Eight squares, written as a FEN writer would: `44` adds up too, but is far more often a number in a path. */
function isRank(word: string): boolean {
  if (!/^[pnbrqk1-8]{1,8}$/i.test(word) || /[2-8]\d|\d[2-8]/.test(word)) return false;
  return [...word].reduce((squares, char) => squares + (Number(char) || 1), 0) === 8;
}

const isNearlyRank = (word: string | undefined): boolean =>
  word !== undefined && word.length <= 10 && word.replace(/[pnbrqk\d~]/gi, '').length <= 1;

/** The words of a chain that make up a board, even a faulty one. Fields after the chain are strong evidence of one. */
function boardWithin(words: readonly string[], hasFields: boolean): Span | undefined {
  let start = words.findIndex(isRank);
  if (start === -1) return undefined;
  let end = hasFields ? words.length : words.findLastIndex(isRank) + 1;
  while (end - start < 8 && isNearlyRank(words[end])) end++;
  while (end - start < 8 && isNearlyRank(words[start - 1])) start--;

  const board = words.slice(start, end);
  const ranks = board.filter(isRank).length;
  const isBoard = hasFields
    ? ranks >= 3 && board.length <= 12
    : ranks >= 6 && board.length >= 7 && board.length <= 9 && board.some((word) => /k/i.test(word));
  return isBoard ? { start, end } : undefined;
}

function fenIn(text: string, chain: RegExpExecArray): Span | undefined {
  const words = chain[0].split('/');
  const fields = fieldsLength(text, chain.index + chain[0].length);
  const board = boardWithin(words, fields > 0);
  const offsetOf = (index: number): number =>
    words.slice(0, index).reduce((offset, word) => offset + word.length + 1, chain.index);
  return board && { start: offsetOf(board.start), end: offsetOf(board.end) - 1 + fields };
}

/**
 * The nearest text on each side of `offset` that is meant as a FEN, valid or not. Paths, dates and base64 are not.
 * The others are left unread, since a minified line holds hundreds.
 */
export function fensAround(text: string, offset: number): Span[] {
  const chains = [...text.matchAll(CHAIN)];
  const before = chains.findLast((chain) => chain.index <= offset && fenIn(text, chain));
  const after = chains.find((chain) => chain.index > offset && fenIn(text, chain));
  return [before, after].flatMap((chain) => (chain && fenIn(text, chain)) ?? []);
}

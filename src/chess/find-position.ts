import type { Range } from '../text/edit';
import { unescapeText } from '../text/escape';
import { type PositionText, parsePositionText } from './fen/position-text';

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
function boardWithin(words: readonly string[], hasFields: boolean): Range | undefined {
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

function fenIn(text: string, chain: RegExpExecArray): Range | undefined {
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
function fensAround(text: string, offset: number): Range[] {
  const chains = [...text.matchAll(CHAIN)];
  const before = chains.findLast((chain) => chain.index <= offset && fenIn(text, chain));
  const after = chains.find((chain) => chain.index > offset && fenIn(text, chain));
  return [before, after].flatMap((chain) => (chain && fenIn(text, chain)) ?? []);
}

export type FoundPosition = (PositionText | { readonly error: string }) & { readonly range: Range };

/** Nothing further than this from the offset matters, so a caller with a huge line need pass no more of it. */
export const REACH = 12_000;

/** As many as surely fit within reach. */
const MAX_MOVES = 1500;

const START_POSITION = /\bposition[ \t]+startpos\b|\bstartpos(?=[ \t]+moves\b)/g;
const MOVE_LIST = /[ \t]+moves((?:[ \t]+(?:[a-h][1-8][a-h][1-8][qrbnQRBN]?|0000)\b)*)/y;
const COMMAND_BEFORE = /\bposition[ \t]+fen[ \t]+$/;
const LINK_BEFORE = /(?:https?:\/\/|\bwww\.|\blichess\.org|\bchess\.com)[^\s"'`<>()[\]]*[/=?#]$/;
const LONGEST_PREFIX = 200;

/** A FEN or `startpos`, with the link, UCI command or EPD operations that belong to it. */
interface Mention extends Range {
  /** Where the FEN itself lies. */
  readonly core: Range;
  /** The UCI moves that follow it, with the blanks before each. They end where the mention does. */
  readonly moveList: string;
}

function mentionAround(text: string, core: Range): Mention {
  const before = text.slice(Math.max(0, core.start - LONGEST_PREFIX), core.start);
  const start = core.start - ((COMMAND_BEFORE.exec(before) ?? LINK_BEFORE.exec(before))?.[0].length ?? 0);
  MOVE_LIST.lastIndex = core.end;
  const [listed = '', moveList = ''] = MOVE_LIST.exec(text) ?? [];
  const isEpd = !listed && core.start < LONGEST_PREFIX && before.trim() === '' && hasOperations(text.slice(core.end));
  return { start, end: isEpd ? text.trimEnd().length : core.end + listed.length, core, moveList };
}

const hasOperations = (rest: string): boolean => /^[\s;]+[A-Za-z]\w*\s[^\n]*$/.test(rest) && rest.includes(';');

const distance = ({ start, end }: Range, offset: number): number => Math.max(start - offset, offset - end, 0);

/** On a move of a UCI list this is the position after that move; anywhere else, the one after them all. */
function read(text: string, mention: Mention, offset: number): FoundPosition {
  const listStart = mention.end - mention.moveList.length;
  const moves = [...mention.moveList.matchAll(/\S+/g)].map(({ 0: uci, index }) => ({
    start: listStart + index,
    end: listStart + index + uci.length,
  }));
  const pointedAt = moves.find((move) => distance(move, offset) === 0);
  const range = pointedAt ?? { start: mention.start, end: mention.end };
  if ((moves[MAX_MOVES]?.end ?? Number.POSITIVE_INFINITY) <= range.end) {
    return { error: `Only the first ${MAX_MOVES} moves of a list are read.`, range };
  }
  const whole = parsePositionText(text.slice(mention.start, range.end));
  if (!('error' in whole) || mention.end === mention.core.end || moves.length > 0) return { ...whole, range };
  // What looked like EPD operations was prose or code.
  return { ...parsePositionText(text.slice(mention.core.start, mention.core.end)), range: mention.core };
}

/**
 * The position written nearest to `offset` in one line of any kind of text: a FEN, an EPD line, a link or a UCI
 * command. With `touching` set, only one that lies under the offset counts. O(length of the line).
 */
export function findPosition(line: string, offset: number, { touching = false } = {}): FoundPosition | undefined {
  const { text, toOriginal, fromOriginal } = unescapeText(line);
  const at = fromOriginal(offset);
  const starts = [...text.matchAll(START_POSITION)].map(({ 0: words, index }) => ({
    start: index,
    end: index + words.length,
  }));
  const cores = [...fensAround(text, at), ...starts].sort((a, b) => a.start - b.start);
  // Only the two on either side of the offset can be nearest.
  const next = cores.findLastIndex(({ start }) => start <= at) + 1;
  const [nearest] = cores
    .slice(Math.max(0, next - 1), next + 1)
    .map((core) => mentionAround(text, core))
    .sort((a, b) => distance(a, at) - distance(b, at));
  if (!nearest) return undefined;
  const found = read(text, nearest, at);
  if (touching && distance(found.range, at) > 0) return undefined;
  return { ...found, range: { start: toOriginal(found.range.start), end: toOriginal(found.range.end) } };
}

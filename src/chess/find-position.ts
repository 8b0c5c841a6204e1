import { fensAround, type Span } from './find-fen';
import { type PositionText, parsePositionText } from './position-text';
import { unescapeText } from './unescape';

export type FoundPosition = (PositionText | { readonly error: string }) & { readonly range: Span };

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
interface Mention extends Span {
  /** Where the FEN itself lies. */
  readonly core: Span;
  /** The UCI moves that follow it, with the blanks before each. They end where the mention does. */
  readonly moveList: string;
}

function mentionAround(text: string, core: Span): Mention {
  const before = text.slice(Math.max(0, core.start - LONGEST_PREFIX), core.start);
  const start = core.start - ((COMMAND_BEFORE.exec(before) ?? LINK_BEFORE.exec(before))?.[0].length ?? 0);
  MOVE_LIST.lastIndex = core.end;
  const [listed = '', moveList = ''] = MOVE_LIST.exec(text) ?? [];
  const isEpd = !listed && core.start < LONGEST_PREFIX && before.trim() === '' && hasOperations(text.slice(core.end));
  return { start, end: isEpd ? text.trimEnd().length : core.end + listed.length, core, moveList };
}

const hasOperations = (rest: string): boolean => /^[\s;]+[A-Za-z]\w*\s[^\n]*$/.test(rest) && rest.includes(';');

const distance = ({ start, end }: Span, offset: number): number => Math.max(start - offset, offset - end, 0);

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

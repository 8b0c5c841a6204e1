import { plainText } from '../../text/characters';
import { excerpt } from '../../text/words';
import type { Move } from '../move';
import { readMove } from '../notation/read-move';
import { Position } from '../position';
import { parseEpd } from './epd';
import { type FenOptions, type FenResult, parseFen } from './fen';

export interface PositionText {
  readonly start: Position;
  readonly moves: Move[];
  readonly warnings: string[];
}

const LINK = /^(?:[a-z]+:\/\/|(?:[\w-]+\.)+[a-z]{2,}\/)/i;
const FEN_IN_LINK = /(?<=^|[/=?#])(?:[1-9pnbrqk]{1,9}\/){6,8}[1-9pnbrqk]{1,9}(?![a-z\d])(?:[ _+][^&#?/]*)?/i;
const OTHER_VARIANT = /\b(crazyhouse|antichess|atomic|horde|kingOfTheHill|racingKings|threeCheck)\b/i;
const MAX_LINK_LENGTH = 10_000;

const decodePercent = (text: string): string =>
  text.replace(/%(?:25)?([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));

function parseLink(link: string, options?: FenOptions): FenResult {
  const decoded = decodePercent(link.slice(0, MAX_LINK_LENGTH));
  const fen = FEN_IN_LINK.exec(decoded);
  if (!fen) return { error: `The link "${excerpt(link)}" holds no FEN. Copy the position's FEN from the page.` };
  const variant = OTHER_VARIANT.exec(decoded.slice(0, fen.index));
  if (variant) return { error: `The link is to a position in ${variant[0]}, a variant that is not supported.` };
  return parseFen(fen[0].replaceAll('+', ' '), /chess960/i.test(decoded) ? { chess960: true } : options);
}

/** Takes off what a FEN is copied with: a PGN tag, a label, quotes. */
function unwrap(text: string): string {
  const bare = text.replace(/^\[\s*FEN\s*(.*)\]$/is, '$1').replace(/^(?:position\s+)?(?:fen\b\s*[:=]?\s*)?/i, '');
  return /^["'`“‘<](.*)["'`”’>][,;]?$/s.exec(bare.trim())?.[1] ?? bare;
}

const RANKS = String.raw`(?<![\w/])(?:[1-9pnbrqkPNBRQK]{1,9}/){7}[1-9pnbrqkPNBRQK]{1,9} [wb]`;
const FOUR_FIELDS = `${RANKS} [-KQA-Hkqa-h]{1,4} (?:-|[a-h][1-8])`;
const RESULT_COLUMN = ' +(?:[[(]|1-0|0-1|1/2)';
/** The fewer fields a FEN has, the clearer the end of its column must be, or a mistyped field would pass for one. */
const FEN_IN_ROW = new RegExp(
  [
    String.raw`${FOUR_FIELDS} \d+ \d+(?= *(?:$|[,;|\t"'])|${RESULT_COLUMN}| +#?[+-]?\d+(?:\.\d+)?(?![^\s,;|]))`,
    String.raw`${FOUR_FIELDS}(?= *(?:$|[,;|\t"'])|${RESULT_COLUMN})`,
    `${RANKS}(?: [-KQkq]{1,4})?(?= *(?:$|[,;|"']))`,
  ].join('|'),
  'g',
);

/** An EPD line, or else a row of a data set, which has a FEN among its columns. */
function parseRow(text: string, options?: FenOptions): FenResult {
  const epd = parseEpd(text, options);
  const [fen, ...others] = 'error' in epd ? new Set(text.match(FEN_IN_ROW)) : [];
  if (others.length > 0) return { error: `This text holds ${others.length + 1} positions. Give one at a time.` };
  return fen ? parseFen(fen, options) : epd;
}

function parseStart(text: string, options?: FenOptions): FenResult {
  if (/^start(pos)?$/i.test(text)) return { position: Position.start(), warnings: [] };
  return (LINK.test(text) || /^\S*%2[0F]/i.test(text)) && !text.match(FEN_IN_ROW)
    ? parseLink(text, options)
    : parseRow(text, options);
}

/** Reads a FEN, an EPD line, a row of a data set, a link that holds a FEN, `startpos`, or a UCI `position ... moves ...` line. */
export function parsePositionText(text: string, options?: FenOptions): PositionText | { readonly error: string } {
  const line = unwrap(unwrap(plainText(text).trim()));
  // In an EPD line the word may stand in a comment.
  const keyword = /[;"]/.test(line) ? null : /\smoves(?:\s|$)/i.exec(line);
  const start = parseStart(line.slice(0, keyword?.index).trim(), options);
  if ('error' in start) return start;
  const moves: Move[] = [];
  let position = start.position;
  for (const word of keyword ? (line.slice(keyword.index + keyword[0].length).match(/\S+/g) ?? []) : []) {
    const read = readMove(position, word);
    if ('error' in read) return { error: `Move ${moves.length + 1} of the list: ${read.error}` };
    moves.push(read.move);
    position = position.play(read.move);
  }
  return { start: start.position, moves, warnings: start.warnings };
}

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

function parseStart(text: string, options?: FenOptions): FenResult {
  if (/^start(pos)?$/i.test(text)) return { position: Position.start(), warnings: [] };
  return LINK.test(text) || /^\S*%2[0F]/i.test(text) ? parseLink(text, options) : parseEpd(text, options);
}

/** Reads a FEN, an EPD line, a link that holds a FEN, `startpos`, or a UCI `position ... moves ...` line. */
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

// A list of FENs, EPD lines or UCI lines, as a game for each.

import { isRemarkLine, parseEpd } from '../../chess/fen/epd';
import { makeFen, START_FEN } from '../../chess/fen/fen';
import { type PositionText, parsePositionText } from '../../chess/fen/position-text';
import { makeNumberedLine } from '../../chess/notation/san';
import { fenIndexIn } from '../lex/pasted';
import { makeTag } from '../lex/tag';

const HEAD_LENGTH = 20_000;
const HEAD_LINES = 5;

/** Whether most of a text's first lines are positions. One position above its moves is a game. */
export function isPositionList(text: string): boolean {
  if (/^\s*[[{]/.test(text)) return false;
  const head = text.slice(0, HEAD_LENGTH).split(/[\r\n]+/);
  const lines = head.filter((line) => !isRemarkLine(line)).slice(0, HEAD_LINES);
  const meant = lines.filter((line) => fenIndexIn(line) >= 0 || !('error' in parsePositionText(line)));
  return meant.length > lines.length / 2;
}

/** The game of a position, and what else its line says, such as the operations of EPD. Its `id` names the game. */
export function positionAsPgn(line: string, { start, moves }: PositionText): { pgn: string; remark: string } {
  const fen = makeFen(start);
  const epd = parseEpd(line);
  const id = 'error' in epd ? undefined : epd.operations.get('id')?.join(' ');
  const tags = [makeTag('Event', id || '?'), ...(fen === START_FEN ? [] : [makeTag('FEN', fen)])];
  // The fields that the FEN tag repeats are not said twice.
  const fields = fen.split(' ');
  const words = line.trim().split(/\s+/);
  const other = words.findIndex((word, index) => word !== fields[index]);
  const remark = moves.length > 0 || other < 0 ? '' : words.slice(other < 4 ? 0 : other).join(' ');
  return { pgn: `${tags.join('\n')}\n\n${makeNumberedLine(start, moves)} *\n`, remark };
}

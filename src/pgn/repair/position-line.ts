// Ways out of an illegal move in an operation of an EPD line, such as its `bm`.

import { parseEpd } from '../../chess/fen/epd';
import { makeSan } from '../../chess/notation/san';
import { parseWrittenMove } from '../../chess/notation/syntax';
import { opposite, sideName } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { applyEdits, type Range } from '../../text/edit';
import type { Fix } from '../game';
import { checkPositionLine } from '../read/position-line';
import { costOfMeaning } from './slip-cost';

const MAX_OFFERS = 3;
const SIDE_FIELD = /(?<=\/\w+\s+)[wb](?=\s)/i;

/** Offered only if the whole line is right with it. */
function otherSide(line: string, { turn }: Position): Fix[] {
  const start = line.search(SIDE_FIELD);
  const edits = [{ start, end: start + 1, text: opposite(turn).charAt(0) }];
  if (start < 0 || checkPositionLine(applyEdits(line, edits)).some(({ severity }) => severity === 'error')) return [];
  return [{ title: `Make it ${sideName(opposite(turn))}'s move`, edits }];
}

function likeliestMoves(word: string, position: Position): string[] {
  const written = parseWrittenMove(word, 'english');
  const costs = position.legalMoves().map((move) => ({ move, cost: costOfMeaning(word, written, position, move) }));
  const likeliest = costs.sort((one, other) => one.cost - other.cost).slice(0, MAX_OFFERS);
  return likeliest.map(({ move }) => makeSan(position, move));
}

/** The likeliest first. The range of the move and the edits count from the start of the line. */
export function operationFixes(line: string, { start, end }: Range): Fix[] {
  const epd = parseEpd(line);
  if ('error' in epd) return [];
  const word = line.slice(start, end);
  const changes = likeliestMoves(word, epd.position).map((text) => ({
    title: `Change "${word}" to "${text}"`,
    edits: [{ start, end, text }],
  }));
  return [...otherSide(line, epd.position), ...changes];
}

import type { FenOptions } from '../chess/fen/fen';
import { type PositionText, parsePositionText } from '../chess/fen/position-text';
import type { ReadOptions } from './game';
import { parseGame } from './read/parse';

const FIRST_MOVE = /^\s*(?:1\s?\.|[a-h][2-4]|\p{Lu}[a-h][13]|[♘♞][a-h]3)/u;
const RANKS = /\/[^\s/]+\/[^\s/]+\//;

/** Reads a position in any form of `parsePositionText`, or as the moves that lead to it: `1. e4 c5` or `e4 c5`. */
export function parsePositionOrMoves(
  text: string,
  options: FenOptions & ReadOptions = {},
): PositionText | { readonly error: string } {
  if (!FIRST_MOVE.test(text) || RANKS.test(text)) return parsePositionText(text, options);
  const { start, mainLine, problems } = parseGame(/^\s*1/.test(text) ? text : `1. ${text}`, options);
  const fault = problems.find(({ severity }) => severity === 'error');
  if (fault || !start) return { error: fault?.message ?? 'These moves cannot be read.' };
  return { start, moves: mainLine.moves.map(({ move }) => move), warnings: [] };
}

import { makeSan } from '../../../src/chess/notation/san';
import type { Game, Line } from '../../../src/pgn/game';
import { parseGame } from '../../../src/pgn/read/parse';
import { splitGames } from '../../../src/pgn/read/split';

export const readGames = (text: string): Game[] =>
  splitGames(text).map(({ start, end }) => parseGame(text.slice(start, end)));

/** `e4 (d4 d5) e5`: the tree alone, in SAN. */
export function outline(line: Line): string {
  return line.moves
    .flatMap((node) => [
      makeSan(node.before, node.move),
      ...node.variations.map((variation) => `(${outline(variation)})`),
    ])
    .join(' ');
}

/** `error illegal-move Ne4`. */
export const problemsOf = ({ text, problems }: Game): string[] =>
  problems.map(({ severity, code, start, end }) => `${severity} ${code} ${text.slice(start, end)}`);

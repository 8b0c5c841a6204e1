import { readPgnFile } from '../../src/node/files/pgn-file';
import type { Game } from '../../src/pgn/game';
import { parseGame } from '../../src/pgn/read/parse';
import { hasErrors } from '../../src/pgn/tree';
import { corpusFile } from './corpus';

/** The scale and the review's rules are fitted on one half of the games, and figures are reported on the other. */
export const HALVES = ['fit', 'report'] as const;
export type Half = (typeof HALVES)[number];

/** Every other game with Lichess's analysis of 2023-24, which is the only one in the corpus on today's scale. */
export async function analysedGames(
  half: Half,
  file = corpusFile('lichess', 'annotated-exports.pgn'),
): Promise<Game[]> {
  const games: Game[] = [];
  for await (const { text } of readPgnFile(file)) {
    const game = parseGame(text);
    if (!hasErrors(game) && text.includes('[%eval')) games.push(game);
  }
  return games.filter((_, index) => HALVES[index % 2] === half);
}

/** Up to `count` items, evenly spread. */
export function spread<Item>(items: readonly Item[], count: number): Item[] {
  const length = Math.min(count, items.length);
  return Array.from({ length }, (_, index) => items[Math.floor((index * items.length) / length)] as Item);
}

export const quantile = (values: readonly number[], share: number): number =>
  values.toSorted((one, other) => one - other)[Math.floor(share * values.length)] ?? Number.NaN;

import type { Game, Problem } from '../../src/pgn/game';
import { type Repair, searchRepairs } from '../../src/pgn/repair';
import { finish } from '../../src/pgn/steps';

/** `searchRepairs` run to its end: the corrections that make the most of the following moves legal, best first. */
export function repairsFor(game: Game, problem: Problem): Repair[] {
  return finish(searchRepairs(game, problem));
}

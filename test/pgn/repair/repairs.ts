import type { Game, Problem } from '../../../src/pgn/game';
import { type Repair, searchRepairs } from '../../../src/pgn/repair/search';
import { finish } from '../../../src/text/steps';

/** `searchRepairs` run to its end: the corrections that make the most of the following moves legal, best first. */
export function repairsFor(game: Game, problem: Problem): Repair[] {
  return finish(searchRepairs(game, problem));
}

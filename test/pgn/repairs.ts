import type { Game, Problem } from '../../src/pgn/game';
import { type Repair, searchRepairs } from '../../src/pgn/repair';

/** `searchRepairs` run to its end: the corrections that make the most of the following moves legal, best first. */
export function repairsFor(game: Game, problem: Problem): Repair[] {
  const search = searchRepairs(game, problem);
  for (let step = search.next(); ; step = search.next()) if (step.done) return step.value;
}

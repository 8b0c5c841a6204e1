// Games between two searches in this process, which cost nothing beside the searching.

import { currentPosition, historyFrom, withMove } from '../../../src/chess/history';
import { outcomeOf } from '../../../src/chess/outcome';
import type { Color } from '../../../src/chess/piece';
import type { Position } from '../../../src/chess/position';
import type { Score } from '../../../src/chess/score';
import type { Analysis, SearchRequest } from '../../../src/engine/engine';
import { adjudicate } from '../../match/adjudication';

export type Search = (request: SearchRequest) => Analysis;

function playGame(players: Record<Color, Search>, opening: Position, nodes: number): Color | 'draw' {
  const scores: Score[] = [];
  for (let history = historyFrom(opening); ; ) {
    const outcome = outcomeOf(history.start, history.moves);
    const result = outcome ? (outcome.winner ?? 'draw') : adjudicate(scores);
    if (result) return result;

    const search = players[currentPosition(history).turn];
    const [line] = search({ ...history, limits: { nodes }, fresh: scores.length < 2 }).lines;
    if (line?.moves[0] === undefined) throw new Error('A search gave no move.');
    scores.push(line.score);
    history = withMove(history, line.moves[0]);
  }
}

/** Plays the opening with both colours, at so many nodes a move. Returns the first one's wins less its losses. */
export function playPair(first: Search, second: Search, opening: Position, nodes: number): number {
  const whiteLead = (white: Search, black: Search): number =>
    ({ white: 1, draw: 0, black: -1 })[playGame({ white, black }, opening, nodes)];
  return whiteLead(first, second) - whiteLead(second, first);
}

// Games between two cores in this process, which cost nothing beside their searches.

import { currentPosition, historyFrom, withMove } from '../../../src/chess/history';
import { outcomeOf } from '../../../src/chess/outcome';
import type { Color } from '../../../src/chess/piece';
import type { Position } from '../../../src/chess/position';
import { type Score, scoreFor } from '../../../src/chess/score';
import { MAX_DEPTH } from '../../../src/engine/limits';
import type { Core } from '../../../src/engine/selective/core';
import { IterativeDeepening } from '../../../src/engine/selective/iterative-deepening';
import { toScore } from '../../../src/engine/selective/scale';
import { adjudicate } from '../../match/adjudication';

function playGame(cores: Record<Color, Core>, opening: Position, nodes: number): Color | 'draw' {
  for (const { wasm } of Object.values(cores)) {
    wasm.clearTable();
    wasm.forget();
  }
  const scores: Score[] = [];
  for (let history = historyFrom(opening); ; ) {
    const outcome = outcomeOf(history.start, history.moves);
    const result = outcome ? (outcome.winner ?? 'draw') : adjudicate(scores);
    if (result) return result;

    const position = currentPosition(history);
    const core = cores[position.turn];
    core.wasm.setAge(scores.length >> 1);
    core.wasm.resetNodes();
    core.setRoot(history, position.legalMoves());
    const deepening = new IterativeDeepening(core, 1, 'game');
    while (deepening.depth < MAX_DEPTH && deepening.deepen(deepening.depth > 0 ? nodes : Infinity));
    const [line] = deepening.lines;
    if (line?.moves[0] === undefined) throw new Error('A search gave no move.');
    scores.push(scoreFor(position.turn, toScore(line.score)));
    history = withMove(history, line.moves[0]);
  }
}

/** Plays the opening with both colours, at so many nodes a move. Returns the first core's wins less its losses. */
export function playPair(first: Core, second: Core, opening: Position, nodes: number): number {
  const whiteLead = (white: Core, black: Core): number =>
    ({ white: 1, draw: 0, black: -1 })[playGame({ white, black }, opening, nodes)];
  return whiteLead(first, second) - whiteLead(second, first);
}

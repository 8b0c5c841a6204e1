import type { EngineLine } from '../engine/engine';
import type { Game, Line, MoveNode } from '../pgn/game';
import { advance, type History, historyFrom } from './history';
import { isUsualStart, START_SCORE } from './verdict';

/** A position of a game, with the engine's latest word on it. */
export interface Spot {
  readonly history: History;
  look?: 'first' | 'second';
  /** Absent before the first look, and after checkmate. */
  line?: EngineLine;
}

/** A move between two spots. Moves that meet share the spot, so that it is searched once. */
export interface Step {
  readonly node: MoveNode;
  readonly from: Spot;
  readonly to: Spot;
}

/** A step with the lines to judge it by. */
export interface Reading extends Step {
  readonly before?: EngineLine;
  readonly after?: EngineLine;
}

/** The main line first, and each line's moves in order. */
export function stepsOf(game: Game, withVariations: boolean): Step[] {
  if (!game.start) return [];
  const steps: Step[] = [];
  const lines: [Line, Spot][] = [[game.mainLine, { history: historyFrom(game.start) }]];
  for (const [line, start] of lines) {
    let from = start;
    for (const node of line.moves) {
      const to = { history: advance(from.history, node.move) };
      steps.push({ node, from, to });
      if (withVariations) for (const variation of node.variations) lines.push([variation, from]);
      from = to;
    }
  }
  return steps;
}

export function readingsOf(steps: readonly Step[]): Reading[] {
  return steps.map((step) => {
    const { line, history } = step.from;
    const before = line && isUsualStart(history.position) ? { ...line, score: START_SCORE } : line;
    return { ...step, before, after: step.to.line };
  });
}

import { type History, historyFrom, withMove } from '../../chess/history';
import type { EngineLine } from '../../engine/engine';
import type { Game, Line, MoveNode } from '../../pgn/game';
import { isUsualStart, judge, START_SCORE } from '../verdict';

/** A position of a game, with the engine's latest word on it. */
export interface Spot {
  readonly history: History;
  look?: 'first' | 'second' | 'hindsight';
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
      const to = { history: withMove(from.history, node.move) };
      steps.push({ node, from, to });
      if (withVariations) for (const variation of node.variations) lines.push([variation, from]);
      from = to;
    }
  }
  return steps;
}

/** Each step with the engine's lines as it gave them. */
export function readingsOf(steps: readonly Step[]): Reading[] {
  return steps.map((step) => read(step, step.from.line, step.to.line));
}

/** Whether the engine's own choice was played, and turned out worse than it thought by a verdict's worth. */
export function fellShort({ node, from }: Step, after: EngineLine | undefined): boolean {
  const branches = node.index === 0 && node.line.parent;
  if (from.line?.moves[0] !== node.move || !after || branches) return false;
  return judge(from.line.score, after.score, node.before.turn) !== undefined;
}

/**
 * The readings corrected by hindsight: where the best move fell short, the position before takes the later score.
 * Otherwise the opponent is blamed for allowing a win that was never there.
 */
export function settledReadingsOf(steps: readonly Step[]): Reading[] {
  const corrected = new Map<Spot, EngineLine>();
  const lineAt = (spot: Spot): EngineLine | undefined => corrected.get(spot) ?? spot.line;
  for (const step of steps.toReversed()) {
    const after = lineAt(step.to);
    if (after && fellShort(step, after))
      corrected.set(step.from, { ...after, moves: [step.node.move, ...after.moves] });
  }
  return steps.map((step) => read(step, lineAt(step.from), lineAt(step.to)));
}

function read(step: Step, before: EngineLine | undefined, after: EngineLine | undefined): Reading {
  const isStart = before && isUsualStart(step.node.before);
  return { ...step, before: isStart ? { ...before, score: START_SCORE } : before, after };
}

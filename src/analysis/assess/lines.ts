import { currentPosition, type History, repeats, withMove } from '../../chess/history';
import type { Move } from '../../chess/move';
import type { EngineLine } from '../../engine/engine';
import { pausesIn } from '../explain/material';

/** In plies. Beyond this, a line is too unsure to show or to count material by. */
export const LONGEST_LINE = 12;

/** A shorter line seldom shows what a move wins. */
const SHORTEST_LINE = 6;

/** Whether a line reaches its mate, or else a quiet position far enough on. */
export function isComplete(history: History, { score, moves }: EngineLine): boolean {
  if ('mate' in score) return moves.length >= 2 * Math.abs(score.mate);
  const lastPause = pausesIn(currentPosition(history), moves).at(-1)?.plies;
  return lastPause !== undefined && (lastPause >= SHORTEST_LINE || moves.length >= LONGEST_LINE);
}

/** Cuts a line at its last quiet position, running over the usual length only to find one. */
export function shownPart(history: History, moves: readonly Move[]): readonly Move[] {
  const pauses = pausesIn(currentPosition(history), moves);
  const pause = pauses.findLast(({ plies }) => plies <= LONGEST_LINE);
  // A perpetual check is never quiet, but it has made its point once it repeats.
  return moves.slice(0, pause?.plies ?? pliesToRepeat(history, moves) ?? pauses[0]?.plies);
}

/** Where a line first comes back to a position by a move of each side. Best play can then come back again. */
export function pliesToRepeat(history: History, moves: readonly Move[]): number | undefined {
  let reached = history;
  for (const [index, move] of moves.slice(0, LONGEST_LINE).entries()) {
    reached = withMove(reached, move);
    if (index > 0 && repeats(reached)) return index + 1;
  }
  return undefined;
}

// What counts as solving a position, for the puzzles that are written and for the exercises on the board.

import { tacticOf } from '../../analysis/explain/point';
import { judge } from '../../analysis/verdict';
import type { Move } from '../../chess/move';
import type { Color } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { clampedCentipawns, type Score, scoreFor, WINNING_LEAD } from '../../chess/score';
import type { EngineLine } from '../../engine/engine';

/** In the solver's moves. Nobody is asked to see further. */
export const LONGEST_SOLUTION = 7;
const LONGEST_MATE = 5;

/** How many moves a gain may take. A pawn that falls on the fifth move is not the point of the first. */
const movesWorth = (pawns: number): number => Math.min(pawns + 1, LONGEST_MATE);

/** Whether the side was already lost, so that there is no good move to find. */
export const isLost = (side: Color, score: Score | undefined): boolean =>
  score !== undefined && clampedCentipawns(scoreFor(side, score)) <= -WINNING_LEAD;

/** The moves that `side` needs, where it mates soon enough to be asked to. */
export function shortMateOf(side: Color, score: Score): number | undefined {
  const own = scoreFor(side, score);
  return 'mate' in own && own.mate > 0 && own.mate <= LONGEST_MATE ? own.mate : undefined;
}

/** Less than an inaccuracy short of the best. A short mate is matched only by a mate, and a long one by any sure win. */
export function isGoodEnough(best: Score, other: Score, side: Color): boolean {
  const own = scoreFor(side, other);
  if (shortMateOf(side, best)) return 'mate' in own && own.mate > 0;
  return !judge({ cp: clampedCentipawns(best) }, { cp: clampedCentipawns(other) }, side);
}

/** The line up to the solver's move that mates, wins the material or forces the draw. With no such point, its first move. */
export function movesToPoint(position: Position, line: EngineLine): Move[] {
  const upTo = (count: number): Move[] => line.moves.slice(0, 2 * count - 1);
  const mate = shortMateOf(position.turn, line.score);
  if (mate) return upTo(Math.min(mate, Math.ceil(line.moves.length / 2)));
  const tactic = line.moves.length > 2 ? tacticOf(position, line, () => '') : undefined;
  const count = Math.ceil((tactic?.moves.length ?? 1) / 2);
  const isLongMate = 'mate' in line.score && tactic?.material === undefined;
  return upTo(!isLongMate && count <= movesWorth(tactic?.material ?? LONGEST_MATE) ? Math.max(1, count) : 1);
}

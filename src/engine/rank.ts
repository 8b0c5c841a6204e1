import type { Color } from '../chess/piece';
import { type Score, scoreFor } from '../chess/score';
import type { EngineLine } from './engine';

const MATE_RANK = 1e9;

/** Orders scores: a quicker mate is better, and any mate beats any material. */
export const rankOfScore = (score: Score): number =>
  'mate' in score ? Math.sign(score.mate) * MATE_RANK - score.mate : score.cp;

/** Best for `mover` first. */
export function bestFirst(lines: readonly EngineLine[], mover: Color): EngineLine[] {
  const rank = (line: EngineLine): number => rankOfScore(scoreFor(mover, line.score));
  return lines.toSorted((a, b) => rank(b) - rank(a));
}

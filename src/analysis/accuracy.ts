import type { Color } from '../chess/piece';
import { clampedCentipawns, type Score, scoreFor, winPercent } from '../chess/score';
import { clamp } from '../engine/limits';

/** Both are absent unless half of a player's moves have a score before and after them: a few would mislead. */
export interface Accuracy {
  /** From 0 to 100. */
  readonly accuracy?: number;
  /** Average centipawn loss. */
  readonly acpl?: number;
}

const LEAST_WEIGHT = 0.5;
const MOST_WEIGHT = 12;

interface ScoredMove {
  readonly before?: Score;
  readonly after?: Score;
  /** From `weightsOf`. */
  readonly weight: number;
}

/** Lichess's figures for some moves of one player. A move that lacks a score on either side of it is left out. */
export function accuracyOf(player: Color, played: readonly ScoredMove[]): Accuracy {
  let [count, weights, weighted, inverses, losses] = [0, 0, 0, 0, 0];
  for (const { before, after, weight } of played) {
    if (!before || !after) continue;
    const from = scoreFor(player, before);
    const to = scoreFor(player, after);
    const accuracy = moveAccuracy(winPercent(from) - winPercent(to));
    count++;
    weights += weight;
    weighted += accuracy * weight;
    inverses += 1 / Math.max(1, accuracy);
    losses += Math.max(0, clampedCentipawns(from) - clampedCentipawns(to));
  }
  if (count === 0 || count < played.length / 2) return {};
  // The mean of a weighted mean and a harmonic one.
  return { accuracy: (weighted / weights + count / inverses) / 2, acpl: losses / count };
}

function moveAccuracy(drop: number): number {
  if (drop <= 0) return 100;
  return clamp(103.1668100711649 * Math.exp(-0.04354415386753951 * drop) - 3.166924740191411 + 1, 0, 100);
}

/** A move counts for more where the game swings. `scores` has the start's first, and the result one for each move. */
export function weightsOf(scores: readonly (Score | undefined)[]): number[] {
  const percents = scores.map((score) => score && winPercent(score));
  return percents.slice(1).map((_, index) => volatility(percents, index + 1));
}

/** How much the game swung in the window that ends at `ply`. The first moves share the first window. */
function volatility(percents: readonly (number | undefined)[], ply: number): number {
  const size = clamp(Math.floor((percents.length - 1) / 10), 2, 8);
  const start = Math.max(0, ply + 1 - size);
  let [count, sum, squares] = [0, 0, 0];
  for (let index = start; index < start + size; index++) {
    const percent = percents[index];
    if (percent === undefined) continue;
    count++;
    sum += percent;
    squares += percent ** 2;
  }
  const variance = count === 0 ? 0 : squares / count - (sum / count) ** 2;
  return clamp(Math.sqrt(Math.max(0, variance)), LEAST_WEIGHT, MOST_WEIGHT);
}

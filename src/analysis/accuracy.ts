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
  const moves = played.flatMap(({ before, after, weight }) => {
    if (!before || !after) return [];
    const [from, to] = [scoreFor(player, before), scoreFor(player, after)];
    const loss = Math.max(0, clampedCentipawns(from) - clampedCentipawns(to));
    return { accuracy: moveAccuracy(winPercent(from) - winPercent(to)), weight, loss };
  });
  if (moves.length === 0 || moves.length < played.length / 2) return {};
  const weighted = mean(moves.map((move) => move.accuracy * move.weight)) / mean(moves.map((move) => move.weight));
  const harmonic = 1 / mean(moves.map((move) => 1 / Math.max(1, move.accuracy)));
  return { accuracy: (weighted + harmonic) / 2, acpl: mean(moves.map((move) => move.loss)) };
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
  const window = percents.slice(start, start + size).filter((percent) => percent !== undefined);
  if (window.length === 0) return LEAST_WEIGHT;
  const centre = mean(window);
  return clamp(Math.sqrt(mean(window.map((percent) => (percent - centre) ** 2))), LEAST_WEIGHT, MOST_WEIGHT);
}

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

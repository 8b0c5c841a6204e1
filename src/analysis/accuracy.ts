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

/**
 * Lichess's figures for the moves that `player` made at `plies`. `scores[0]` is the start's, and `scores[n]` follows
 * ply n. A move that lacks a score on either side of it is left out.
 */
export function accuracyOf(scores: readonly (Score | undefined)[], player: Color, plies: readonly number[]): Accuracy {
  const percents = scores.map((score) => score && winPercent(score));
  const moves: { accuracy: number; weight: number; loss: number }[] = [];
  for (const ply of plies) {
    const [before, after] = [scores[ply - 1], scores[ply]].map((score) => score && scoreFor(player, score));
    if (!before || !after) continue;
    moves.push({
      accuracy: moveAccuracy(winPercent(before) - winPercent(after)),
      weight: volatility(percents, ply),
      loss: Math.max(0, clampedCentipawns(before) - clampedCentipawns(after)),
    });
  }
  if (moves.length === 0 || moves.length < plies.length / 2) return {};
  const weighted = mean(moves.map((move) => move.accuracy * move.weight)) / mean(moves.map((move) => move.weight));
  const harmonic = 1 / mean(moves.map((move) => 1 / Math.max(1, move.accuracy)));
  return { accuracy: (weighted + harmonic) / 2, acpl: mean(moves.map((move) => move.loss)) };
}

function moveAccuracy(drop: number): number {
  if (drop <= 0) return 100;
  return clamp(103.1668100711649 * Math.exp(-0.04354415386753951 * drop) - 3.166924740191411 + 1, 0, 100);
}

/** How much the game swung in the window that ends at `ply`. The first moves share the first window. */
function volatility(percents: readonly (number | undefined)[], ply: number): number {
  const size = clamp(Math.floor((percents.length - 1) / 10), 2, 8);
  const start = Math.max(0, ply + 1 - size);
  const window = percents.slice(start, start + size).filter((percent) => percent !== undefined);
  const centre = mean(window);
  return clamp(Math.sqrt(mean(window.map((percent) => (percent - centre) ** 2))), 0.5, 12);
}

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

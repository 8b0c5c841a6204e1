import type { Color } from '../chess/piece';
import { clampedCentipawns, type Score, winPercent } from '../chess/score';
import { clamp } from '../engine/limits';
import type { Verdict } from './verdict';

/** Accuracy and ACPL are absent unless half of a player's moves have a score before and after them: a few would mislead. */
export interface Figures {
  readonly counts: Readonly<Record<Verdict, number>>;
  /** From 0 to 100. */
  readonly accuracy?: number;
  /** Average centipawn loss. */
  readonly acpl?: number;
}

const LEAST_WEIGHT = 0.5;
const MOST_WEIGHT = 12;

/** What one move cost its player. */
export interface Loss {
  readonly accuracy: number;
  readonly centipawns: number;
}

export function lossOf(player: Color, before: Score, after: Score): Loss {
  const sign = player === 'white' ? 1 : -1;
  const centipawns = Math.max(0, sign * (clampedCentipawns(before) - clampedCentipawns(after)));
  return {
    accuracy: centipawns === 0 ? 100 : moveAccuracy(sign * (winPercent(before) - winPercent(after))),
    centipawns,
  };
}

/** Lichess's figures for some moves of one player. */
export class FiguresTally {
  private readonly counts = { inaccuracy: 0, mistake: 0, blunder: 0 };
  private played = 0;
  private scored = 0;
  private weights = 0;
  private weighted = 0;
  private inverses = 0;
  private centipawns = 0;

  /** A move that lacks a score on either side of it has no loss. `weight` is from `weightsOf`. */
  add(verdict: Verdict | undefined, loss: Loss | undefined, weight: number): void {
    this.played++;
    if (verdict) this.counts[verdict]++;
    if (!loss) return;
    this.scored++;
    this.weights += weight;
    this.weighted += loss.accuracy * weight;
    this.inverses += 1 / Math.max(1, loss.accuracy);
    this.centipawns += loss.centipawns;
  }

  get figures(): Figures {
    const { counts, played, scored, weights, weighted, inverses, centipawns } = this;
    if (scored === 0 || scored < played / 2) return { accuracy: undefined, acpl: undefined, counts };
    // The mean of a weighted mean and a harmonic one.
    return { accuracy: (weighted / weights + scored / inverses) / 2, acpl: centipawns / scored, counts };
  }
}

function moveAccuracy(drop: number): number {
  return clamp(103.1668100711649 * Math.exp(-0.04354415386753951 * drop) - 3.166924740191411 + 1, 0, 100);
}

/** A move counts for more where the game swings. `scores` begins with the start's. Gives one weight a move. */
export function weightsOf(scores: readonly (Score | undefined)[]): Float64Array {
  const percents = new Float64Array(scores.length);
  scores.forEach((score, index) => {
    percents[index] = score ? winPercent(score) : Number.NaN;
  });
  const weights = percents.slice(1);
  for (let ply = 1; ply < percents.length; ply++) weights[ply - 1] = volatility(percents, ply);
  return weights;
}

/** How much the game swung in the window that ends at `ply`. The first moves share the first window. */
function volatility(percents: Float64Array, ply: number): number {
  const size = clamp(Math.floor((percents.length - 1) / 10), 2, 8);
  const start = Math.max(0, ply + 1 - size);
  let count = 0;
  let sum = 0;
  let squares = 0;
  for (let index = start; index < start + size; index++) {
    const percent = percents[index] ?? Number.NaN;
    if (Number.isNaN(percent)) continue;
    count++;
    sum += percent;
    squares += percent * percent;
  }
  const variance = count === 0 ? 0 : squares / count - (sum / count) ** 2;
  return clamp(Math.sqrt(Math.max(0, variance)), LEAST_WEIGHT, MOST_WEIGHT);
}

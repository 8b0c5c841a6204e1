import type { Move } from '../../chess/move';
import type { Limits } from '../engine';
import type { RawLine } from './core';

/** Kept back from the clock for the way to the other program and back. */
const RESERVE_MS = 40;
const EXPECTED_MOVES = 22;
const INCREMENT_SHARE = 0.75;
const MAX_STRETCH = 5.5;
const MAX_CLOCK_SHARE = 0.7;
/** By the number of depths for which the best move has stayed the same. */
const STABILITY_FACTORS = [1.6, 1.25, 1.05, 0.92, 0.85, 0.8];
const SCORE_DROP_TO_DOUBLE = 120;
const RIVALRY_POWER = 1.4;

/** How long to think in a game: longer when the search is unsure, shorter when the move is plain. */
export class TimeBudget {
  /** The search is stopped here, even in the middle of a depth. */
  readonly deadlineMs: number;
  private readonly usualMs: number;
  private readonly scores: number[] = [];
  private bestMove: Move | undefined;
  private stableDepths = 0;

  constructor({ remainingMs, incrementMs, movesToGo = EXPECTED_MOVES }: NonNullable<Limits['clock']>) {
    const availableMs = Math.max(1, remainingMs - RESERVE_MS);
    const shareMs = availableMs / Math.max(1, Math.min(movesToGo, EXPECTED_MOVES)) + INCREMENT_SHARE * incrementMs;
    this.deadlineMs = Math.min(MAX_STRETCH * shareMs, MAX_CLOCK_SHARE * availableMs);
    this.usualMs = Math.min(0.8 * shareMs, this.deadlineMs / 2);
  }

  /** Asked after each depth. `bestShare` is the part of all nodes that went into the best move. */
  allowsAnotherDepth(elapsedMs: number, best: RawLine, bestShare: number): boolean {
    this.stableDepths = best.moves[0] === this.bestMove ? this.stableDepths + 1 : 0;
    this.bestMove = best.moves[0];
    const drop = (this.scores.at(-3) ?? best.score) - best.score;
    this.scores.push(best.score);

    const stability = STABILITY_FACTORS[Math.min(this.stableDepths, STABILITY_FACTORS.length - 1)] ?? 1;
    const worry = Math.max(0.85, Math.min(1.6, 1 + drop / SCORE_DROP_TO_DOUBLE));
    const rivalry = (2.1 - 1.5 * bestShare) ** RIVALRY_POWER;
    return elapsedMs < this.usualMs * stability * worry * rivalry;
  }
}

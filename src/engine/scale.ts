// From the core's units to the scores that players know from Lichess.

import type { Score } from '../chess/score';

/** As in core/search/score.ts: a mate n plies away is `MATE - n`. */
export const MATE = 32000;
const SLOWEST_MATE = MATE - 252;

/** Fitted by `npm run bench scale`. */
export const CENTIPAWNS_PER_UNIT = 0.55;

export const isMateScore = (raw: number): boolean => Math.abs(raw) >= SLOWEST_MATE;

export const toCentipawns = (raw: number): number =>
  Math.sign(raw) * Math.round(Math.abs(raw) * CENTIPAWNS_PER_UNIT) || 0;

export function toScore(raw: number): Score {
  return isMateScore(raw)
    ? { mate: Math.sign(raw) * Math.ceil((MATE - Math.abs(raw)) / 2) }
    : { cp: toCentipawns(raw) };
}

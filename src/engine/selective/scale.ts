// From the core's units to the scores that players know from Lichess and from Stockfish since version 15.1.

import type { Score } from '../../chess/score';

/** As in core/search/score.ts: a mate n plies away is `MATE - n`. */
export const MATE = 32000;
const SLOWEST_MATE = MATE - 252;

/**
 * Points of a curve, written by `tools/bench/scale.ts --write`. It is no straight line: Lichess's deep searches find
 * that most small edges come to nothing, and that most clear ones grow.
 */
const CURVE: readonly (readonly [units: number, centipawns: number])[] = [
  [50, 25],
  [77, 50],
  [136, 100],
  [267, 200],
  [493, 300],
  [770, 450],
  [1035, 600],
  [1296, 750],
  [1538, 1000],
  [MATE, 15_000],
];

export const isMateScore = (raw: number): boolean => Math.abs(raw) >= SLOWEST_MATE;

export function toCentipawns(raw: number): number {
  const size = Math.min(Math.abs(raw), MATE);
  const index = CURVE.findIndex(([units]) => size <= units);
  const [fromUnits, from] = CURVE[index - 1] ?? [0, 0];
  const [toUnits, to] = CURVE[index] ?? [MATE, 0];
  const centipawns = Math.round(from + ((to - from) * (size - fromUnits)) / (toUnits - fromUnits));
  return raw < 0 ? 0 - centipawns : centipawns;
}

export function toScore(raw: number): Score {
  return isMateScore(raw)
    ? { mate: Math.sign(raw) * Math.ceil((MATE - Math.abs(raw)) / 2) }
    : { cp: toCentipawns(raw) };
}

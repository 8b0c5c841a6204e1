/** For the side to move, in the evaluation's units. A mate n plies from the root is `MATE - n`. */
export type Score = i32;

export const MAX_PLY = 126;

export const DRAW: Score = 0;
export const MATE: Score = 32000;
export const INFINITE: Score = MATE + 1;
export const NO_SCORE: Score = MATE + 2;
export const SLOWEST_MATE: Score = MATE - 2 * MAX_PLY;

export function matedAt(ply: i32): Score {
  return ply - MATE;
}

export function isWin(score: Score): bool {
  return score >= SLOWEST_MATE;
}

export function isLoss(score: Score): bool {
  return score <= -SLOWEST_MATE;
}

export function isMate(score: Score): bool {
  return abs(score) >= SLOWEST_MATE;
}

export function clamp(value: i32, low: i32, high: i32): i32 {
  return max(low, min(high, value));
}

/** A score that beat beta in a shallow search promises too much, so it is moved towards beta, less the deeper it is. */
export function softenFailHigh(score: Score, beta: Score, depth: i32): Score {
  return isMate(score) || isMate(beta) ? score : beta + ((score - beta) * depth) / (depth + 1);
}

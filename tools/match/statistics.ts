/**
 * How many pairs of games gave the first engine 0, 0.5, 1, 1.5 and 2 points. The two games of a pair share an opening,
 * so they are not independent, and the pair is the unit of every estimate here.
 */
export type PairCounts = readonly number[];

const Z_95 = 1.959964;

/** The chance of accepting either hypothesis wrongly. */
const ERROR_RATE = 0.05;
export const LLR_BOUND = Math.log((1 - ERROR_RATE) / ERROR_RATE);

/** The normal approximation is wild on a handful of pairs. */
const FEWEST_PAIRS = 10;

const eloOfScore = (score: number): number => 400 * Math.log10(score / (1 - score));
const scoreOfElo = (elo: number): number => 1 / (1 + 10 ** (-elo / 400));

function moments(counts: PairCounts): { pairs: number; mean: number; variance: number } {
  const pairs = counts.reduce((sum, count) => sum + count, 0);
  const average = (term: (score: number) => number): number =>
    counts.reduce((sum, count, halfPoints) => sum + count * term(halfPoints / 4), 0) / pairs;
  const mean = average((score) => score);
  return { pairs, mean, variance: average((score) => (score - mean) ** 2) };
}

/** The Elo difference, and half the width of its 95% interval. Either may be infinite. */
export function estimateElo(counts: PairCounts): { elo: number; error: number } {
  const { pairs, mean, variance } = moments(counts);
  const spread = Z_95 * Math.sqrt(variance / pairs);
  const isBounded = variance > 0 && mean - spread > 0 && mean + spread < 1;
  const error = isBounded ? (eloOfScore(mean + spread) - eloOfScore(mean - spread)) / 2 : Infinity;
  return { elo: eloOfScore(mean), error };
}

/** The log-likelihood ratio of "the difference is `elo1`" to "it is `elo0`", in the normal approximation. */
export function logLikelihoodRatio(counts: PairCounts, elo0: number, elo1: number): number {
  const { pairs, mean, variance } = moments(counts);
  if (pairs < FEWEST_PAIRS) return 0;
  const [score0, score1] = [scoreOfElo(elo0), scoreOfElo(elo1)];
  // If all pairs ended alike, take the variance that one different pair would have given.
  const usableVariance = variance || 0.25 ** 2 / pairs;
  return (pairs * (score1 - score0) * (2 * mean - score0 - score1)) / (2 * usableVariance);
}

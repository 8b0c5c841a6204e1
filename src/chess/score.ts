import { type Color, sideName } from './piece';

/** Centipawns, or a forced mate in so many moves (never 0). Positive favours White. */
export type Score = { readonly cp: number } | { readonly mate: number };

/** Turns a score from White's side to `side`'s, or back. */
export function scoreFor(side: Color, score: Score): Score {
  if (side === 'white') return score;
  return 'mate' in score ? { mate: -score.mate } : { cp: 0 - score.cp };
}

/** Lichess's winning chances, from -1 to 1. */
export const winningChances = (cp: number): number => 2 / (1 + Math.exp(-0.00368208 * cp)) - 1;

/** Centipawns within +-1000, where a mate counts as the limit. */
export function clampedCentipawns(score: Score): number {
  return 'mate' in score ? Math.sign(score.mate) * 1000 : Math.max(-1000, Math.min(1000, score.cp));
}

/** From 0 to 100. */
export const winPercent = (score: Score): number => 50 + 50 * winningChances(clampedCentipawns(score));

/** As players write it: `+0.31`, `0.00`, `#3`, `#-2`. */
export function makeScore(score: Score): string {
  if ('mate' in score) return `#${score.mate}`;
  return (score.cp > 0 ? '+' : '') + (score.cp / 100).toFixed(2);
}

/** In centipawns: the one meaning of "winning". */
export const WINNING_LEAD = 300;

/** The least lead in centipawns that earns each phrase. */
const LEADS = [
  [WINNING_LEAD, 'is winning'],
  [150, 'is clearly better'],
  [80, 'is better'],
  [35, 'is slightly better'],
] as const;

/** "White is slightly better", "Black mates in 3". */
export function describeScore(score: Score): string {
  const value = 'mate' in score ? score.mate : score.cp;
  const leader = sideName(value > 0 ? 'white' : 'black');
  if ('mate' in score) return `${leader} mates in ${Math.abs(value)}`;
  const phrase = LEADS.find(([least]) => Math.abs(value) >= least)?.[1];
  return phrase ? `${leader} ${phrase}` : 'The position is about equal';
}

/** The score before a move, from the score after it: the mover's own mate is a move longer. */
export function scoreBefore(mover: Color, after: Score): Score {
  const own = scoreFor(mover, after);
  return 'mate' in own && own.mate > 0 ? scoreFor(mover, { mate: own.mate + 1 }) : after;
}

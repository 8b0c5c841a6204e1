import type { Score } from './score';
import { sideName } from './words';

/** The least lead in centipawns that earns each phrase. */
const LEADS = [
  [300, 'is winning'],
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

// A reason as it stands in a comment, and in the fewest words.

import { capitalized } from '../../text/words';
import type { Verdict } from '../verdict';
import type { Reason, ReasonKind } from './reason';

/** What a move allows or misses. A kind with two phrases has its own verbs. */
const IDEAS: Readonly<Record<ReasonKind, string | readonly [allows: string, misses: string]>> = {
  mate: 'a forced mate',
  'back-rank': 'a back-rank tactic',
  'mating-attack': 'a mating attack',
  'king-attack': 'an attack on the king',
  hanging: ['hangs material', 'misses a capture'],
  fork: 'a fork',
  pin: 'a pin',
  skewer: 'a skewer',
  'discovered-attack': 'a discovered attack',
  'discovered-check': 'a discovered check',
  'double-check': 'a double check',
  trapped: ['lets a piece be trapped', 'misses trapping a piece'],
  'removed-defender': 'the removal of a defender',
  overloaded: ['overloads a defender', 'misses that a defender is overloaded'],
  attraction: 'a decoy',
  interference: 'an interference',
  'in-between-move': 'an in-between move',
  clearance: 'a clearance',
  zugzwang: 'a zugzwang',
  material: ['loses material', 'misses winning material'],
  threat: 'a strong threat',
  promotion: ['lets a pawn through', 'misses getting a pawn through'],
  breakthrough: 'a pawn breakthrough',
  'perpetual-check': 'a perpetual check',
  repetition: 'a draw by repetition',
  stalemate: ['ends in stalemate', 'misses a stalemate'],
  opposition: ['gives up the opposition', 'misses taking the opposition'],
  'pawn-square': 'a pawn run that the king cannot stop',
  ending: ['goes into the wrong ending', 'misses a better ending'],
  'king-safety': ['leaves the king in danger', "misjudges the kings' safety"],
  'pawn-structure': ['harms the pawn structure', 'misses a better pawn structure'],
  'pawn-break': ['misjudges a pawn break', 'misses a pawn break'],
  'passed-pawn': 'play with a passed pawn',
  'weak-square': ['gives up a key square', 'misses a key square'],
  'piece-activity': ['concedes the more active pieces', 'misses a more active move'],
  trade: ['goes into the wrong trade', 'misses a good trade'],
  tempo: ['loses time', 'is too slow'],
  evaluation: ['allows a strong reply', 'misses a stronger move'],
};

/** With the move as its subject: "allows a fork". */
export function ideaOf({ kind, direction }: Pick<Reason, 'kind' | 'direction'>): string {
  const idea = IDEAS[kind];
  return typeof idea === 'string' ? `${direction} ${idea}` : idea[direction === 'allows' ? 0 : 1];
}

/** "Blunder. Loses a rook to a fork: 14. Nc7+ Kd7 15. Nxa8. Rc8 was best." `best` is the better move as it is to be written. */
export const describeError = (verdict: Verdict, { text, note }: Reason, best: string): string =>
  `${capitalized(verdict)}. ${note ?? `${text} ${best} was best.`}`;

/** How each praise starts. */
export const PRAISE_OPENINGS = { sacrifice: 'A sound sacrifice of', 'only-move': 'The only move that' } as const;

/** Whether a comment holds a praise already, as it does where a game has lost its mark. */
export const hasPraise = (comment: string): boolean =>
  Object.values(PRAISE_OPENINGS).some((words) => comment.includes(words));

// A reason as it stands in a comment, and in the fewest words.

import { opposite } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { capitalized } from '../../text/words';
import type { Verdict } from '../verdict';
import { isCheckmate } from './geometry';
import { describeTrade, tradeIn, worthOf } from './material';
import type { LineWriter, Reason, ReasonKind } from './reason';
import { firstIndex } from './sequence';
import { type Step, stepsOf } from './step';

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

/** These say less than the key move does. */
const VAGUE: readonly ReasonKind[] = ['evaluation', 'piece-activity', 'tempo'];

/** With the move as its subject: "allows a fork". */
export function ideaOf({ kind, direction }: Pick<Reason, 'kind' | 'direction'>): string {
  const idea = IDEAS[kind];
  return typeof idea === 'string' ? `${direction} ${idea}` : idea[direction === 'allows' ? 0 : 1];
}

/** The men that a reason says are lost or missed. Its count leaves out a first capture that was due anyway. */
function menIn({ direction, line, material }: Reason, before: Position): string | undefined {
  const side = direction === 'allows' ? opposite(before.turn) : before.turn;
  const trades = [0, 1].map((from) => tradeIn(before.playAll(line.slice(0, from)), line.slice(from), side));
  const trade = trades.find((each) => worthOf(each) === material);
  return trade ? describeTrade(trade) : undefined;
}

/**
 * As `ideaOf`, with the men that go or else the key move: "loses the queen for a knight to a fork". It uses only what a
 * token keeps, so a reopened game gets the same words.
 */
export function gistOf(reason: Reason, before: Position, write: LineWriter): string {
  const { kind, direction, line } = reason;
  const [idea, men, first] = [IDEAS[kind], menIn(reason, before), firstIndex(reason)];
  if (men) {
    const isAllowed = direction === 'allows';
    const means = typeof idea === 'string' ? ` ${isAllowed ? 'to' : 'with'} ${idea}` : '';
    return `${isAllowed ? 'loses' : 'misses winning'} ${men}${means}`;
  }
  if (isCheckmate(before.playAll(line))) return `${direction} mate in ${(line.length - first + 1) / 2}`;
  if (line.length <= first) return ideaOf(reason);
  const step = stepsOf(before, line)[first] as Step;
  const key = write(step.before, [step.move]);
  // A piece's move only prepares a break.
  return VAGUE.includes(kind) || (kind === 'pawn-break' && step.role !== 'pawn')
    ? `${direction} ${key}`
    : `${ideaOf(reason)} (${key})`;
}

/** "Blunder. Loses a rook to a fork: 14. Nc7+ Kd7 15. Nxa8. Rc8 was best." `best` is the better move as it is to be written. */
export const describeError = (verdict: Verdict, { text, note }: Reason, best: string): string =>
  `${capitalized(verdict)}. ${note ?? `${text} ${best} was best.`}`;

/** How each praise starts. */
export const PRAISE_OPENINGS = { sacrifice: 'A sound sacrifice of', 'only-move': 'The only move that' } as const;

/** Whether a comment holds a praise already, as it does where a game has lost its mark. */
export const hasPraise = (comment: string): boolean =>
  Object.values(PRAISE_OPENINGS).some((words) => comment.includes(words));

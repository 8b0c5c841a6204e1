// Which search a move that looks bad, or nearly so, still needs before it is judged.

import { NULL_MOVE } from '../../chess/move';
import type { Color } from '../../chess/piece';
import { type Score, winningChances } from '../../chess/score';
import { gainOf } from '../../chess/values';
import type { MoveNode } from '../../pgn/game';
import { judge, type Verdict } from '../verdict';
import { backUp, isFarMate, isTheory, type Searched } from './back-up';
import { LONG_SEARCH, LONGEST_SEARCH, SECOND_SEARCH } from './effort';

/** A move between two positions, with the scores that the next two have so far. */
export interface Suspect {
  readonly node: MoveNode;
  readonly here: Searched;
  readonly next: Searched;
  readonly after: Score;
  readonly afterReply?: Score;
}

export interface Doubt extends Suspect {
  /** A longer search of one of the two positions, or a comparison of the move with the best one. */
  readonly needs: 'next' | 'here' | 'comparison';
}

/** In winning chances. Just short of an inaccuracy's 0.1, since a short search can also understate a loss. */
const NEAR_MISS = 0.08;

/** In winning chances. No comparison clears a move that loses this much in two second searches. */
const PLAIN_BLUNDER = 0.4;

/** In pawns. */
const LEAST_SACRIFICE = 2;

/** The last doubt among consecutive positions, as settling it can change every score before it. O(n). */
export function lastDoubt(positions: readonly Searched[]): Doubt | undefined {
  const scores = backUp(positions);
  for (let index = positions.length - 2; index >= 0; index--) {
    const [here, next, after] = [positions[index], positions[index + 1], scores[index + 1]];
    if (!here?.node || !next || !after) continue;
    const suspect = { node: here.node, here, next, after, afterReply: scores[index + 2] };
    const needs = needOf(suspect);
    if (needs) return { ...suspect, needs };
  }
  return undefined;
}

function needOf(suspect: Suspect): Doubt['needs'] | undefined {
  const { node, here, after } = suspect;
  const [before, mover] = [here.line?.score, node.before.turn];
  if (!before || node.move === NULL_MOVE || isFarMate(before, after, mover)) return undefined;
  const verdict = judge(before, after, mover);
  const isMeasured = 'cp' in before && 'cp' in after && here.line?.moves[0] !== node.move;
  const loss = isMeasured ? chancesLost(before.cp, after.cp, mover) : 0;
  if (!verdict) return loss >= NEAR_MISS && !isTheory(node) ? shortOf(SECOND_SEARCH, suspect) : undefined;

  // A blunder stays one. A lesser verdict may grow or go, as when a mate comes into sight.
  const unsettled =
    verdict === 'blunder' ? undefined : (['next', 'here'] as const).find((side) => suspect[side].isUnsettled);
  const comparison = here.comparison || loss >= PLAIN_BLUNDER ? undefined : 'comparison';
  return shortOf(levelFor(suspect, before, verdict), suspect) ?? unsettled ?? comparison;
}

/** The position that has not yet been searched at `level`. Only the one after the move gets the longest search. */
function shortOf(level: number, { here, next }: Suspect): Doubt['needs'] | undefined {
  if (next.level < level) return 'next';
  return here.level < Math.min(level, LONG_SEARCH) ? 'here' : undefined;
}

/** Higher where the game or the book speaks against the second searches. */
function levelFor(suspect: Suspect, before: Score, verdict: Verdict): number {
  if (suspect.here.level < SECOND_SEARCH || 'mate' in suspect.after) return SECOND_SEARCH;
  if (isSacrificeThatWorked(suspect, before)) return LONGEST_SEARCH;
  return verdict !== 'inaccuracy' && isTheory(suspect.node) ? LONG_SEARCH : SECOND_SEARCH;
}

/** The two scores are centipawns from White's side. */
export const chancesLost = (before: number, after: number, mover: Color): number =>
  (winningChances(before) - winningChances(after)) * (mover === 'white' ? 1 : -1);

/** Whether the reply took material and left the mover no worse off. It is then likelier the engine that errs than both. */
function isSacrificeThatWorked({ node, next: { node: reply }, afterReply }: Suspect, before: Score): boolean {
  if (!reply || !afterReply || judge(before, afterReply, node.before.turn)) return false;
  return gainOf(reply.before, reply.move) - gainOf(node.before, node.move) >= LEAST_SACRIFICE;
}

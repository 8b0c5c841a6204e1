// Which search a move that looks bad still needs, before it is marked.

import { NULL_MOVE } from '../../chess/move';
import type { Score } from '../../chess/score';
import { gainOf } from '../../chess/values';
import type { MoveNode } from '../../pgn/game';
import { judge } from '../verdict';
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

/** In pawns. */
const LEAST_SACRIFICE = 2;

/** The last one among consecutive positions, as settling it can change every score before it. O(n). */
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
  const { node, here, next, after } = suspect;
  const [before, mover] = [here.line?.score, node.before.turn];
  if (!before || node.move === NULL_MOVE || isFarMate(before, after, mover)) return undefined;
  const verdict = judge(before, after, mover);
  if (!verdict) return undefined;

  let level = SECOND_SEARCH;
  if (here.level >= SECOND_SEARCH && 'cp' in after) {
    if (isSacrificeThatWorked(suspect, before)) level = LONGEST_SEARCH;
    else if (verdict !== 'inaccuracy' && isTheory(node)) level = LONG_SEARCH;
  }
  // A blunder stays one. A lesser verdict may grow or go, as when a mate comes into sight.
  const mayChange = ({ isUnsettled }: Searched): boolean => verdict !== 'blunder' && Boolean(isUnsettled);
  if (next.level < level || mayChange(next)) return 'next';
  if (here.level < Math.min(level, LONG_SEARCH) || mayChange(here)) return 'here';
  return here.comparison ? undefined : 'comparison';
}

/** Whether the reply took material and left the mover no worse off. It is then likelier the engine that errs than both. */
function isSacrificeThatWorked({ node, next: { node: reply }, afterReply }: Suspect, before: Score): boolean {
  if (!reply || !afterReply || judge(before, afterReply, node.before.turn)) return false;
  return gainOf(reply.before, reply.move) - gainOf(node.before, node.move) >= LEAST_SACRIFICE;
}

// Moves that prepare the next one: they lure a man, clear a line, or come before an expected recapture.

import { promotionOf } from '../../../chess/move';
import { isBetween, isCheckmate, manAt, targetsOf } from '../geometry';
import { exchangeGainOf, gainOn } from '../material';
import { firstIndex, type Ply } from '../sequence';
import { isForcing } from '../step';
import type { Detector } from './fact';
import { mateThreatAfter } from './mates';
import { fallOf, gainAfter } from './payoff';

/** Whether the defender has to answer a move. */
export const gainsTime = (ply: Ply): boolean =>
  isForcing(ply) || targetsOf(ply.after, ply.to).length > 0 || mateThreatAfter(ply) !== undefined;

/** The king, the queen or a rook must take, and is then hit where it stands. */
const attraction: Detector = (ply, sequence) => {
  const { index, to } = ply;
  const [reply, next] = sequence.plies.slice(index + 1);
  if (reply?.to !== to || !next || next.to === to || !['king', 'queen', 'rook'].includes(reply.role)) return undefined;
  const isHit = next.after
    .attackersOf(to, next.before.turn)
    .some((each) => each === next.to || !next.before.attacksFrom(each).includes(to));
  if (!isHit) return undefined;
  const payoff = reply.role === 'king' ? gainAfter(ply, sequence) : fallOf(next, sequence, to);
  if (payoff === undefined && reply.role !== 'king') return undefined;
  return { kind: 'attraction', ply: index, payoff, lured: manAt(reply.after, to) };
};

/** A man gets out of the way, and another then moves to or across his square with a threat. */
const clearance: Detector = (ply, sequence) => {
  const { index, from, to, move, before, after, captured } = ply;
  const next = sequence.plies[index + 2];
  if (!next || promotionOf(move) || before.inCheck || next.from === to || next.to === to || next.before.inCheck)
    return undefined;
  if (next.captured || next.role === 'king') return undefined;
  if (next.to !== from && !isBetween(next.from, from, next.to)) return undefined;
  const isPlainCapture = captured && exchangeGainOf(before, move) > 0 && gainOn(after, to) === 0;
  const onward = sequence.plies[index + 4];
  if (isPlainCapture || !(gainsTime(next) || (onward?.from === next.to && isForcing(onward)))) return undefined;
  const payoff = gainAfter(next, sequence) ?? (promotionOf(next.move) && next.index);
  const follower = manAt(next.before, next.from);
  return { kind: 'clearance', ply: index, payoff, follower, vacated: from, goal: next.to };
};

/** The attacker could take back at once, and first makes a forcing move. */
const inBetweenMove: Detector = (ply, sequence) => {
  const { index, before, to } = ply;
  const { plies } = sequence;
  const last = index > 0 ? plies[index - 1] : sequence.previous;
  const recapture = [plies[index + 2], plies[index + 4]].find((later) => later?.captured && later.to === last?.to);
  if (!last?.captured || !recapture || to === last.to || index > firstIndex(sequence) + 4) return undefined;
  const isStill = plies.slice(index, recapture.index).every((each) => each.from !== last.to && each.to !== last.to);
  const couldTake = before.attackersOf(last.to, before.turn).length > 0;
  if (!isStill || !couldTake || !gainsTime(ply)) return undefined;
  // Deep in a line, an engine is in no hurry to take back a pawn, and nothing hangs on the order.
  if (index > firstIndex(sequence) && (last.captured === 'pawn' || recapture.captured === 'pawn')) return undefined;
  const payoff = isCheckmate(recapture.after) || !ply.captured ? recapture.index : index;
  return { kind: 'in-between-move', ply: index, payoff, recapture: last.to };
};

export const ORDER_DETECTORS = [attraction, clearance, inBetweenMove];

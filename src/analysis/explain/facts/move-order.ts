// Moves that prepare the next one: they lure a man, clear a line, or come before an expected recapture.
import { promotionOf } from '../../../chess/move';
import { isBetween, isCheckmate, targetsOf } from '../geometry';
import { exchangeGainOf, gainOn } from '../material';
import { manAt } from '../position/fact';
import { captureOf, firstIndex, isForcing } from '../sequence';
import type { Detector } from './fact';
import { mateOf } from './patterns';

/** The king, the queen or a rook must take, and is then hit where it stands. */
const attraction: Detector = ({ index, to }, sequence) => {
  const { plies } = sequence;
  const [reply, next] = plies.slice(index + 1);
  if (reply?.to !== to || !next || next.to === to || !['king', 'queen', 'rook'].includes(reply.role)) return undefined;
  if (
    !next.after
      .attackersOf(to, next.before.turn)
      .some((each) => each === next.to || !next.before.attacksFrom(each).includes(to))
  )
    return undefined;
  const later = plies.slice(index + 3, index + 7);
  const payoff =
    reply.role === 'king'
      ? (mateOf(sequence) ??
        plies.slice(index + 2).findLast(({ captured, before }) => captured && before.turn === sequence.attacker)?.index)
      : captureOf(later, to)?.index;
  if (payoff === undefined && reply.role !== 'king') return undefined;
  return { kind: 'attraction', ply: index, payoff, lured: manAt(reply.after, to) };
};

/** A man gets out of the way with gain of time, and a piece then moves to or across his square. */
const clearance: Detector = (ply, sequence) => {
  const { index, from, to, move, before, after, captured } = ply;
  const next = sequence.plies[index + 2];
  if (!next || promotionOf(move) || before.inCheck || next.from === to || next.to === to || next.before.inCheck)
    return undefined;
  if (next.captured || next.role === 'king' || next.role === 'pawn') return undefined;
  if (next.to !== from && !isBetween(next.from, from, next.to)) return undefined;
  const gainsTime = isForcing(ply) || targetsOf(after, to).length > 0 || gainOn(after, to) > 0;
  const isPlainCapture = captured && exchangeGainOf(before, move) > 0 && gainOn(after, to) === 0;
  const hasAim = next.after.inCheck || targetsOf(next.after, next.to).length > 0 || sequence.plies.length > index + 4;
  if (!gainsTime || isPlainCapture || !hasAim) return undefined;
  const payoff = mateOf(sequence) ?? sequence.plies.at(-1)?.index;
  return {
    kind: 'clearance',
    ply: index,
    payoff,
    follower: manAt(next.before, next.from),
    vacated: from,
    goal: next.to,
  };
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
  if (!isStill || !couldTake || !(isForcing(ply) || targetsOf(ply.after, to).length > 0)) return undefined;
  const payoff = isCheckmate(recapture.after) || !ply.captured ? recapture.index : index;
  return { kind: 'in-between-move', ply: index, payoff, recapture: last.to };
};

export const ORDER_DETECTORS = [attraction, clearance, inBetweenMove];

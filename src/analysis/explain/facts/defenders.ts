// How a defender is kept from his duty: he is taken, lured or driven away, has two duties, or has his line cut.

import { promotionOf } from '../../../chess/move';
import type { Square } from '../../../chess/square';
import { gainOf, VALUES } from '../../../chess/values';
import { isBetween, manAt, roleAt, targetsOf } from '../geometry';
import { exchangeGainOf, gainOn } from '../material';
import { captureOf, type Ply, type Sequence, traceBack } from '../sequence';
import { isForcing, takesOrPromotes } from '../step';
import type { Detector } from './fact';
import { mateThreatAfter } from './mates';
import { fallOf, gainAfter, mateOf } from './payoff';

/** The attacker's next moves that take, promote or mate on another square, and did not work before `ply`. */
function payoffsAfter(ply: Ply, sequence: Sequence): Ply[] {
  const { index, before, to } = ply;
  const [, next, , second] = sequence.plies.slice(index + 1);
  // Where it wins nothing and does not get at the king, it is only a trade.
  if (!next || (!next.after.inCheck && gainAfter(ply, sequence) === undefined)) return [];
  const mates = mateOf(sequence) !== undefined;
  return (second && isForcing(next) ? [next, second] : [next]).filter((later) => {
    // A man who is thrown in the way of a check was nobody's to guard.
    if (later.to === to || (later.captured && before.pieceAt(later.to)?.role !== later.captured)) return false;
    if ((mates && later.after.inCheck) || promotionOf(later.move)) return true;
    return Boolean(later.captured) && gainOn(before, later.to) < exchangeGainOf(later.before, later.move);
  });
}

/** Whether the man on `square` guards the payoff's square before `ply`, if only through the man who goes there. */
function guards({ before }: Ply, square: Square, { from, to: duty }: Ply): boolean {
  const seen = before.attacksFrom(square);
  const slides = !['pawn', 'knight', 'king'].includes(roleAt(before, square));
  const isBehind = seen.includes(from) && before.pieceAt(from)?.color === before.turn && isBetween(square, from, duty);
  return seen.includes(duty) || (slides && isBehind);
}

/** The move takes the guard, with no time left to replace him. */
const takenDefender: Detector = (ply, sequence) => {
  const { index, before, after, move, to } = ply;
  const [last, reply] = [sequence.plies[index - 1], sequence.plies[index + 1]];
  const wasThrownIn = last?.to === to && last.before.inCheck;
  if (!reply || !before.pieceAt(to) || wasThrownIn) return undefined;
  const payoff = payoffsAfter(ply, sequence).find((later) => {
    // A free man who is worth more than what he guards is taken for his own sake.
    const worth = Math.max(VALUES.knight, gainOf(later.before, later.move));
    const isMeans = reply.to === to || exchangeGainOf(before, move) < worth;
    return isMeans && guards(ply, to, later) && !later.after.attackersOf(later.to, after.turn).includes(to);
  });
  if (!payoff || !(isForcing(reply) || after.inCheck || mateThreatAfter(ply))) return undefined;
  const defender = manAt(before, to);
  return { kind: 'removed-defender', ply: index, payoff: payoff.index, duty: payoff.to, defender, how: 'taken' };
};

/** The guard has to leave: to take, to take back or to save himself. */
const deflectedDefender: Detector = (ply, sequence) => {
  const { index, before, after, to, captured } = ply;
  const reply = sequence.plies[index + 1];
  if (!reply) return undefined;
  for (const payoff of payoffsAfter(ply, sequence)) {
    const duty = payoff.to;
    const isBack = payoff.after.attackersOf(duty, after.turn).includes(reply.to);
    if (reply.to === duty || !guards(ply, reply.from, payoff) || isBack) continue;
    const found = { ply: index, payoff: payoff.index, duty, defender: manAt(before, reply.from) };
    if (reply.to === to && captured && reply.role !== 'king') return { kind: 'overloaded', ...found, other: to };
    const isDriven = targetsOf(after, to).includes(reply.from) || (after.inCheck && reply.role === 'king');
    // A king that is checked from square to square is no defender who leaves his post.
    const isHunt = reply.role === 'king' && reply.to !== to && !takesOrPromotes(payoff);
    if (!isHunt && (reply.to === to || isDriven || after.inCheck))
      return { kind: 'removed-defender', ...found, how: isDriven && reply.to !== to ? 'driven' : 'lured' };
  }
  return undefined;
};

const lostDefender: Detector = (ply, sequence) => takenDefender(ply, sequence) ?? deflectedDefender(ply, sequence);

/** The move steps into a defender's line, or makes one of the defender's own men do so. */
const interference: Detector = (ply, sequence) => {
  const { index, after } = ply;
  const { plies } = sequence;
  for (const payoff of payoffsAfter(ply, sequence)) {
    const duty = payoff.to;
    const remaining = payoff.after
      .attackersOf(duty, after.turn)
      .map((each) => traceBack(plies, each, payoff.index, index));
    for (const { before, to: block, role, index: at } of plies.slice(index, index + 2)) {
      // A king that is chased along his rank always stands in someone's way.
      if (role === 'king' && !takesOrPromotes(payoff)) continue;
      const guard = before
        .attackersOf(duty, after.turn)
        .find((each) => isBetween(each, block, duty) && !remaining.includes(each));
      if (guard !== undefined && !captureOf(plies.slice(at, payoff.index), guard))
        return { kind: 'interference', ply: index, payoff: payoff.index, defender: manAt(before, guard), duty, block };
    }
  }
  return undefined;
};

/** The man who cuts the line attacks what it guarded, which then sells itself as dearly as it can. */
const attackingInterference: Detector = (ply, sequence) => {
  const { index, before, after, to: block } = ply;
  for (const duty of targetsOf(after, block)) {
    const guard = before.attackersOf(duty, after.turn).find((each) => isBetween(each, block, duty));
    const payoff = guard !== undefined && sequence.plies[index + 1]?.from === duty && fallOf(ply, sequence, duty);
    if (payoff) return { kind: 'interference', ply: index, payoff, defender: manAt(before, guard), duty, block };
  }
  return undefined;
};

export const DEFENDER_DETECTORS = [lostDefender, interference, attackingInterference];

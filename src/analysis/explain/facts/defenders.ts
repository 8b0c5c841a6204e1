// How a defender is kept from his duty: he is taken, lured or driven away, has two duties, or has his line cut.
import { promotionOf } from '../../../chess/move';
import { isBetween, isCheckmate, roleAt, targetsOf } from '../geometry';
import { exchangeGainOf, gainOn } from '../material';
import { manAt } from '../position/fact';
import type { Ply, Sequence } from '../sequence';
import type { Detector } from './fact';

/** The attacker's next moves that take, promote or mate on another square, and did not work before `ply`. */
function payoffsAfter({ index, before, to }: Ply, { plies }: Sequence): Ply[] {
  return [plies[index + 2], plies[index + 4]].filter((later): later is Ply => {
    if (!later || later.to === to) return false;
    if (isCheckmate(later.after) || (later.after.inCheck && isCheckmate((plies.at(-1) as Ply).after))) return true;
    if (promotionOf(later.move)) return true;
    const stoodThere = later.captured && before.pieceAt(later.to)?.role === later.captured;
    return Boolean(stoodThere) && gainOn(before, later.to) < exchangeGainOf(later.before, later.move);
  });
}

const lostDefender: Detector = (ply, sequence) => {
  const { index, before, after, to, captured } = ply;
  const reply = sequence.plies[index + 1];
  if (!reply) return undefined;
  for (const payoff of payoffsAfter(ply, sequence)) {
    const duty = payoff.to;
    const guards = (square: number): boolean =>
      before.attacksFrom(square).includes(duty) ||
      // A man behind the one that moves guards the square through him.
      (before.attacksFrom(square).includes(payoff.from) &&
        before.pieceAt(payoff.from)?.color === before.turn &&
        isBetween(square, payoff.from, duty) &&
        !['pawn', 'knight', 'king'].includes(roleAt(before, square)));
    const remaining = payoff.after.attackersOf(duty, after.turn);
    const found = { ply: index, payoff: payoff.index, duty };
    if (captured && before.pieceAt(to) && guards(to) && !remaining.includes(to))
      return { kind: 'removed-defender', ...found, defender: manAt(before, to), how: 'taken' };
    if (reply.to === duty || !guards(reply.from) || remaining.includes(reply.to)) continue;
    const defender = manAt(before, reply.from);
    if (reply.to === to && captured && reply.role !== 'king')
      return { kind: 'overloaded', ...found, defender, other: to };
    const isDriven = targetsOf(after, to).includes(reply.from) || (after.inCheck && reply.role === 'king');
    // A king that is checked from square to square is no defender who leaves his post.
    const isHunt = reply.role === 'king' && reply.to !== to && !payoff.captured && !promotionOf(payoff.move);
    if (!isHunt && (reply.to === to || isDriven || after.inCheck))
      return { kind: 'removed-defender', ...found, defender, how: isDriven && reply.to !== to ? 'driven' : 'lured' };
  }
  return undefined;
};

/** The move steps into a defender's line, or makes one of the defender's own men do so. */
const interference: Detector = (ply, sequence) => {
  const { index, before, after } = ply;
  const reply = sequence.plies[index + 1];
  for (const payoff of payoffsAfter(ply, sequence)) {
    const duty = payoff.to;
    for (const square of before.attackersOf(duty, after.turn)) {
      const isCutOff =
        payoff.before.pieceAt(square)?.color === after.turn && !payoff.after.attacksFrom(square).includes(duty);
      const block = [ply.to, reply?.to].find((each) => each !== undefined && isBetween(square, each, duty));
      if (isCutOff && block !== undefined)
        return { kind: 'interference', ply: index, payoff: payoff.index, defender: manAt(before, square), duty, block };
    }
  }
  return undefined;
};

export const DEFENDER_DETECTORS = [lostDefender, interference];

// What a pinned man cannot do: run, take, or block a check.

import type { Position } from '../../../chess/position';
import type { Square } from '../../../chess/square';
import { VALUES } from '../../../chess/values';
import { dearestFirst, isBetween, manAt, type Pin, piecesOf, pinOn, roleAt, targetsOf, valueAt } from '../geometry';
import type { Ply } from '../sequence';
import type { Detector, Motif } from './fact';
import { FOLLOW_UP, fallOf, gainAfter, isTaken, mateOf } from './payoff';

/** In plies. A pinned man can wait for one more attacker. */
const PILING_UP = FOLLOW_UP + 2;

function pinMotif({ index, before, from, to }: Ply, position: Position, pin: Pin, payoff?: number): Motif {
  const isNew = pin.pinner === to && pinOn(before, pin.pinned)?.pinner !== from;
  const [by, front, behind] = [manAt(position, pin.pinner), manAt(position, pin.pinned), manAt(position, pin.behind)];
  return { kind: 'pin', ply: index, payoff, by, front, behind, isNew };
}

/** Nothing that is done to the moved man answers such a check, so it does not matter who is pinned. */
const uncoversCheck = ({ before, after, to }: Ply): boolean =>
  after.attackersOf(after.kingSquare(after.turn), before.turn).some((checker) => checker !== to);

/** The move pins a piece, or attacks one that is pinned. A pawn seldom could have run anyway. */
const pinnedTarget: Detector = (ply, sequence) => {
  const { before, after, to } = ply;
  for (const piece of dearestFirst(after, piecesOf(after, after.turn))) {
    const pin = after.attacksFrom(to).includes(piece) ? pinOn(after, piece) : undefined;
    if (!pin || isTaken(ply, sequence)) continue;
    const payoff = fallOf(ply, sequence, piece, PILING_UP) ?? fallOf(ply, sequence, pin.behind);
    const isPressed = after.attackersOf(piece, before.turn).some((each) => targetsOf(after, each).includes(piece));
    const isHeld = sequence.plies[ply.index + 1]?.from !== piece;
    if (payoff !== undefined || (isPressed && isHeld)) return pinMotif(ply, after, pin, payoff);
  }
  return undefined;
};

/** A piece blocks a check, and has to stand there until it is won. */
const pinnedBlocker: Detector = (ply, sequence) => {
  const reply = sequence.plies[ply.index + 1];
  if (!reply || !ply.after.inCheck || reply.captured || reply.role === 'king' || reply.role === 'pawn')
    return undefined;
  const pin = pinOn(reply.after, reply.to);
  const payoff = fallOf(reply, sequence, reply.to, PILING_UP - 1);
  const stays = payoff !== undefined && payoff > reply.index + 1 && sequence.plies[payoff]?.to === reply.to;
  return pin && stays && mateOf(sequence) === undefined ? pinMotif(ply, reply.after, pin, payoff) : undefined;
};

/** The move works because the man who should take it is pinned. */
const pinnedDefender: Detector = (ply, sequence) => {
  const { index, before, after, to, role, captured } = ply;
  const reply = sequence.plies[index + 1];
  if (uncoversCheck(ply)) return undefined;
  for (const defender of after.attackersOf(to, after.turn)) {
    const pin = pinOn(after, defender);
    if (!pin || pin.pinner === to) continue;
    if (reply?.from === defender && reply.to === to) {
      const payoff = fallOf(ply, sequence, pin.behind);
      if (payoff !== undefined) return pinMotif(ply, after, pin, payoff);
    } else if (reply?.to === to) {
      // It matters who takes only where a dearer man must, and it is no plain trade.
      const isTrade = captured && VALUES[captured] >= VALUES[role] && VALUES[reply.role] <= VALUES[role];
      if (!isTrade && VALUES[reply.role] > valueAt(after, defender) && gainAfter(ply, sequence) !== undefined)
        return pinMotif(ply, after, pin, index);
    } else {
      const isGuarded = after.attackersOf(to, before.turn).length > 0 && VALUES[role] < valueAt(after, defender);
      if (after.inCheck || (!isGuarded && VALUES[role] >= (captured ? VALUES[captured] : 0)))
        return pinMotif(ply, after, pin, captured ? index : gainAfter(ply, sequence));
    }
  }
  return undefined;
};

/** A check mates because the piece that could block it is pinned. */
const pinnedShield: Detector = (ply, sequence) => {
  const { index, after, to } = ply;
  const payoff = mateOf(sequence);
  if (payoff === undefined || payoff > index + 2 || !after.inCheck || uncoversCheck(ply)) return undefined;
  const king = after.kingSquare(after.turn);
  const blocks = (square: Square): boolean => isBetween(to, square, king);
  for (const piece of piecesOf(after, after.turn)) {
    const pin = after.attacksFrom(piece).some(blocks) ? pinOn(after, piece) : undefined;
    if (pin && roleAt(after, pin.behind) === 'king') return pinMotif(ply, after, pin, payoff);
  }
  return undefined;
};

export const PIN_DETECTORS = [pinnedTarget, pinnedBlocker, pinnedDefender, pinnedShield];

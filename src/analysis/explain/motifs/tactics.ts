// Names the tactic by which a line wins material. A pattern that has no part in the win does not count.

import { promotionOf } from '../../../chess/move';
import { opposite } from '../../../chess/piece';
import { makeSquare } from '../../../chess/square';
import { VALUES } from '../../../chess/values';
import { arrowOf, type Pointer } from '../claim';
import { type Gain, keepsPromotion, keyCapture } from '../gains';
import { isPassedPawn, nameAt, pawnName, pinOn, rankFor, roleAt, targetsOf, valueAt } from '../geometry';
import { gainOn } from '../material';
import { attackerPlies, isForcing, type Ply, type Sequence, traceBack, victimSquare } from '../sequence';
import { mateThreatAfter, threatPointers } from './mates';
import {
  type Blow,
  discoveredCheck,
  firstOf,
  patternOf,
  standingPin,
  type Tactic,
  tacticSetBy,
  trap,
} from './patterns';

/** The idea behind a gain, where it has a name. */
export function tacticBehind(sequence: Sequence, gain: Gain): Tactic | undefined {
  const capture = keyCapture(sequence, gain);
  const promotion = promotionIn(sequence, gain.plies);
  const tactic = capture && tacticBefore(sequence, capture);
  return keepsPromotion(sequence, gain) ? promotion : (tactic ?? promotion);
}

/** The tactic that leads to `capture`, one of the attacker's plies. */
function tacticBefore(sequence: Sequence, capture: Ply): Tactic | undefined {
  const { plies } = sequence;
  const earlier = attackerPlies(sequence).filter(({ index }) => index < capture.index);
  const blowOf = (ply: Ply): Blow => ({
    ply,
    victim: traceBack(plies, victimSquare(capture), capture.index, ply.index + 1),
  });
  const replyTo = (ply: Ply): Ply => plies[ply.index + 1] as Ply;
  const patternAt = (ply: Ply): Tactic | undefined => {
    const blow = blowOf(ply);
    const isTaken = replyTo(ply).to === ply.to && replyTo(ply).from !== blow.victim;
    const isFollowedUp =
      ply.index + 4 >= capture.index && (capture.to === blow.victim || capture.index === ply.index + 2);
    // A trapped piece can be taken at leisure.
    return isFollowedUp ? patternOf(blow, isTaken) : isTaken ? undefined : trap(blow);
  };
  // The defender may give up something else to get out of a tactic, or to stop a mate.
  const recent = earlier.filter(({ index }) => index + 4 >= capture.index);
  const isPressed = (ply: Ply): boolean => earlier.every((later) => later.index <= ply.index || isForcing(later));
  return (
    firstOf(earlier.toReversed(), patternAt) ??
    firstOf(recent, (ply) => lostDefender(blowOf(ply), replyTo(ply), capture)) ??
    pinnedDefender(capture, plies[capture.index + 1]) ??
    discoveredCheck(capture) ??
    firstOf(recent.filter(isPressed), matingAttack) ??
    firstOf(recent, tacticSetBy)
  );
}

/** The capture works because the man who should take back is pinned. */
function pinnedDefender(capture: Ply, reply: Ply | undefined): Tactic | undefined {
  const { before, after, to } = capture;
  const defenders = after.attackersOf(to, after.turn).filter((defender) => roleAt(after, defender) !== 'king');
  for (const defender of defenders) {
    const found = pinOn(after, defender);
    if (!found || found.pinner === to || (reply?.from === defender && reply.to === to)) continue;
    const isNeeded = valueAt(before, capture.from) >= VALUES[capture.captured ?? 'pawn'];
    const pointers: Pointer[] = [arrowOf(capture), [found.pinner, found.behind], [defender]];
    if (isNeeded) return standingPin(after, found, pointers);
  }
  return undefined;
}

/** The victim was safe until the blow took his defender, drove him off or drew him away. */
function lostDefender({ ply, victim }: Blow, reply: Ply, capture: Ply): Tactic | undefined {
  const { before, after } = ply;
  if (capture.to !== victim || gainOn(before, victim) > 0) return undefined;
  const color = opposite(before.turn);
  const remaining = capture.before.attackersOf(victim, color);
  const defenders = before.attackersOf(victim, color);
  const ward = nameAt(before, victim);
  const pointers: Pointer[] = [arrowOf(ply), arrowOf(capture)];

  if (defenders.includes(ply.to) && remaining.length <= defenders.length) {
    const defender = `the ${roleAt(before, ply.to)} that defends ${ward}`;
    return {
      kind: 'removed-defender',
      name: 'the removal of a defender',
      allows: (spoils) => `loses ${spoils}, as ${defender} can be removed`,
      misses: (spoils) => `misses removing ${defender}, which wins ${spoils}`,
      pointers,
    };
  }
  if (!defenders.includes(reply.from) || remaining.includes(reply.to)) return undefined;
  const defender = nameAt(before, reply.from);
  if (reply.to === ply.to && ply.captured && reply.role !== 'king') {
    const duties = `cannot guard both ${makeSquare(ply.to)} and ${makeSquare(victim)}`;
    return {
      kind: 'overloaded',
      name: 'a blow at an overloaded defender',
      allows: (spoils) => `loses ${spoils}, as ${defender} is overloaded and ${duties}`,
      misses: (spoils) => `misses winning ${spoils}, as ${defender} is overloaded and ${duties}`,
      pointers: [...pointers, [reply.from]],
    };
  }
  const isLured = reply.to === ply.to;
  if (!isLured && !targetsOf(after, ply.to).includes(reply.from)) return undefined;
  const duty = `from the defence of ${ward}`;
  return {
    kind: 'removed-defender',
    name: 'the removal of a defender',
    allows: (spoils) => `loses ${spoils}, as ${defender} can be ${isLured ? 'lured' : 'driven'} away ${duty}`,
    misses: (spoils) => `misses ${isLured ? 'luring' : 'driving'} ${defender} away ${duty}, which wins ${spoils}`,
    pointers: [...pointers, [ply.to, reply.from]],
  };
}

function matingAttack(ply: Ply): Tactic | undefined {
  const threat = mateThreatAfter(ply);
  if (!threat) return undefined;
  const attack = threat.onBackRank ? 'a threat of back-rank mate' : 'a mating attack';
  return {
    kind: threat.onBackRank ? 'back-rank' : 'mating-attack',
    name: attack,
    allows: (spoils) => `allows ${attack}, and stopping it costs ${spoils}`,
    misses: (spoils) => `misses ${attack}, which wins ${spoils}`,
    pointers: [arrowOf(ply), ...threatPointers(threat)],
  };
}

/** A pawn promotes within the plies, or the defender gives a piece for it as it is about to. */
function promotionIn({ attacker }: Sequence, plies: readonly Ply[]): Tactic | undefined {
  const promotion = plies.find(({ before, move }) => before.turn === attacker && promotionOf(move));
  const sacrifice = plies.find(
    ({ before, to, role, index }) =>
      before.turn !== attacker &&
      role !== 'pawn' &&
      plies[index + 1]?.to === to &&
      isPassedPawn(before, to) &&
      rankFor(attacker, to) >= 5,
  );
  const last = promotion ?? sacrifice;
  if (!last) return undefined;
  const start = traceBack(plies, promotion ? promotion.from : last.to, last.index, 0);
  const pawn = pawnName(start);
  const survives = promotion && plies[promotion.index + 1]?.to !== promotion.to;
  return {
    kind: 'promotion',
    name: 'promotion',
    allows: (spoils) =>
      survives ? `lets ${pawn} promote` : `lets ${pawn} run, and stopping its promotion costs ${spoils}`,
    misses: (spoils) =>
      survives ? `misses promoting ${pawn}` : `misses pushing ${pawn} to promotion, which wins ${spoils}`,
    pointers: [start === last.to ? [start] : [start, last.to]],
  };
}

// Names the tactic by which a line wins material. A pattern that has no part in the win does not count.
import { isCastling, moveFrom, moveTo, promotionOf } from '../../../chess/move';
import { opposite } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import { makeSquare, type Square } from '../../../chess/square';
import { arrowOf, type Pointer } from '../claim';
import { type Gain, keyCapture } from '../gains';
import {
  isPassedPawn,
  manBehind,
  nameAt,
  type Pin,
  passed,
  pawnName,
  piecesOf,
  pinOn,
  rankFor,
  roleAt,
  targetsOf,
  valueAt,
} from '../geometry';
import { gainOf, gainOn, isJust, VALUES } from '../material';
import type { ReasonKind } from '../reason';
import { attackerPlies, isForcing, type Ply, type Sequence, traceBack, victimSquare } from '../sequence';
import { checkPointers, mateThreatAfter, threatPointers } from './mates';

/** `spoils` is what the tactic wins: "a rook", "the queen for a knight". */
export interface Tactic {
  readonly kind: ReasonKind;
  /** "a knight fork of king and rook". */
  readonly name: string;
  allows(spoils: string): string;
  misses(spoils: string): string;
  readonly pointers: readonly Pointer[];
}

/** A move, and the man whom it is aimed at. */
interface Blow {
  readonly ply: Ply;
  /** Where he stands when the blow falls. */
  readonly victim: Square;
}

const named = (kind: ReasonKind, name: string, pointers: readonly Pointer[]): Tactic => ({
  kind,
  name,
  allows: (spoils) =>
    spoils.includes(' for ') ? `allows ${name}, which costs ${spoils}` : `loses ${spoils} to ${name}`,
  misses: (spoils) => `misses ${name}, which wins ${spoils}`,
  pointers,
});

/** In the order of preference, for a move that fits several. */
const PATTERNS = [discoveryWithCheck, trap, fork, discoveredAttack, skewer, pin];
const DISCOVERIES = [discoveryWithCheck, discoveredAttack];

/** The idea behind a gain, where it has a name. */
export function tacticBehind(sequence: Sequence, gain: Gain): Tactic | undefined {
  const capture = keyCapture(sequence, gain);
  const promotion = promotionIn(sequence, gain.plies);
  const tactic = capture && tacticBefore(sequence, capture);
  return promotion && gain.size > VALUES[capture?.captured ?? 'pawn'] + 2 ? promotion : (tactic ?? promotion);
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
    // A man that is simply taken was a sacrifice, whatever he attacked. Only a discovery works without him.
    const isTaken = replyTo(ply).to === ply.to && replyTo(ply).from !== blow.victim;
    const isFollowedUp =
      ply.index + 4 >= capture.index && (capture.to === blow.victim || capture.index === ply.index + 2);
    const patterns = (isTaken ? DISCOVERIES : PATTERNS).filter((pattern) => isFollowedUp || pattern === trap);
    return firstOf(patterns, (pattern) => pattern(blow));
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

/** The pattern by which a move threatens a piece, whatever comes of it. */
export function tacticSetBy(ply: Ply): Tactic | undefined {
  const { after, to } = ply;
  const victims = piecesOf(after, after.turn).sort((one, other) => valueAt(after, other) - valueAt(after, one));
  if (gainOn(after, to) > 0)
    return ply.captured
      ? undefined
      : (discoveredCheck(ply) ?? firstOf(victims, (victim) => discoveredAttack({ ply, victim })));
  const threatened = victims.filter((victim) =>
    after.attackersOf(victim, opposite(after.turn)).some((hunter) => targetsOf(after, hunter).includes(victim)),
  );
  const pinned = victims.filter(
    (victim) =>
      pinOn(after, victim) && after.attackersOf(victim, after.turn).every((guard) => roleAt(after, guard) !== 'pawn'),
  );
  const candidates = (pattern: (typeof PATTERNS)[number]): Square[] =>
    pattern === skewer ? victims : pattern === pin ? [...threatened, ...pinned] : threatened;
  return firstOf(PATTERNS, (pattern) => firstOf(candidates(pattern), (victim) => pattern({ ply, victim })));
}

function firstOf<Item>(items: readonly Item[], find: (item: Item) => Tactic | undefined): Tactic | undefined {
  for (const item of items) {
    const tactic = find(item);
    if (tactic) return tactic;
  }
  return undefined;
}

/** The men whose attack on something a move uncovers, each with what he now attacks. */
function uncovered({ before, move, after, from }: Ply): [Square, Square][] {
  if (isCastling(move)) return [];
  return before.attackersOf(from, before.turn).flatMap((piece) => {
    const targets = targetsOf(after, piece).filter((target) => !before.attacksFrom(piece).includes(target));
    return targets.map((target): [Square, Square] => [piece, target]);
  });
}

/** The discovered or double check that a move gives. */
export function discoveredCheck(ply: Ply): Tactic | undefined {
  const checks = checkPointers(ply.after);
  if (isCastling(ply.move) || checks.every(([checker]) => checker === ply.to)) return undefined;
  const pointers = [arrowOf(ply), ...checks];
  return checks.length > 1
    ? named('double-check', 'a double check', pointers)
    : named('discovered-check', 'a discovered check', pointers);
}

function discoveryWithCheck({ ply, victim }: Blow): Tactic | undefined {
  const check = discoveredCheck(ply);
  const pointer: Pointer = ply.after.attacksFrom(ply.to).includes(victim) ? [ply.to, victim] : [victim];
  return check && { ...check, pointers: [...check.pointers, pointer] };
}

function discoveredAttack({ ply, victim }: Blow): Tactic | undefined {
  const { after, to } = ply;
  const hitsVictim = after.attacksFrom(to).includes(victim);
  const others = targetsOf(after, to);
  for (const [piece, target] of uncovered(ply)) {
    const isDouble = target === victim ? others.length > 0 || ply.captured : hitsVictim;
    if (!isDouble || (target !== victim && valueAt(after, target) < VALUES.knight)) continue;
    const pointers: Pointer[] = [arrowOf(ply), [piece, target], ...others.map((other): Pointer => [to, other])];
    return named('discovered-attack', `a discovered attack on ${nameAt(after, target)}`, pointers);
  }
  return undefined;
}

/** Whether the piece on `square`, whose side is to move, is attacked and has no safe square. */
function isTrapped(position: Position, square: Square): boolean {
  const attacking = passed(position);
  if (!attacking || roleAt(position, square) === 'pawn' || gainOn(attacking, square) < 2) return false;
  if (pinOn(position, square)) return false;
  return position
    .legalMoves()
    .filter((move) => moveFrom(move) === square)
    .every((move) => gainOn(position.play(move), moveTo(move)) > gainOf(position, move));
}

function trap({ ply, victim }: Blow): Tactic | undefined {
  const { before, after } = ply;
  if (!isTrapped(after, victim) || gainOn(before, victim) > 0) return undefined;
  const role = roleAt(after, victim);
  const place = `on ${makeSquare(victim)}`;
  const hunters = after.attackersOf(victim, before.turn).map((hunter): Pointer => [hunter, victim]);
  const cost = (verb: string, spoils: string): string => (isJust(spoils, role) ? '' : `, which ${verb} ${spoils}`);
  return {
    kind: 'trapped',
    name: `an attack that traps the ${role}`,
    allows: (spoils) => `lets the ${role} be trapped ${place}${cost('costs', spoils)}`,
    misses: (spoils) => `misses trapping the ${role} ${place}${cost('wins', spoils)}`,
    pointers: [arrowOf(ply), ...hunters, [victim]],
  };
}

/** "king and rook", "two rooks". */
function pairName(position: Position, squares: readonly [Square, Square]): string {
  const [one, other] = squares.map((square) => roleAt(position, square)).sort((a, b) => VALUES[b] - VALUES[a]);
  return one === other ? `two ${one}s` : `${one} and ${other}`;
}

function fork({ ply, victim }: Blow): Tactic | undefined {
  const { after, to, role } = ply;
  const targets = targetsOf(after, to);
  const [other] = targets.filter((target) => target !== victim).sort((a, b) => valueAt(after, b) - valueAt(after, a));
  if (other === undefined || !targets.includes(victim) || valueAt(after, other) < VALUES.knight) return undefined;
  return named('fork', `a ${role} fork of ${pairName(after, [victim, other])}`, [
    arrowOf(ply),
    [to, victim],
    [to, other],
  ]);
}

function skewer({ ply, victim }: Blow): Tactic | undefined {
  const { after, to } = ply;
  const front = targetsOf(after, to).find((target) => manBehind(after, to, target) === victim);
  if (front === undefined || valueAt(after, front) < Math.max(VALUES.knight, valueAt(after, victim))) return undefined;
  const isLoose = after.attackersOf(victim, after.turn).every((defender) => defender === front);
  if (
    !isLoose &&
    valueAt(after, victim) <= valueAt(after, to) &&
    after.attackersOf(victim, ply.before.turn).length === 0
  )
    return undefined;
  return named('skewer', `a skewer of ${pairName(after, [front, victim])}`, [arrowOf(ply), [to, victim], [front]]);
}

/** A pin that the move did not make, but uses. */
function standingPin(position: Position, { pinned, behind }: Pin, pointers: readonly Pointer[]): Tactic {
  const fact = `${nameAt(position, pinned)} is pinned against the ${roleAt(position, behind)}`;
  return {
    kind: 'pin',
    name: `an attack on the pinned ${roleAt(position, pinned)}`,
    allows: (spoils) => `loses ${spoils}, as ${fact}`,
    misses: (spoils) => `misses winning ${spoils}, as ${fact}`,
    pointers,
  };
}

/** The move pins the victim, or attacks him where he is pinned already. A pawn seldom could have run anyway. */
function pin({ ply, victim }: Blow): Tactic | undefined {
  const { after, to } = ply;
  const found = pinOn(after, victim);
  if (!found || !after.attacksFrom(to).includes(victim) || roleAt(after, victim) === 'pawn') return undefined;
  const pointers: Pointer[] = [
    arrowOf(ply),
    [found.pinner, found.behind],
    found.pinner === to ? [victim] : [to, victim],
  ];
  if (found.pinner !== to) {
    const tactic = standingPin(after, found, pointers);
    const piece = `${nameAt(after, victim)}, which is pinned against the ${roleAt(after, found.behind)}`;
    const isPlain = (spoils: string): boolean => isJust(spoils, roleAt(after, victim));
    return {
      ...tactic,
      allows: (spoils) => (isPlain(spoils) ? `loses ${piece}` : tactic.allows(spoils)),
      misses: (spoils) => (isPlain(spoils) ? `misses winning ${piece}` : tactic.misses(spoils)),
    };
  }
  if (pinOn(ply.before, victim)?.pinner === ply.from) return undefined;
  return named('pin', `a pin of ${nameAt(after, victim)} against the ${roleAt(after, found.behind)}`, pointers);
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

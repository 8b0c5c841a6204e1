// The patterns that one move can make: a discovery, a trap, a fork, a skewer and a pin.

import { isCastling, moveFrom, moveTo } from '../../../chess/move';
import { opposite } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import { makeSquare, type Square } from '../../../chess/square';
import { gainOf, VALUES } from '../../../chess/values';
import { arrowOf, type Pointer } from '../claim';
import { manBehind, nameAt, type Pin, passed, piecesOf, pinOn, roleAt, targetsOf, valueAt } from '../geometry';
import { gainOn, isJust } from '../material';
import type { ReasonKind } from '../reason';
import type { Ply } from '../sequence';
import { checkPointers } from './mates';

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
export interface Blow {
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

/** The pattern by which a move threatens a man. Where the moved man `isTaken`, only a discovery still works. */
export const patternOf = (blow: Blow, isTaken: boolean): Tactic | undefined =>
  firstOf(isTaken ? DISCOVERIES : PATTERNS, (pattern) => pattern(blow));

/** The pattern by which a move threatens a piece, whatever comes of it. */
export function tacticSetBy(ply: Ply): Tactic | undefined {
  const { after, to } = ply;
  const victims = piecesOf(after, after.turn).sort((one, other) => valueAt(after, other) - valueAt(after, one));
  if (gainOn(after, to) > 0) {
    return ply.captured ? undefined : firstOf(victims, (victim) => patternOf({ ply, victim }, true));
  }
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

export function firstOf<Item>(items: readonly Item[], find: (item: Item) => Tactic | undefined): Tactic | undefined {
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

export function trap({ ply, victim }: Blow): Tactic | undefined {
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
  // A man of the forker's own kind attacks him just as much.
  const targets = targetsOf(after, to).filter((target) => roleAt(after, target) !== role);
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
  const isWorthIt =
    valueAt(after, victim) > valueAt(after, to) || after.attackersOf(victim, ply.before.turn).length > 0;
  if (!isLoose && !isWorthIt) return undefined;
  return named('skewer', `a skewer of ${pairName(after, [front, victim])}`, [arrowOf(ply), [to, victim], [front]]);
}

/** A pin that the move did not make, but uses. */
export function standingPin(position: Position, { pinned, behind }: Pin, pointers: readonly Pointer[]): Tactic {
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

// What the board draws for a fact.

import { moveFrom, moveTo } from '../../chess/move';
import type { Square } from '../../chess/square';
import type { Brush, Shape } from '../../pgn/commands';
import type { Deed } from './causes/deeds';
import type { Idea } from './causes/ideas';
import type { Motif, Outcome, Point } from './facts/fact';
import type { Fact } from './position/fact';
import type { Ply } from './sequence';

/** An arrow, or one square. */
export type Pointer = readonly [from: Square, to?: Square];

export const arrowOf = ({ from, to }: Ply): Pointer => [from, to];

function motifPointers(motif: Motif): Pointer[] {
  switch (motif.kind) {
    case 'hanging':
    case 'trapped':
      return [[motif.victim.square]];
    case 'fork':
      return motif.targets.map(({ square }) => [motif.by.square, square]);
    case 'pin':
    case 'skewer':
      return [[motif.by.square, motif.behind.square], [motif.front.square]];
    case 'discovered-attack':
    case 'discovered-check':
    case 'double-check':
      return [[motif.by.square, motif.target.square]];
    case 'removed-defender':
    case 'overloaded':
    case 'interference':
      return [[motif.defender.square], [motif.duty]];
    case 'attraction':
      return [[motif.lured.square]];
    case 'clearance':
      return [[motif.follower.square, motif.goal]];
    case 'in-between-move':
      return [[motif.recapture]];
    case 'mating-attack':
    case 'back-rank':
      return [[moveFrom(motif.threat), moveTo(motif.threat)], [motif.king]];
    case 'promotion':
      return [[motif.pawn, motif.goal]];
  }
}

function outcomePointers(outcome: Outcome): Pointer[] {
  if (outcome.kind === 'threat')
    return [
      [moveFrom(outcome.move), moveTo(outcome.move)],
      ...(outcome.means ? motifPointers(outcome.means) : outcomePointers(outcome.aim)),
    ];
  return [
    ...('goal' in outcome ? [[outcome.pawn, outcome.goal] as const] : []),
    ...('king' in outcome ? [[outcome.king] as const] : []),
    ...('corner' in outcome ? [[outcome.corner] as const] : []),
  ];
}

/** `first` is the index of the attacker's first ply. */
export function pointersFor({ outcome, means, plies }: Point, first: number): Pointer[] {
  const own = plies.filter(({ index }) => index >= first && (index - first) % 2 === 0);
  const last = outcome.kind === 'material' ? own.findLast(({ captured }) => captured) : own.at(-1);
  const moves = [own[0], means ? plies[means.ply] : last, outcome.kind === 'mate' ? last : undefined];
  return [
    ...moves.flatMap((ply) => (ply ? [arrowOf(ply)] : [])),
    ...(means ? motifPointers(means) : []),
    ...outcomePointers(outcome),
  ];
}

function deedPointers(deed: Deed): Pointer[] {
  if (deed.kind === 'threat') return outcomePointers(deed);
  if (deed.kind === 'effect') return pointersOf(deed.effect);
  if (deed.kind === 'king-drive') return [[deed.square]];
  return deed.targets.flatMap((target) => (target ? [[target.square] as const] : []));
}

export function ideaPointers({ plies, deeds, plan, consequence }: Idea): Pointer[] {
  const key = plies.at(-1) as Ply;
  const aim =
    consequence && ('square' in consequence ? consequence : 'victim' in consequence ? consequence.victim : undefined);
  return [
    arrowOf(key),
    ...deeds.slice(0, 1).flatMap(deedPointers),
    ...(plan ? [arrowOf(plan.ply)] : []),
    ...(aim && aim.square !== key.to ? [[aim.square] as const] : []),
  ];
}

export function drawn(brush: Brush, pointers: readonly Pointer[]): Shape[] {
  return pointers
    .filter(
      ([from, to], index) =>
        pointers.findIndex((other) => other[0] === from && (other[1] ?? from) === (to ?? from)) === index,
    )
    .map(([from, to]) => (to === undefined || to === from ? { brush, from } : { brush, from, to }));
}

/** What a move allows is red. What it misses, or does well, is green. */
export const shapesOf = (pointers: readonly Pointer[], direction?: 'allows' | 'misses'): Shape[] =>
  drawn(direction === 'allows' ? 'red' : 'green', pointers);

/** A fact's arrows, and those of its squares that no arrow touches. */
export function pointersOf({ squares, arrows = [] }: Fact<string>): Pointer[] {
  const marked = squares.filter((square) => !arrows.some((arrow) => arrow.includes(square)));
  return [...arrows, ...marked.map((square) => [square] as const)];
}

// What the positional detectors return: plain data, with no words and no weight.
import type { Color, Role } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import { fileOf, type Square } from '../../../chess/square';
import { roleAt } from '../geometry';

export type Arrow = readonly [from: Square, to: Square];

export type Fact<Kind extends string, Details = unknown> = Readonly<Details> & {
  readonly kind: Kind;
  /** The side that profits. */
  readonly side: Color;
  /** The first is the one that the fact is about. */
  readonly squares: readonly [Square, ...Square[]];
  readonly arrows?: readonly Arrow[];
};

export interface Man {
  readonly role: Role;
  readonly square: Square;
}

export const manAt = (position: Position, square: Square): Man => ({ role: roleAt(position, square), square });

export type Wing = 'queenside' | 'centre' | 'kingside';

export const wingOf = (square: Square): Wing =>
  fileOf(square) < 3 ? 'queenside' : fileOf(square) > 4 ? 'kingside' : 'centre';

/** A fact's arrows, and those of its squares that no arrow touches. */
export function pointersOf({ squares, arrows = [] }: Fact<string>): (readonly [from: Square, to?: Square])[] {
  const marked = squares.filter((square) => !arrows.some((arrow) => arrow.includes(square)));
  return [...arrows, ...marked.map((square) => [square] as const)];
}

// What the positional detectors return: plain data, with no words and no weight.
import type { Color } from '../../../chess/piece';
import { fileOf, type Square } from '../../../chess/square';

export type Arrow = readonly [from: Square, to: Square];

export type Fact<Kind extends string, Details = unknown> = Readonly<Details> & {
  readonly kind: Kind;
  /** The side that profits. */
  readonly side: Color;
  /** The first is the one that the fact is about. */
  readonly squares: readonly [Square, ...Square[]];
  readonly arrows?: readonly Arrow[];
};

export type Wing = 'queenside' | 'centre' | 'kingside';

export const wingOf = (square: Square): Wing =>
  fileOf(square) < 3 ? 'queenside' : fileOf(square) > 4 ? 'kingside' : 'centre';

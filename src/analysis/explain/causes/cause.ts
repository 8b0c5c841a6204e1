import type { Role } from '../../../chess/piece';
import type { Square } from '../../../chess/square';
import type { Point } from '../facts/fact';
import type { Man } from '../geometry';
import type { Sequence } from '../sequence';

/** How the move came to allow a tactic. */
export type Origin =
  | { readonly kind: 'moved-there' | 'ignored-threat' | 'extra-pawn' }
  | { readonly kind: 'unguarded' | 'blocked'; readonly guard: Man; readonly square: Square }
  | { readonly kind: 'opened-line'; readonly role: Role };

/** `offer` is the index of the ply that leaves a man to be taken, or attacks one. */
export type Refutation = Point & { readonly offer: number };

/** A point that one line has and the other lacks. */
export interface Cause extends Point {
  readonly sequence: Sequence;
  /** The part of the loss that it accounts for, from 0 to 1. */
  readonly share: number;
  /** Whether it lies too far off to be seen from the move. It then only supports another reason. */
  readonly isDistant?: boolean;
  readonly origin?: Origin;
  /** What follows if the defender takes a man whom the line leaves untaken, or saves the one that it wins. */
  readonly refutation?: Refutation;
}

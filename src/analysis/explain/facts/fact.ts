// What can be true of a line. A fact has no words and no weight.

import type { Move } from '../../../chess/move';
import type { Role } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import type { Square } from '../../../chess/square';
import type { Man } from '../geometry';
import type { Trade } from '../material';
import type { Ply, Sequence } from '../sequence';

/** The means by which a move works. */
export type Pattern =
  | { readonly kind: 'hanging'; readonly victim: Man }
  | { readonly kind: 'fork'; readonly by: Man; readonly targets: readonly [Man, Man] }
  | {
      readonly kind: 'pin' | 'skewer';
      readonly by: Man;
      readonly front: Man;
      readonly behind: Man;
      readonly isNew: boolean;
    }
  | {
      readonly kind: 'discovered-attack' | 'discovered-check' | 'double-check';
      readonly by: Man;
      readonly target: Man;
      /** The piece that a checking move hits as well, if only through the king. */
      readonly prize?: Man;
    }
  | { readonly kind: 'trapped'; readonly victim: Man }
  | {
      readonly kind: 'removed-defender';
      readonly defender: Man;
      readonly duty: Square;
      readonly how: 'taken' | 'lured' | 'driven';
    }
  | { readonly kind: 'overloaded'; readonly defender: Man; readonly duty: Square; readonly other: Square }
  | { readonly kind: 'interference'; readonly defender: Man; readonly duty: Square; readonly block: Square }
  | { readonly kind: 'attraction'; readonly lured: Man }
  | { readonly kind: 'clearance'; readonly follower: Man; readonly vacated: Square; readonly goal: Square }
  | { readonly kind: 'in-between-move'; readonly recapture: Square }
  | { readonly kind: 'mating-attack' | 'back-rank'; readonly threat: Move; readonly king: Square }
  | { readonly kind: 'promotion'; readonly pawn: Square; readonly goal: Square };

/** A pattern in a line. */
export type Motif = Pattern & {
  /** The index of the attacker's ply that makes it. */
  readonly ply: number;
  /** The index of the capture, promotion or mate that it makes possible. Absent where nothing comes of it. */
  readonly payoff?: number;
};

/** What a line achieves. */
export type Outcome =
  | {
      readonly kind: 'mate';
      readonly moves?: number;
      readonly pattern?: 'back-rank' | 'smothered';
      readonly king: Square;
    }
  | { readonly kind: 'material'; readonly size: number; readonly trade: Trade }
  | { readonly kind: 'promotion'; readonly pawn: Square; readonly goal: Square }
  | { readonly kind: 'stalemate'; readonly king: Square; readonly desperado?: Role }
  | { readonly kind: 'perpetual-check' | 'repetition' }
  | { readonly kind: 'breakthrough'; readonly square: Square; readonly pawn: Square; readonly goal: Square }
  | { readonly kind: 'pawn-square'; readonly pawn: Square; readonly goal: Square; readonly king: Square }
  | { readonly kind: 'opposition'; readonly form: 'direct' | 'distant' | 'diagonal'; readonly king: Square }
  | { readonly kind: 'zugzwang'; readonly king: Square }
  | { readonly kind: 'wrong-bishop'; readonly corner: Square }
  | { readonly kind: 'dead-draw' }
  | { readonly kind: 'pawn-ending'; readonly isLost: boolean }
  | { readonly kind: 'king-attack'; readonly king: Square; readonly sacrifice?: Role }
  /** A pattern stands on the board, though nothing is lost by force. */
  | { readonly kind: 'pressure' }
  /** A man is offered, and cannot be taken. */
  | { readonly kind: 'offer' }
  /** What would follow if the defender passed. */
  | {
      readonly kind: 'threat';
      readonly start: Position;
      readonly move: Move;
      readonly aim: Outcome;
      readonly means?: Motif;
    };

export interface Point {
  readonly outcome: Outcome;
  /** The start of a sequence, up to where the point is made. */
  readonly plies: readonly Ply[];
  /** The motif that brings the outcome about. */
  readonly means?: Motif;
}

/** Looks at one of the attacker's plies, in a sequence that ends where its point is made. */
export type Detector = (ply: Ply, sequence: Sequence) => Motif | undefined;

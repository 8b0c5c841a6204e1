import type { Move } from './move';
import { type Color, opposite } from './piece';
import type { Position } from './position';

export interface Outcome {
  readonly reason: 'checkmate' | 'stalemate' | 'dead-material' | 'fifty-moves' | 'repetition';
  readonly winner?: Color;
}

/** In plies. */
export const FIFTY_MOVES = 100;

/** How the game stands after `moves`. Draws that a player may claim count as made. */
export function outcomeOf(start: Position, moves: readonly Move[] = []): Outcome | undefined {
  let position = start;
  let earlier: Position[] = [];
  for (const move of moves) {
    earlier.push(position);
    position = position.play(move);
    if (position.halfmoves === 0) earlier = [];
  }
  if (position.legalMoves().length === 0) {
    return position.inCheck ? { reason: 'checkmate', winner: opposite(position.turn) } : { reason: 'stalemate' };
  }
  if (position.hasDeadMaterial) return { reason: 'dead-material' };
  if (position.halfmoves >= FIFTY_MOVES) return { reason: 'fifty-moves' };
  const { key } = position;
  return earlier.filter((other) => other.key === key).length >= 2 ? { reason: 'repetition' } : undefined;
}

/** The draws that only a claim makes, so that the game can go on. */
export type ClaimableDraw = 'fifty-moves' | 'repetition';

export const isClaimable = (reason: Outcome['reason']): reason is ClaimableDraw =>
  reason === 'fifty-moves' || reason === 'repetition';

export function describeOutcome({ reason, winner }: Outcome): string {
  switch (reason) {
    case 'checkmate':
      return `${winner === 'white' ? 'White' : 'Black'} wins by checkmate`;
    case 'stalemate':
      return 'Draw by stalemate';
    case 'dead-material':
      return 'Draw by insufficient material';
    case 'fifty-moves':
      return 'Draw by the fifty-move rule';
    case 'repetition':
      return 'Draw by threefold repetition';
  }
}

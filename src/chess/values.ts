import { isEnPassant, type Move, moveTo, promotionOf } from './move';
import type { Role } from './piece';
import type { Position } from './position';

/** In pawns, as players count. */
export const VALUES: Record<Role, number> = { pawn: 1, knight: 3, bishop: 3, rook: 5, queen: 9, king: 100 };

export function capturedBy(position: Position, move: Move): Role | undefined {
  if (isEnPassant(move)) return 'pawn';
  return position.isCapture(move) ? position.pieceAt(moveTo(move))?.role : undefined;
}

/** What the move takes, plus what it gains by promoting. */
export function gainOf(position: Position, move: Move): number {
  const captured = capturedBy(position, move);
  const promotion = promotionOf(move);
  return (captured ? VALUES[captured] : 0) + (promotion ? VALUES[promotion] - VALUES.pawn : 0);
}

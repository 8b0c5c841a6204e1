import type { Color, Piece } from './piece';
import { rankOf, type Square } from './square';

/** A position as plain data, which can cross threads. Unlike a `Position`, it need not be legal. */
export interface Setup {
  /** 64 squares, from a1. */
  readonly board: readonly (Piece | undefined)[];
  readonly turn: Color;
  readonly castlingRooks: readonly Square[];
  readonly enPassant?: Square;
  readonly halfmoves: number;
  readonly fullmoves: number;
}

/** Whether a pawn of the waiting side can just have moved two squares over this one. */
export function pawnJustPassed({ board, turn }: Pick<Setup, 'board' | 'turn'>, square: Square): boolean {
  const step = turn === 'white' ? -8 : 8;
  const pawn = board[square + step];
  const pathIsClear = !board[square] && !board[square - step];
  return rankOf(square) === (turn === 'white' ? 5 : 2) && pathIsClear && pawn?.role === 'pawn' && pawn.color !== turn;
}

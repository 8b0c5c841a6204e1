import type { Color, Piece } from './piece';
import type { Square } from './square';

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

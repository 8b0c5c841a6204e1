// What the reader writes; pgn/read/plain.ts is the other end.

import { Move } from '../board/move';
import { PACKED_SIZE } from '../board/packed';

export const MOVE = 0;
export const COMMENT = 1;
export const GLYPH = 2;
export const OPEN = 3;
export const CLOSE = 4;

/** Six 32-bit integers and, for a move, the packed position after it. Places are addresses in the text. */
@unmanaged
export class Token {
  kind: i32;
  start: usize;
  end: usize;
  move: Move;
  /** Equal where a move has no number. */
  numberStart: usize;
  numberEnd: usize;

  get packed(): usize {
    return changetype<usize>(this) + offsetof<Token>();
  }

  get next(): Token {
    return changetype<Token>(this.packed + PACKED_SIZE);
  }
}

export const TOKEN_SIZE: usize = offsetof<Token>() + PACKED_SIZE;

// A labelled position, as the labeller writes it and the trainer reads it.

import { Bitboard, first, withoutFirst } from '../../../src/core/board/bitboard';
import { Board } from '../../../src/core/board/board';
import { BLACK, Color, Piece, WHITE } from '../../../src/core/board/piece';
import { Square } from '../../../src/core/board/square';

export const SAMPLE_SIZE: usize = 32;
/** The teacher's centipawns for an output of 1.0, which is also the unit of the sigmoid that gives the expected result. */
export const LABEL_UNIT = 200;

/** Four bits for each occupied square, from a1 on. They follow the fields. */
const PIECES: usize = 16;

@unmanaged
export class Sample {
  occupied: Bitboard;
  /** In the teacher's centipawns, for the side to move. */
  score: i16;
  turn: u8;
  whiteKing: u8;
  blackKing: u8;

  king(color: Color): Square {
    return color === WHITE ? this.whiteKing : this.blackKing;
  }

  /** The piece on the nth occupied square. */
  piece(nth: i32): Piece {
    return (i32(load<u8>(changetype<usize>(this) + usize(nth >> 1), PIECES)) >> ((nth & 1) << 2)) & 15;
  }

  /** The board has 32 pieces at most. */
  write(board: Board, score: i32): void {
    v128.store(changetype<usize>(this), i64x2.splat(0));
    v128.store(changetype<usize>(this), i64x2.splat(0), PIECES);
    this.occupied = board.occupied;
    this.score = <i16>score;
    this.turn = <u8>board.turn;
    this.whiteKing = <u8>board.king(WHITE);
    this.blackKing = <u8>board.king(BLACK);
    for (let rest = board.occupied, nth = 0; rest !== 0; rest = withoutFirst(rest), nth++) {
      const pair = changetype<usize>(this) + PIECES + usize(nth >> 1);
      store<u8>(pair, i32(load<u8>(pair)) | (board.pieceAt(first(rest)) << ((nth & 1) << 2)));
    }
  }

  swapWith(other: Sample): void {
    for (let at: usize = 0; at < SAMPLE_SIZE; at += 16) {
      const own = v128.load(changetype<usize>(this) + at);
      v128.store(changetype<usize>(this) + at, v128.load(changetype<usize>(other) + at));
      v128.store(changetype<usize>(other) + at, own);
    }
  }
}

export function sampleAt(samples: usize, index: i32): Sample {
  return changetype<Sample>(samples + <usize>index * SAMPLE_SIZE);
}

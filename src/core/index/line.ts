// A line of a game as the position index stores it: a record, the packed start unless that is the usual one, and two
// bytes for each move. The record says enough to rule most lines out of a search without playing them.

import { count } from '../board/bitboard';
import { Board } from '../board/board';
import { Move } from '../board/move';
import { PACKED_SIZE } from '../board/packed';
import { BLACK, PAWN, WHITE } from '../board/piece';

const ALL_HOMES = 0xffff;

/** A bit for each of the 16 squares where pawns start that holds no such pawn. No move ever clears one. */
function emptyHomes(board: Board): i32 {
  const white = i32(board.pieces(WHITE, PAWN) >> 8) & 0xff;
  const black = i32(board.pieces(BLACK, PAWN) >> 40) & 0xff00;
  return ALL_HOMES ^ white ^ black;
}

/** Whether moves could still lead from `board` to `target`, as far as the things go that never come back. */
export function mayLeadTo(board: Board, target: Board): bool {
  return (
    (emptyHomes(board) & ~emptyHomes(target)) === 0 &&
    count(board.ofColor(WHITE)) >= count(target.ofColor(WHITE)) &&
    count(board.ofColor(BLACK)) >= count(target.ofColor(BLACK))
  );
}

@unmanaged
export class Line {
  /** The pawns' home squares in the order in which they fell empty, four bits each, the first lowest. */
  homeOrder: u64;
  game: i32;
  /** 0 for the main line. */
  variation: i32;
  /** How many plies of the game come before its first move. */
  firstPly: i32;
  length: i32;
  // These three describe the last position.
  emptyHomes: u16;
  whiteMen: u8;
  blackMen: u8;
  isSetUp: bool;

  get packedStart(): usize {
    return changetype<usize>(this) + offsetof<Line>();
  }

  get end(): usize {
    return this.addressOf(this.length);
  }

  moveAt(index: i32): Move {
    return <Move>load<u16>(this.addressOf(index));
  }

  append(move: Move, after: Board): void {
    store<u16>(this.end, <u16>move);
    this.length++;
    this.endAt(after);
  }

  endAt(board: Board): void {
    for (let fresh = emptyHomes(board) & ~i32(this.emptyHomes); fresh !== 0; fresh &= fresh - 1) {
      this.homeOrder |= u64(ctz(fresh)) << u64(popcnt(i32(this.emptyHomes)) << 2);
      this.emptyHomes |= u16(fresh & -fresh);
    }
    this.whiteMen = u8(count(board.ofColor(WHITE)));
    this.blackMen = u8(count(board.ofColor(BLACK)));
  }

  /** A line that reaches a position ends with no more men, and emptied just that position's home squares first. */
  mayReach(target: Board): bool {
    const wanted = emptyHomes(target);
    if (i32(this.whiteMen) > count(target.ofColor(WHITE)) || i32(this.blackMen) > count(target.ofColor(BLACK)))
      return false;
    if ((wanted & ~i32(this.emptyHomes)) !== 0) return false;
    let order = this.homeOrder;
    for (let left = popcnt(wanted); left > 0; left--, order >>= 4) {
      if (((wanted >> i32(order & 15)) & 1) === 0) return false;
    }
    return true;
  }

  private addressOf(index: i32): usize {
    return this.packedStart + select<usize>(PACKED_SIZE, 0, this.isSetUp) + ((<usize>index) << 1);
  }
}

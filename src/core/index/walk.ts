// The board on which lines are played. A move writes the next board of a stack, so the walk goes round a ring of them.

import { BOARD_SIZE, Board } from '../board/board';
import { Move, NO_MOVE } from '../board/move';
import { pass, play } from '../board/play';
import { READER_END } from '../read/movetext';

const FIRST: usize = READER_END;
const LAST: usize = FIRST + 15 * BOARD_SIZE;
export const WALK_END: usize = LAST + BOARD_SIZE;

let address: usize = FIRST;

export function current(): Board {
  return changetype<Board>(address);
}

/** Plays a legal move, or passes. */
export function advance(move: Move): void {
  if (address === LAST) {
    current().copyTo(changetype<Board>(FIRST));
    address = FIRST;
  }
  address = changetype<usize>(move === NO_MOVE ? pass(current()) : play(current(), move));
}

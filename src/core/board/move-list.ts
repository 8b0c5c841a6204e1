import { Move } from './move';

/** Room for any position that can be set up, even one with 26 queens. */
export const MOVE_LIST_SIZE: usize = 512 * 4;

/**
 * A place in a list of moves. A slot is one integer, with the move in its low half and an ordering score in its
 * high half, so that the best move is the greatest slot.
 */
export type Slot = usize;
export const SLOT_SIZE: usize = 4;

/** Returns the next slot. */
export function append(slot: Slot, move: Move): Slot {
  store<i32>(slot, move);
  return slot + SLOT_SIZE;
}

export function moveIn(slot: Slot): Move {
  return <Move>load<u16>(slot);
}

export function scoreIn(slot: Slot): i32 {
  return load<i32>(slot) >> 16;
}

/** The score must fit 16 bits. */
export function setScore(slot: Slot, score: i32): void {
  store<i32>(slot, moveIn(slot) | (score << 16));
}

export function slotCount(start: Slot, end: Slot): i32 {
  return <i32>((end - start) / SLOT_SIZE);
}

/** One pass of bubble sort. Most nodes cut off after a move or two, so sorting the rest would be wasted. */
export function moveBestToFront(start: Slot, end: Slot): void {
  let best = load<i32>(start);
  for (let slot = start + SLOT_SIZE; slot < end; slot += SLOT_SIZE) {
    const entry = load<i32>(slot);
    store<i32>(slot, min(entry, best));
    best = max(entry, best);
  }
  store<i32>(start, best);
}

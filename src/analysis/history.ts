import type { Move } from '../chess/move';
import type { Position } from '../chess/position';

/** A position with as much of its past as can still repeat. */
export interface History {
  readonly start: Position;
  readonly moves: readonly Move[];
  /** After `moves`. */
  readonly position: Position;
}

/** The fifty-move rule ends a game by then, so a history stays short however long the game is. */
const LONGEST = 100;

export const historyFrom = (start: Position): History => ({ start, moves: [], position: start });

export function advance(history: History, move: Move): History {
  const position = history.position.play(move);
  if (position.halfmoves === 0 || history.moves.length >= LONGEST) return historyFrom(position);
  return { start: history.start, moves: [...history.moves, move], position };
}

/** Whether the position has stood on the board before. */
export function repeats({ start, moves, position }: History): boolean {
  let earlier = start;
  for (const move of moves) {
    if (earlier.key === position.key) return true;
    earlier = earlier.play(move);
  }
  return false;
}

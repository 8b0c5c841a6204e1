import { type Move, NULL_MOVE } from '../chess/move';
import type { Position } from '../chess/position';

/** The fifty-move rule ends the game before a position could recur from further back. */
const MAX_HISTORY = 100;

/** A position, with the moves that led to it. */
export interface History {
  readonly start: Position;
  readonly moves: readonly Move[];
}

/** The part of a game in which positions can still repeat. It never holds a null move. */
export function recentHistory({ start, moves }: History): History {
  let recent = { start, from: 0 };
  let position = start;
  moves.forEach((move, index) => {
    position = position.play(move);
    const isTooOld = moves.length - index > MAX_HISTORY;
    if (move === NULL_MOVE || position.halfmoves === 0 || isTooOld) recent = { start: position, from: index + 1 };
  });
  return { start: recent.start, moves: moves.slice(recent.from) };
}

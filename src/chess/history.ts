import { type Move, NULL_MOVE } from './move';
import type { Position } from './position';

/** The fifty-move rule ends the game before a position could recur from further back. */
export const MAX_HISTORY = 100;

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

export const historyFrom = (start: Position): History => ({ start, moves: [] });

/** The position after the moves. O(n) for n moves. */
export const currentPosition = ({ start, moves }: History): Position => start.playAll(moves);

/** The history one move later, which stays short however long the game is. */
export const withMove = ({ start, moves }: History, move: Move): History =>
  recentHistory({ start, moves: [...moves, move] });

/** Whether the current position has stood on the board before. */
export function repeats(history: History): boolean {
  const { key } = currentPosition(history);
  let earlier = history.start;
  for (const move of history.moves) {
    if (earlier.key === key) return true;
    earlier = earlier.play(move);
  }
  return false;
}

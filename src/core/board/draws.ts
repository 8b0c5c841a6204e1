import { count, DARK_SQUARES } from './bitboard';
import { Board } from './board';
import { BISHOP, KNIGHT, PAWN } from './piece';

export const FIFTY_MOVES = 100;

/** No series of moves can mate: at most one knight, or only bishops that all stand on one colour. */
export function hasDeadMaterial(board: Board): bool {
  if ((board.ofRole(PAWN) | board.straightSliders) !== 0) return false;
  const bishops = board.ofRole(BISHOP);
  const knights = board.ofRole(KNIGHT);
  if (knights !== 0) return count(knights | bishops) === 1;
  return (bishops & DARK_SQUARES) === 0 || (bishops & ~DARK_SQUARES) === 0;
}

/**
 * A position that repeats one from the last `searchedPlies` is a draw, since what was worth repeating once is worth
 * repeating again. One from the game before the search must stand there twice, as the rules ask.
 */
export function isRepetition(board: Board, searchedPlies: i32): bool {
  let seen = false;
  for (let back = 4; back <= board.reversiblePlies; back += 2) {
    if (board.after(-back).key !== board.key) continue;
    if (seen || back < searchedPlies) return true;
    seen = true;
  }
  return false;
}

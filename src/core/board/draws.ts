import { pieceAttacks } from './attacks';
import { count, DARK_SQUARES, first, has } from './bitboard';
import { Board } from './board';
import { BLACK_TO_MOVE_KEY, pieceKey } from './keys';
import { BISHOP, KNIGHT, opposite, PAWN, roleOf } from './piece';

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

/** Whether the mover has a move that repeats a position from the last `searchedPlies`, and so can hold a draw. */
export function hasUpcomingRepetition(board: Board, searchedPlies: i32): bool {
  const ours = board.ofColor(board.turn);
  const them = opposite(board.turn);
  for (let back = 3; back <= min(board.reversiblePlies, searchedPlies - 1); back += 2) {
    const earlier = board.after(-back);
    const moved = ours ^ earlier.ofColor(board.turn);
    if (earlier.ofColor(them) !== board.ofColor(them) || count(moved) !== 2) continue;
    const from = first(moved & ours);
    const to = first(moved & ~ours);
    const piece = board.pieceAt(from);
    const keyAfter = board.key ^ BLACK_TO_MOVE_KEY ^ pieceKey(piece, from) ^ pieceKey(piece, to);
    if (keyAfter === earlier.key && has(pieceAttacks(roleOf(piece), from, board.occupied), to)) return true;
  }
  return false;
}

import { count } from '../board/bitboard';
import { Board } from '../board/board';
import { Accumulator, networkScore } from './accumulator';
import { ENDING_PIECES, endingScore } from './endings';

/** Well below any mate score. */
const MAX_EVALUATION = 20000;

/** The static score for the side to move. engine/selective/scale.ts turns its units into centipawns. */
export function evaluate(board: Board, accumulator: Accumulator): i32 {
  const score = max(-MAX_EVALUATION, min(MAX_EVALUATION, networkScore(accumulator, board)));
  return count(board.occupied) > ENDING_PIECES ? score : endingScore(board, score);
}

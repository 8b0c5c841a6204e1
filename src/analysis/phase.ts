// The phases of a game, divided as Lichess divides them.

import type { Color, Piece } from '../chess/piece';
import type { Position } from '../chess/position';
import { SQUARES, squareAt } from '../chess/square';

/** In the order in which they come. */
export const PHASES = ['opening', 'middlegame', 'endgame'] as const;
export type Phase = (typeof PHASES)[number];

type Board = readonly (Piece | undefined)[];

/** These count the pieces other than kings and pawns. */
const MOST_MIDDLEGAME_PIECES = 10;
const MOST_ENDGAME_PIECES = 6;

const LEAST_UNDEVELOPED_MEN = 4;
const MOST_OPENING_MIXEDNESS = 150;

/** A game never goes back to a phase before the one that it has `reached`, not even by promotion. */
export function phaseOf(position: Position, reached: Phase = 'opening'): Phase {
  if (reached === 'endgame') return reached;
  const board = SQUARES.map((square) => position.pieceAt(square));
  const pieces = board.filter((piece) => piece && piece.role !== 'king' && piece.role !== 'pawn').length;
  if (pieces <= MOST_ENDGAME_PIECES) return 'endgame';
  if (reached === 'middlegame' || pieces <= MOST_MIDDLEGAME_PIECES) return 'middlegame';
  const atHome = Math.min(count(board.slice(0, 8), 'white'), count(board.slice(56), 'black'));
  return atHome < LEAST_UNDEVELOPED_MEN || mixedness(board) > MOST_OPENING_MIXEDNESS ? 'middlegame' : 'opening';
}

const count = (squares: Board, color: Color): number => squares.filter((piece) => piece?.color === color).length;

/** How far the armies have advanced and met, summed over every block of two by two squares. */
function mixedness(board: Board): number {
  let sum = 0;
  for (let rank = 0; rank < 7; rank++) {
    for (let file = 0; file < 7; file++) {
      const block = [0, 1, 8, 9].map((step) => board[squareAt(file, rank) + step]);
      sum += blockMixedness(count(block, 'white'), count(block, 'black'), rank);
    }
  }
  return sum;
}

/** `rank` is the block's lower one, from 0. */
function blockMixedness(white: number, black: number, rank: number): number {
  if (white === black) return [0, 5 + Math.abs(3 - rank), 7][white] ?? 0;
  const [more, fewer, advance] = white > black ? [white, black, rank] : [black, white, 6 - rank];
  if (fewer > 0) return 2 + more + advance;
  if (more === 1) return 8 - advance;
  if (more === 2) return advance > 1 ? 1 + advance : 0;
  return advance > 0 ? 3 + advance : 0;
}

// The phases of a game, divided as Lichess divides them.

import { countBits } from '../chess/packed';
import type { Position } from '../chess/position';

/** In the order in which they come. */
export const PHASES = ['opening', 'middlegame', 'endgame'] as const;
export type Phase = (typeof PHASES)[number];

/** These count the pieces other than kings and pawns. */
const MOST_MIDDLEGAME_PIECES = 10;
const MOST_ENDGAME_PIECES = 6;

const LEAST_UNDEVELOPED_MEN = 4;
const MOST_OPENING_MIXEDNESS = 150;

/** A game never goes back to a phase before the one that it has `reached`, not even by promotion. */
export function phaseOf(position: Position, reached: Phase = 'opening'): Phase {
  if (reached === 'endgame') return reached;
  const pieces = position.pieceCount;
  if (pieces <= MOST_ENDGAME_PIECES) return 'endgame';
  if (reached === 'middlegame' || pieces <= MOST_MIDDLEGAME_PIECES) return 'middlegame';
  const atHome = Math.min(countBits(position.menOnRank('white', 0)), countBits(position.menOnRank('black', 7)));
  return atHome < LEAST_UNDEVELOPED_MEN || mixedness(position) > MOST_OPENING_MIXEDNESS ? 'middlegame' : 'opening';
}

/** How far the armies have advanced and met, summed over every block of two by two squares. */
function mixedness(position: Position): number {
  let sum = 0;
  for (let rank = 0; rank < 7; rank++) {
    const white = position.menOnRank('white', rank) | (position.menOnRank('white', rank + 1) << 8);
    const black = position.menOnRank('black', rank) | (position.menOnRank('black', rank + 1) << 8);
    for (let file = 0; file < 7; file++) {
      sum += BLOCKS[(rank << 8) | (blockAt(white, file) << 4) | blockAt(black, file)] as number;
    }
  }
  return sum;
}

/** `rank` is the block's lower one, from 0. */
function blockMixedness(white: number, black: number, rank: number): number {
  if (white === black) return white === 1 ? 5 + Math.abs(3 - rank) : white === 2 ? 7 : 0;
  const more = Math.max(white, black);
  const advance = white > black ? rank : 6 - rank;
  if (white > 0 && black > 0) return 2 + more + advance;
  if (more === 1) return 8 - advance;
  if (more === 2) return advance > 1 ? 1 + advance : 0;
  return advance > 0 ? 3 + advance : 0;
}

/** A bit for each square of two files of two ranks. */
const blockAt = (ranks: number, file: number): number => ((ranks >> file) & 3) | ((ranks >> (file + 6)) & 12);

/** By the rank, White's squares and Black's. */
const BLOCKS = Uint8Array.from({ length: 7 << 8 }, (_, code) =>
  blockMixedness(countBits(code & 0xf0), countBits(code & 0xf), code >> 8),
);

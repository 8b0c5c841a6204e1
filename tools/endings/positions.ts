import { makeBoard, parseFen } from '../../src/chess/fen/fen';
import { COLORS, type Piece, ROLES } from '../../src/chess/piece';
import type { Position } from '../../src/chess/position';
import type { Random } from '../random';

/** A position of an ending such as `KRvKP`, with either colour in either part, and a move to play. */
export function randomEnding(name: string, random: Random): Position {
  for (;;) {
    const squares = random.shuffled(Array.from({ length: 64 }, (_, square) => square));
    const board = new Array<Piece | undefined>(64).fill(undefined);
    const sides = random.shuffled(name.split('v'));
    for (const [side, color] of COLORS.entries()) {
      for (const letter of sides[side] ?? '')
        board[squares.pop() ?? 0] = { color, role: ROLES['PNBRQK'.indexOf(letter)] ?? 'king' };
    }
    const parsed = parseFen(`${makeBoard(board)} ${random.pick(['w', 'b'])} - - 0 1`);
    if ('position' in parsed && parsed.position.legalMoves().length > 0) return parsed.position;
  }
}

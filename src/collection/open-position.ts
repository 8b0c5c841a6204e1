// A FEN that stops after the board, or after the side to move, stands for every position that it could go on to name.

import { makeBoard, parseFen } from '../chess/fen/fen';
import type { Position } from '../chess/position';

/** Up to the end of the FEN in a text or a link, where neither castling rights nor moves follow. */
const SHORT_FEN = /(?:\/[1-8pnbrqk]{1,8}){7}\/?(?:(?:[\s_+]|%20)+(w|b|white|black))?\s*(?:$|["'`”’>\]?&#,;])/i;

const CASTLING = ['K', 'Q', 'k', 'q'].reduce((sets, right) => sets.flatMap((set) => [set + right, set]), ['']);

/** The positions that a text leaves open, or else the one that was read from it. Those with the most rights come first. */
export function positionsMeant(text: string, read: Position): Position[] {
  const short = SHORT_FEN.exec(text);
  if (!short) return [read];
  const board = makeBoard(read.toSetup().board);
  const found = new Map<string, Position>();
  for (const turn of short[1] ? [read.turn.charAt(0)] : ['w', 'b']) {
    const passed = [...'abcdefgh'].map((file) => file + (turn === 'w' ? 6 : 3));
    for (const fields of CASTLING.flatMap((rights) => [...passed, '-'].map((square) => `${rights || '-'} ${square}`))) {
      const each = parseFen(`${board} ${turn} ${fields}`);
      if (!('error' in each) && each.warnings.length === 0) found.set(each.position.key, each.position);
    }
  }
  return found.size > 0 ? [...found.values()] : [read];
}

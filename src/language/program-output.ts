import { makeFen } from '../chess/fen/fen';
import { findPosition } from '../chess/find-position';
import { makeUci } from '../chess/move';
import { type Range, shifted } from '../text/edit';

/** A position that a program printed, as a UCI command, or why it is none. */
export type PrintedPosition = Range & ({ readonly position: string } | { readonly error: string });

/** Each FEN, EPD line and UCI `position` command in a line of a terminal or in a debugger's value. */
export function positionsIn(line: string): PrintedPosition[] {
  const all: PrintedPosition[] = [];
  for (let from = 0, found = findPosition(line, 0); found; found = findPosition(line.slice(from), 0)) {
    const range = shifted(found.range, from);
    from = range.end;
    if ('error' in found) all.push({ ...range, error: found.error });
    else {
      // The king takes its rook, which is read as castling in either kind of chess.
      const moves = found.moves.map((move) => makeUci(move, true)).join(' ');
      all.push({ ...range, position: `position fen ${makeFen(found.start)}${moves && ` moves ${moves}`}` });
    }
  }
  return all;
}

/** Debuggers cut a long value short, and what is left of a FEN may still read as one, with the wrong side to move. */
export const isShortened = (value: string): boolean => /\.\.\.|…/.test(value);

import { Chess } from 'chess.js';
import { makeBoard } from '../fen/fen';
import { isCastling, type Move, moveFrom, moveTo, NULL_MOVE, promotionOf } from '../move';
import { makeRole } from '../piece';
import type { Position } from '../position';
import { makeSquare } from '../square';

/** chess.js is slow, and each depth of a search and each edit of a game asks for much the same moves again. */
const written = new Map<string, string>();
const MAX_WRITTEN = 4000;

function makeCastling(position: Position, move: Move): string {
  const after = position.play(move);
  const mark = after.inCheck ? (after.legalMoves().length === 0 ? '#' : '+') : '';
  return (moveTo(move) > moveFrom(move) ? 'O-O' : 'O-O-O') + mark;
}

/**
 * chess.js writes the move, so that whatever reaches a user has passed a second implementation of the rules.
 * It is handed no castling rights, because it corrupts the board on those of Chess960. Throws on an illegal move.
 */
export function makeSan(position: Position, move: Move): string {
  if (move === NULL_MOVE) return '--';
  if (isCastling(move)) return makeCastling(position, move);
  const { board, turn, enPassant } = position.toSetup();
  const fen = `${makeBoard(board)} ${turn.charAt(0)} - ${enPassant === undefined ? '-' : makeSquare(enPassant)} 0 1`;
  const key = `${fen} ${move}`;
  const known = written.get(key);
  if (known) return known;
  const promotion = promotionOf(move);
  const { san } = new Chess(fen, { skipValidation: true }).move({
    from: makeSquare(moveFrom(move)),
    to: makeSquare(moveTo(move)),
    promotion: promotion && makeRole(promotion),
  });
  if (written.size >= MAX_WRITTEN) written.clear();
  written.set(key, san);
  return san;
}

export function makeSanLine(position: Position, moves: readonly Move[]): string[] {
  let current = position;
  return moves.map((move) => {
    const san = makeSan(current, move);
    current = current.play(move);
    return san;
  });
}

/** The number of the move about to be played: `12.` or `12...`. */
export const makeMoveNumber = (position: Position): string =>
  `${position.fullmoves}${position.turn === 'white' ? '.' : '...'}`;

/** `12... Nf6 13. e5`. */
export function makeNumberedLine(position: Position, moves: readonly Move[]): string {
  const firstPly = position.turn === 'white' ? 0 : 1;
  return makeSanLine(position, moves)
    .map((san, index) => {
      if (index === 0) return `${makeMoveNumber(position)} ${san}`;
      const ply = firstPly + index;
      return ply % 2 === 0 ? `${position.fullmoves + ply / 2}. ${san}` : san;
    })
    .join(' ');
}

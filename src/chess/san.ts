import { Chess } from 'chess.js';
import { makeBoard } from './fen-board';
import { isCastling, type Move, moveFrom, moveTo, NULL_MOVE, promotionOf } from './move';
import { makeRole } from './piece';
import type { Position } from './position';
import { makeSquare } from './square';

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
  const promotion = promotionOf(move);
  return new Chess(fen, { skipValidation: true }).move({
    from: makeSquare(moveFrom(move)),
    to: makeSquare(moveTo(move)),
    promotion: promotion && makeRole(promotion),
  }).san;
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

import { isCastling, type Move, moveFrom, moveTo, NULL_MOVE, promotionOf } from '../move';
import type { Position } from '../position';
import { fileLetter, fileOf, makeSquare, rankOf, type Square } from '../square';
import { type Letters, letterOf } from './letters';

/** As much of the start square as tells it from the rivals': nothing, the file, the rank, or both. */
function disambiguation(from: Square, rivals: readonly Square[]): string {
  const name = makeSquare(from);
  if (rivals.length === 0) return '';
  if (rivals.every((rival) => fileOf(rival) !== fileOf(from))) return name.charAt(0);
  return rivals.every((rival) => rankOf(rival) !== rankOf(from)) ? name.charAt(1) : name;
}

function withoutCheckMark(position: Position, move: Move, letters: Letters): string {
  const [from, to] = [moveFrom(move), moveTo(move)];
  const role = position.pieceAt(from)?.role ?? 'pawn';
  const legal = isCastling(move) ? position.legalMoves() : position.legalMovesTo(role, to);
  if (!legal.includes(move)) throw new Error(`The move from ${makeSquare(from)} to ${makeSquare(to)} is not legal.`);
  if (isCastling(move)) return to > from ? 'O-O' : 'O-O-O';
  const capture = position.isCapture(move) ? 'x' : '';
  if (role !== 'pawn') {
    const rivals = legal.map(moveFrom).filter((square) => square !== from);
    return letterOf(letters, role) + disambiguation(from, rivals) + capture + makeSquare(to);
  }
  const promotion = promotionOf(move);
  const start = capture && fileLetter(from) + capture;
  return start + makeSquare(to) + (promotion ? `=${letterOf(letters, promotion)}` : '');
}

/** Throws on an illegal move. */
export function makeSan(position: Position, move: Move, letters: Letters = 'english'): string {
  if (move === NULL_MOVE) return '--';
  const san = withoutCheckMark(position, move, letters);
  const after = position.play(move);
  return after.inCheck ? san + (after.legalMoves().length === 0 ? '#' : '+') : san;
}

export function makeSanLine(position: Position, moves: readonly Move[], letters?: Letters): string[] {
  let current = position;
  return moves.map((move) => {
    const san = makeSan(current, move, letters);
    current = current.play(move);
    return san;
  });
}

/** The number of the move about to be played: `12.` or `12...`. */
export const makeMoveNumber = (position: Position): string =>
  `${position.fullmoves}${position.turn === 'white' ? '.' : '...'}`;

/** `12... Nf6 13. e5`. */
export function makeNumberedLine(position: Position, moves: readonly Move[], letters?: Letters): string {
  const firstPly = position.turn === 'white' ? 0 : 1;
  return makeSanLine(position, moves, letters)
    .map((san, index) => {
      if (index === 0) return `${makeMoveNumber(position)} ${san}`;
      const ply = firstPly + index;
      return ply % 2 === 0 ? `${position.fullmoves + ply / 2}. ${san}` : san;
    })
    .join(' ');
}

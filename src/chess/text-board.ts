import { type Color, makeRole, type Piece, ROLES, sideName } from './piece';
import type { Position } from './position';
import { makeSquare, SQUARES, squareAt } from './square';

const LINES = [0, 1, 2, 3, 4, 5, 6, 7];

/** The solid figures serve both sides, as the colour tells them apart on any background. U+FE0E forbids an emoji. */
const FIGURES = ['♟\ufe0e', '♞', '♝', '♜', '♛', '♚'];
const LIGHT_SQUARE = 180;
const DARK_SQUARE = 137;
const WHITE_PIECE = 231;
const BLACK_PIECE = 16;

function plainSquare(piece: Piece | undefined): string {
  const letter = piece ? makeRole(piece.role) : '.';
  return ` ${piece?.color === 'white' ? letter.toUpperCase() : letter} `;
}

function colouredSquare(piece: Piece | undefined, isLight: boolean): string {
  const colours = `48;5;${isLight ? LIGHT_SQUARE : DARK_SQUARE};38;5;${piece?.color === 'white' ? WHITE_PIECE : BLACK_PIECE}`;
  return `\x1b[${colours}m ${piece ? FIGURES[ROLES.indexOf(piece.role)] : ' '} \x1b[0m`;
}

/** The board for a terminal, from White's side: in FEN's letters, or as figures in 256 colours. */
export function makeTextBoard(position: Position, { coloured = false } = {}): string {
  const draw = coloured ? colouredSquare : plainSquare;
  const ranks = LINES.toReversed().map((rank) => {
    const squares = LINES.map((file) => draw(position.pieceAt(squareAt(file, rank)), (file + rank) % 2 === 1));
    return `${rank + 1} ${squares.join('')}`.trimEnd();
  });
  return [...ranks, '   a  b  c  d  e  f  g  h'].join('\n');
}

/** "White: king g1, rooks a1 f1, pawn e4". */
export function describePieces(position: Position, color: Color): string {
  const { board } = position.toSetup();
  const groups = ROLES.toReversed().flatMap((role) => {
    const squares = SQUARES.filter((square) => board[square]?.color === color && board[square].role === role);
    return squares.length > 0 ? `${role}${squares.length > 1 ? 's' : ''} ${squares.map(makeSquare).join(' ')}` : [];
  });
  return `${sideName(color)}: ${groups.join(', ')}`;
}

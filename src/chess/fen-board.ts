import { COLORS, makeRole, type Piece, parseRole } from './piece';
import type { Setup } from './position';
import { makeSquare, rankOf, SQUARES, type Square, squareAt } from './square';
import { excerpt, listOf, sideName } from './words';

type Board = Setup['board'];

function parseRank(text: string, name: number): (Piece | undefined)[] | string {
  const squares: (Piece | undefined)[] = [];
  for (const char of text) {
    const role = parseRole(char);
    if (role) squares.push({ color: char === char.toLowerCase() ? 'black' : 'white', role });
    else if (/[1-9]/.test(char)) squares.push(...new Array<undefined>(Number(char)).fill(undefined));
    else return `Rank ${name} holds "${excerpt(char)}", which is neither a piece (KQRBNP, kqrbnp) nor 1 to 8.`;
  }
  return squares.length === 8 ? squares : `Rank ${name} ("${excerpt(text)}") has ${squares.length} squares, not 8.`;
}

/** Reads a FEN's first field. A string is the reason why it can't be read. */
export function parseBoard(field: string): Board | string {
  if (/\[[a-z]*\]$|~/i.test(field))
    return 'This position has pieces in hand, as in Crazyhouse, which is not supported.';
  const ranks = field.replace(/\/$/, '').split('/');
  if (ranks.length === 1) return `"${excerpt(field)}" is not a FEN, which starts with 8 ranks separated by "/".`;
  if (ranks.length !== 8) return `The board has ${ranks.length} ranks, not 8.`;
  const board: (Piece | undefined)[] = [];
  for (const [index, text] of ranks.entries()) {
    const rank = parseRank(text, 8 - index);
    if (typeof rank === 'string') return rank;
    board.unshift(...rank);
  }
  return board;
}

export function makeBoard(board: Board): string {
  let field = '';
  for (let rank = 7; rank >= 0; rank--) {
    let empty = 0;
    for (let file = 0; file < 8; file++) {
      const piece = board[squareAt(file, rank)];
      if (piece) {
        field += (empty || '') + (piece.color === 'white' ? makeRole(piece.role).toUpperCase() : makeRole(piece.role));
        empty = 0;
      } else empty++;
    }
    field += (empty || '') + (rank > 0 ? '/' : '');
  }
  return field;
}

function squaresOf(board: Board, matches: (piece: Piece) => boolean): Square[] {
  return SQUARES.filter((square) => board[square] && matches(board[square]));
}

/** Why the rules can't be applied to this board, if they can't. */
export function whyUnplayable(board: Board): string | undefined {
  for (const color of COLORS) {
    const kings = squaresOf(board, (piece) => piece.color === color && piece.role === 'king');
    if (kings.length === 0) return `${sideName(color)} has no king.`;
    if (kings.length > 1) return `${sideName(color)} has ${kings.length} kings, on ${listOf(kings.map(makeSquare))}.`;
  }
  const pawn = squaresOf(board, ({ role }) => role === 'pawn').find((square) => rankOf(square) % 7 === 0);
  return pawn === undefined ? undefined : `There is a pawn on ${makeSquare(pawn)}, but none can stand on a back rank.`;
}

/** Material that no game can reach. Composers and teachers set it up on purpose, so it is no error. */
export function materialWarnings(board: Board): string[] {
  return COLORS.flatMap((color) => {
    const pieces = squaresOf(board, (piece) => piece.color === color);
    const pawns = pieces.filter((square) => board[square]?.role === 'pawn');
    if (pieces.length > 16) return `${sideName(color)} has ${pieces.length} pieces, more than a game can have.`;
    return pawns.length > 8 ? `${sideName(color)} has ${pawns.length} pawns, more than a game can have.` : [];
  });
}

import { plainText } from '../../text/characters';
import { excerpt, listOf } from '../../text/words';
import { COLORS, type Color, opposite, type Piece, parseRole, ROLES, sideName } from '../piece';
import { Position } from '../position';
import type { Setup } from '../setup';
import { pawnJustPassed } from '../setup';
import { makeSquare, parseSquare, rankOf, SQUARES, type Square, squareAt } from '../square';
import { type CastlingNotation, makeCastlingRights, parseCastlingRights } from './castling-rights';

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
function parseBoard(field: string): Board | string {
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
        if (empty > 0) field += empty;
        field += (piece.color === 'white' ? 'PNBRQK' : 'pnbrqk').charAt(ROLES.indexOf(piece.role));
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
function whyUnplayable(board: Board): string | undefined {
  for (const color of COLORS) {
    const kings = squaresOf(board, (piece) => piece.color === color && piece.role === 'king');
    if (kings.length === 0) return `${sideName(color)} has no king.`;
    if (kings.length > 1) return `${sideName(color)} has ${kings.length} kings, on ${listOf(kings.map(makeSquare))}.`;
  }
  const pawn = squaresOf(board, ({ role }) => role === 'pawn').find((square) => rankOf(square) % 7 === 0);
  return pawn === undefined ? undefined : `There is a pawn on ${makeSquare(pawn)}, but none can stand on a back rank.`;
}

/** Material that no game can reach. Composers and teachers set it up on purpose, so it is no error. */
function materialWarnings(board: Board): string[] {
  return COLORS.flatMap((color) => {
    const pieces = squaresOf(board, (piece) => piece.color === color);
    const pawns = pieces.filter((square) => board[square]?.role === 'pawn');
    if (pieces.length > 16) return `${sideName(color)} has ${pieces.length} pieces, more than a game can have.`;
    return pawns.length > 8 ? `${sideName(color)} has ${pawns.length} pawns, more than a game can have.` : [];
  });
}

export const START_FEN = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';

export type FenResult = { readonly position: Position; readonly warnings: string[] } | { readonly error: string };

export interface FenOptions {
  /** Set where that is known, so that `KQkq` is never taken for stale rights of standard chess. */
  readonly chess960?: boolean;
}

/** A FEN is under 100 characters; this leaves room for any padding. */
const MAX_LENGTH = 1000;
const MAX_HALFMOVES = 9999;
const MAX_FULLMOVES = 99_999;

interface Fields {
  readonly turn: Color;
  readonly castling: string;
  readonly enPassant?: Square;
  readonly halfmoves: number;
  readonly fullmoves: number;
}

/** The fields after the board. Any may be left out, since each has a shape of its own. */
function parseFields(words: string[]): Fields | string {
  const take = (shape: RegExp): string | undefined => (shape.test(words[0] ?? '') ? words.shift() : undefined);
  const turn = take(/^(w|b|white|black)$/i);
  if (!turn && words[0]) return `The side to move is "${excerpt(words[0])}". Write w or b.`;
  const castling = take(/^[-KQA-Hkqa-h]{1,4}$/);
  const enPassant = take(/^(-|[a-h][1-8])$/i);
  const halfmoves = take(/^(\d+|-)$/);
  const fullmoves = take(/^(\d+|-)$/);
  if (words[0]) {
    const word = `"${excerpt(words[0])}"`;
    if (/^\+?\d\+\d$/.test(words[0])) return `${word} counts checks, as in Three-check, which is not supported.`;
    if (fullmoves) return `${word} follows the move number, where the FEN should end.`;
    if (halfmoves) return `The move number is ${word}, which is not a whole number.`;
    if (enPassant) return `The halfmove clock is ${word}, which is not a whole number.`;
    if (castling) return `The en passant square is ${word}. Write a square such as e3, or -.`;
    return `The castling rights are ${word}. Write some of KQkq, the rooks' files, or -.`;
  }
  if (Number(halfmoves) > MAX_HALFMOVES) return `The halfmove clock is over the limit of ${MAX_HALFMOVES}.`;
  if (Number(fullmoves) > MAX_FULLMOVES) return `The move number is over the limit of ${MAX_FULLMOVES}.`;
  return {
    turn: /^b/i.test(turn ?? '') ? 'black' : 'white',
    castling: castling ?? '-',
    enPassant: parseSquare(enPassant?.toLowerCase() ?? ''),
    halfmoves: Number(halfmoves) || 0,
    fullmoves: Number(fullmoves) || 1,
  };
}

function whyWaitingSideInCheck(position: Position): string | undefined {
  const waiting = opposite(position.turn);
  const [checker] = position.attackersOf(position.kingSquare(waiting), position.turn);
  if (checker === undefined) return undefined;
  const piece = `the ${position.pieceAt(checker)?.role} on ${makeSquare(checker)}`;
  return `${sideName(waiting)} is in check from ${piece}, but it is ${sideName(position.turn)}'s move.`;
}

/** Reads a FEN, X-FEN or Shredder-FEN. Only the board is required, and underscores may stand for spaces. */
export function parseFen(text: string, { chess960 }: FenOptions = {}): FenResult {
  if (text.length > MAX_LENGTH) return { error: `"${excerpt(text)}" is too long to be a FEN.` };
  const [boardField, ...words] = plainText(text).match(/[^\s_]+/g) ?? [];
  const namesSide = words.length > 0;
  if (!boardField) return { error: 'The FEN is empty.' };
  const board = parseBoard(boardField);
  if (typeof board === 'string') return { error: board };
  const fields = whyUnplayable(board) ?? parseFields(words);
  if (typeof fields === 'string') return { error: fields };

  const { turn, halfmoves, fullmoves } = fields;
  const { rooks: castlingRooks, warnings } = parseCastlingRights(board, fields.castling, chess960);
  let { enPassant } = fields;
  if (enPassant !== undefined && !pawnJustPassed({ board, turn }, enPassant)) {
    warnings.push(`The en passant square ${makeSquare(enPassant)} was dropped: no pawn can just have passed it.`);
    enPassant = undefined;
  }
  const position = Position.fromSetup({ board, turn, castlingRooks, enPassant, halfmoves, fullmoves });
  const error = whyWaitingSideInCheck(position);
  // A board alone names no side, and the one that is in check must be the one to move.
  if (error && !namesSide) return parseFen(`${boardField} b`);
  return error ? { error } : { position, warnings: [...warnings, ...materialWarnings(board)] };
}

/** For a FEN that the program itself wrote or holds, where a fault is a bug. */
export function positionOf(fen: string): Position {
  const result = parseFen(fen);
  if ('error' in result) throw new Error(`${fen}: ${result.error}`);
  return result.position;
}

export function makeFen(position: Position, castling?: CastlingNotation): string {
  const setup = position.toSetup();
  return [
    makeBoard(setup.board),
    setup.turn.charAt(0),
    makeCastlingRights(setup, castling),
    setup.enPassant === undefined ? '-' : makeSquare(setup.enPassant),
    setup.halfmoves,
    setup.fullmoves,
  ].join(' ');
}

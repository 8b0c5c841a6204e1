import { type CastlingNotation, makeCastlingRights, parseCastlingRights } from './castling-rights';
import { plainText } from './characters';
import { makeBoard, materialWarnings, parseBoard, whyUnplayable } from './fen-board';
import { type Color, opposite } from './piece';
import { Position } from './position';
import { pawnJustPassed } from './setup';
import { makeSquare, parseSquare, type Square } from './square';
import { excerpt, sideName } from './words';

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

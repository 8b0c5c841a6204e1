// Setting up a position. It may be illegal until the user asks to analyse it.
import { castlingRook, makeCastlingRights } from '../chess/fen/castling-rights';
import { makeBoard } from '../chess/fen/fen';
import { type Piece, parseRole } from '../chess/piece';
import { Position } from '../chess/position';
import { pawnJustPassed, type Setup } from '../chess/setup';
import { makeSquare, parseSquare, rankOf, SQUARES, type Square, squareAt } from '../chess/square';
import type { SetupChange, SetupView } from './protocol';

const CASTLINGS = { K: 'White O-O', Q: 'White O-O-O', k: 'Black O-O', q: 'Black O-O-O' };

function pieceOf(letter: string): Piece | undefined {
  const role = parseRole(letter);
  return role && { role, color: letter === letter.toLowerCase() ? 'black' : 'white' };
}

const isSame = (one: Piece | undefined, other: Piece | undefined): boolean =>
  one?.role === other?.role && one?.color === other?.color;

function kingBeside({ board }: Setup, rook: Square): Square {
  const king = { role: 'king', color: rankOf(rook) === 0 ? 'white' : 'black' } as const;
  return board.findIndex((piece, square) => rankOf(square) === rankOf(rook) && isSame(piece, king));
}

/** The letter of the wing that a castling rook is on. */
const wingOf = (setup: Setup, rook: Square): string =>
  (rankOf(rook) === 0 ? 'QK' : 'qk').charAt(Number(rook > kingBeside(setup, rook)));

/** The squares that a pawn can just have passed, with a pawn beside it to take. */
function enPassantSquares(setup: Setup): Square[] {
  const { board, turn } = setup;
  const canTakeFrom = (file: number) =>
    file >= 0 && file < 8 && isSame(board[squareAt(file, turn === 'white' ? 4 : 3)], { role: 'pawn', color: turn });
  return SQUARES.filter((at) => pawnJustPassed(setup, at) && (canTakeFrom((at % 8) - 1) || canTakeFrom((at % 8) + 1)));
}

/** A castling right belongs to one king and one rook, and holds only while both stand there. */
function put(setup: Setup, pieces: readonly (readonly [square: string, piece: Piece | undefined])[]): Setup {
  const placed = new Map(pieces);
  const board = SQUARES.map((at) => (placed.has(makeSquare(at)) ? placed.get(makeSquare(at)) : setup.board[at]));
  const stays = (square: Square) => isSame(board[square], setup.board[square]);
  const castlingRooks = setup.castlingRooks.filter((rook) => stays(rook) && stays(kingBeside(setup, rook)));
  return { ...setup, board, castlingRooks };
}

/** Reads words such as `Ke1 pe7 -d4`: a FEN letter puts that piece on the square, and a dash empties it. */
export function placeTyped(setup: Setup, text: string): Setup | { readonly error: string } {
  const words = text.split(/[\s,]+/).filter(Boolean);
  const bad = words.find((word) => !/^[KQRBNPkqrbnp-][a-h][1-8]$/.test(word));
  if (bad) return { error: `${bad} is not a piece and a square. Write Ke1 for White, ke8 for Black or -e4 to remove.` };
  const pieces = words.map((word) => [word.slice(1), pieceOf(word.charAt(0))] as const);
  return put(setup, pieces);
}

export function changeSetup(setup: Setup, change: SetupChange): Setup {
  const pieceAt = (square: string) => setup.board[parseSquare(square) ?? -1];
  switch (change.kind) {
    case 'toggle': {
      const piece = pieceOf(change.letter);
      return put(setup, [[change.square, isSame(piece, pieceAt(change.square)) ? undefined : piece]]);
    }
    case 'move':
      return put(setup, [
        [change.from, undefined],
        [change.to, pieceAt(change.from)],
      ]);
    case 'start':
      return Position.start().toSetup();
    case 'clear':
      return { board: SQUARES.map(() => undefined), turn: setup.turn, castlingRooks: [], halfmoves: 0, fullmoves: 1 };
    case 'turn':
      return { ...setup, turn: change.turn };
    case 'number':
      return { ...setup, fullmoves: Math.max(1, Math.floor(change.fullmoves) || 1) };
    case 'en-passant':
      return { ...setup, enPassant: parseSquare(change.square) };
    case 'castling': {
      const others = setup.castlingRooks.filter((rook) => wingOf(setup, rook) !== change.letter);
      const rook = change.isAllowed ? castlingRook(setup.board, change.letter) : undefined;
      return { ...setup, castlingRooks: others.concat(rook ?? []) };
    }
  }
}

export function setupView(setup: Setup): SetupView {
  const { board, turn, castlingRooks, halfmoves, fullmoves } = setup;
  const passed = enPassantSquares(setup);
  const enPassant = passed.filter((square) => square === setup.enPassant).map(makeSquare)[0] ?? '-';
  const placement = makeBoard(board);
  return {
    fen: [placement, turn.charAt(0), makeCastlingRights(setup), enPassant, halfmoves, fullmoves].join(' '),
    diagram: { placement },
    turn,
    fullmoves,
    enPassant,
    passed: passed.map(makeSquare),
    castlings: Object.entries(CASTLINGS).map(([letter, name]) => ({
      letter,
      name,
      isPossible: castlingRook(board, letter) !== undefined,
      isAllowed: castlingRooks.some((rook) => wingOf(setup, rook) === letter),
    })),
  };
}

import type { SquareName } from '../../board/protocol';
import type { Color } from '../../chess/piece';
import { makePlacement, type Placement, parsePlacement, withPiece } from '../board/geometry';

export const CASTLINGS = ['K', 'Q', 'k', 'q'] as const;
type Castling = (typeof CASTLINGS)[number];

/** A castling right belongs to one king and one rook, and holds only while both stand there. */
interface Right {
  readonly king: SquareName;
  readonly rook: SquareName;
}

/** A position being set up, with every field of its FEN. The host says whether it is legal. */
export interface SetupPosition {
  readonly pieces: Placement;
  readonly turn: Color;
  readonly rights: Readonly<Partial<Record<Castling, Right>>>;
  readonly enPassant: string;
  readonly halfmoves: string;
  readonly fullmoves: string;
}

const FILES = [...'abcdefgh'];

const isWhite = (letter: string): boolean => letter === letter.toUpperCase();

const inCaseOf = (model: string, letter: string): string =>
  isWhite(model) ? letter.toUpperCase() : letter.toLowerCase();

/** What a letter of the castling field means. `K` and `Q` are the outermost rooks, and Chess960 may name a file. */
function findRight(pieces: Placement, letter: string): Right | undefined {
  const rank = FILES.map((file) => file + (isWhite(letter) ? 1 : 8));
  const king = rank.find((square) => pieces.get(square) === inCaseOf(letter, 'k'));
  if (!king) return undefined;
  const rooks = rank.filter((square) => pieces.get(square) === inCaseOf(letter, 'r'));
  const name = letter.toLowerCase();
  const rook =
    name === 'k'
      ? rooks.findLast((square) => square > king)
      : rooks.find((square) => (name === 'q' ? square < king : square[0] === name));
  return rook ? { king, rook } : undefined;
}

export const canCastle = (pieces: Placement, castling: Castling): boolean => findRight(pieces, castling) !== undefined;

export function hasRight({ pieces, rights }: SetupPosition, castling: Castling): boolean {
  const right = rights[castling];
  const stands = (square: SquareName, piece: string) => pieces.get(square) === inCaseOf(castling, piece);
  return right !== undefined && stands(right.king, 'k') && stands(right.rook, 'r');
}

export function withRight(position: SetupPosition, castling: Castling, wanted: boolean): SetupPosition {
  const right = wanted ? findRight(position.pieces, castling) : undefined;
  return { ...position, rights: { ...position.rights, [castling]: right } };
}

/** The squares that a pawn can just have passed, with a pawn beside it to take. */
export function enPassantSquares({ pieces, turn }: SetupPosition): SquareName[] {
  const [pawn, taker, home, passed, landed] = turn === 'white' ? ['p', 'P', 7, 6, 5] : ['P', 'p', 2, 3, 4];
  const at = (file: number, rank: unknown) => pieces.get(`${FILES[file]}${rank}`);
  return FILES.filter((_, file) => {
    const canBeTaken = at(file - 1, landed) === taker || at(file + 1, landed) === taker;
    return at(file, landed) === pawn && !at(file, passed) && !at(file, home) && canBeTaken;
  }).map((file) => file + passed);
}

export function parseSetup(fen: string): SetupPosition {
  const [placement = '', turn, letters = '', enPassant = '-', halfmoves = '0', fullmoves = '1'] = fen.split(' ');
  const pieces = parsePlacement(placement);
  const rights = [...letters].flatMap((letter) => {
    const right = findRight(pieces, letter);
    return right ? [[inCaseOf(letter, right.rook > right.king ? 'k' : 'q'), right]] : [];
  });
  const color = turn === 'b' ? 'black' : 'white';
  return { pieces, turn: color, rights: Object.fromEntries(rights), enPassant, halfmoves, fullmoves };
}

export function makeSetup(position: SetupPosition): string {
  const { pieces, turn, rights, halfmoves, fullmoves } = position;
  const letters = CASTLINGS.filter((castling) => hasRight(position, castling)).map((castling) => {
    const { king, rook } = rights[castling] as Right;
    return king[0] === 'e' && /[ah]/.test(rook) ? castling : inCaseOf(castling, rook.charAt(0));
  });
  const enPassant = enPassantSquares(position).find((square) => square === position.enPassant) ?? '-';
  return [makePlacement(pieces), turn[0], letters.join('') || '-', enPassant, halfmoves, fullmoves || 1].join(' ');
}

/** Reads words such as `Ke1 pe7 -d4`: a FEN letter puts that piece on the square, and a dash empties it. */
export function placeTyped(pieces: Placement, text: string): { pieces: Placement } | { error: string } {
  let placed = pieces;
  for (const word of text.split(/[\s,]+/).filter(Boolean)) {
    const [, letter, square] = /^([KQRBNPkqrbnp-])([a-h][1-8])$/.exec(word) ?? [];
    if (!square)
      return { error: `${word} is not a piece and a square. Write Ke1 for White, ke8 for Black or -e4 to remove.` };
    placed = withPiece(placed, square, letter === '-' ? undefined : letter);
  }
  return { pieces: placed };
}

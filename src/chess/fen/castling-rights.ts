import { type Color, sideName } from '../piece';
import type { Setup } from '../setup';
import { fileOf, makeSquare, rankOf, type Square, squareAt } from '../square';

type Board = Setup['board'];

/** One letter of a FEN's castling field, with the king and rook it would mean in Chess960. */
interface Claim {
  readonly letter: string;
  readonly color: Color;
  readonly king?: Square;
  readonly rook?: Square;
}

const E_FILE = 4;
const FILES = [0, 1, 2, 3, 4, 5, 6, 7];

const backRank = (color: Color): Square[] => FILES.map((file) => squareAt(file, color === 'white' ? 0 : 7));
const isCorner = (square: Square): boolean => fileOf(square) % 7 === 0;
const namesFile = (letter: string): boolean => !/[kq]/i.test(letter);

function findClaim(board: Board, letter: string): Claim {
  const color = letter === letter.toUpperCase() ? 'white' : 'black';
  const own = backRank(color).filter((square) => board[square]?.color === color);
  const king = own.find((square) => board[square]?.role === 'king');
  if (king === undefined) return { letter, color };
  const rooks = own.filter((square) => board[square]?.role === 'rook');
  const wanted = letter.toLowerCase();
  if (wanted === 'k') return { letter, color, king, rook: rooks.findLast((square) => square > king) };
  if (wanted === 'q') return { letter, color, king, rook: rooks.find((square) => square < king) };
  return { letter, color, king, rook: rooks.find((square) => makeSquare(square).startsWith(wanted)) };
}

/** The rook that a letter of the castling field would mean in Chess960. */
export const castlingRook = (board: Board, letter: string): Square | undefined => findClaim(board, letter).rook;

/**
 * `KQkq` with a king off the e-file is either X-FEN or rights that nobody cleared after a move. Chess960 starts from
 * mirrored ranks, so every letter must fit one such start, and one stray king or rook is not evidence enough. A letter
 * that names an unusual rook's file is, unless another letter shows that the field was not kept up.
 */
function looksLikeChess960(board: Board, allClaims: readonly Claim[]): boolean {
  const isUnusual = ({ letter, king = E_FILE, rook = 0 }: Claim): boolean =>
    namesFile(letter) && (fileOf(king) !== E_FILE || !isCorner(rook));
  if (allClaims.every(({ rook }) => rook !== undefined) && allClaims.some(isUnusual)) return true;
  const claims = allClaims.filter(({ letter, rook }) => rook !== undefined || !namesFile(letter));
  // Where each side draws its own start there is no mirror, but no piece has moved yet.
  const isUnmoved = ({ color, rook }: Claim): boolean =>
    rook !== undefined && backRank(color).every((square) => board[square]);
  if (claims.length === 4 && claims.every(isUnmoved)) return true;
  const startFiles = new Map<string, number>();
  const mirrors = (name: string, square: Square): boolean => {
    const file = startFiles.get(name) ?? fileOf(square);
    startFiles.set(name, file);
    return file === fileOf(square);
  };
  let bothUnusual = false;
  for (const { king, rook } of claims) {
    if (king === undefined || rook === undefined || isCorner(king)) return false;
    if (!mirrors('king', king) || !mirrors(rook > king ? 'kingside' : 'queenside', rook)) return false;
    bothUnusual ||= fileOf(king) !== E_FILE && !isCorner(rook);
  }
  return bothUnusual || new Set(claims.map(({ color }) => color)).size === 2;
}

function whyImpossible({ letter, color, king, rook }: Claim, chess960: boolean): string | undefined {
  const rank = color === 'white' ? '1' : '8';
  const side = sideName(color);
  if (chess960) {
    if (king === undefined) return `${side}'s king is not on rank ${rank}`;
    return rook === undefined ? `${side} has no such rook on rank ${rank}` : undefined;
  }
  const hint =
    rook === undefined || namesFile(letter) ? '' : ` (for Chess960, name the rook's file: ${fileLetter(rook)})`;
  if (king === undefined || fileOf(king) !== E_FILE) return `${side}'s king is not on e${rank}${hint}`;
  if (rook !== undefined && isCorner(rook)) return undefined;
  if (rook !== undefined && namesFile(letter)) return 'the other letters do not fit Chess960';
  return `${side} has no rook on ${letter.toLowerCase().replace('k', 'h').replace('q', 'a')}${rank}${hint}`;
}

function fileLetter(rook: Square): string {
  const letter = makeSquare(rook).charAt(0);
  return rankOf(rook) === 0 ? letter.toUpperCase() : letter;
}

/** Reads `KQkq`, X-FEN or Shredder-FEN letters. Rights that the board rules out are dropped, each with a warning. */
export function parseCastlingRights(
  board: Board,
  field: string,
  knownChess960 = false,
): { rooks: Square[]; warnings: string[] } {
  const claims = [...new Set(field.replaceAll('-', ''))].map((letter) => findClaim(board, letter));
  const chess960 = knownChess960 || looksLikeChess960(board, claims);
  const rookByWing = new Map<string, Square>();
  const warnings: string[] = [];
  for (const claim of claims) {
    const { letter, color, king = 0, rook = 0 } = claim;
    const wing = `${color} ${rook > king}`;
    const taken = (rookByWing.get(wing) ?? rook) !== rook;
    const cause = whyImpossible(claim, chess960) ?? (taken ? 'another rook has the right on that wing' : undefined);
    if (cause) warnings.push(`The castling right ${letter} was dropped: ${cause}.`);
    else rookByWing.set(wing, rook);
  }
  return { rooks: [...rookByWing.values()], warnings };
}

/** `x-fen` writes `KQkq` for the outermost rooks, `shredder` always writes files. */
export type CastlingNotation = 'x-fen' | 'shredder';

const USUAL_LETTERS: Readonly<Record<Square, string>> = { 0: 'Q', 7: 'K', 56: 'q', 63: 'k' };

function hasKingAtHome(board: Board, rook: Square): boolean {
  const piece = board[squareAt(E_FILE, rankOf(rook))];
  return piece?.role === 'king' && piece.color === board[rook]?.color;
}

/** By default X-FEN, unless that would be read back as standard chess with stale rights. */
export function makeCastlingRights({ board, castlingRooks }: Setup, notation?: CastlingNotation): string {
  if (castlingRooks.length === 0) return '-';
  const rooks = castlingRooks.toSorted((a, b) => rankOf(a) - rankOf(b) || b - a);
  if (notation !== 'shredder' && rooks.every((rook) => isCorner(rook) && hasKingAtHome(board, rook))) {
    return rooks.map((rook) => USUAL_LETTERS[rook]).join('');
  }
  const shredder = rooks.map(fileLetter).join('');
  if (notation === 'shredder') return shredder;
  const xFen = rooks
    .map((rook) => [...(rankOf(rook) === 0 ? 'KQ' : 'kq')].find((letter) => findClaim(board, letter).rook === rook))
    .map((letter, index) => letter ?? shredder.charAt(index))
    .join('');
  return notation === 'x-fen' || parseCastlingRights(board, xFen).warnings.length === 0 ? xFen : shredder;
}

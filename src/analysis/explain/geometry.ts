// How the men stand towards one another: attacks, lines and passed pawns. Nothing here looks ahead.

import { NULL_MOVE } from '../../chess/move';
import { type Color, opposite, type Role } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { fileLetter, fileOf, makeSquare, rankOf, SQUARES, type Square, squareAt } from '../../chess/square';
import { VALUES } from '../../chess/values';

export function squaresOf(position: Position, color: Color, role?: Role): Square[] {
  return SQUARES.filter((square) => {
    const piece = position.pieceAt(square);
    return piece?.color === color && piece.role === (role ?? piece.role);
  });
}

/** The squares of a side's men other than king and pawns. */
export const piecesOf = (position: Position, color: Color): Square[] =>
  squaresOf(position, color).filter((square) => !['king', 'pawn'].includes(roleAt(position, square)));

/** Of an occupied square. */
export const roleAt = (position: Position, square: Square): Role => position.pieceAt(square)?.role ?? 'pawn';

export const valueAt = (position: Position, square: Square): number => VALUES[roleAt(position, square)];

export const dearestFirst = (position: Position, squares: readonly Square[]): Square[] =>
  squares.toSorted((one, other) => valueAt(position, other) - valueAt(position, one));

/** "the knight on d4", "the king". */
export const manName = ({ role, square }: Man): string =>
  role === 'king' || role === 'queen' ? `the ${role}` : `the ${role} on ${makeSquare(square)}`;

export const nameAt = (position: Position, square: Square): string => manName(manAt(position, square));

/** "the b-pawn". */
export const pawnName = (square: Square): string => `the ${fileLetter(square)}-pawn`;

/** 0 is the side's own back rank, and 7 the one on which its pawns promote. */
export const rankFor = (color: Color, square: Square): number =>
  color === 'white' ? rankOf(square) : 7 - rankOf(square);

export const promotionSquare = (color: Color, pawn: Square): Square =>
  squareAt(fileOf(pawn), color === 'white' ? 7 : 0);

/** In king moves. */
export const distance = (one: Square, other: Square): number =>
  Math.max(Math.abs(fileOf(one) - fileOf(other)), Math.abs(rankOf(one) - rankOf(other)));

/** Whether `middle` lies on the rank, file or diagonal from one square to another. */
export function isBetween(one: Square, middle: Square, other: Square): boolean {
  const [files, ranks] = [fileOf(other) - fileOf(one), rankOf(other) - rankOf(one)];
  if (files !== 0 && ranks !== 0 && Math.abs(files) !== Math.abs(ranks)) return false;
  const steps = distance(one, middle);
  const isOnRay = middle === one + steps * (Math.sign(files) + 8 * Math.sign(ranks));
  return isOnRay && steps > 0 && steps < distance(one, other);
}

export const isCheckmate = (position: Position): boolean => position.inCheck && position.legalMoves().length === 0;

/** The position with the other side to move. Absent in check. */
export const passed = (position: Position): Position | undefined =>
  position.inCheck ? undefined : position.play(NULL_MOVE);

/** The enemies that the man on `square` threatens: the king, dearer men, and those with too few defenders. */
export function targetsOf(position: Position, square: Square): Square[] {
  const color = position.pieceAt(square)?.color;
  if (!color) return [];
  return position.attacksFrom(square).filter((target) => {
    if (position.pieceAt(target)?.color !== opposite(color)) return false;
    const defenders = position.attackersOf(target, opposite(color)).length;
    if (defenders === 0 || valueAt(position, target) > valueAt(position, square)) return true;
    const isFairSwap = valueAt(position, target) === valueAt(position, square);
    return isFairSwap && position.attackersOf(target, color).length > defenders;
  });
}

/** Where the bishop, rook or queen on `from` attacks `front`: the next man on that line, if he is `front`'s friend. */
export function manBehind(position: Position, from: Square, front: Square): Square | undefined {
  const slides = ['bishop', 'rook', 'queen'].includes(roleAt(position, from));
  if (!slides || !position.attacksFrom(from).includes(front)) return undefined;
  const fileStep = Math.sign(fileOf(front) - fileOf(from));
  const rankStep = Math.sign(rankOf(front) - rankOf(from));
  for (let count = 1; ; count++) {
    const file = fileOf(front) + count * fileStep;
    const rank = rankOf(front) + count * rankStep;
    if (file < 0 || file > 7 || rank < 0 || rank > 7) return undefined;
    const piece = position.pieceAt(squareAt(file, rank));
    if (piece) return piece.color === position.pieceAt(front)?.color ? squareAt(file, rank) : undefined;
  }
}

export interface Pin {
  readonly pinner: Square;
  readonly pinned: Square;
  readonly behind: Square;
}

/** The pin that holds the man on `pinned`: were he to move, a dearer one would be lost. */
export function pinOn(position: Position, pinned: Square): Pin | undefined {
  const color = position.pieceAt(pinned)?.color;
  if (!color) return undefined;
  for (const pinner of position.attackersOf(pinned, opposite(color))) {
    const behind = manBehind(position, pinner, pinned);
    if (behind === undefined || valueAt(position, behind) <= valueAt(position, pinned)) continue;
    const isLoose = position.attackersOf(behind, color).every((defender) => defender === pinned);
    if (isLoose || valueAt(position, behind) > valueAt(position, pinner)) return { pinner, pinned, behind };
  }
  return undefined;
}

/** Whether a pawn stands on `square` with no enemy pawn ahead of it, on its own file or the next. */
export function isPassedPawn(position: Position, square: Square): boolean {
  const piece = position.pieceAt(square);
  if (piece?.role !== 'pawn') return false;
  return !squaresOf(position, opposite(piece.color), 'pawn').some(
    (enemy) =>
      Math.abs(fileOf(enemy) - fileOf(square)) <= 1 && rankFor(piece.color, enemy) > rankFor(piece.color, square),
  );
}

export interface Man {
  readonly role: Role;
  readonly square: Square;
}

export const manAt = (position: Position, square: Square): Man => ({ role: roleAt(position, square), square });

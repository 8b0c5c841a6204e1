// A king's safety: the pawns in front of him, and the pieces that bear on the squares around him.
import { type Color, opposite } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import { fileOf, rankOf, SQUARES, type Square, squareAt } from '../../../chess/square';
import { distance, piecesOf, rankFor, roleAt } from '../geometry';
import { wingOf } from './fact';
import { filesApart, hasPawnOnFile, pawnsOf } from './pawns';
import { hasQueen } from './pieces';

/** The squares next to the king, and the three in front of those. */
function kingZone(position: Position, color: Color): Square[] {
  const king = position.kingSquare(color);
  return SQUARES.filter((square) => {
    const isInFront = filesApart(square, king) <= 1 && rankFor(color, square) === rankFor(color, king) + 2;
    return distance(square, king) <= 1 || isInFront;
  });
}

/** Whether the piece on `square` attacks a square by the king of `color`. From afar it must reach one just in front of him. */
export function bearsOnKing(position: Position, color: Color, square: Square): boolean {
  const [king, zone] = [position.kingSquare(color), kingZone(position, color)];
  const isNear = distance(square, king) <= 3;
  const guards = piecesOf(position, color);
  return position
    .attacksFrom(square)
    .some((to) =>
      isNear ? zone.includes(to) : distance(to, king) <= 1 && rankFor(color, to) > 0 && !guards.includes(to),
    );
}

export const attackersOfKing = (position: Position, color: Color): Square[] =>
  piecesOf(position, opposite(color)).filter((square) => bearsOnKing(position, color, square));

/** The pieces that stand close by their king. */
export const defendersOfKing = (position: Position, color: Color): Square[] =>
  piecesOf(position, color).filter((square) => distance(square, position.kingSquare(color)) <= 2);

/** On each of the three files by the king, the square in front of him if no pawn covers him there. */
export function gapsInShelter(position: Position, color: Color): Square[] {
  const king = position.kingSquare(color);
  const middle = Math.max(1, Math.min(6, fileOf(king)));
  const rank = Math.max(0, Math.min(7, rankOf(king) + (color === 'white' ? 1 : -1)));
  const covering = pawnsOf(position, color).filter((pawn) =>
    [0, 1, 2].includes(rankFor(color, pawn) - rankFor(color, king)),
  );
  return [middle - 1, middle, middle + 1]
    .filter((file) => covering.every((pawn) => fileOf(pawn) !== file))
    .map((file) => squareAt(file, rank));
}

export const isInCentre = (position: Position, color: Color): boolean =>
  wingOf(position.kingSquare(color)) === 'centre';

/** Whether the enemy has the queen and a helper for her, without which a king is seldom in danger. */
export const canBeAttacked = (position: Position, color: Color): boolean =>
  hasQueen(position, opposite(color)) && piecesOf(position, opposite(color)).length >= 2;

export function isExposed(position: Position, color: Color): boolean {
  if (!canBeAttacked(position, color)) return false;
  const king = position.kingSquare(color);
  if (isInCentre(position, color) && rankFor(color, king) === 0) return false;
  const gaps = gapsInShelter(position, color);
  const isBare = (gap: Square): boolean => !hasPawnOnFile(position, color, gap) && fileOf(gap) % 5 === 1;
  const isUnderFire = attackersOfKing(position, color).some((square) => roleAt(position, square) !== 'knight');
  return (
    gaps.length === 3 ||
    gaps.some((gap) => isBare(gap) && (gaps.length === 2 || fileOf(gap) === fileOf(king))) ||
    (isUnderFire && (gaps.length === 2 || gaps.some(isBare)))
  );
}

// The pawn structure: files, holes, weak pawns and breaks.
import { type Color, opposite } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import { fileOf, type Square } from '../../../chess/square';
import { distance, isPassedPawn, piecesOf, promotionSquare, rankFor, squaresOf } from '../geometry';

/** Nearly every detector asks for the pawns, many times over. */
const knownPawns = new WeakMap<Position, Record<Color, readonly Square[]>>();

export function pawnsOf(position: Position, color: Color): readonly Square[] {
  const pawns = knownPawns.get(position) ?? {
    white: squaresOf(position, 'white', 'pawn'),
    black: squaresOf(position, 'black', 'pawn'),
  };
  knownPawns.set(position, pawns);
  return pawns[color];
}

export const ahead = (color: Color, square: Square): Square => square + (color === 'white' ? 8 : -8);

export const filesApart = (one: Square, other: Square): number => Math.abs(fileOf(one) - fileOf(other));

/** The c- to f-files. */
export const isCentralFile = (square: Square): boolean => fileOf(square) >= 2 && fileOf(square) <= 5;

export const hasPawnOnFile = (position: Position, color: Color, square: Square): boolean =>
  pawnsOf(position, color).some((pawn) => fileOf(pawn) === fileOf(square));

export const isOpenFile = (position: Position, square: Square): boolean =>
  !hasPawnOnFile(position, 'white', square) && !hasPawnOnFile(position, 'black', square);

/** Whether a pawn of `color` on `pawn` would attack `square`. */
export const pawnHits = (color: Color, pawn: Square, square: Square): boolean =>
  filesApart(pawn, square) === 1 && rankFor(color, square) === rankFor(color, pawn) + 1;

export const isPawnGuarded = (position: Position, color: Color, square: Square): boolean =>
  pawnsOf(position, color).some((pawn) => pawnHits(color, pawn, square));

/** No pawn of `color` can ever guard the square, short of capturing its way there. */
export const isHole = (position: Position, color: Color, square: Square): boolean =>
  !pawnsOf(position, color).some(
    (pawn) => filesApart(pawn, square) === 1 && rankFor(color, pawn) < rankFor(color, square),
  );

/** An enemy pawn stands right in front of it. */
export const isRammed = (position: Position, color: Color, pawn: Square): boolean =>
  pawnsOf(position, opposite(color)).includes(ahead(color, pawn));

export const isIsolated = (position: Position, color: Color, pawn: Square): boolean =>
  pawnsOf(position, color).every((other) => filesApart(pawn, other) !== 1);

/** Its neighbours have gone past it, an enemy pawn stops it from catching up, and its file is open to enemy rooks. */
export const isBackward = (position: Position, color: Color, pawn: Square): boolean =>
  !isIsolated(position, color, pawn) &&
  isHole(position, color, ahead(color, pawn)) &&
  isPawnGuarded(position, opposite(color), ahead(color, pawn)) &&
  !hasPawnOnFile(position, opposite(color), pawn);

/** Of two on a file, only the front one counts. */
export const passedPawnsOf = (position: Position, color: Color): Square[] =>
  pawnsOf(position, color).filter(
    (pawn, _, pawns) =>
      isPassedPawn(position, pawn) &&
      !pawns.some((other) => filesApart(pawn, other) === 0 && rankFor(color, other) > rankFor(color, pawn)),
  );

/** Whether the enemy king, with no piece to help him, is outside the square of the passed pawn on `pawn`. */
export function isUnstoppable(position: Position, color: Color, pawn: Square): boolean {
  if (!isPassedPawn(position, pawn) || piecesOf(position, opposite(color)).length > 0) return false;
  const isBlocked = squaresOf(position, color).some(
    (own) => fileOf(own) === fileOf(pawn) && rankFor(color, own) > rankFor(color, pawn),
  );
  const pushes = Math.min(5, 7 - rankFor(color, pawn));
  const king = position.kingSquare(opposite(color));
  return !isBlocked && distance(king, promotionSquare(color, pawn)) > pushes + (position.turn === color ? 0 : 1);
}

/** A pawn's advance that attacks an enemy pawn. */
export interface PawnBreak {
  readonly from: Square;
  readonly to: Square;
  readonly target: Square;
}

/** The break that a pawn's step makes. Of two targets, it is against the one that cannot step past. */
export function breakBy(position: Position, color: Color, from: Square, to: Square): PawnBreak | undefined {
  const targets = pawnsOf(position, opposite(color)).filter((pawn) => pawnHits(color, to, pawn));
  const target = targets.find((pawn) => isRammed(position, opposite(color), pawn)) ?? targets[0];
  return target === undefined || filesApart(from, to) > 0 ? undefined : { from, to, target };
}

/** The breaks that are one move away, once any piece has stepped aside. */
export function breaksOf(position: Position, color: Color): PawnBreak[] {
  const isFree = (square: Square): boolean => position.pieceAt(square)?.role !== 'pawn';
  return pawnsOf(position, color).flatMap((from) => {
    const step = ahead(color, from);
    const steps = !isFree(step) ? [] : rankFor(color, from) === 1 ? [step, ahead(color, step)] : [step];
    return steps.filter(isFree).flatMap((to) => breakBy(position, color, from, to) ?? []);
  });
}

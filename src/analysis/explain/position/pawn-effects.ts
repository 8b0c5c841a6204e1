// What a pawn's move achieves.

import { promotionOf } from '../../../chess/move';
import { type Color, opposite } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import type { Square } from '../../../chess/square';
import { distance, isPassedPawn, type Man, manAt, piecesOf, rankFor, squaresOf } from '../geometry';
import { gainOn } from '../material';
import { capturesOn, type Step } from '../step';
import { type Fact, type Wing, wingOf } from './fact';
import { canBeAttacked, isInCentre } from './king';
import {
  ahead,
  breakBy,
  filesApart,
  hasPawnOnFile,
  isHole,
  isOpenFile,
  isPawnGuarded,
  isRammed,
  passedPawnsOf,
  pawnHits,
} from './pawns';
import { forwardScopeOf, isKingFree, isMinor, ringOf, scopeOf } from './pieces';

export type PawnEffect =
  | Fact<'promotion' | 'passed-pawn-push' | 'creates-passed-pawn' | 'pawn-storm' | 'central-pawn'>
  | Fact<'opens-file', { isOpen: boolean }>
  | Fact<'fixes-pawn'>
  | Fact<'pawn-break', { purpose?: BreakPurpose; from: Square }>
  | Fact<'undermining', { supported: Man }>
  | Fact<'shuts-in' | 'denies-square', { piece: Man }>
  | Fact<'gains-space', { wing: Wing }>;

function passers({ before, after, move, mover: side, from, to }: Step, rest: readonly Step[]): PawnEffect[] {
  if (promotionOf(move)) return [{ kind: 'promotion', side, squares: [to] }];
  if (rest[0]?.to === to) return [];
  if (isPassedPawn(before, from)) return [{ kind: 'passed-pawn-push', side, squares: [to] }];
  const created = passedPawnsOf(after, side).find(
    (pawn) =>
      !isPassedPawn(before, pawn) &&
      gainOn(after, pawn) === 0 &&
      !rest.slice(0, 3).some((later) => later.to === pawn && later.mover !== side),
  );
  return created === undefined ? [] : [{ kind: 'creates-passed-pawn', side, squares: [created] }];
}

function isNearKing({ after, mover, to }: Step): boolean {
  const enemy = opposite(mover);
  const isOnWing = !isInCentre(after, enemy) && wingOf(to) === wingOf(after.kingSquare(enemy));
  return isOnWing && canBeAttacked(after, enemy);
}

export type BreakPurpose = 'king' | 'enemy-centre' | 'centre' | 'file';

/** Why `side` strikes with the pawn from `from` at the one on `target`. */
export function purposeOfBreak(
  position: Position,
  side: Color,
  from: Square,
  target: Square,
): BreakPurpose | undefined {
  const enemy = opposite(side);
  const king = position.kingSquare(enemy);
  const isAtKing = distance(target, king) <= 2 || (wingOf(target) === wingOf(king) && filesApart(from, king) <= 1);
  if (isAtKing && canBeAttacked(position, enemy) && !isInCentre(position, enemy)) return 'king';
  if (isKingFree(position, side)) return undefined;
  if (wingOf(from) === 'centre') return 'centre';
  if (ringOf(target) === 0) return 'enemy-centre';
  return squaresOf(position, side, 'rook').some((rook) => filesApart(rook, from) === 0) ? 'file' : undefined;
}

/** In plies: how soon the pawns must be traded, for a break to have opened anything. */
const BREAKING_PLIES = 4;

function levers(step: Step, rest: readonly Step[]): PawnEffect[] {
  const { before, after, mover: side, from, to, captured } = step;
  if (captured) {
    const settled = capturesOn(to, rest).at(-1)?.after ?? after;
    const hasUser = squaresOf(settled, side, 'rook').some((rook) => filesApart(rook, from) === 0);
    return hasUser && !hasPawnOnFile(settled, side, from)
      ? [{ kind: 'opens-file', side, squares: [from], isOpen: isOpenFile(settled, from) }]
      : [];
  }
  const target = breakBy(before, side, from, to)?.target;
  if (target === undefined) return [];
  const fact = { side, squares: [target], arrows: [[to, target]] } as const;
  const supported = squaresOf(after, opposite(side)).find(
    (square) =>
      pawnHits(opposite(side), target, square) && square !== to && ringOf(square) <= 1 && rankFor(side, square) <= 4,
  );
  if (supported !== undefined) return [{ kind: 'undermining', ...fact, supported: manAt(after, supported) }];
  const purpose = purposeOfBreak(before, side, from, target);
  const isTraded = rest.slice(0, BREAKING_PLIES).some((later) => later.captured && [to, target].includes(later.to));
  return [{ kind: 'pawn-break', ...fact, from, purpose: isTraded || purpose === 'king' ? purpose : undefined }];
}

/** Whether the bishop still looks into the enemy's half, past or at anything but a guarded pawn. */
const seesIntoEnemyHalf = (position: Position, color: Color, bishop: Square): boolean =>
  position.attacksFrom(bishop).some((to) => rankFor(color, to) >= 5 && !isPawnGuarded(position, opposite(color), to));

function restrictions({ before, after, mover: side, to }: Step): PawnEffect[] {
  const enemy = opposite(side);
  return piecesOf(after, enemy).flatMap((square): PawnEffect[] => {
    const piece = manAt(after, square);
    if (pawnHits(side, to, square) || !isMinor(piece.role)) return [];
    const [was, is] = [forwardScopeOf(before, enemy, square), forwardScopeOf(after, enemy, square)];
    const isWalledIn =
      piece.role === 'bishop' &&
      is.length <= 1 &&
      was.length - is.length >= 2 &&
      !seesIntoEnemyHalf(after, enemy, square);
    if (isWalledIn) return [{ kind: 'shuts-in', side, squares: [square], piece }];
    const denied = scopeOf(before, square).find(
      (each) => pawnHits(side, to, each) && was.includes(each) && !is.includes(each),
    );
    return denied !== undefined && rankFor(enemy, denied) >= 3
      ? [{ kind: 'denies-square', side, squares: [denied], piece }]
      : [];
  });
}

function advances(step: Step, rest: readonly Step[]): PawnEffect[] {
  const { after, mover: side, to } = step;
  const [enemy, king, rank] = [opposite(side), after.kingSquare(side), rankFor(side, to)];
  const fact = { side, squares: [to] } as const;
  const found: PawnEffect[] = [];
  const isRace = isKingFree(after, side) && passedPawnsOf(after, enemy).length > 0;
  const isFlankPawn = filesApart(to, after.kingSquare(enemy)) <= 1;
  if (
    rank >= 3 &&
    isNearKing(step) &&
    isFlankPawn &&
    (rank >= 4 || wingOf(king) !== wingOf(to) || rest.some((later) => later.from === to))
  )
    found.push({ kind: 'pawn-storm', ...fact });
  if ((rank === 3 || rank === 4) && wingOf(to) === 'centre') found.push({ kind: 'central-pawn', ...fact });
  else if (rank >= 3 && !isRace) found.push({ kind: 'gains-space', ...fact, wing: wingOf(to) });
  const front = ahead(side, to);
  if (isRammed(after, side, to) && rank >= 4 && isHole(after, enemy, front))
    found.push({ kind: 'fixes-pawn', side, squares: [front] });
  return found;
}

/** `rest` is the play after the move, from the reply on. */
export function pawnEffectsOf(step: Step, rest: readonly Step[]): PawnEffect[] {
  if (step.role !== 'pawn') return [];
  if (promotionOf(step.move)) return passers(step, rest);
  const stays = rest[0]?.to !== step.to;
  return [
    ...passers(step, rest),
    ...levers(step, rest),
    ...(stays ? restrictions(step) : []),
    ...(stays && !step.captured ? advances(step, rest) : []),
  ];
}

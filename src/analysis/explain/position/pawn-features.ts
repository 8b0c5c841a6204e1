import { type Color, opposite } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import { fileOf, type Square } from '../../../chess/square';
import { distance, piecesOf, promotionSquare, rankFor } from '../geometry';
import { gainOn } from '../material';
import { type Fact, type Wing, wingOf } from './fact';
import {
  ahead,
  filesApart,
  hasPawnOnFile,
  isBackward,
  isIsolated,
  isPawnGuarded,
  isUnstoppable,
  passedPawnsOf,
  pawnsOf,
} from './pawns';
import { isKingFree, ringOf } from './pieces';

export type PawnFeature =
  | Fact<'passed-pawn', { isProtected: boolean; isBlockaded: boolean }>
  | Fact<'connected-passed-pawns' | 'unstoppable-pawn' | 'isolated-pawn' | 'backward-pawn' | 'pawn-centre'>
  | Fact<'doubled-pawns', { isIsolated: boolean }>
  | Fact<'majority' | 'space', { wing: Wing }>;

type Detector = (position: Position, side: Color) => PawnFeature[];

const passedPawns: Detector = (position, side) => {
  const passers = passedPawnsOf(position, side)
    .filter((pawn) => position.turn === side || gainOn(position, pawn) === 0)
    .sort((one, other) => rankFor(side, other) - rankFor(side, one));
  return passers.flatMap((pawn, index): PawnFeature[] => {
    if (isUnstoppable(position, side, pawn))
      return [{ kind: 'unstoppable-pawn', side, squares: [pawn], arrows: [[pawn, promotionSquare(side, pawn)]] }];
    const partner = passers.find((other) => filesApart(pawn, other) === 1 && distance(pawn, other) <= 2);
    if (partner !== undefined)
      return passers.indexOf(partner) < index
        ? []
        : [{ kind: 'connected-passed-pawns', side, squares: [pawn, partner] }];
    const isProtected = isPawnGuarded(position, side, pawn);
    const isBlockaded = position.pieceAt(ahead(side, pawn))?.color === opposite(side);
    return [{ kind: 'passed-pawn', side, squares: [pawn], isProtected, isBlockaded }];
  });
};

const weakPawns: Detector = (position, side) => {
  const enemy = opposite(side);
  const [pawns, passers] = [pawnsOf(position, enemy), passedPawnsOf(position, enemy)];
  return pawns.flatMap((pawn): PawnFeature[] => {
    const twin = pawns.find((other) => other !== pawn && filesApart(pawn, other) === 0);
    const isAlone = isIsolated(position, enemy, pawn);
    if (twin !== undefined)
      return twin < pawn ? [] : [{ kind: 'doubled-pawns', side, squares: [pawn, twin], isIsolated: isAlone }];
    if (passers.includes(pawn) || pawns.length < 3) return [];
    if (isAlone && !hasPawnOnFile(position, side, pawn)) return [{ kind: 'isolated-pawn', side, squares: [pawn] }];
    return isBackward(position, enemy, pawn) ? [{ kind: 'backward-pawn', side, squares: [pawn] }] : [];
  });
};

const majorities: Detector = (position, side) =>
  (['queenside', 'kingside'] as const).flatMap((wing): PawnFeature[] => {
    const isThere = (pawn: Square): boolean => fileOf(pawn) < 4 === (wing === 'queenside');
    const [first, ...others] = pawnsOf(position, side).filter(isThere);
    const rivals = pawnsOf(position, opposite(side)).filter(isThere);
    if (first === undefined || rivals.length === 0 || passedPawnsOf(position, side).some(isThere)) return [];
    const isHealthy = new Set([first, ...others].map(fileOf)).size > rivals.length;
    return isHealthy && isKingFree(position, side)
      ? [{ kind: 'majority', side, squares: [first, ...others], wing }]
      : [];
  });

/** With fewer pieces, a cramped side has room enough. */
const LEAST_CRAMPED_PIECES = 4;

const space: Detector = (position, side) => {
  if (piecesOf(position, opposite(side)).length < LEAST_CRAMPED_PIECES) return [];
  const pawnsFrom = (color: Color, rank: number): Square[] =>
    pawnsOf(position, color).filter((pawn) => rankFor(color, pawn) >= rank && ringOf(pawn) < 3);
  const [spearhead, ...others] = pawnsFrom(side, 4)
    .filter(
      (pawn) =>
        isPawnGuarded(position, side, pawn) ||
        (wingOf(pawn) === 'centre' &&
          position.attackersOf(pawn, side).length >= Math.max(1, position.attackersOf(pawn, opposite(side)).length)),
    )
    .filter((pawn) => !isPawnGuarded(position, opposite(side), pawn) && !passedPawnsOf(position, side).includes(pawn))
    .sort((one, other) => ringOf(one) - ringOf(other));
  if (spearhead !== undefined && pawnsFrom(opposite(side), 4).length === 0)
    return [{ kind: 'space', side, squares: [spearhead, ...others], wing: wingOf(spearhead) }];
  const [front, ...behind] = pawnsFrom(side, 3).sort((one, other) => ringOf(one) - ringOf(other));
  if (front !== undefined && behind.length >= pawnsFrom(opposite(side), 3).length + 2)
    return [{ kind: 'space', side, squares: [front, ...behind], wing: wingOf(front) }];
  const inCentre = (color: Color): Square[] => pawnsFrom(color, 3).filter((pawn) => wingOf(pawn) === 'centre');
  const [first, second] = inCentre(side);
  return first !== undefined &&
    second !== undefined &&
    filesApart(first, second) === 1 &&
    inCentre(opposite(side)).length === 0
    ? [{ kind: 'pawn-centre', side, squares: [first, second] }]
    : [];
};

export const pawnFeaturesOf: Detector = (position, side) =>
  [passedPawns, weakPawns, majorities, space].flatMap((detect) => detect(position, side));

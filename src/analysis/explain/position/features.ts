// What stands on the board and favours one side. Nothing here looks ahead.

import type { Move } from '../../../chess/move';
import { COLORS, type Color, opposite } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import { fileOf, isLight, type Square, squareAt } from '../../../chess/square';
import { type Man, manAt, piecesOf, pinOn, rankFor, roleAt, squaresOf } from '../geometry';
import { materialLead } from '../material';
import type { Fact } from './fact';
import { attackersOfKing, canBeAttacked, defendersOfKing, gapsInShelter, isExposed, isInCentre } from './king';
import { type PawnFeature, pawnFeaturesOf } from './pawn-features';
import { filesApart, hasPawnOnFile, isCentralFile, isOpenFile, isPawnGuarded, pawnsOf } from './pawns';
import {
  canCastle,
  cutsOffKing,
  hasQueen,
  isBuried,
  isHeldFast,
  isKingFree,
  isMinor,
  isOffside,
  isOutpost,
  pawnsBlocking,
  ringOf,
  scopeOf,
  undevelopedOf,
} from './pieces';

export type Feature =
  | Fact<'exposed-king' | 'active-king' | 'cut-off-king'>
  | Fact<'uncastled-king', { canCastle: boolean }>
  | Fact<'king-attack', { attackers: readonly Man[] }>
  | Fact<'open-file' | 'seventh-rank' | 'bishop-pair' | 'opposite-bishops' | 'bad-bishop'>
  | Fact<'outpost' | 'central-knight' | 'buried-piece' | 'offside-piece', { piece: Man }>
  | Fact<'pinned-piece', { piece: Man; behind: Man }>
  | PawnFeature
  | Fact<'development' | 'activity' | 'pressure'>;

type Detector = (position: Position, side: Color) => Feature[];

/** Before this move nobody is late in castling. */
const FIRST_LATE_MOVE = 8;

const kings: Detector = (position, side) => {
  const enemy = opposite(side);
  const [own, king] = [position.kingSquare(side), position.kingSquare(enemy)];
  const found: Feature[] = [];
  const attackers = attackersOfKing(position, enemy);
  const isOutnumbered = attackers.length >= Math.max(2, defendersOfKing(position, enemy).length + 1);
  const hasQueenThere = attackers.some((square) => roleAt(position, square) === 'queen');
  if (
    hasQueen(position, side) &&
    (attackers.length >= 3 ? isOutnumbered || hasQueenThere : isOutnumbered && hasQueenThere)
  ) {
    const men = attackers.map((square) => manAt(position, square));
    found.push({ kind: 'king-attack', side, squares: [king, ...attackers], attackers: men });
  }
  if (isExposed(position, enemy)) {
    found.push({ kind: 'exposed-king', side, squares: [king, ...gapsInShelter(position, enemy)] });
  } else if (isInCentre(position, enemy) && canBeAttacked(position, enemy)) {
    const mayCastle = canCastle(position, enemy);
    const isOpen = [3, 4].some((file) => COLORS.some((color) => !hasPawnOnFile(position, color, squareAt(file, 0))));
    const isLate = position.fullmoves >= FIRST_LATE_MOVE && !isInCentre(position, side) && isOpen;
    if (isLate || (!mayCastle && (!isInCentre(position, side) || canCastle(position, side))))
      found.push({ kind: 'uncastled-king', side, squares: [king], canCastle: mayCastle });
  }
  const lead = rankFor(side, own) - ringOf(own) - (rankFor(enemy, king) - ringOf(king));
  if (isKingFree(position, side) && lead >= 2 && rankFor(side, own) >= 2 && pawnsOf(position, enemy).length > 0)
    found.push({ kind: 'active-king', side, squares: [own] });
  return found;
};

const rooks: Detector = (position, side) => {
  const enemy = opposite(side);
  const own = squaresOf(position, side, 'rook');
  const found: Feature[] = [];
  const [first, ...others] = own.filter((rook) => rankFor(side, rook) === 6);
  const hasPrey = pawnsOf(position, enemy).some((pawn) => rankFor(side, pawn) === 6);
  if (first !== undefined && (hasPrey || rankFor(side, position.kingSquare(enemy)) === 7))
    found.push({ kind: 'seventh-rank', side, squares: [first, ...others] });
  const barrier = own.find((rook) => cutsOffKing(position, side, rook));
  if (barrier !== undefined) found.push({ kind: 'cut-off-king', side, squares: [position.kingSquare(enemy), barrier] });
  // With few pawns left, most files are open.
  if (pawnsOf(position, enemy).length < 4) return found;
  for (const rook of own.filter((square) => isOpenFile(position, square) && rankFor(side, square) < 6)) {
    const isContested = squaresOf(position, enemy, 'rook').some((other) => filesApart(rook, other) === 0);
    const partners = own.filter((other) => other !== rook && filesApart(rook, other) === 0);
    const reach = position.attacksFrom(rook).filter((to) => filesApart(to, rook) === 0 && rankFor(side, to) >= 4);
    if (!isContested && (reach.length > 0 || partners.length > 0) && partners.every((other) => other > rook))
      found.push({ kind: 'open-file', side, squares: [rook, ...partners] });
  }
  return found;
};

const bishops: Detector = (position, side) => {
  const [first, second] = squaresOf(position, side, 'bishop');
  const [rival, ...otherRivals] = squaresOf(position, opposite(side), 'bishop');
  if (first === undefined || otherRivals.length > 0) return [];
  if (second !== undefined)
    return isLight(first) === isLight(second) ? [] : [{ kind: 'bishop-pair', side, squares: [first, second] }];
  const areAlone = COLORS.every((color) => piecesOf(position, color).length === 1);
  const isBehind = materialLead(position, side) < 0;
  return areAlone && isBehind && rival !== undefined && isLight(first) !== isLight(rival)
    ? [{ kind: 'opposite-bishops', side, squares: [first, rival] }]
    : [];
};

const outposts: Detector = (position, side) =>
  piecesOf(position, side)
    .filter((square) => isMinor(roleAt(position, square)) && isOutpost(position, side, square))
    .filter((square) => roleAt(position, square) === 'knight' || (rankFor(side, square) > 3 && isCentralFile(square)))
    .map((square) => ({ kind: 'outpost', side, squares: [square], piece: manAt(position, square) }));

const centralKnights: Detector = (position, side) =>
  squaresOf(position, side, 'knight')
    .filter((square) => ringOf(square) === 0 && rankFor(side, square) === 4 && !isOutpost(position, side, square))
    .filter((square) => isPawnGuarded(position, side, square) && !isPawnGuarded(position, opposite(side), square))
    .map((square) => ({ kind: 'central-knight', side, squares: [square], piece: manAt(position, square) }));

const poorPieces: Detector = (position, side) =>
  piecesOf(position, opposite(side)).flatMap((square): Feature[] => {
    const piece = manAt(position, square);
    const pin = pinOn(position, square);
    if (pin && isHeldFast(position, square)) {
      const arrows = [[pin.pinner, pin.behind] as const];
      return [{ kind: 'pinned-piece', side, squares: [square], arrows, piece, behind: manAt(position, pin.behind) }];
    }
    const blocking = piece.role === 'bishop' ? pawnsBlocking(position, opposite(side), square) : [];
    if (blocking.length > 0) return [{ kind: 'bad-bishop', side, squares: [square, ...blocking] }];
    if (isOffside(position, square)) return [{ kind: 'offside-piece', side, squares: [square], piece }];
    return isBuried(position, opposite(side), square) ? [{ kind: 'buried-piece', side, squares: [square], piece }] : [];
  });

/** In moves, with castling as one. */
const LEAST_DEVELOPMENT_LEAD = 2;

/** In safe squares for each piece. */
const LEAST_ACTIVITY_LEAD = 2;

/** How many moves `side` is ahead in bringing out the minor pieces and castling. */
export function developmentLead(position: Position, side: Color): number {
  const [own = 0, other = 0] = [side, opposite(side)].map(
    (color) => undevelopedOf(position, color).length + Number(isInCentre(position, color)),
  );
  return other - own;
}

/** The share of those leads that is still worth a word. */
const SLIGHT_LEAD = 0.5;

function piecePlay(position: Position, side: Color, share: number): Feature[] {
  const [first, ...others] = undevelopedOf(position, opposite(side));
  if (first !== undefined && developmentLead(position, side) >= share * LEAST_DEVELOPMENT_LEAD)
    return [{ kind: 'development', side, squares: [first, ...others] }];
  const [own = [], rivals = []] = [side, opposite(side)].map((color) =>
    piecesOf(position, color)
      // A queen's many moves would drown those of the others.
      .map((square) => ({
        square,
        scope: scopeOf(position, square).length / (roleAt(position, square) === 'queen' ? 2 : 1),
      }))
      .sort((one, other) => other.scope - one.scope),
  );
  const mean = (pieces: typeof own): number => pieces.reduce((sum, { scope }) => sum + scope, 0) / pieces.length;
  const [best, second] = own;
  const isOut = undevelopedOf(position, side).length <= 1;
  return best && second && isOut && rivals.length >= 2 && mean(own) - mean(rivals) >= share * LEAST_ACTIVITY_LEAD
    ? [{ kind: 'activity', side, squares: [best.square, second.square] }]
    : [];
}

const activity: Detector = (position, side) => piecePlay(position, side, 1);

/** Pawns that tie down as many defenders as they have attackers. */
const pressures: Detector = (position, side) =>
  pawnsOf(position, opposite(side)).flatMap((pawn): Feature[] => {
    const front = position.attackersOf(pawn, side).filter((square) => roleAt(position, square) !== 'pawn');
    const isBehindRook = (square: Square): boolean =>
      filesApart(square, pawn) === 0 &&
      position.attacksFrom(square).some((rook) => front.includes(rook) && filesApart(rook, pawn) === 0);
    const attackers = [
      ...front,
      ...squaresOf(position, side, 'rook').filter((rook) => !front.includes(rook) && isBehindRook(rook)),
    ];
    const isTied = attackers.length >= Math.max(2, position.attackersOf(pawn, opposite(side)).length);
    return isTied && !isPawnGuarded(position, opposite(side), pawn)
      ? [{ kind: 'pressure', side, squares: [pawn], arrows: attackers.map((from) => [from, pawn]) }]
      : [];
  });

const DETECTORS = [kings, pawnFeaturesOf, rooks, outposts, centralKnights, poorPieces, bishops, activity];

/** All that favours one side, or either. */
export const featuresOf = (position: Position, side?: Color): Feature[] =>
  (side ? [side] : COLORS).flatMap((color) => DETECTORS.flatMap((detect) => detect(position, color)));

/** What a side has short of a feature, for a position whose score nothing else accounts for. */
export function slightFeaturesOf(position: Position, side: Color): Feature[] {
  return [...piecePlay(position, side, SLIGHT_LEAD), ...pressures(position, side)];
}

/** Equal for a feature in two positions of a line, though a pawn has advanced or a piece has shuffled. */
export function featureId(feature: Feature): string {
  const { kind, side, squares } = feature;
  switch (kind) {
    case 'passed-pawn':
    case 'unstoppable-pawn':
    case 'connected-passed-pawns':
      return `${side} passed ${fileOf(squares[0])}`;
    case 'open-file':
    case 'isolated-pawn':
    case 'backward-pawn':
    case 'doubled-pawns':
      return `${side} ${kind} ${fileOf(squares[0])}`;
    case 'outpost':
    case 'pinned-piece':
      return `${side} ${kind} ${squares[0]}`;
    case 'majority':
      return `${side} ${kind} ${feature.wing}`;
    default:
      return `${side} ${kind}`;
  }
}

/** In plies: a gain must show this soon, and then last this long. */
const GAIN_HORIZON = 5;
const LASTING_PLIES = 4;

/** What `side` gets early in `line` and keeps, and does not get in `other`. `ply` is the index of the move that brings it. */
export function lastingGains(
  start: Position,
  line: readonly Move[],
  other: readonly Move[],
  side: Color,
): { readonly feature: Feature; readonly ply: number }[] {
  const along = (moves: readonly Move[]): Feature[][] =>
    moves
      .slice(0, GAIN_HORIZON + LASTING_PLIES)
      .map((_, ply) => featuresOf(start.playAll(moves.slice(0, ply + 1)), side));
  const known = new Set([featuresOf(start, side), ...along(other).slice(1)].flat().map(featureId));
  const steps = along(line);
  return steps.slice(0, GAIN_HORIZON).flatMap((features, ply) =>
    features.flatMap((feature) => {
      const id = featureId(feature);
      const later = steps.slice(ply + 1, ply + 1 + LASTING_PLIES);
      const lasts = later.length >= 2 && later.every((each) => each.some((kept) => featureId(kept) === id));
      if (known.has(id) || !lasts) return [];
      known.add(id);
      return [{ feature, ply }];
    }),
  );
}

export const KING_DANGERS: readonly Feature['kind'][] = ['king-attack', 'exposed-king', 'uncastled-king'];

// What a move achieves, as far as that shows on the board and in the few moves that follow it.

import { isCastling, type Move, promotionOf } from '../../../chess/move';
import { opposite, type Role } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import { fileOf, type Square } from '../../../chess/square';
import { VALUES } from '../../../chess/values';
import {
  distance,
  isPassedPawn,
  type Man,
  manAt,
  passed,
  piecesOf,
  pinOn,
  rankFor,
  roleAt,
  squaresOf,
  targetsOf,
  valueAt,
} from '../geometry';
import { exchangeGainOf, gainOn, materialLead } from '../material';
import { capturesOn, type Step, stepOf, stepsOf } from '../step';
import { type Fact, type Wing, wingOf } from './fact';
import { type Feature, featureId, featuresOf } from './features';
import { attackersOfKing, bearsOnKing, canBeAttacked, isExposed, isInCentre } from './king';
import { type PawnEffect, pawnEffectsOf } from './pawn-effects';
import { ahead, breakBy, filesApart, isPawnGuarded } from './pawns';
import { forwardScopeOf, hasQueen, isHeldFast, isKingFree, ringOf } from './pieces';
import { LEAST_SCOPE_GAIN, type Placement, placementsOf } from './placement';

/** Its first square is where the move lands, unless it is about another man or square. */
export type Effect =
  | PawnEffect
  | Placement
  | Fact<'castling' | 'king-to-safety'>
  | Fact<'joins-attack' | 'retreat' | 'avoids-trade', { role: Role }>
  | Fact<'king-march', { wing?: Wing }>
  | Fact<'capture' | 'pressure' | 'pins' | 'defence' | 'unpins' | 'frees-piece', { piece: Man }>
  | Fact<'trade' | 'offers-trade', { piece: Man; own: Role; isAhead: boolean; isActive: boolean; gain?: Feature }>
  | Fact<'prepares-break' | 'prepares-advance', { from: Square }>;

/** `rest` is the play after the move, from the reply on. It may be empty. */
type Detector = (step: Step, rest: readonly Step[]) => Effect[];

/** In plies: how far the play after a move says what the move was for. */
const HORIZON = 6;

// biome-ignore format: a list
const TRADE_GAINS: readonly Feature['kind'][] = [
  'passed-pawn', 'exposed-king', 'doubled-pawns', 'isolated-pawn', 'bishop-pair',
];

const ACTIVE: readonly Feature['kind'][] = ['outpost', 'central-knight', 'seventh-rank', 'king-attack'];

/** Whether the enemy piece on `rival` does more than the one that would be traded for it. */
function isMoreActive({ before, mover, from, role }: Step, rival: Square): boolean {
  const enemy = opposite(mover);
  const isAdvanced = rankFor(enemy, rival) >= 4 && ringOf(rival) <= 1 && rankFor(mover, from) < 4;
  const isFeatured = ({ kind, squares }: Feature): boolean => ACTIVE.includes(kind) && squares.includes(rival);
  return role !== 'pawn' && role !== 'queen' && (isAdvanced || featuresOf(before, enemy).some(isFeatured));
}

const trades: Detector = (step, rest) => {
  const { before, after, mover: side, from, to, role, captured } = step;
  const isAhead = materialLead(before, side) > 0;
  if (captured) {
    const piece = { role: captured, square: to };
    const isTakenBack = rest[0]?.to === to || gainOn(after, to) > 0;
    if (!isTakenBack || VALUES[captured] !== VALUES[role]) return [{ kind: 'capture', side, squares: [to], piece }];
    const known = featuresOf(before, side).map(featureId);
    const exchange = capturesOn(to, rest);
    const settled = exchange.at(-1)?.after ?? after;
    const lasts = (id: string): boolean =>
      rest.slice(exchange.length).every((later) => featuresOf(later.after, side).map(featureId).includes(id));
    const gain = (exchange.length > 0 ? featuresOf(settled, side) : []).find(
      (feature) =>
        TRADE_GAINS.includes(feature.kind) &&
        !(
          feature.kind === 'passed-pawn' &&
          (feature.isBlockaded || (rankFor(side, feature.squares[0]) < 3 && !isKingFree(settled, side)))
        ) &&
        !known.includes(featureId(feature)) &&
        lasts(featureId(feature)),
    );
    return [{ kind: 'trade', side, squares: [to], piece, own: role, isAhead, isActive: isMoreActive(step, to), gain }];
  }
  const rival = after.attackersOf(to, opposite(side)).find((square) => roleAt(after, square) === role);
  const suitors = before.attackersOf(from, opposite(side));
  const isOffered = suitors.length > 0 && suitors.every((square) => valueAt(before, square) === VALUES[role]);
  if (isOffered && role !== 'pawn' && after.attackersOf(to, opposite(side)).length === 0)
    return role === 'queen' || before.attackersOf(from, side).length > 0
      ? [{ kind: 'avoids-trade', side, squares: [to], role }]
      : [];
  if (rival === undefined || role === 'pawn' || after.attackersOf(to, side).length === 0) return [];
  const trade = { piece: manAt(after, rival), own: role, isAhead, isActive: isMoreActive(step, rival) };
  return [{ kind: 'offers-trade', side, squares: [rival], arrows: [[to, rival]], ...trade }];
};

const defences: Detector = ({ before, after, move, mover: side, from, to, role }, [reply]) => {
  const waiting = isCastling(move) || reply?.to === to ? undefined : passed(before);
  const found: Effect[] = [];
  for (const square of waiting ? squaresOf(before, side) : []) {
    if (!waiting || roleAt(before, square) === 'king') continue;
    const [piece, now] = [manAt(before, square), square === from ? to : square];
    if (gainOn(waiting, square) > 0 && gainOn(after, now) === 0) {
      if (square === from) found.push({ kind: 'retreat', side, squares: [to], role });
      else if (!after.inCheck && after.attacksFrom(to).includes(square))
        found.push({ kind: 'defence', side, squares: [square], arrows: [[to, square]], piece });
    } else if (square !== from && piece.role !== 'pawn' && isHeldFast(before, square) && !pinOn(after, square)) {
      found.push({ kind: 'unpins', side, squares: [square], piece });
    }
  }
  return found;
};

const attacks: Detector = ({ before, after, mover: side, from, to, role }) => {
  if (role === 'pawn' || gainOn(after, to) > 0) return [];
  const [old, threatened] = [before.attacksFrom(from), targetsOf(after, to)];
  const weak = featuresOf(after, side).filter(({ kind }) =>
    ['isolated-pawn', 'backward-pawn', 'doubled-pawns'].includes(kind),
  );
  return after
    .attacksFrom(to)
    .filter((square) => after.pieceAt(square)?.color === opposite(side) && roleAt(after, square) !== 'king')
    .filter((square) => !old.includes(square))
    .sort((one, other) => valueAt(after, other) - valueAt(after, one))
    .flatMap((square): Effect[] => {
      const fact = { side, squares: [square], arrows: [[to, square]], piece: manAt(after, square) } as const;
      const isPawn = fact.piece.role === 'pawn';
      if (!isPawn && pinOn(after, square)?.pinner === to && !after.attacksFrom(square).includes(to))
        return [{ kind: 'pins', ...fact }];
      if (threatened.includes(square) && fact.piece.role !== role) return [];
      const isGangedUpOn =
        after.attackersOf(square, side).length >= Math.max(2, after.attackersOf(square, after.turn).length);
      const isWeak = weak.some(({ squares }) => squares.includes(square));
      return isPawn && !isPawnGuarded(after, after.turn, square) && (isWeak || isGangedUpOn)
        ? [{ kind: 'pressure', ...fact }]
        : [];
    });
};

const kings: Detector = ({ before, after, move, mover: side, from, to, role }, rest) => {
  const enemy = opposite(side);
  if (isCastling(move)) return [{ kind: 'castling', side, squares: [to] }];
  const goesOn = rest.some(
    (later) => later.from === to && !later.before.inCheck && rankFor(side, later.to) > rankFor(side, to),
  );
  if (role === 'king' && (isKingFree(after, side) || (!before.inCheck && (goesOn || !hasQueen(after, enemy))))) {
    const goal = rest.findLast((step) => step.mover === side && step.role === 'king')?.to ?? to;
    const wing = filesApart(goal, from) >= 2 && wingOf(goal) !== wingOf(from) ? wingOf(goal) : undefined;
    const isForward = rankFor(side, to) > rankFor(side, from) || ringOf(to) < ringOf(from);
    return (isForward || wing) && goal !== from ? [{ kind: 'king-march', side, squares: [to], wing }] : [];
  }
  if (role === 'king') {
    const checksIn = (position: Position | undefined): number =>
      position?.legalMoves().filter((each) => position.play(each).inCheck && exchangeGainOf(position, each) >= 0)
        .length ?? 0;
    const isTuckedAway =
      wingOf(from) === 'queenside' && fileOf(from) === 2 && fileOf(to) === 1 && rankFor(side, to) === 0;
    const isSafer =
      isTuckedAway ||
      attackersOfKing(after, side).length < attackersOfKing(before, side).length ||
      checksIn(after) < checksIn(passed(before));
    const leavesCentre = isInCentre(before, side) && !isInCentre(after, side);
    return !before.inCheck && (isSafer || leavesCentre) ? [{ kind: 'king-to-safety', side, squares: [to] }] : [];
  }
  if (role === 'pawn') return [];
  const king = after.kingSquare(enemy);
  const joins = bearsOnKing(after, enemy, to) && !bearsOnKing(before, enemy, from);
  const least = isExposed(after, enemy) || (role === 'queen' && distance(to, king) <= 3) ? 1 : 2;
  const isPursued =
    rest.length === 0 ||
    attackersOfKing(after, enemy).length >= 3 ||
    rest.some((later) => later.mover === side && (later.after.inCheck || distance(later.to, king) <= 2));
  if (joins && isPursued && canBeAttacked(after, enemy) && attackersOfKing(after, enemy).length >= least)
    return [{ kind: 'joins-attack', side, squares: [to, king], role }];
  return [];
};

const preparations: Detector = ({ before, after, mover: side, from, to, captured }, rest) => {
  const found: Effect[] = [];
  for (const push of captured ? [] : rest.slice(0, 4).filter((step) => step.mover === side && step.role === 'pawn')) {
    const isBreak = breakBy(push.before, side, push.from, push.to) !== undefined;
    const isAdvance =
      !push.captured && rankFor(side, push.to) >= 3 && (ringOf(push.to) <= 1 || isPassedPawn(push.before, push.from));
    if (push.from === to || before.pieceAt(push.from)?.role !== 'pawn' || !(isBreak || isAdvance)) continue;
    const supports = after.attackersOf(push.to, side).length > before.attackersOf(push.to, side).length;
    const backs = roleAt(after, to) === 'rook' && filesApart(to, push.from) === 0 && filesApart(from, to) > 0;
    if (supports || backs || from === push.to || from === ahead(side, push.from))
      found.push({
        kind: isBreak ? 'prepares-break' : 'prepares-advance',
        side,
        squares: [push.to],
        arrows: [[push.from, push.to]],
        from: push.from,
      });
  }
  for (const square of piecesOf(before, side).filter((each) => each !== from && roleAt(before, each) === 'bishop')) {
    const [was, is] = [forwardScopeOf(before, side, square).length, forwardScopeOf(after, side, square).length];
    if (was <= 1 && is - was >= LEAST_SCOPE_GAIN - Number(was === 0))
      found.push({ kind: 'frees-piece', side, squares: [square], piece: manAt(after, square) });
  }
  return found;
};

/** What a coach would mention first comes first. */
// biome-ignore format: a list
const ORDER: readonly Effect['kind'][] = [
  'promotion', 'castling', 'creates-passed-pawn', 'trade', 'opens-file', 'capture', 'undermining', 'pawn-break',
  'passed-pawn-push', 'takes-outpost', 'rook-to-seventh', 'avoids-trade', 'retreat', 'defence', 'development', 'blockade',
  'offers-trade', 'pins', 'heads-for-outpost', 'cuts-off-king', 'rook-behind-pawn', 'doubled-rooks', 'takes-file',
  'joins-attack', 'shuts-in', 'pawn-storm', 'prepares-break', 'unpins', 'king-march', 'centralization', 'invasion',
  'pressure', 'central-pawn', 'frees-piece', 'takes-diagonal', 'prepares-advance', 'regrouping', 
  'king-to-safety', 'fixes-pawn', 'denies-square', 'gains-space', 'rerouting',
];

/** The most telling first. With the `continuation` from the reply on, it also finds what the move prepares. */
export function effectsOf(before: Position, move: Move, continuation: readonly Move[] = []): Effect[] {
  const step = stepOf(before, move);
  const rest = stepsOf(step.after, continuation.slice(0, HORIZON));
  // A piece that is taken at once achieves nothing by where it stands.
  const isTaken = rest[0]?.to === step.to && (step.captured !== undefined || exchangeGainOf(before, move) < 0);
  const detectors =
    isTaken || promotionOf(move) ? [trades] : [trades, defences, attacks, kings, placementsOf, preparations];
  return [...pawnEffectsOf(step, rest), ...detectors.flatMap((detect) => detect(step, rest))].sort(
    (one, other) => ORDER.indexOf(one.kind) - ORDER.indexOf(other.kind),
  );
}

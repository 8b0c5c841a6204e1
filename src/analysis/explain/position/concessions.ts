// What a move gives up. Where the opponent has to use it for it to matter, it counts only if the line shows that.

import { isCastling, type Move } from '../../../chess/move';
import { opposite, type Role } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import type { Square } from '../../../chess/square';
import { VALUES } from '../../../chess/values';
import { distance, type Man, manAt, piecesOf, rankFor, roleAt } from '../geometry';
import { materialLead } from '../material';
import { type Step, stepOf, stepsOf } from '../step';
import { type Fact, wingOf } from './fact';
import { developmentLead, type Feature, featuresOf, KING_DANGERS } from './features';
import { bearsOnKing, canBeAttacked, isInCentre } from './king';
import {
  ahead,
  breakBy,
  breaksOf,
  filesApart,
  isCentralFile,
  isHole,
  isRammed,
  type PawnBreak,
  pawnsOf,
} from './pawns';
import { canCastle, forwardScopeOf, hasQueen, isOffside, ringOf } from './pieces';

/** `ply` is the index in the continuation of the move that makes use of it, if one does. */
type Conceded<Kind extends string, Details = unknown> = Fact<Kind, Details & { ply?: number }>;

export type Concession =
  | Conceded<'weakens-king' | 'weakens-square' | 'loses-castling'>
  | Conceded<'opens-centre', { isUncastled: boolean }>
  | Conceded<'gives-up-break', { from: Square; isBlocked?: boolean }>
  | Conceded<'blocks-piece' | 'offside' | 'unguards', { piece: Man }>
  | Conceded<'wrong-trade', { role: Role; why: 'attacking' | 'behind' }>;

type Detector = (step: Step, rest: readonly Step[]) => Concession[];

/** In plies after the move. */
const HORIZON = 7;

/** The first of the opponent's moves that passes the test. */
function usedBy(
  { mover }: Step,
  rest: readonly Step[],
  test: (step: Step) => boolean,
): { ply: number; use: Step } | undefined {
  const ply = rest.findIndex((step) => step.mover !== mover && test(step));
  const use = rest[ply];
  return use && { ply, use };
}

const shown = ({ ply, use }: { ply: number; use: Step }) => ({ ply, arrows: [[use.from, use.to] as const] });

const kingSafety: Detector = (step, rest) => {
  const { before, after, move, mover, from, to, role } = step;
  const [side, king] = [opposite(mover), after.kingSquare(mover)];
  if (!canBeAttacked(after, mover) || isCastling(move)) return [];
  if (role === 'king') return canCastle(before, mover) ? [{ kind: 'loses-castling', side, squares: [to] }] : [];
  const assault = usedBy(step, rest, (use) => {
    const isClose = distance(use.to, king) <= 2 && (use.role === 'pawn' || use.captured === 'pawn');
    const joins =
      use.role !== 'pawn' && bearsOnKing(use.after, mover, use.to) && !bearsOnKing(use.before, mover, use.from);
    return hasQueen((rest.at(-1) ?? use).after, side) && (use.after.inCheck || isClose || joins);
  });
  if (!assault) return [];
  const isCover = isInCentre(after, mover)
    ? filesApart(from, king) === 1 && wingOf(from) === 'kingside'
    : wingOf(from) === wingOf(king) && filesApart(from, king) <= 1;
  return role === 'pawn' && isCover && distance(from, king) <= 2
    ? [{ kind: 'weakens-king', side, squares: [king, from], ...shown(assault) }]
    : [];
};

const centre: Detector = (step, rest) => {
  const { before, after, mover, to, role, captured } = step;
  const [side, reply] = [opposite(mover), rest[0]];
  const isExchange = captured === 'pawn' || (reply?.role === 'pawn' && reply.to === to);
  if (role !== 'pawn' || !isExchange || wingOf(to) !== 'centre') return [];
  const settled = (rest.slice(0, 2).findLast((each) => each.to === to) ?? step).after;
  const isUncastled = isInCentre(after, mover) && !isInCentre(after, side) && canBeAttacked(settled, mover);
  return isUncastled || developmentLead(before, side) >= 2
    ? [{ kind: 'opens-centre', side, squares: [to], isUncastled }]
    : [];
};

const squares: Detector = (step, rest) => {
  const { before, after, mover, from, role } = step;
  const side = opposite(mover);
  const stays = (use: Step): boolean =>
    !use.captured && use.role !== 'pawn' && rest[rest.indexOf(use) + 1]?.to !== use.to;
  if (role === 'pawn') {
    const isNewHole = (square: Square): boolean =>
      isHole(after, mover, square) && !isHole(before, mover, square) && [2, 3].includes(rankFor(mover, square));
    const used = usedBy(step, rest, (use) => stays(use) && isNewHole(use.to) && ringOf(use.to) < 3);
    return used ? [{ kind: 'weakens-square', side, squares: [used.use.to], ...shown(used) }] : [];
  }
  const entry = usedBy(step, rest.slice(0, 1), (use) => {
    const wasGuarded = before.attacksFrom(from).includes(use.to) && after.attackersOf(use.to, mover).length === 0;
    const wasKeptOut = VALUES[role] < VALUES[use.role] || before.attackersOf(use.to, side).length < 2;
    return stays(use) && wasGuarded && wasKeptOut && rankFor(side, use.to) >= 4;
  });
  return entry
    ? [{ kind: 'unguards', side, squares: [entry.use.to], ...shown(entry), piece: manAt(before, from) }]
    : [];
};

const breaks: Detector = ({ before, after, mover, from, to, role, captured }) => {
  const factOf = ({ from, to, target }: PawnBreak) =>
    ({ kind: 'gives-up-break', side: opposite(mover), squares: [to, target], from }) as const;
  const blocked = breaksOf(before, mover).find((each) => ahead(mover, each.from) === to && each.from !== from);
  // Only a break against a fixed central pawn is the plan of a position.
  if (blocked && !captured && ringOf(blocked.target) === 0 && isRammed(before, opposite(mover), blocked.target))
    return [{ ...factOf(blocked), isBlocked: true }];
  if (role !== 'pawn' || captured || !isRammed(after, mover, to) || breakBy(before, mover, from, to)) return [];
  const left = breaksOf(after, mover);
  const lost = breaksOf(before, mover).find(
    (each) => each.from === from && isCentralFile(each.target) && left.every(({ to: other }) => other !== each.to),
  );
  return lost ? [factOf(lost)] : [];
};

const pieces: Detector = (step, rest) => {
  const { before, after, mover, to } = step;
  const side = opposite(mover);
  if (rest[0]?.to === to) return [];
  const found: Concession[] = [];
  const piece = manAt(after, to);
  for (const square of piecesOf(after, mover).filter((each) => each !== to && roleAt(after, each) === 'bishop')) {
    const [was, is] = [forwardScopeOf(before, mover, square), forwardScopeOf(after, mover, square)];
    const isInTheWay = after.attacksFrom(square).includes(to) && !rest.slice(0, 4).some((each) => each.from === to);
    if (isInTheWay && is.length <= 1 && was.length - is.length >= 3)
      found.push({ kind: 'blocks-piece', side, squares: [square, to], piece: manAt(after, square) });
  }
  if (isOffside(after, to) && !rest.some((each) => each.from === to))
    found.push({ kind: 'offside', side, squares: [to], piece });
  return found;
};

const trades: Detector = (step, rest) => {
  const { before, mover, to, role } = step;
  const side = opposite(mover);
  // The move either takes, or stands where it is taken.
  const [first, second] = step.captured ? [step, rest[0]] : rest;
  if (!first?.captured || first.to !== to || second?.to !== to || role === 'pawn') return [];
  if (VALUES[first.captured] !== VALUES[first.role]) return [];
  const isAtKing = ({ kind }: Feature): boolean => KING_DANGERS.includes(kind);
  const fact = { kind: 'wrong-trade', side, squares: [to], role, ply: step.captured ? 0 : 1 } as const;
  if (role === 'queen' && featuresOf(before, mover).some(isAtKing)) return [{ ...fact, why: 'attacking' }];
  const isBehind = materialLead(second.after, mover) < 0 && pawnsOf(before, side).length > 0;
  return isBehind && materialLead(before, mover) < 0 ? [{ ...fact, why: 'behind' }] : [];
};

/** The most telling first. `continuation` is the best play after the move, from the reply on. */
export function concessionsOf(before: Position, move: Move, continuation: readonly Move[] = []): Concession[] {
  const step = stepOf(before, move);
  const rest = stepsOf(step.after, continuation.slice(0, HORIZON));
  return [trades, breaks, kingSafety, centre, squares, pieces].flatMap((detect) => detect(step, rest));
}

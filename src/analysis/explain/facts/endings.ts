// What decides an ending: the opposition, the pawn's square, a breakthrough, the wrong bishop, or just the result.

import { promotionOf } from '../../../chess/move';
import { COLORS, type Color, opposite } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import { WINNING_LEAD } from '../../../chess/score';
import { fileOf, isLight, rankOf, type Square } from '../../../chess/square';
import { distance, isPassedPawn, piecesOf, promotionSquare, roleAt, squaresOf } from '../geometry';
import { isUnstoppable } from '../position/pawns';
import { attackerPlies, firstIndex, type Ply, type Sequence, traceBack } from '../sequence';
import type { Step } from '../step';
import type { Outcome, Point } from './fact';

/** Other than kings and pawns. With more, a score is no sure guide to the result. */
const MOST_PIECES = 4;
const DRAWN_CENTIPAWNS = 40;

export type Result = 'win' | 'draw' | 'loss';

export const pieceCount = (position: Position): number => COLORS.flatMap((color) => piecesOf(position, color)).length;

export const isEnding = (position: Position): boolean => pieceCount(position) <= MOST_PIECES;

/** For the side that leads by so many centipawns. Absent where it is too close to call. */
function resultOf(lead: number): Result | undefined {
  if (Math.abs(lead) <= DRAWN_CENTIPAWNS) return 'draw';
  if (Math.abs(lead) < WINNING_LEAD) return undefined;
  return lead > 0 ? 'win' : 'loss';
}

/** The mover's result with the better move and with his own, in an ending where the two differ. */
export function resultChange(missed: Sequence, allowed: Sequence): readonly [Result, Result] | undefined {
  const isReached = allowed.plies.slice(0, 3).some(({ after }) => isEnding(after));
  const [before, after] = [resultOf(missed.lead), resultOf(-allowed.lead)];
  return isReached && before && after && before !== after && missed.lead > -allowed.lead ? [before, after] : undefined;
}

const runawayIn = (position: Position, color: Color): Square | undefined =>
  squaresOf(position, color, 'pawn').find((pawn) => isUnstoppable(position, color, pawn));

/** The first ply after which the attacker has a pawn that the king cannot catch, and that the line goes on to push. */
function runawayOf(sequence: Sequence, longest: number): { readonly ply: Ply; readonly pawn: Square } | undefined {
  const { plies, attacker } = sequence;
  for (const ply of plies.slice(0, longest)) {
    const pawn = runawayIn(ply.after, attacker);
    const isPushed = plies.slice(ply.index).some(({ from, to }) => from === pawn || to === pawn);
    if (pawn !== undefined && isPushed) return { ply, pawn };
  }
  return undefined;
}

/** A pawn is given up so that another one gets through. */
export function breakthroughIn(sequence: Sequence): Point | undefined {
  const { attacker, plies } = sequence;
  const offer = attackerPlies(sequence)
    .slice(0, 2)
    .find(({ role, captured, after, to }) => {
      const takers = after.attackersOf(to, after.turn);
      return role === 'pawn' && !captured && takers.some((taker) => roleAt(after, taker) === 'pawn');
    });
  if (!offer || !isEnding(offer.before) || resultOf(sequence.lead) !== 'win') return undefined;
  const promotion = attackerPlies(sequence).find(({ move, index }) => promotionOf(move) && index <= offer.index + 10);
  const runaway = runawayOf(sequence, offer.index + 6);
  const last = runaway?.ply ?? promotion;
  if (!last || last.index < offer.index) return undefined;
  const pawn = traceBack(plies, runaway?.pawn ?? last.to, last.index + 1, offer.index);
  if (isPassedPawn(offer.before, pawn) || piecesOf(offer.before, opposite(attacker)).length > 1) return undefined;
  const goal = promotionSquare(attacker, runaway?.pawn ?? last.to);
  return {
    outcome: { kind: 'breakthrough', square: offer.to, pawn: runaway?.pawn ?? pawn, goal },
    plies: plies.slice(0, last.index + (last.before.turn === attacker ? 1 : 2)),
  };
}

/** The attacker gets a pawn that the king cannot catch, and in the `other` line he does not. */
export function runawayPoint(sequence: Sequence, other: Sequence): Point | undefined {
  const { attacker, plies } = sequence;
  const runaway = runawayOf(sequence, firstIndex(sequence) + 5);
  const hasOneAnyway = other.plies.slice(0, 5).some(({ after }) => runawayIn(after, attacker) !== undefined);
  if (!runaway || hasOneAnyway || resultOf(sequence.lead) !== 'win') return undefined;
  const { ply, pawn } = runaway;
  const push = plies.slice(ply.index).find(({ from, to }) => from === pawn || to === pawn) ?? ply;
  const king = ply.after.kingSquare(opposite(attacker));
  return {
    outcome: { kind: 'pawn-square', pawn, goal: promotionSquare(attacker, pawn), king },
    plies: plies.slice(0, Math.min(push.index, ply.index + 3) + 1),
  };
}

/** A king's move in a pawn ending faces the other on a file, a rank or a diagonal, with an odd number of squares between. */
export function oppositionBy({ after, role, to }: Step): Outcome | undefined {
  const king = after.kingSquare(after.turn);
  const [files, ranks] = [Math.abs(fileOf(to) - fileOf(king)), Math.abs(rankOf(to) - rankOf(king))];
  const gap = distance(to, king);
  const isFacing = gap % 2 === 0 && (files === 0 || ranks === 0 || (files === 2 && ranks === 2));
  if (role !== 'king' || !isFacing || pieceCount(after) > 0) return undefined;
  return { kind: 'opposition', form: gap > 2 ? 'distant' : files === ranks ? 'diagonal' : 'direct', king };
}

/** The corner in which a king holds against a bishop and rook's pawns, because the bishop cannot cover it. */
export function wrongCorner(position: Position, strong: Color): Square | undefined {
  const [bishop, ...others] = piecesOf(position, strong);
  const corners = new Set(squaresOf(position, strong, 'pawn').map((pawn) => promotionSquare(strong, pawn)));
  const [corner] = corners;
  if (bishop === undefined || others.length > 0 || roleAt(position, bishop) !== 'bishop') return undefined;
  if (corner === undefined || corners.size > 1 || fileOf(corner) % 7 !== 0) return undefined;
  return isLight(corner) !== isLight(bishop) && piecesOf(position, opposite(strong)).length === 0 ? corner : undefined;
}

export function wrongBishopIn(allowed: Sequence, missed: Sequence): Point | undefined {
  const [played, reply] = allowed.plies;
  const corner = played && wrongCorner(played.before, allowed.attacker);
  if (!reply || corner === undefined || resultChange(missed, allowed)?.join() !== 'draw,loss') return undefined;
  return { outcome: { kind: 'wrong-bishop', corner }, plies: allowed.plies.slice(0, 2) };
}

/** The move lets the men be traded down to a dead draw, or to a pawn ending whose result is clear. */
export function liquidationIn(allowed: Sequence, missed: Sequence): Point | undefined {
  const [played] = allowed.plies;
  const dead = allowed.plies.slice(0, 6).find(({ after }) => after.hasDeadMaterial);
  if (dead && missed.lead > DRAWN_CENTIPAWNS)
    return { outcome: { kind: 'dead-draw' }, plies: allowed.plies.slice(0, dead.index + 1) };
  const lastTrade = ({ plies }: Sequence): Ply | undefined =>
    plies.slice(0, 5).find(({ after }) => pieceCount(after) === 0);
  const trade = lastTrade(allowed);
  const result = resultOf(-allowed.lead);
  if (!played || pieceCount(played.before) < 2 || !trade || Math.abs(trade.gain) > 1 || lastTrade(missed))
    return undefined;
  if (result !== 'draw' && result !== 'loss') return undefined;
  return {
    outcome: { kind: 'pawn-ending', isLost: result === 'loss' },
    plies: allowed.plies.slice(0, trade.index + 1),
  };
}

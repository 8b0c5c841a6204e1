// What decides an ending: the opposition, the pawn's square, a breakthrough, the wrong bishop, or just the result.
import { historyFrom } from '../../../chess/history';
import { promotionOf } from '../../../chess/move';
import { COLORS, type Color, opposite } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import { clampedCentipawns, scoreFor } from '../../../chess/score';
import { fileOf, makeSquare, rankOf, type Square } from '../../../chess/square';
import { arrowOf, type Finding } from '../claim';
import {
  distance,
  isLight,
  isPassedPawn,
  passed,
  pawnName,
  piecesOf,
  promotionSquare,
  rankFor,
  roleAt,
  squaresOf,
} from '../geometry';
import type { Probe } from '../reason';
import { attackerPlies, firstIndex, type Ply, type Sequence, traceBack } from '../sequence';

/** Other than kings and pawns. With more, a score is no sure guide to the result. */
const MOST_PIECES = 4;
const WON_CENTIPAWNS = 175;
const DRAWN_CENTIPAWNS = 60;

const ZUGZWANG_NODES = 15_000;

type Result = 'win' | 'draw' | 'loss';

const pieceCount = (position: Position): number => COLORS.flatMap((color) => piecesOf(position, color)).length;

export const isEnding = (position: Position): boolean => pieceCount(position) <= MOST_PIECES;

/** For the side that leads by so many centipawns. Absent where it is too close to call. */
function resultOf(lead: number): Result | undefined {
  if (Math.abs(lead) <= DRAWN_CENTIPAWNS) return 'draw';
  if (Math.abs(lead) < WON_CENTIPAWNS) return undefined;
  return lead > 0 ? 'win' : 'loss';
}

/** The mover's result with the better move and with his own, in an ending where the two differ. */
export function resultChange(missed: Sequence, allowed: Sequence): readonly [Result, Result] | undefined {
  const isReached = allowed.plies.slice(0, 3).some(({ after }) => isEnding(after));
  const [before, after] = [resultOf(missed.lead), resultOf(-allowed.lead)];
  return isReached && before && after && before !== after ? [before, after] : undefined;
}

/** Whether the enemy king, with no piece to help him, is outside the square of the passed pawn on `pawn`. */
function isUnstoppable(position: Position, pawn: Square, color: Color): boolean {
  if (!isPassedPawn(position, pawn) || piecesOf(position, opposite(color)).length > 0) return false;
  const isBlocked = squaresOf(position, color).some(
    (own) => fileOf(own) === fileOf(pawn) && rankFor(color, own) > rankFor(color, pawn),
  );
  const pushes = Math.min(5, 7 - rankFor(color, pawn));
  const king = position.kingSquare(opposite(color));
  return !isBlocked && distance(king, promotionSquare(color, pawn)) > pushes + (position.turn === color ? 0 : 1);
}

const runawayIn = (position: Position, color: Color): Square | undefined =>
  squaresOf(position, color, 'pawn').find((pawn) => isUnstoppable(position, pawn, color));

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
export function findBreakthrough(sequence: Sequence): Finding | undefined {
  const { direction, attacker, plies } = sequence;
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
    kind: 'breakthrough',
    direction,
    words: `${direction} a pawn breakthrough on ${makeSquare(offer.to)}`,
    plies: plies.slice(0, last.index + (last.before.turn === attacker ? 1 : 2)),
    pointers: [arrowOf(offer), [runaway?.pawn ?? pawn, goal]],
    weight: 1.2,
  };
}

/** The attacker gets a pawn that the king cannot catch, and in the `other` line he does not. */
export function findRunaway(sequence: Sequence, other: Sequence): Finding | undefined {
  const { direction, attacker, plies } = sequence;
  const runaway = runawayOf(sequence, firstIndex(sequence) + 5);
  const hasOneAnyway = other.plies.slice(0, 5).some(({ after }) => runawayIn(after, attacker) !== undefined);
  if (!runaway || hasOneAnyway || resultOf(sequence.lead) !== 'win') return undefined;
  const { ply, pawn } = runaway;
  const stepsOut = direction === 'allows' && ply.index === 0 && ply.role === 'king';
  const allowed = stepsOut ? 'leaves the king outside the square of' : 'lets the king be left outside the square of';
  const words = direction === 'allows' ? allowed : 'misses leaving the enemy king outside the square of';
  const push = plies.slice(ply.index).find(({ from, to }) => from === pawn || to === pawn) ?? ply;
  return {
    kind: 'pawn-square',
    direction,
    words: `${words} ${pawnName(pawn)}`,
    plies: plies.slice(0, Math.min(push.index, ply.index + 3) + 1),
    pointers: [[pawn, promotionSquare(attacker, pawn)], [ply.after.kingSquare(opposite(attacker))]],
    weight: 1.15 - 0.05 * ply.index,
  };
}

/** The kings face each other on a file, a rank or a diagonal, with an odd number of squares between them. */
function oppositionIn(position: Position): string | undefined {
  const [white, black] = [position.kingSquare('white'), position.kingSquare('black')];
  const [files, ranks] = [Math.abs(fileOf(white) - fileOf(black)), Math.abs(rankOf(white) - rankOf(black))];
  const gap = distance(white, black);
  if (gap % 2 === 1 || (files !== 0 && ranks !== 0 && files !== ranks)) return undefined;
  if (gap > 2) return files === ranks ? undefined : 'the distant opposition';
  return files === ranks ? 'the diagonal opposition' : 'the opposition';
}

/** The attacker takes the opposition in a pawn ending, and it matters: with the move, he would do worse. */
export async function findOpposition(sequence: Sequence, probe: Probe): Promise<Finding | undefined> {
  const { direction, attacker, plies } = sequence;
  if (pieceCount((plies[0] as Ply).before) > 0) return undefined;
  const ply = attackerPlies(sequence)
    .slice(0, 2)
    .find(({ after }) => oppositionIn(after));
  const reversed = ply && passed(ply.after);
  if (!ply || !reversed || sequence.lead < -DRAWN_CENTIPAWNS || reversed.legalMoves().length === 0) return undefined;
  const line = await probe({ history: historyFrom(reversed), nodes: ZUGZWANG_NODES });
  const worth = line ? sequence.lead - clampedCentipawns(scoreFor(attacker, line.score)) : 0;
  if (worth < WON_CENTIPAWNS - DRAWN_CENTIPAWNS) return undefined;
  const verb = direction === 'allows' ? 'gives up' : 'misses taking';
  return {
    kind: 'opposition',
    direction,
    words: `${ply.role === 'king' ? verb : `${direction} a waiting move that keeps`} ${oppositionIn(ply.after)}`,
    plies: plies.slice(0, ply.index + 1),
    pointers: [arrowOf(ply), [ply.after.kingSquare(opposite(attacker))]],
    weight: (direction === 'allows' ? 1.1 : 1.05) - 0.1 * (ply.index - firstIndex(sequence)),
  };
}

/** The corner in which a king holds against a bishop and rook's pawns, because the bishop cannot cover it. */
function wrongCorner(position: Position, strong: Color): Square | undefined {
  const [bishop, ...others] = piecesOf(position, strong);
  const corners = new Set(squaresOf(position, strong, 'pawn').map((pawn) => promotionSquare(strong, pawn)));
  const [corner] = corners;
  if (bishop === undefined || others.length > 0 || roleAt(position, bishop) !== 'bishop') return undefined;
  if (corner === undefined || corners.size > 1 || fileOf(corner) % 7 !== 0) return undefined;
  return isLight(corner) !== isLight(bishop) && piecesOf(position, opposite(strong)).length === 0 ? corner : undefined;
}

export function findWrongBishop(missed: Sequence, allowed: Sequence): Finding | undefined {
  const [played, reply] = allowed.plies;
  const corner = played && wrongCorner(played.before, allowed.attacker);
  if (!reply || corner === undefined || resultChange(missed, allowed)?.join() !== 'draw,loss') return undefined;
  return {
    kind: 'ending',
    direction: 'allows',
    words: `lets the king be shut out of ${makeSquare(corner)}, the corner that the bishop cannot cover`,
    plies: allowed.plies.slice(0, 2),
    pointers: [arrowOf(reply), [corner]],
    weight: 1.3,
  };
}

/** The move lets the men be traded down to a dead draw, or to a pawn ending whose result is clear. */
export function findLiquidation(missed: Sequence, allowed: Sequence): Finding | undefined {
  const [played] = allowed.plies;
  const found = (words: string, last: Ply, weight: number): Finding => {
    const plies = allowed.plies.slice(0, last.index + 1);
    const pointers = plies.slice(1).filter(({ captured }) => captured);
    return { kind: 'ending', direction: 'allows', words, plies, pointers: pointers.map(arrowOf), weight };
  };
  const dead = allowed.plies.slice(0, 6).find(({ after }) => after.hasDeadMaterial);
  if (dead && missed.lead > DRAWN_CENTIPAWNS) return found('ends with too little material to mate', dead, 1);
  const tradeIn = ({ plies }: Sequence): Ply | undefined =>
    plies.slice(0, 5).find(({ after }) => pieceCount(after) === 0);
  const trade = tradeIn(allowed);
  const result = resultOf(-allowed.lead);
  if (!played || pieceCount(played.before) < 2 || !trade || Math.abs(trade.gain) > 1 || tradeIn(missed))
    return undefined;
  if (result !== 'draw' && result !== 'loss') return undefined;
  const ending = `a ${result === 'draw' ? 'drawn' : 'lost'} pawn ending`;
  return found(
    `${played.captured && played.captured !== 'pawn' ? 'trades' : 'allows a trade'} into ${ending}`,
    trade,
    0.8,
  );
}

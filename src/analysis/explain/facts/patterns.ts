// The patterns that one move can make: a capture of what hangs, a discovery, a trap, a fork, a skewer, a promotion.

import { isCastling, moveFrom, moveTo, promotionOf } from '../../../chess/move';
import type { Position } from '../../../chess/position';
import type { Square } from '../../../chess/square';
import { gainOf, VALUES } from '../../../chess/values';
import {
  dearestFirst,
  isCheckmate,
  isPassedPawn,
  manAt,
  manBehind,
  passed,
  piecesOf,
  pinOn,
  promotionSquare,
  rankFor,
  roleAt,
  targetsOf,
  valueAt,
} from '../geometry';
import { exchangeGainOf, gainOn } from '../material';
import { firstIndex, traceBack } from '../sequence';
import { victimSquare } from '../step';
import { isEnding } from './endings';
import type { Detector } from './fact';
import { FOLLOW_UP, fallOf, isTaken, mateOf, ransomOf } from './payoff';

const hanging: Detector = (ply, sequence) => {
  const { index, before, move, captured } = ply;
  if (index !== firstIndex(sequence) || !captured || exchangeGainOf(before, move) <= 0) return undefined;
  return { kind: 'hanging', ply: index, payoff: index, victim: manAt(before, victimSquare(ply)) };
};

const discovery: Detector = (ply, sequence) => {
  const { index, before, after, move, from, to } = ply;
  if (isCastling(move)) return undefined;
  const king = after.kingSquare(after.turn);
  const checkers = after.attackersOf(king, before.turn);
  const hidden = checkers.find((checker) => checker !== to);
  const own = dearestFirst(after, targetsOf(after, to));
  const fall = (targets: readonly Square[]): number | undefined =>
    targets.map((target) => fallOf(ply, sequence, target)).find((each) => each !== undefined);
  if (hidden !== undefined) {
    const payoff =
      mateOf(sequence) ??
      fall(after.attacksFrom(to).filter((each) => after.pieceAt(each)?.color === after.turn)) ??
      (ply.captured && index);
    const kind = checkers.length > 1 ? 'double-check' : 'discovered-check';
    const hit = [...own, manBehind(after, to, king) ?? king].filter(
      (each) => each !== king && valueAt(after, each) > valueAt(after, to),
    );
    const [prize] = dearestFirst(after, hit).map((each) => manAt(after, each));
    return { kind, ply: index, payoff, by: manAt(after, hidden), target: manAt(after, king), prize };
  }
  for (const piece of before.attackersOf(from, before.turn)) {
    const seen = before.attacksFrom(piece);
    const uncovered = after
      .attacksFrom(piece)
      .find((each) => !seen.includes(each) && after.pieceAt(each)?.color === after.turn);
    if (uncovered === undefined) continue;
    const isThreat = targetsOf(after, piece).includes(uncovered) && valueAt(after, uncovered) >= VALUES.knight;
    const taking = sequence.plies[index + 2];
    const isCashed = taking?.from === piece && taking.to === uncovered;
    if (!isCashed && !(isThreat && (own.length > 0 || ply.captured))) continue;
    // A man who was free for the taking needs no discovery.
    const isShielded =
      ply.captured && after.attackersOf(to, after.turn).length > 0 && taking?.before.pieceAt(to)?.color !== after.turn;
    const stays = sequence.plies[index + 2]?.from !== piece;
    const payoff = isCashed
      ? taking.index
      : (fall(stays ? [uncovered, ...own] : own) ?? (isShielded ? index : undefined));
    return { kind: 'discovered-attack', ply: index, payoff, by: manAt(after, piece), target: manAt(after, uncovered) };
  }
  return undefined;
};

/** Whether the piece on `square`, whose side is to move, is attacked and has no safe square. */
function isTrapped(position: Position, square: Square): boolean {
  const attacking = passed(position);
  if (!attacking || gainOn(attacking, square) < 2) return false;
  const pin = pinOn(position, square);
  if (pin && valueAt(position, pin.behind) >= VALUES.queen) return false;
  return position
    .legalMoves()
    .filter((move) => moveFrom(move) === square)
    .every((move) => gainOn(position.play(move), moveTo(move)) > gainOf(position, move));
}

const trap: Detector = (ply, sequence) => {
  const { index, before, after } = ply;
  const victim = dearestFirst(after, piecesOf(after, after.turn)).find(
    (piece) => gainOn(before, piece) < 2 && isTrapped(after, piece),
  );
  if (victim === undefined || (isTaken(ply, sequence) && !fallOf(ply, sequence, victim))) return undefined;
  // A trapped piece can be taken at leisure.
  const payoff = fallOf(ply, sequence, victim, 2 * FOLLOW_UP);
  return { kind: 'trapped', ply: index, payoff, victim: manAt(after, victim) };
};

export const forkOf = (position: Position, by: Square, first: Square, second: Square) =>
  ({ kind: 'fork', by: manAt(position, by), targets: [manAt(position, first), manAt(position, second)] }) as const;

const fork: Detector = (ply, sequence) => {
  const { index, after, to } = ply;
  // A man of the forker's own kind attacks him just as much.
  const targets = dearestFirst(after, targetsOf(after, to)).filter(
    (target) => roleAt(after, target) !== roleAt(after, to) || after.legalMovesTo(roleAt(after, to), to).length === 0,
  );
  const fallen = targets.find((target) => fallOf(ply, sequence, target) !== undefined);
  const [first, second] = fallen === undefined || fallen === targets[0] ? targets : [targets[0], fallen];
  if (first === undefined || second === undefined || isCheckmate(after) || isTaken(ply, sequence)) return undefined;
  // Nobody gives up a piece to save a pawn.
  if (valueAt(after, fallen === second ? first : second) < VALUES.knight) return undefined;
  const payoff = fallen === undefined ? ransomOf(ply, sequence) : fallOf(ply, sequence, fallen);
  return { ...forkOf(after, to, first, second), ply: index, payoff };
};

const skewer: Detector = (ply, sequence) => {
  const { index, before, after, to } = ply;
  for (const front of after.attacksFrom(to).filter((each) => after.pieceAt(each)?.color === after.turn)) {
    const behind = manBehind(after, to, front);
    if (behind === undefined || valueAt(after, front) < Math.max(VALUES.knight, valueAt(after, behind))) continue;
    const [reply, taking] = sequence.plies.slice(index + 1);
    const isCashed = reply?.from === front && taking?.from === to && taking.to === behind;
    const isLoose = after.attackersOf(behind, after.turn).every((defender) => defender === front);
    const isWorthIt = valueAt(after, behind) > valueAt(after, to) || after.attackersOf(behind, before.turn).length > 0;
    const isThreat = targetsOf(after, to).includes(front) && (isLoose || isWorthIt) && roleAt(after, behind) !== 'pawn';
    if (!isCashed && (!isThreat || isCheckmate(after) || isTaken(ply, sequence))) continue;
    const payoff = fallOf(ply, sequence, behind) ?? fallOf(ply, sequence, front);
    const men = { by: manAt(after, to), front: manAt(after, front), behind: manAt(after, behind) };
    return { kind: 'skewer', ply: index, payoff, ...men, isNew: true };
  }
  return undefined;
};

/** A pawn promotes, or the defender gives a piece for it as it is about to. */
const promotion: Detector = ({ index, before, move, from, to, captured }, { plies }) => {
  const color = before.turn;
  const last = plies[index - 1];
  const isStopped =
    captured &&
    captured !== 'pawn' &&
    last?.to === to &&
    last.captured === 'pawn' &&
    !last.before.inCheck &&
    rankFor(color, to) >= (isEnding(last.before) ? 5 : 6) &&
    isPassedPawn(last.before, to);
  if (!promotionOf(move) && !isStopped) return undefined;
  const pawn = isStopped ? traceBack(plies, to, index - 1, 0) : traceBack(plies, from, index, 0);
  const payoff = plies[index + 1]?.to === to && plies[index + 2]?.to === to ? index + 2 : index;
  return { kind: 'promotion', ply: index, payoff, pawn, goal: promotionSquare(color, to) };
};

export const PATTERN_DETECTORS = [hanging, discovery, trap, fork, skewer, promotion];

// Attacks that win nothing by force within a few moves, but are what a player has to see.

import { opposite } from '../../../chess/piece';
import { fileOf } from '../../../chess/square';
import { isEnding } from '../facts/endings';
import type { Motif, Outcome, Point } from '../facts/fact';
import { mateThreatAfter } from '../facts/mates';
import { motifsIn } from '../facts/motifs';
import { distance, passed, targetsOf } from '../geometry';
import { exchangeGainOf, winsPiece } from '../material';
import { canBeAttacked } from '../position/king';
import { canCastle, hasQueen, isMinor } from '../position/pieces';
import { attackerPlies, firstIndex, isPlayedIn, lossBetween, type Ply, type Sequence, upTo } from '../sequence';
import { isForcing, victimsOf } from '../step';
import type { Cause } from './cause';
import { declinedSacrifice, offerPoint } from './side-lines';

/** In centipawns. An attack on the king is a reason only for the side that stands this much better. */
const LEAST_ATTACKING_LEAD = 100;

/** In plies: how soon a threat must win something. */
const LONGEST_THREAT = 5;

/** In the king's steps. */
const NEAR_THE_KING = 3;

/** These bind the defender even where he loses nothing to them. */
const BINDING: readonly Motif['kind'][] = ['fork', 'skewer', 'trapped', 'discovered-check', 'double-check'];

/** The attacker's first move, and those that follow it by force. */
function forcedPlies(sequence: Sequence): Ply[] {
  const moves = attackerPlies(sequence).slice(0, 3);
  const leavesChoice = (ply: Ply): boolean => {
    const reply = sequence.plies[ply.index + 1];
    const isFree = reply && !ply.after.inCheck && !isForcing(reply) && !victimsOf(ply).includes(reply.from);
    return !isForcing(ply) || isFree === true;
  };
  const last = moves.findIndex(leavesChoice);
  return last < 0 ? moves : moves.slice(0, last + 1);
}

/** The mate that a move newly threatens, short of a check. */
export function mateThreatBy(ply: Ply, { plies }: Sequence): (Outcome & { kind: 'threat' }) | undefined {
  const reply = plies[ply.index + 1];
  const isTaken = reply?.to === ply.to && exchangeGainOf(reply.before, reply.move) >= 0;
  const isIdle = ply.after.inCheck || ply.role === 'king' || isTaken;
  const threat = isIdle ? undefined : mateThreatAfter(ply);
  const move = threat?.line[0];
  if (!threat || move === undefined || mateThreatAfter({ ...ply, after: passed(ply.before) ?? ply.before }))
    return undefined;
  const king = ply.after.kingSquare(ply.after.turn);
  const pattern = threat.onBackRank ? 'back-rank' : undefined;
  const aim = { kind: 'mate', moves: (threat.line.length + 1) / 2, pattern, king } as const;
  return { kind: 'threat', start: threat.start, move, aim };
}

/** The first move that is no check threatens mate. */
export function mateThreatIn(sequence: Sequence): Point | undefined {
  const ply = forcedPlies(sequence).find(({ after }) => !after.inCheck);
  const outcome = ply && sequence.lead >= LEAST_ATTACKING_LEAD ? mateThreatBy(ply, sequence) : undefined;
  return ply && outcome && { outcome, plies: upTo(sequence, ply) };
}

/** With queens on, the line checks the king again and again, or breaks up his shelter with a sacrifice. */
export function kingAttackIn(sequence: Sequence): Point | undefined {
  const { attacker, plies, lead } = sequence;
  const early = attackerPlies(sequence).slice(0, 4);
  const checks = early.filter(({ after, index }) => after.inCheck && plies[index + 1]?.to !== plies[index]?.to);
  const sacrifice = early.slice(0, 2).find(({ before, to, captured, index, gain }) => {
    const isByKing = distance(to, before.kingSquare(opposite(attacker))) <= 2;
    // A piece that comes straight back, as by a fork, was only lent.
    const mostRegained = Math.max(plies[index + 2]?.gain ?? gain, plies[index + 4]?.gain ?? -Infinity);
    return captured && isByKing && plies[index + 1]?.to === to && mostRegained < (plies[index - 1]?.gain ?? 0);
  });
  const last = sacrifice ? plies[sacrifice.index + 2] : checks[1];
  const [first] = early;
  if (!first || !last || lead < LEAST_ATTACKING_LEAD || isEnding(first.before)) return undefined;
  const keepsQueen = hasQueen((plies[last.index + 2] ?? last).after, attacker);
  const kingMoves = plies
    .slice(first.index, last.index + 2)
    .some(({ before, role }) => before.turn !== attacker && role === 'king');
  if (!keepsQueen || !(sacrifice ?? kingMoves)) return undefined;
  const king = first.before.kingSquare(opposite(attacker));
  // A quiet move far from the king has a point of its own, and the checks only come later.
  if (!isForcing(first) && distance(first.to, king) > NEAR_THE_KING) return undefined;
  return { outcome: { kind: 'king-attack', king, sacrifice: sacrifice?.role }, plies: upTo(sequence, last) };
}

/** The king's step by which a check costs him his castling, where he can still be attacked. */
export function kingDrivenBy({ after, index, to }: Ply, { plies }: Sequence): Ply | undefined {
  const reply = plies[index + 1];
  const isDriven = after.inCheck && reply?.role === 'king' && reply.to !== to && canCastle(after, after.turn);
  return isDriven && canBeAttacked((plies[index + 3] ?? reply).after, after.turn) ? reply : undefined;
}

/** A threat that wins pawns at most, by a check that drives an uncastled king out or comes down his short diagonal. */
export function kingHuntIn(threat: Sequence, won?: Point): Point | undefined {
  if (won && (won.outcome.kind !== 'material' || winsPiece(won.outcome.trade))) return undefined;
  const isShort = ({ after, to, captured }: Ply): boolean =>
    after.inCheck && !captured && fileOf(to) === 7 && canCastle(after, after.turn);
  const check = attackerPlies(threat)
    .slice(0, won && (threat.plies[0]?.captured ?? 'pawn') === 'pawn' ? 2 : 1)
    .find((ply) => kingDrivenBy(ply, threat) || (won && won.means?.kind !== 'fork' && isShort(ply)));
  return (
    check && {
      outcome: { kind: 'king-attack', king: check.after.kingSquare(check.after.turn) },
      plies: won?.plies ?? [check],
    }
  );
}

/** The line gives a discovered check, though it wins nothing that can be counted yet. */
export function discoveryIn(sequence: Sequence): Point | undefined {
  const early = sequence.plies.slice(0, firstIndex(sequence) + LONGEST_THREAT);
  const means = motifsIn(sequence, early).find(({ kind }) => kind === 'discovered-check' || kind === 'double-check');
  return means && { outcome: { kind: 'pressure' }, plies: early.slice(0, means.ply + 1), means };
}

/** The first forcing moves make a pattern. */
function bindIn(sequence: Sequence, other: Sequence): Point | undefined {
  // The same move is harmless in the other line if it hits less there.
  const hits = ({ after, to }: Ply): number => targetsOf(after, to).length;
  const isAlike = (ply: Ply): boolean =>
    other.plies.slice(0, 6).some((each) => each.move === ply.move && hits(each) >= hits(ply));
  const own = forcedPlies(sequence).filter((ply) => !isPlayedIn(ply, other) || !isAlike(ply));
  // A combination may only win back what it gave, and is then shown as far as that.
  const early = sequence.plies.slice(0, firstIndex(sequence) + LONGEST_THREAT);
  const regaining = motifsIn(sequence, early).find(({ kind, ply, payoff }) => {
    const isAfterSacrifice =
      own.some(({ index }) => index === ply) &&
      (early[ply - 1]?.gain ?? 0) < (early[firstIndex(sequence) - 1]?.gain ?? 0);
    return [...BINDING, 'discovered-attack'].includes(kind) && isAfterSacrifice && payoff === ply + 2;
  });
  if (regaining && sequence.direction === 'allows')
    return { outcome: { kind: 'pressure' }, plies: early, means: regaining };
  // What the move makes itself is not missed.
  const played = { ...other, direction: 'misses', attacker: sequence.attacker } as const;
  const shared =
    sequence.direction === 'misses' ? motifsIn(played, other.plies.slice(0, 1)).map(({ kind }) => kind) : [];
  for (const ply of sequence.lead < 0 ? [] : own.filter(({ index, to }) => sequence.plies[index + 1]?.to !== to)) {
    const plies = upTo(sequence, ply);
    const binds = (motif: Motif): boolean =>
      BINDING.includes(motif.kind) && (motif.kind !== 'skewer' || motif.front.role !== 'king');
    const isSmall = (motif: Motif): boolean =>
      (motif.kind === 'fork' && motif.targets[1].role === 'pawn') ||
      (motif.kind === 'skewer' && isMinor(motif.front.role) && motif.payoff === undefined);
    const means = motifsIn(sequence, plies).find(
      (motif) => motif.ply === ply.index && binds(motif) && !isSmall(motif) && !shared.includes(motif.kind),
    );
    if (means) return { outcome: { kind: 'pressure' }, plies, means };
  }
  return undefined;
}

export function pressureCauses(sequence: Sequence, other: Sequence): Cause[] {
  const refutation = declinedSacrifice(sequence, firstIndex(sequence) + 1);
  const isNamed = refutation?.outcome.kind !== 'material' || refutation.means !== undefined;
  const bind = bindIn(sequence, other);
  const hasPrize = bind?.means && 'prize' in bind.means && bind.means.prize;
  const points = [
    lossBetween(sequence, other) >= LEAST_ATTACKING_LEAD ? mateThreatIn(sequence) : undefined,
    hasPrize ? undefined : kingAttackIn(sequence),
    bind,
    isNamed ? offerPoint(sequence, refutation) : undefined,
  ];
  // A move that throws away a lead is better explained by what it misses, and one that loses by what it allows.
  const share = Math.max(0, Math.min(1, sequence.lead / Math.max(1, sequence.lead + other.lead)));
  return points.flatMap((point) => (point ? [{ ...point, sequence, share }] : []));
}

// Attacks that win nothing by force within a few moves, but are what a player has to see.

import { opposite } from '../../../chess/piece';
import { type Inquiry, marginAt } from '../evidence';
import { isEnding } from '../facts/endings';
import type { Motif, Point } from '../facts/fact';
import { gainsIn, profitOf, settledGain } from '../facts/gains';
import { mateThreatAfter } from '../facts/mates';
import { gainPoint, motifsIn } from '../facts/point';
import { distance, passed, squaresOf, targetsOf } from '../geometry';
import { exchangeGainOf } from '../material';
import { attackerPlies, firstIndex, isForcing, movesOf, type Ply, type Sequence } from '../sequence';
import type { Cause } from './cause';
import { hiddenPoint } from './material';

/** In centipawns. An attack on the king is a reason only for the side that stands this much better. */
const LEAST_ATTACKING_LEAD = 100;

/** In plies: how soon a threat must win something. */
const LONGEST_THREAT = 5;

/** These bind the defender even where he loses nothing to them. */
const BINDING: readonly Motif['kind'][] = ['fork', 'pin', 'skewer', 'trapped', 'discovered-check', 'double-check'];

const CASHING: readonly Motif['kind'][] = [
  ...BINDING,
  'discovered-attack',
  'removed-defender',
  'overloaded',
  'interference',
];

/** The attacker's first move, and those that follow it by force. */
function forcedPlies(sequence: Sequence): Ply[] {
  const moves = attackerPlies(sequence).slice(0, 3);
  const quiet = moves.findIndex((ply) => !isForcing(ply));
  return quiet < 0 ? moves : moves.slice(0, quiet + 1);
}

const upTo = ({ plies }: Sequence, { index }: Ply): readonly Ply[] => plies.slice(0, index + 1);

/** Whether the `other` line has the same move, so that it is not what tells them apart. */
export const isPlayedAnyway = ({ move, before, after, captured }: Ply, other: Sequence, within = 6): boolean =>
  other.plies
    .slice(0, within)
    .some(
      (ply) =>
        ply.move === move &&
        ply.before.turn === before.turn &&
        ply.captured === captured &&
        ply.after.inCheck === after.inCheck,
    );

export function mateThreatIn(sequence: Sequence): Point | undefined {
  for (const ply of sequence.lead < LEAST_ATTACKING_LEAD ? [] : forcedPlies(sequence)) {
    if (attackerPlies(sequence).some(({ index, after }) => index < ply.index && !after.inCheck)) break;
    const threat =
      ply.after.inCheck || ply.role === 'king' || sequence.plies[ply.index + 1]?.to === ply.to
        ? undefined
        : mateThreatAfter(ply);
    const move = threat?.line[0];
    if (!threat || move === undefined || mateThreatAfter({ ...ply, after: passed(ply.before) ?? ply.before })) continue;
    const king = ply.after.kingSquare(ply.after.turn);
    const pattern = threat.onBackRank ? 'back-rank' : undefined;
    const aim = { kind: 'mate', moves: (threat.line.length + 1) / 2, pattern, king } as const;
    return { outcome: { kind: 'threat', start: threat.start, move, aim }, plies: upTo(sequence, ply) };
  }
  return undefined;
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
  const hasQueen = squaresOf((plies[last.index + 2] ?? last).after, attacker, 'queen').length > 0;
  const kingMoves = plies
    .slice(first.index, last.index + 2)
    .some(({ before, role }) => before.turn !== attacker && role === 'king');
  if (!hasQueen || !(sacrifice ?? kingMoves)) return undefined;
  const king = first.before.kingSquare(opposite(attacker));
  return { outcome: { kind: 'king-attack', king, sacrifice: sacrifice?.role }, plies: upTo(sequence, last) };
}

/** What the move would go on to win if the defender passed. Attacking a piece that can step aside is no such threat. */
async function threatBy(ply: Ply, sequence: Sequence, inquiry: Inquiry): Promise<Point | undefined> {
  const plies = upTo(sequence, ply);
  const threat =
    sequence.plies[ply.index + 1]?.to === ply.to && ply.captured
      ? undefined
      : await inquiry.threatAfter(movesOf(plies));
  const [first] = threat?.plies ?? [];
  if (!threat || !first || threat.lead < sequence.lead + 2 * marginAt(sequence.lead)) return undefined;
  const gain = gainsIn(threat, 0).find(({ size, plies: moves }) => size >= 2 && moves.length <= LONGEST_THREAT);
  const point = gain && gainPoint(threat, gain);
  const isSupported = first.from === ply.to || ply.after.attacksFrom(ply.to).includes(first.to);
  const joinsIn = gain?.plies.some(({ from, captured }) => from === ply.to && captured);
  const isNew = isSupported || joinsIn || (!ply.before.inCheck && !ply.before.legalMoves().includes(first.move));
  if (!point?.means || point.means.kind === 'hanging' || !isNew) return undefined;
  return {
    outcome: { kind: 'threat', start: first.before, move: first.move, aim: point.outcome, means: point.means },
    plies,
  };
}

/** The line gives a discovered check, though it wins nothing that can be counted yet. */
export function discoveryIn(sequence: Sequence): Point | undefined {
  const early = sequence.plies.slice(0, firstIndex(sequence) + LONGEST_THREAT);
  const means = motifsIn(sequence, early).find(({ kind }) => kind === 'discovered-check' || kind === 'double-check');
  return means && { outcome: { kind: 'pressure' }, plies: early.slice(0, means.ply + 1), means };
}

/** The first forcing moves make a pattern. Where it takes something, the line is shown as far as that. */
function bindIn(sequence: Sequence, other: Sequence): Point | undefined {
  const early = sequence.plies.slice(0, firstIndex(sequence) + LONGEST_THREAT + 2);
  // The same move is harmless in the other line if it hits less there.
  const hits = ({ after, to }: Ply): number => targetsOf(after, to).length;
  const isAlike = (ply: Ply): boolean =>
    other.plies.slice(0, 6).some((each) => each.move === ply.move && hits(each) >= hits(ply));
  const own = forcedPlies(sequence).filter((ply) => !isPlayedAnyway(ply, other) || !isAlike(ply));
  const motifs = motifsIn(sequence, early).filter((motif) => own.some(({ index }) => index === motif.ply));
  const paying = motifs.find(({ kind, ply, payoff = Infinity }) => {
    const capture = early[payoff];
    const isSoon = payoff > ply && payoff <= ply + 2 && CASHING.includes(kind);
    const answer = early[ply + 1];
    const isForced = capture?.captured !== 'pawn' || (answer?.captured !== undefined && answer.to === early[ply]?.to);
    return (
      isForced &&
      capture?.captured &&
      isSoon &&
      profitOf(early, capture) > 0 &&
      settledGain(sequence, payoff) >= Math.max(capture.gain - 1, (early[firstIndex(sequence) - 1]?.gain ?? 0) + 1) &&
      !isPlayedAnyway(capture, other, 8)
    );
  });
  if (paying?.payoff !== undefined)
    return { outcome: { kind: 'pressure' }, plies: early.slice(0, paying.payoff + 1), means: paying };
  // What the move makes itself is not missed.
  const played = { ...other, direction: 'misses', attacker: sequence.attacker } as const;
  const shared =
    sequence.direction === 'misses' ? motifsIn(played, other.plies.slice(0, 1)).map(({ kind }) => kind) : [];
  for (const ply of sequence.lead < 0 ? [] : own.filter(({ index, to }) => sequence.plies[index + 1]?.to !== to)) {
    const plies = upTo(sequence, ply);
    const binds = (motif: Motif): boolean =>
      BINDING.includes(motif.kind) &&
      (motif.kind === 'skewer'
        ? motif.front.role !== 'king'
        : motif.kind !== 'pin' || motif.isNew || ply.role === 'pawn');
    const isSmall = (motif: Motif): boolean => motif.kind === 'fork' && motif.targets[1].role === 'pawn';
    const means = motifsIn(sequence, plies).find(
      (motif) => motif.ply === ply.index && binds(motif) && !isSmall(motif) && !shared.includes(motif.kind),
    );
    if (means) return { outcome: { kind: 'pressure' }, plies, means };
  }
  return undefined;
}

export async function pressureCauses(sequence: Sequence, other: Sequence, inquiry: Inquiry): Promise<Cause[]> {
  const key = forcedPlies(sequence).at(-1);
  const refutation = hiddenPoint(sequence, firstIndex(sequence) + 1);
  const offer = sequence.plies[firstIndex(sequence)];
  const isOffer =
    refutation &&
    offer &&
    exchangeGainOf(offer.before, offer.move) < 0 &&
    (refutation.outcome.kind !== 'material' || refutation.means);
  const points = [
    mateThreatIn(sequence),
    kingAttackIn(sequence),
    key && !isPlayedAnyway(key, other) ? await threatBy(key, sequence, inquiry) : undefined,
    bindIn(sequence, other),
    isOffer
      ? { outcome: { kind: 'offer' } as const, plies: sequence.plies.slice(0, firstIndex(sequence) + 1), refutation }
      : undefined,
  ];
  // A move that throws away a lead is better explained by what it misses, and one that loses by what it allows.
  const share = Math.max(0, Math.min(1, sequence.lead / Math.max(1, sequence.lead + other.lead)));
  return points.flatMap((point) => (point ? [{ ...point, sequence, share }] : []));
}

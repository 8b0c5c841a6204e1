// Attacks that win nothing by force within a few moves, but are what a player has to see.
import { historyFrom } from '../../../chess/history';
import { opposite } from '../../../chess/piece';
import { arrowOf, type Finding } from '../claim';
import { gainsIn, keyCapture } from '../gains';
import { distance, nameAt, passed, pawnName, promotionSquare, rankFor, squaresOf } from '../geometry';
import { probeAfter } from '../lines';
import type { LineWriter, Probe, ReasonKind } from '../reason';
import { attackerPlies, firstIndex, isForcing, type Ply, type Sequence, sequenceOf } from '../sequence';
import { checkPointers, mateThreatAfter, threatPointers } from './mates';
import { discoveredCheck, tacticSetBy } from './patterns';
import { tacticBehind } from './tactics';

/** These are worth showing even a move or two ahead. */
const PLAINEST_PATTERNS: readonly ReasonKind[] = ['fork', 'pin', 'trapped'];

const THREAT_NODES = 10_000;

/** In centipawns: what carrying out a threat must add. */
const LEAST_THREAT = 75;

/** In centipawns. An attack on the king is a reason only for the side that stands this much better. */
const LEAST_ATTACKING_LEAD = 100;

/** The attacker's first moves, which a player can be asked to foresee. */
const earlyPlies = (sequence: Sequence): Ply[] => attackerPlies(sequence).slice(0, 3);

/** Less for each move that has to be foreseen. */
const weightAt = (sequence: Sequence, { index }: Ply, most: number): number =>
  most - 0.06 * (index - firstIndex(sequence));

export function findMateThreat(sequence: Sequence, write: LineWriter): Finding | undefined {
  const { direction, plies, lead } = sequence;
  if (lead < LEAST_ATTACKING_LEAD) return undefined;
  for (const ply of earlyPlies(sequence)) {
    const threat =
      ply.after.inCheck && (ply.index > 3 || ply.after.legalMoves().length < 2) ? undefined : mateThreatAfter(ply);
    if (!threat) continue;
    const mate = threat.onBackRank ? 'back-rank mate' : 'mate';
    const first = write(threat.start, threat.line.slice(0, 1));
    const how = threat.line.length === 1 ? `${mate} with ${first}` : `${first} and ${mate}`;
    return {
      kind: threat.onBackRank ? 'back-rank' : 'mating-attack',
      direction,
      words: direction,
      tail: ply.after.inCheck ? `with threats of ${mate}` : `which threatens ${how}`,
      plies: plies.slice(0, ply.index + 1),
      pointers: [arrowOf(ply), ...threatPointers(threat)],
      weight: weightAt(sequence, ply, 0.55),
    };
  }
  return undefined;
}

/** A pawn gets to the last rank but one, and in the `other` line none does. */
export function findPromotionThreat(sequence: Sequence, other: Sequence): Finding | undefined {
  const { direction, attacker, plies, lead } = sequence;
  const arrives = ({ before, role, to }: Ply): boolean =>
    before.turn === attacker && role === 'pawn' && rankFor(attacker, to) === 6;
  const ply = earlyPlies(sequence).find(arrives);
  if (!ply || lead < LEAST_ATTACKING_LEAD || plies[ply.index + 1]?.to === ply.to) return undefined;
  if (other.plies.slice(0, ply.index + 3).some(arrives)) return undefined;
  return {
    kind: 'promotion',
    direction,
    words: direction,
    tail: `which brings ${pawnName(ply.to)} to one step from promotion`,
    plies: plies.slice(0, ply.index + 1),
    pointers: [arrowOf(ply), [promotionSquare(attacker, ply.to)]],
    weight: weightAt(sequence, ply, 0.5),
  };
}

/** A discovered check that the line gives, and the `other` line does not. */
export function findDiscoveredCheck(sequence: Sequence, other?: Sequence): Finding | undefined {
  const { direction, attacker, plies } = sequence;
  if (other?.plies.slice(0, 6).some((ply) => ply.before.turn === attacker && discoveredCheck(ply))) return undefined;
  for (const ply of earlyPlies(sequence)) {
    const check = discoveredCheck(ply);
    if (!check) continue;
    const weight = weightAt(sequence, ply, 0.5);
    const { kind, pointers } = check;
    return {
      kind,
      direction,
      words: `${direction} ${check.name}`,
      plies: plies.slice(0, ply.index + 1),
      pointers,
      weight,
    };
  }
  return undefined;
}

/** With queens on, the line checks the king again and again, or breaks up his shelter with a sacrifice. */
export function findKingAttack(sequence: Sequence): Finding | undefined {
  const { direction, attacker, plies, lead } = sequence;
  const early = attackerPlies(sequence).slice(0, 4);
  const checks = early.filter(({ after, index }) => after.inCheck && plies[index + 1]?.to !== plies[index]?.to);
  const sacrifice = early.slice(0, 2).find(({ before, to, captured, index, gain }) => {
    const isByKing = distance(to, before.kingSquare(opposite(attacker))) <= 2;
    const gainBefore = plies[index - 1]?.gain ?? 0;
    // A piece that comes straight back, as by a fork, was only lent.
    const mostRegained = Math.max(plies[index + 2]?.gain ?? gain, plies[index + 4]?.gain ?? -Infinity);
    return captured && isByKing && plies[index + 1]?.to === to && mostRegained <= gainBefore - 2;
  });
  const last = sacrifice ? plies[sacrifice.index + 2] : checks[1];
  const [first] = early;
  if (!first || !last || lead < LEAST_ATTACKING_LEAD) return undefined;
  const hasQueen = squaresOf((plies[last.index + 2] ?? last).after, attacker, 'queen').length > 0;
  const kingMoves = plies
    .slice(first.index, last.index + 2)
    .some(({ before, role }) => before.turn !== attacker && role === 'king');
  if (!hasQueen || !(sacrifice ?? kingMoves)) return undefined;
  const attack = sacrifice ? `a ${sacrifice.role} sacrifice that opens up the king` : 'an attack on the king';
  return {
    kind: 'king-attack',
    direction,
    words: `${direction} ${attack}`,
    plies: plies.slice(0, last.index + 1),
    pointers: [
      arrowOf(sacrifice ?? first),
      ...(last.after.inCheck ? [arrowOf(last), ...checkPointers(last.after)] : []),
    ],
    weight: sacrifice ? 0.45 : 0.3,
  };
}

/** One of the attacker's first moves makes a fork, a pin or the like, though the defender loses nothing by force. */
export function findPattern(sequence: Sequence): Finding | undefined {
  const { direction, plies, lead } = sequence;
  const early = earlyPlies(sequence);
  for (const ply of early.slice(0, early.slice(0, 2).every(isForcing) ? 3 : 2)) {
    const isFirst = ply.index === firstIndex(sequence);
    const isApt =
      plies[ply.index + 1]?.to !== ply.to && lead >= (isFirst ? -LEAST_ATTACKING_LEAD : LEAST_ATTACKING_LEAD);
    const tactic = isApt ? tacticSetBy(ply) : undefined;
    if (!tactic || (!isFirst && (ply.captured || !PLAINEST_PATTERNS.includes(tactic.kind)))) continue;
    const { kind, name, pointers } = tactic;
    return {
      kind,
      direction,
      words: `${direction} ${name}`,
      plies: plies.slice(0, ply.index + 1),
      pointers,
      weight: weightAt(sequence, ply, 0.45),
    };
  }
  return undefined;
}

/** The attacker's first move threatens a combination. Attacking a piece that can step aside is none. */
export async function findThreat(sequence: Sequence, write: LineWriter, probe: Probe): Promise<Finding | undefined> {
  const { direction, attacker, plies, lead } = sequence;
  const [ply] = attackerPlies(sequence);
  const start = ply && plies[ply.index + 1]?.to !== ply.to ? passed(ply.after) : undefined;
  const line = start && (await probeAfter(historyFrom(start), [], THREAT_NODES, probe));
  if (!ply || !line || (ply.role === 'king' && ply.before.inCheck)) return undefined;
  const threat = sequenceOf('misses', start, attacker, line);
  const [blow] = threat.plies;
  const gain = gainsIn(threat, 0).find(({ size, plies: moves }) => size >= 2 && moves.length <= 6);
  const capture = gain && keyCapture(threat, gain);
  if (!blow || !capture || threat.lead < lead + LEAST_THREAT) return undefined;
  const isSupported = blow.from === ply.to || ply.after.attacksFrom(ply.to).includes(blow.to);
  const isNew = isSupported || !ply.before.legalMoves().includes(blow.move);
  const tactic = tacticBehind(threat, gain);
  const isDirect = tactic ? isForcing(blow) || capture.index === 2 : capture.index > 0 && blow.after.inCheck;
  if (!isNew || !isDirect) return undefined;
  const aim = tactic ? `with ${tactic.name}` : `winning ${nameAt(capture.before, capture.to)}`;
  return {
    kind: 'threat',
    direction,
    words: direction,
    tail: `which threatens ${write(start, [blow.move])}, ${aim}`,
    plies: plies.slice(0, ply.index + 1),
    pointers: [arrowOf(ply), arrowOf(blow), ...(tactic?.pointers ?? [arrowOf(capture)])],
    weight: tactic ? 0.4 : 0.3,
  };
}

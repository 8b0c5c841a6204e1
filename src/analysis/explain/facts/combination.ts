// Every motif of a combination, and not only the one that its words name.

import { isCheckmate } from '../geometry';
import { firstIndex, isForcing, type Ply, type Sequence } from '../sequence';
import type { Motif } from './fact';
import { gainsIn } from './gains';
import { mateIn } from './mates';
import { motifsIn } from './point';

/** In plies from the attacker's first move, for a line that wins nothing which can be counted. */
const OPENING_PLIES = 5;
const LONGEST_PLIES = 9;

/** Up to the mate or the last gain, for as long as the attacker keeps up his checks and captures after the first gain. */
function combinationOf(sequence: Sequence): readonly Ply[] {
  const { plies } = sequence;
  const mate = mateIn(sequence);
  if (mate?.outcome.kind === 'mate' && mate.outcome.moves !== undefined) return mate.plies;
  const start = firstIndex(sequence);
  const [first] = gainsIn(sequence, start).filter(({ size }) => size >= 2);
  let end = first ? first.plies.length : start + OPENING_PLIES;
  for (
    let next = end + ((end + start) % 2);
    next < start + LONGEST_PLIES && plies[next] && isForcing(plies[next] as Ply);
    next += 2
  )
    end = next + 1;
  return plies.slice(0, end);
}

/** A motif goes unnamed where the same move makes one of these, of which it is only a by-product. */
const OVERSHADOWED: Partial<Record<Motif['kind'], readonly Motif['kind'][]>> = {
  clearance: ['double-check', 'discovered-check'],
  'removed-defender': ['double-check', 'interference'],
};

/** Whether a motif adds to the others, and is more than a by-product of a check or a capture. */
function isOfNote(motif: Motif, all: readonly Motif[], plies: readonly Ply[]): boolean {
  const { kind, ply, payoff } = motif;
  const { before, after, to } = plies[ply] as Ply;
  const mates = isCheckmate((plies.at(-1) as Ply).after);
  if (all.some((other) => other.ply === ply && other.payoff !== undefined && OVERSHADOWED[kind]?.includes(other.kind)))
    return false;
  const isLure = all.some((other) => other.ply === ply && other.kind === 'attraction' && other.payoff !== undefined);
  switch (motif.kind) {
    case 'mating-attack':
    case 'back-rank':
      return false;
    case 'hanging':
      return (
        motif.victim.role !== 'pawn' &&
        ((plies[ply]?.gain ?? 0) > 0 || plies[ply - 1]?.to !== to) &&
        before.attackersOf(to, after.turn).length === 0
      );
    case 'fork':
      return (
        motif.targets.every(({ role }) => role !== 'pawn') &&
        ply < plies.length - 1 &&
        !(mates && plies[ply + 1]?.to === to) &&
        (payoff !== undefined || ply < 4)
      );
    case 'in-between-move':
      return !mates;
    case 'clearance':
      return !mates || !isLure;
    case 'skewer':
      return payoff !== undefined && !mates;
    case 'trapped':
    case 'attraction':
      return payoff !== undefined;
    case 'removed-defender': {
      const isDirect = payoff === ply + 2 || plies[ply + 2]?.to === to;
      const isPartOfAnother = all.some(
        (other) => other.payoff === payoff && (other.kind === 'fork' || other.kind === 'skewer'),
      );
      const isHunt = mates && motif.defender.role === 'king' && payoff !== plies.length - 1;
      return (
        isDirect &&
        !isHunt &&
        !(isLure && (mates || motif.how !== 'taken')) &&
        (motif.how !== 'driven' || !isPartOfAnother)
      );
    }
    default:
      return true;
  }
}

/** The motifs of a line, and of a sacrifice in it that the defender dare not take. */
export function combinationMotifs(sequence: Sequence): Motif[] {
  const taken =
    sequence.declined?.filter(({ offer }) => offer <= firstIndex(sequence) + 2).map((each) => each.taken) ?? [];
  return [sequence, ...taken].flatMap((line) => {
    const plies = combinationOf(line);
    return motifsIn(line, plies).filter((motif, _, all) => isOfNote(motif, all, plies));
  });
}

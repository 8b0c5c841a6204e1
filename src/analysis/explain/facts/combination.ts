// Every motif of a combination, and not only the one that its words name.
import { VALUES } from '../../../chess/values';
import { firstIndex, isForcing, type Ply, type Sequence } from '../sequence';
import type { Motif } from './fact';
import { gainsIn } from './gains';
import { mateIn } from './mates';
import { motifsIn } from './point';

/** In plies from the attacker's first move, for a line that wins nothing which can be counted. */
const OPENING_PLIES = 5;

/** Up to the mate or the last gain, for as long as the attacker keeps up his checks and captures after the first gain. */
function combinationOf(sequence: Sequence): readonly Ply[] {
  const { plies } = sequence;
  const mate = mateIn(sequence);
  if (mate?.outcome.kind === 'mate' && mate.outcome.moves !== undefined) return mate.plies;
  const start = firstIndex(sequence);
  const [first] = gainsIn(sequence, start).filter(({ size }) => size >= 2);
  let end = first ? first.plies.length : start + OPENING_PLIES;
  for (let next = end + ((end + start) % 2); plies[next] && isForcing(plies[next] as Ply); next += 2) end = next + 1;
  return plies.slice(0, end);
}

/** Whether a motif adds to the others, and is more than a by-product of a check or a capture. */
function isOfNote(motif: Motif, all: readonly Motif[], plies: readonly Ply[]): boolean {
  const { before, to } = plies[motif.ply] as Ply;
  switch (motif.kind) {
    case 'mating-attack':
    case 'back-rank':
      return false;
    case 'hanging':
      return (
        motif.victim.role !== 'pawn' && before.attackersOf(to, before.turn === 'white' ? 'black' : 'white').length === 0
      );
    case 'fork':
      return (
        motif.targets.every(({ role }) => role !== 'pawn') &&
        motif.ply < plies.length - 1 &&
        (motif.payoff !== undefined || motif.targets.every(({ role }) => VALUES[role] >= VALUES[motif.by.role]))
      );
    case 'skewer':
    case 'trapped':
      return motif.payoff !== undefined;
    case 'removed-defender':
      if (all.some(({ kind, ply }) => kind === 'attraction' && ply === motif.ply) && motif.how !== 'taken')
        return motif.defender.role !== 'king';
      return (
        motif.how !== 'driven' ||
        !all.some(({ kind, payoff }) => payoff === motif.payoff && (kind === 'fork' || kind === 'skewer'))
      );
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

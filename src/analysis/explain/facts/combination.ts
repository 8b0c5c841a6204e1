// Every motif of a combination, and not only the one that its words name.

import { promotionOf } from '../../../chess/move';
import { isCheckmate, isPassedPawn } from '../geometry';
import { exchangeGainOf } from '../material';
import { attackerPlies, firstIndex, type Ply, type Sequence } from '../sequence';
import { isForcing } from '../step';
import type { Motif } from './fact';
import { gainsIn } from './gains';
import { mateIn } from './mates';
import { motifsIn } from './motifs';
import { gainsTime } from './move-order';

/** In plies from the attacker's first move, for a line that wins nothing which can be counted. */
const OPENING_PLIES = 5;
const LONGEST_PLIES = 9;

/** In the attacker's moves: how far off a gain or a promotion may be. */
const LONGEST_RUN = 7;

/** In plies from the attacker's first move: the last that a player can be asked to see as part of it. */
const LAST_MOTIF = 6;

/** In plies, up to a promotion that the attacker reaches with forcing moves and the pushes of a passed pawn. */
function pawnRunOf(sequence: Sequence): number {
  const moves = attackerPlies(sequence).slice(0, LONGEST_RUN);
  const queening = moves.findIndex(({ move }) => promotionOf(move));
  const others = moves.slice(0, queening).filter((ply) => !isForcing(ply) && !isPassedPawn(ply.after, ply.to));
  return queening >= 0 && others.length < 2 ? (moves[queening] as Ply).index + 1 : 0;
}

/** Up to the mate or the last gain, for as long as the attacker keeps up his checks and captures after the first gain. */
function combinationOf(sequence: Sequence): readonly Ply[] {
  const { plies } = sequence;
  const mate = mateIn(sequence);
  if (mate?.outcome.kind === 'mate' && mate.outcome.moves !== undefined) return mate.plies;
  const start = firstIndex(sequence);
  const [first] = gainsIn(sequence, start).filter(
    (gain) => gain.size >= 2 && gain.plies.length <= start + 2 * LONGEST_RUN,
  );
  let end = first ? first.plies.length : start + OPENING_PLIES;
  for (
    let next = end + ((end + start) % 2);
    next < start + LONGEST_PLIES && plies[next] && isForcing(plies[next] as Ply);
    next += 2
  )
    end = next + 1;
  return plies.slice(0, Math.max(end, pawnRunOf(sequence)));
}

/** Whether a motif follows from the first move. After two free choices of the defender's, it belongs to his defence. */
function isReached({ kind, ply }: Motif, sequence: Sequence): boolean {
  if (kind === 'promotion') return true;
  const earlier = attackerPlies(sequence).filter(({ index }) => index < ply);
  const isNear = ply <= firstIndex(sequence) + LAST_MOTIF;
  return isNear ? earlier.filter((each) => !gainsTime(each)).length < 2 : earlier.every(isForcing);
}

/** A motif goes unnamed where the same move makes one of these, of which it is only a by-product. */
const OVERSHADOWED: Partial<Record<Motif['kind'], readonly Motif['kind'][]>> = {
  clearance: ['double-check'],
  fork: ['double-check'],
  'removed-defender': ['double-check', 'interference'],
};

/** These hunt the king, and so are at work before anything is won. */
const FORCIBLE: readonly Motif['kind'][] = ['attraction', 'discovered-check', 'double-check'];

const endsInMate = (plies: readonly Ply[]): boolean => isCheckmate((plies.at(-1) as Ply).after);

const isLure = ({ ply }: Motif, all: readonly Motif[]): boolean =>
  all.some((other) => other.ply === ply && other.kind === 'attraction' && other.payoff !== undefined);

/** Nearly every check or attack moves a man off some guard. This is whether that guard is the point. */
function isRemovalOfNote(
  motif: Motif & { kind: 'removed-defender' },
  all: readonly Motif[],
  plies: readonly Ply[],
): boolean {
  const { ply, payoff = ply, how, defender } = motif;
  const { captured, after } = plies[payoff] as Ply;
  const [mates, isKing] = [endsInMate(plies), defender.role === 'king'];
  const isDirect = payoff === ply + 2 || plies[ply + 2]?.to === plies[ply]?.to;
  const isHunt = mates && isKing && payoff !== plies.length - 1;
  if (!isDirect || isHunt) return false;
  const doubles = all.filter(({ kind }) => kind === 'fork' || kind === 'skewer');
  if (how === 'driven')
    return (captured !== 'pawn' || after.inCheck) && (isKing || doubles.every((other) => other.payoff !== payoff));
  if (!isLure(motif, all) || (how === 'taken' && !mates)) return true;
  return captured !== undefined && doubles.every((other) => other.ply !== payoff);
}

/** Whether a motif adds to the others, and is more than a by-product of a check or a capture. */
function isOfNote(motif: Motif, all: readonly Motif[], plies: readonly Ply[]): boolean {
  const { kind, ply, payoff } = motif;
  const { before, after, to, move } = plies[ply] as Ply;
  const mates = endsInMate(plies);
  // What wins nothing itself is worth a name only at the start, where the defender's troubles come from it.
  if (payoff === undefined && !FORCIBLE.includes(kind) && (mates || ply > 3)) return false;
  if (all.some((other) => other.ply === ply && other.payoff !== undefined && OVERSHADOWED[kind]?.includes(other.kind)))
    return false;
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
        motif.targets.every((target) => target.role !== 'pawn') &&
        ply < plies.length - 1 &&
        !(mates && plies[ply + 1]?.to === to)
      );
    case 'in-between-move':
      return !mates || (plies[ply + 2]?.to === motif.recapture && ply + 2 >= plies.length - 3);
    case 'clearance':
      return !mates || !isLure(motif, all);
    case 'skewer':
      return payoff !== undefined && !mates;
    case 'trapped':
      return payoff !== undefined;
    case 'attraction':
      return payoff !== undefined || exchangeGainOf(before, move) < 0;
    case 'removed-defender':
      return isRemovalOfNote(motif, all, plies);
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
    return motifsIn(line, plies).filter((motif, _, all) => isReached(motif, line) && isOfNote(motif, all, plies));
  });
}

// The point of a line: what it achieves, the moves that show it, and the motifs by which it works. Nothing here searches.
import { promotionOf } from '../../../chess/move';
import { promotionSquare } from '../geometry';
import { exchangeGainOf, tradeIn } from '../material';
import { attackerPlies, firstIndex, isForcing, movesOf, type Ply, type Sequence, traceBack } from '../sequence';
import { DEFENDER_DETECTORS } from './defenders';
import type { Detector, Motif, Point } from './fact';
import { type Gain, keyCapture } from './gains';
import { mateIn, mateThreat } from './mates';
import { gainsTime, ORDER_DETECTORS } from './move-order';
import { PATTERN_DETECTORS } from './patterns';
import { PIN_DETECTORS } from './pins';

const DETECTORS: readonly Detector[] = [
  ...PATTERN_DETECTORS,
  ...PIN_DETECTORS,
  ...DEFENDER_DETECTORS,
  ...ORDER_DETECTORS,
  mateThreat,
];

/** Of several motifs that lead to one capture, the first here says most. */
// biome-ignore format: a list
const TELLING: readonly Motif['kind'][] = [
  'double-check', 'discovered-check', 'trapped', 'fork', 'discovered-attack', 'skewer', 'pin', 'overloaded',
  'interference', 'removed-defender', 'hanging', 'attraction', 'in-between-move', 'promotion', 'back-rank',
  'mating-attack', 'clearance',
];

/** Every motif in the plies, which are the start of the sequence. The most telling comes first. */
export function motifsIn(sequence: Sequence, plies: readonly Ply[]): Motif[] {
  const shown = { ...sequence, plies };
  return attackerPlies(shown)
    .flatMap((ply) => DETECTORS.flatMap((detect) => detect(ply, shown) ?? []))
    .sort((one, other) => TELLING.indexOf(one.kind) - TELLING.indexOf(other.kind));
}

/** A mate needs no other name, but these say how the defence is broken. */
const MATING_MEANS: readonly Motif['kind'][] = [
  'double-check',
  'attraction',
  'removed-defender',
  'overloaded',
  'interference',
  'pin',
];

const isSacrifice = (ply: Ply | undefined): boolean => ply !== undefined && exchangeGainOf(ply.before, ply.move) < 0;

export function matePoint(sequence: Sequence): Point | undefined {
  const mate = mateIn(sequence);
  if (!mate) return undefined;
  const motifs = motifsIn(sequence, mate.plies).filter(({ kind }) => kind !== 'mating-attack' && kind !== 'back-rank');
  const isShown = mate.plies.at(-1)?.after.legalMoves().length === 0;
  const means = MATING_MEANS.flatMap((kind) =>
    motifs.filter(
      (motif) =>
        isShown &&
        (kind === 'double-check' || isSacrifice(mate.plies[motif.ply])) &&
        motif.kind === kind &&
        motif.payoff !== undefined,
    ),
  )[0];
  return { ...mate, means };
}

export function gainPoint(sequence: Sequence, gain: Gain): Point {
  const { attacker } = sequence;
  const { plies, from, size } = gain;
  const motifs = motifsIn(sequence, plies);
  const queening = attackerPlies({ ...sequence, plies }).find(
    ({ move, to, index }) => promotionOf(move) && plies[index + 1]?.to !== to,
  );
  const isMeans = (motif: Motif): boolean => {
    const { kind, ply, payoff } = motif;
    if (payoff === undefined || (motif.kind === 'discovered-attack' && motif.target.role === 'pawn')) return false;
    // A motif that comes after a free choice of the defender's belongs to that defence only.
    const isReached = plies
      .slice(firstIndex(sequence) + 2, ply)
      .every((each) => each.before.turn !== attacker || isForcing(each));
    if (kind === 'promotion') return true;
    if (kind === 'attraction') return isReached && isSacrifice(plies[ply]);
    if (kind === 'clearance') return isReached && gainsTime(plies[ply] as Ply);
    return isReached && (kind !== 'in-between-move' || payoff === ply);
  };
  const paying = motifs.filter(isMeans);
  if (queening) {
    const pawn = traceBack(plies, queening.from, queening.index, 0);
    const means = paying.find(
      ({ kind, payoff }) => payoff === queening.index && kind !== 'promotion' && kind !== 'hanging',
    );
    return { outcome: { kind: 'promotion', pawn, goal: promotionSquare(attacker, queening.to) }, plies, means };
  }
  const key = keyCapture(sequence, gain)?.index;
  // Where the first capture wins it all, nothing else is needed.
  const plain = paying.find(
    ({ kind, ply }) =>
      kind === 'hanging' && ply === key && exchangeGainOf((plies[ply] as Ply).before, (plies[ply] as Ply).move) >= size,
  );
  // A pin or a discovered check is what keeps the capture from being answered.
  const enabler = paying.find(
    (motif) => motif.ply === key && (motif.kind === 'pin' ? !motif.isNew : motif.kind.endsWith('-check')),
  );
  const means =
    (plain && (enabler ?? plain)) ??
    paying.find(({ kind, ply, payoff }) => payoff === key && (kind !== 'clearance' || plies.length <= ply + 5)) ??
    paying.find(({ kind }) => kind !== 'hanging' && kind !== 'clearance');
  const counted = plies.slice(from);
  const trade = tradeIn((counted[0] as Ply).before, movesOf(counted), attacker);
  return { outcome: { kind: 'material', size, trade }, plies, means };
}

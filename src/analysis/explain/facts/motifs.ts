// Runs every detector of a tactical motif along a line.

import { attackerPlies, type Ply, type Sequence } from '../sequence';
import { DEFENDER_DETECTORS } from './defenders';
import type { Detector, Motif } from './fact';
import { mateThreat } from './mates';
import { ORDER_DETECTORS } from './move-order';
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

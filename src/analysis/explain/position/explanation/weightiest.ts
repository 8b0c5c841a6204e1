// Which of a position's features account for its score.

import { COLORS, type Color, opposite } from '../../../../chess/piece';
import type { Position } from '../../../../chess/position';
import { VALUES } from '../../../../chess/values';
import { distance, piecesOf, rankFor } from '../../geometry';
import { CENTIPAWNS_A_PAWN, materialLead } from '../../material';
import { type Step, stepsOf } from '../../step';
import { type Feature, featureId, featuresOf, KING_DANGERS, slightFeaturesOf } from '../features';
import { filesApart, isCentralFile } from '../pawns';
import { isKingFree } from '../pieces';
import type { PositionEvidence } from './evidence';
import { leadOf, playsOf } from './lines';

/** Roughly in centipawns. They only order the facts, and are never added up to a score. */
const WEIGHTS: Readonly<Record<Feature['kind'], number>> = {
  'unstoppable-pawn': 300,
  'king-attack': 90,
  'opposite-bishops': 80,
  'exposed-king': 70,
  'uncastled-king': 55,
  'connected-passed-pawns': 50,
  'seventh-rank': 45,
  'active-king': 45,
  development: 45,
  outpost: 40,
  'cut-off-king': 60,
  'central-knight': 25,
  'bishop-pair': 35,
  'bad-bishop': 35,
  'buried-piece': 35,
  'pawn-centre': 35,
  'open-file': 30,
  space: 30,
  activity: 30,
  pressure: 20,
  'pinned-piece': 30,
  'backward-pawn': 25,
  'isolated-pawn': 20,
  'doubled-pawns': 15,
  'offside-piece': 20,
  majority: 15,
  'passed-pawn': 15,
};

/** These are on the board in many positions, and matter only where the good lines make use of them. */
// biome-ignore format: a list
const IDLE_UNLESS_USED: readonly Feature['kind'][] = [
  'king-attack', 'exposed-king', 'isolated-pawn', 'backward-pawn', 'pinned-piece', 'pressure', 'open-file',
  'majority',
];

/** What a passed pawn adds on each rank. */
const PASSER_WEIGHTS = [0, 0, 5, 15, 35, 70, 120];

/** A feature counts this much more where the good lines make use of it. */
const USE_FACTOR = 1.5;

const LEAST_WEIGHT = 20;
const MOST_FEATURES = 3;

/** Against a lead, or beside an extra piece, only what weighs this much is worth a word. */
const GREAT_WEIGHT = 60;

/** In plies. A feature that is gone by then is no reason for anything. */
const LASTING_PLIES = 4;
const USE_PLIES = 10;

/** In centipawns: below the first nobody leads, and beyond the second the other side's assets no longer matter. */
const LEAST_LEAD = 35;
const DECISIVE_LEAD = 300;

/** A king on the run goes from one danger into another. */
const idOf = (feature: Feature): string =>
  KING_DANGERS.includes(feature.kind) ? `${feature.side} attacks` : featureId(feature);

function isUsed({ kind, side, squares }: Feature, steps: readonly Step[]): boolean {
  const [at] = squares;
  return steps.slice(0, USE_PLIES).some(({ mover, from, to, role, after, captured }) => {
    if (mover !== side || kind === 'cut-off-king') return false;
    if (kind === 'active-king') return role === 'king';
    if (kind.endsWith('-king') || kind === 'king-attack') return after.inCheck || distance(to, at) <= 2;
    if (kind === 'open-file') return role === 'rook' && filesApart(to, at) === 0;
    if (kind.includes('passed') || kind === 'majority') return role === 'pawn' && !captured && squares.includes(from);
    return squares.includes(from) || squares.includes(to) || (role !== 'king' && after.attacksFrom(to).includes(at));
  });
}

function weightOf(feature: Feature, position: Position, plays: readonly Step[][]): number {
  const { kind, side, squares } = feature;
  const [at] = squares;
  // With so few pieces left, nobody misses castling.
  if (kind === 'uncastled-king' && piecesOf(position, side).length <= 2) return 0;
  let weight = WEIGHTS[kind];
  if (kind === 'passed-pawn' || kind === 'connected-passed-pawns') {
    weight += PASSER_WEIGHTS[rankFor(side, at)] ?? 0;
    if (isKingFree(position, side)) weight *= USE_FACTOR;
  }
  if (kind === 'passed-pawn') weight *= (feature.isBlockaded ? 0.6 : 1) * (feature.isProtected ? USE_FACTOR : 1);
  if (kind === 'doubled-pawns' && feature.isIsolated) weight *= USE_FACTOR;
  if (kind === 'isolated-pawn' && !isCentralFile(at)) weight /= USE_FACTOR;
  if (2 * plays.filter((steps) => isUsed(feature, steps)).length >= plays.length) return weight * USE_FACTOR;
  const isAtHome = kind === 'passed-pawn' && rankFor(side, at) <= 2 && !isKingFree(position, side);
  return isAtHome || IDLE_UNLESS_USED.includes(kind) ? 0 : weight;
}

/**
 * The features of `position` that still hold after the `settling` steps of the best line, and that agree with the score:
 * the leader's first, and then what the other side has for them.
 */
export function weightiestFeatures(
  evidence: PositionEvidence,
  position: Position,
  settling: readonly Step[],
): Feature[] {
  const [best] = evidence.lines;
  const settled = settling.at(-1)?.after ?? position;
  const next = stepsOf(settled, best.moves.slice(settling.length, settling.length + LASTING_PLIES));
  const losesOne = ({ kind, squares }: Feature): boolean =>
    kind === 'connected-passed-pawns' && next.some(({ to }) => squares.includes(to));
  const later = next.slice(1).map(({ after }) => featuresOf(after).map(idOf));
  const lasts = (feature: Feature): boolean =>
    'mate' in best.score ||
    (!losesOne(feature) && later.filter((ids) => ids.includes(idOf(feature))).length >= Math.min(2, later.length));
  const rankedFor = (side: Color, features = featuresOf(position, side).filter(lasts)) => {
    const plays = playsOf(evidence, side);
    return features
      .map((feature) => ({ feature, weight: weightOf(feature, position, plays) }))
      .filter(({ weight }) => weight >= LEAST_WEIGHT)
      .sort((one, other) => other.weight - one.weight)
      .filter(({ feature }, index, all) => all.findIndex((each) => each.feature.kind === feature.kind) === index);
  };
  const featuresIn = (ranked: ReturnType<typeof rankedFor>, least = 0): Feature[] =>
    ranked.filter(({ weight }) => weight >= least).map(({ feature }) => feature);

  // The features have to account for what the material does not.
  const unexplained = (side: Color): number => leadOf(side, best) - CENTIPAWNS_A_PAWN * materialLead(settled, side);
  const favoured =
    COLORS.find((side) => leadOf(side, best) >= LEAST_LEAD) ??
    COLORS.find((side) => unexplained(side) >= 2 * LEAST_LEAD);
  if (!favoured) {
    const level = COLORS.flatMap((side) => featuresIn(rankedFor(side), USE_FACTOR * LEAST_WEIGHT).slice(0, 2));
    const pressures = COLORS.flatMap((side) => slightFeaturesOf(position, side)).filter(
      ({ kind }) => kind === 'pressure',
    );
    // A fault that both sides share favours neither, and an attack would show in the score.
    const distinct = level.filter(
      (one) =>
        one.kind !== 'king-attack' &&
        (one.kind.includes('passed') || level.every((other) => other === one || other.kind !== one.kind)),
    );
    return distinct.length > 0 ? distinct.slice(0, MOST_FEATURES) : pressures.slice(0, 1);
  }
  const lead = leadOf(favoured, best);
  const isByMaterial = lead >= DECISIVE_LEAD && materialLead(settled, favoured) >= VALUES.knight;
  // A small feature is no reason for a large lead.
  const own = featuresIn(
    rankedFor(favoured),
    isByMaterial ? GREAT_WEIGHT : unexplained(favoured) >= DECISIVE_LEAD ? 2 * LEAST_WEIGHT : 0,
  );
  if ('mate' in best.score)
    return own.filter(({ kind }) => ['king-attack', 'exposed-king', 'unstoppable-pawn'].includes(kind)).slice(0, 1);
  // The other side's assets count where the lead is small, or less than the material would give.
  const isOffset = unexplained(favoured) <= -LEAST_LEAD || lead < 2 * LEAST_LEAD;
  const counter = featuresIn(rankedFor(opposite(favoured)), isOffset ? USE_FACTOR * LEAST_WEIGHT : 2 * GREAT_WEIGHT)
    .filter(({ kind }) => lead < DECISIVE_LEAD && (kind.includes('passed') || own.every((each) => each.kind !== kind)))
    .slice(0, unexplained(favoured) <= -LEAST_LEAD && lead >= LEAST_LEAD ? 2 : 1);
  const isUnaccounted = own.length < 2 && !isByMaterial && unexplained(favoured) >= (2 + 2 * own.length) * LEAST_LEAD;
  const slight = isUnaccounted ? featuresIn(rankedFor(favoured, slightFeaturesOf(position, favoured))) : [];
  const reasons = [...own, ...slight.filter(({ kind }) => own.every((each) => each.kind !== kind))];
  // The other side's assets alone would argue against the score, but a king in danger is worth knowing of.
  if (reasons.length === 0 && materialLead(settled, favoured) <= 0)
    return counter.filter(({ kind }) => KING_DANGERS.includes(kind));
  return [...reasons.slice(0, MOST_FEATURES - counter.length), ...counter];
}

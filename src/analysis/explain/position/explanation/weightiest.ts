// Which of a position's features weigh most.
import { currentPosition } from '../../../../chess/history';
import { COLORS, type Color, opposite } from '../../../../chess/piece';
import { clampedCentipawns, scoreFor } from '../../../../chess/score';
import { VALUES } from '../../../../chess/values';
import { distance, piecesOf, rankFor } from '../../geometry';
import { type Feature, featureId, featuresOf, slightFeaturesOf } from '../features';
import { filesApart, isCentralFile } from '../pawns';
import { isKingFree } from '../pieces';
import { type Step, stepsOf } from '../step';
import { materialLead, pendingExchange } from './balance';
import type { PositionEvidence } from './evidence';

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
  'pinned-piece': 25,
  'backward-pawn': 25,
  'isolated-pawn': 20,
  'doubled-pawns': 15,
  'offside-piece': 20,
  majority: 15,
  'passed-pawn': 15,
};

/** What a passed pawn adds on each rank. */
const PASSER_WEIGHTS = [0, 0, 5, 15, 35, 70, 120];

/** A feature counts this much more where the best line makes use of it. */
const USE_FACTOR = 1.5;

const LEAST_WEIGHT = 20;
const MOST_FEATURES = 3;

/** In plies. A feature that is gone by then is no reason for anything. */
const LASTING_PLIES = 4;
const USE_PLIES = 10;

/** In centipawns: below the first nobody leads, and beyond the second the other side's assets no longer matter. */
const LEAST_LEAD = 35;
const DECISIVE_LEAD = 300;

function isUsed({ kind, side, squares }: Feature, steps: readonly Step[]): boolean {
  const [at] = squares;
  return steps.some(({ mover, from, to, role, after }) => {
    if (mover !== side) return false;
    if (kind === 'cut-off-king') return false;
    if (kind.endsWith('-king') || kind === 'king-attack')
      return kind === 'active-king' ? role === 'king' : after.inCheck || distance(to, at) <= 2;
    if (kind === 'open-file') return role === 'rook' && filesApart(to, at) === 0;
    return squares.includes(from) || squares.includes(to) || (role !== 'king' && after.attacksFrom(to).includes(at));
  });
}

function weightOf(feature: Feature, steps: readonly Step[]): number {
  const { kind, side, squares } = feature;
  const [at] = squares;
  // With so few pieces left, nobody misses castling.
  if (kind === 'uncastled-king' && steps[0] && piecesOf(steps[0].before, side).length <= 2) return 0;
  let weight = WEIGHTS[kind];
  if (kind === 'passed-pawn' || kind === 'connected-passed-pawns') {
    weight += PASSER_WEIGHTS[rankFor(side, at)] ?? 0;
    if (steps[0] && isKingFree(steps[0].before, side)) weight *= USE_FACTOR;
  }
  if (kind === 'passed-pawn') weight *= (feature.isBlockaded ? 0.6 : 1) * (feature.isProtected ? USE_FACTOR : 1);
  if (kind === 'doubled-pawns' && feature.isIsolated) weight *= USE_FACTOR;
  if (kind === 'isolated-pawn' && !isCentralFile(at)) weight /= USE_FACTOR;
  return isUsed(feature, steps) ? weight * USE_FACTOR : weight;
}

/** Whether a feature is worth naming by itself. */
export const isWeighty = (feature: Feature): boolean => weightOf(feature, []) > USE_FACTOR * LEAST_WEIGHT;

/** Once the exchange under way is over: the features that the best line does not undo at once, the leader's first, and then what the other side has for them. */
export function weightiestFeatures({ history, lines: [best] }: PositionEvidence): Feature[] {
  const pending = pendingExchange(history, best.moves);
  const position = currentPosition(history).playAll(pending);
  const steps = stepsOf(position, best.moves.slice(pending.length, USE_PLIES));
  const later = steps.slice(1, LASTING_PLIES).flatMap(({ after }) => [featuresOf(after).map(featureId)]);
  const lasts = (feature: Feature): boolean =>
    'mate' in best.score || later.filter((ids) => ids.includes(featureId(feature))).length >= Math.min(2, later.length);
  const ranked = featuresOf(position)
    .filter(lasts)
    .map((feature) => ({ feature, weight: weightOf(feature, steps) }))
    .filter(({ weight }) => weight >= LEAST_WEIGHT)
    .sort((one, other) => other.weight - one.weight)
    .filter(
      ({ feature }, index, all) =>
        all.findIndex((each) => each.feature.kind === feature.kind && each.feature.side === feature.side) === index,
    );
  const leadOf = (side: Color): number => clampedCentipawns(scoreFor(side, best.score));

  // The features have to account for what the material does not.
  const unexplained = (side: Color): number => leadOf(side) - 100 * materialLead(position, side);
  const favoured =
    COLORS.find((side) => leadOf(side) >= LEAST_LEAD) ?? COLORS.find((side) => unexplained(side) >= 2 * LEAST_LEAD);
  if (!favoured && ranked.length === 0)
    return COLORS.flatMap((side) => slightFeaturesOf(position, side))
      .filter(({ kind }) => kind === 'pressure')
      .slice(0, 1);
  if (!favoured)
    return ranked
      .slice(0, MOST_FEATURES)
      .map(({ feature }) => feature)
      .sort((one, other) => COLORS.indexOf(one.side) - COLORS.indexOf(other.side));
  const isDecided = leadOf(favoured) >= DECISIVE_LEAD;
  const isByMaterial = isDecided && materialLead(position, favoured) >= VALUES.knight;
  // Extra material wins an ending by way of a passed pawn.
  const leastFor = ({ kind, side }: Feature): number =>
    LEAST_WEIGHT * (isByMaterial ? (kind.includes('passed') && isKingFree(position, side) ? 2 : 3) : 1);
  const [own = [], other = []] = [favoured, opposite(favoured)].map((side) =>
    ranked
      .filter(({ feature, weight }) => feature.side === side && weight >= leastFor(feature))
      .map(({ feature }) => feature),
  );
  if ('mate' in best.score)
    return own.filter(({ kind }) => ['king-attack', 'exposed-king', 'unstoppable-pawn'].includes(kind)).slice(0, 1);
  // A fault that both sides share is no counterweight.
  const different = other.filter(({ kind }) => kind !== 'bad-bishop' || own.every((each) => each.kind !== kind));
  const counter = isDecided ? [] : different.slice(0, unexplained(favoured) <= -LEAST_LEAD ? 2 : 1);
  const isUnaccounted = own.length < 2 && !isByMaterial && unexplained(favoured) >= (2 + 2 * own.length) * LEAST_LEAD;
  const slight = isUnaccounted ? slightFeaturesOf(position, favoured) : [];
  const reasons = [...own, ...slight].filter(
    ({ kind }, index, all) => all.findIndex((each) => each.kind === kind) === index,
  );
  return [...reasons.slice(0, MOST_FEATURES - counter.length), ...counter];
}

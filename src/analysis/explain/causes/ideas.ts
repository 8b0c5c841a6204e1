// The key move of a line that wins nothing by force, and what it achieves.

import type { Role } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import { winPercent } from '../../../chess/score';
import { type Inquiry, marginAt } from '../evidence';
import type { Point } from '../facts/fact';
import { gainsIn, keyCapture } from '../facts/gains';
import { gainPoint } from '../facts/point';
import { piecesOf, rankFor, targetsOf } from '../geometry';
import type { Trade } from '../material';
import { type Effect, effectsOf } from '../position/effects';
import { type Man, manAt } from '../position/fact';
import { type Feature, lastingGains } from '../position/features';
import { isKingFree } from '../position/pieces';
import {
  attackerPlies,
  captureOf,
  firstIndex,
  isForcing,
  movesOf,
  type Ply,
  type Sequence,
  traceBack,
  victimSquare,
} from '../sequence';
import type { Cause } from './cause';
import { isPlayedAnyway } from './pressure';

/** The move that the key move prepares. */
export interface Plan {
  readonly ply: Ply;
  /** Whether it would change the score if the defender passed. */
  readonly isThreat: boolean;
  /** What it then wins, and by which motif. */
  readonly point?: Point;
  readonly victim?: Man;
  /** Whether the defender spends his move on saving the victim. */
  readonly gainsTime?: boolean;
  readonly effect?: Effect;
}

export interface Idea {
  /** The start of a sequence, up to the key move. */
  readonly plies: readonly Ply[];
  readonly effects: readonly Effect[];
  readonly plan?: Plan;
  /** Material that the line wins by force and the other does not, with the plies that show it. */
  readonly wins?: { readonly size: number; readonly trade: Trade; readonly plies: readonly Ply[] };
  /** The pieces that come off by force after a check, and stay on in the other line. */
  readonly trades?: Role;
}

/** Any of these is worth a line's second move. */
// biome-ignore format: a list
const STRONG: readonly Effect['kind'][] = [
  'promotion', 'creates-passed-pawn', 'opens-file', 'undermining', 'pawn-break', 'passed-pawn-push', 'takes-outpost',
  'rook-to-seventh', 'joins-attack', 'pawn-storm', 'shuts-in', 'heads-for-outpost', 'pins', 'chases-piece', 'king-march',
];

/** These are said only of a move that does nothing else. */
// biome-ignore format: a list
const FAINT: readonly Effect['kind'][] = [
  'activation', 'supports-pawn', 'luft', 'gains-space', 'fixes-pawn', 'centralization', 'takes-diagonal', 'regrouping',
  'rerouting', 'central-control', 'invasion', 'battery', 'avoids-trade', 'prepares-advance', 'king-to-safety',
];

/** These are true of many moves, and the point of few. */
const IDLE: readonly Effect['kind'][] = [
  'retreat',
  'makes-room',
  'queen-development',
  'connects-rooks',
  'rook-to-centre',
];

// biome-ignore format: a list
const WEIGHTY: readonly Feature['kind'][] = [
  'king-attack', 'exposed-king', 'connected-passed-pawns', 'unstoppable-pawn', 'bishop-pair', 'pawn-centre', 'opposite-bishops',
];

/** These cannot account for a loss of more centipawns than this. */
const SLIGHT: readonly Feature['kind'][] = ['bishop-pair', 'doubled-pawns', 'isolated-pawn', 'pawn-centre'];
const MOST_SLIGHT_LOSS = 180;

/** In centipawns: what a free move must add for it to be a threat. */
const LEAST_THREAT = 70;

const isRecapture = ({ index, to }: Ply, { plies, previous }: Sequence): boolean => {
  const last = index > 0 ? plies[index - 1] : previous;
  return last?.captured !== undefined && last.to === to;
};

/** In winning percentage. No slight effect accounts for such a loss. */
const GRAVE_LOSS = 30;

const isSlight = ({ kind }: Effect): boolean =>
  FAINT.includes(kind) || kind === 'development' || kind === 'frees-piece';

/** Whether a feature can be worth an error's loss. */
function weighs(feature: Feature, position: Position): boolean {
  const isEnding = isKingFree(position, feature.side);
  switch (feature.kind) {
    case 'passed-pawn':
      return feature.isProtected || rankFor(feature.side, feature.squares[0]) >= 4 || isEnding;
    case 'uncastled-king':
      return !feature.canCastle;
    case 'doubled-pawns':
    case 'isolated-pawn':
      return piecesOf(position, feature.side).length > 0;
    default:
      return WEIGHTY.includes(feature.kind);
  }
}

/** The effects of a move that have to do with the difference between the two lines. */
function effectsAt(ply: Ply, sequence: Sequence, other: Sequence): Effect[] {
  const rest = sequence.plies.slice(ply.index + 1);
  const isGrave = winPercent({ cp: sequence.lead }) - winPercent({ cp: -other.lead }) >= GRAVE_LOSS;
  const [played] = other.plies;
  const shared = ply.index === 0 && played ? effectsOf(played.before, played.move) : [];
  const isAlsoPlayed = ({ kind, squares }: Effect): boolean =>
    shared.some(
      (each) =>
        each.kind === kind &&
        (played?.from === ply.from ? kind === 'development' || FAINT.includes(kind) : each.squares[0] === squares[0]),
    );
  const matters = (effect: Effect): boolean => {
    const [square] = effect.squares;
    switch (effect.kind) {
      case 'capture':
        return !isRecapture(ply, sequence) && !captureOf(other.plies.slice(0, 6), square);
      case 'trade':
        return effect.gain !== undefined || !isRecapture(ply, sequence);
      case 'defence':
        return captureOf(other.plies.slice(0, 8), square) !== undefined && !captureOf(rest.slice(0, 4), square);
      case 'denies-square':
        return other.plies.slice(0, 6).some(({ to, before }) => to === square && before.turn !== ply.before.turn);
      default:
        return !IDLE.includes(effect.kind) && !isAlsoPlayed(effect) && (!isGrave || !isSlight(effect));
    }
  };
  const effects = effectsOf(ply.before, ply.move, movesOf(rest))
    .map((effect) =>
      'gain' in effect && effect.gain && !weighs(effect.gain, ply.after) ? { ...effect, gain: undefined } : effect,
    )
    .filter(matters);
  // What a piece does from the square on which it takes a doomed one is beside the point.
  if (
    ply.captured &&
    ply.captured !== 'pawn' &&
    !isRecapture(ply, sequence) &&
    effects.every(({ kind }) => kind !== 'capture' && kind !== 'trade')
  )
    return [];
  const telling = effects.filter(({ kind }) => !FAINT.includes(kind));
  const isNew = ({ kind }: Effect, index: number): boolean =>
    telling
      .slice(0, index)
      .every((each) => each.kind !== kind && !(kind === 'pawn-storm' && each.kind === 'pawn-break'));
  if (telling.length > 0) return telling.filter(isNew).slice(0, 2);
  return ply.captured || ply.after.inCheck ? [] : effects.slice(0, 1);
}

/** A threat shows when the defender passes. A slower plan shows as the next move of the line. */
async function planAfter(key: Ply, sequence: Sequence, other: Sequence, inquiry: Inquiry): Promise<Plan | undefined> {
  const [reply, next] = sequence.plies.slice(key.index + 1);
  if (key.captured && reply?.to === key.to) return undefined;
  const threat = await inquiry.threatAfter(movesOf(sequence.plies.slice(0, key.index + 1)));
  const first = threat?.plies[0];
  const isPrepared = (ply: Ply): boolean =>
    ply.from === key.to ||
    key.after.attacksFrom(key.to).includes(ply.to) ||
    !key.before.legalMoves().includes(ply.move);
  const joinsIn = threat?.plies.slice(0, 5).some(({ from, captured }) => from === key.to && captured);
  if (
    threat &&
    first &&
    (isPrepared(first) || joinsIn) &&
    threat.lead - sequence.lead >= LEAST_THREAT + marginAt(sequence.lead) / 2
  ) {
    const gain = gainsIn(threat, 0).find(({ size, plies }) =>
      size < 2 ? first.captured && plies.length <= 3 : plies.length <= 5,
    );
    const capture = gain && keyCapture(threat, gain);
    if (gain && capture)
      return {
        ply: first,
        isThreat: true,
        point: gainPoint(threat, gain),
        victim: manAt(first.before, traceBack(threat.plies, victimSquare(capture), capture.index, 0)),
        gainsTime: capture === first && first.captured !== 'pawn' && reply?.from === first.to && !reply.captured,
      };
    const effect = effectsAt(first, threat, other).find(({ kind }) => STRONG.includes(kind));
    if (!first.captured && (effect || (first.from === key.to && key.role === 'knight')))
      return { ply: first, isThreat: true, effect };
  }
  if (!next || next.captured || next.before.inCheck || isPlayedAnyway(next, other)) return undefined;
  const effect = effectsAt(next, sequence, other).find(({ kind }) => STRONG.includes(kind));
  const isRoute =
    next.from === key.to &&
    key.role === 'knight' &&
    rankFor(key.before.turn, next.to) > rankFor(key.before.turn, key.to);
  return (effect && (isPrepared(next) || first?.move === next.move)) || isRoute
    ? { ply: next, isThreat: false, effect }
    : undefined;
}

const isTraded = (role: Role, { plies }: Sequence, within: number): boolean =>
  plies.slice(0, within).some(({ captured, index }) => captured === role && plies[index + 1]?.captured === role);

/** `won` is material that the line wins, and that is too little or too far off to be the reason by itself. */
export async function ideaAt(
  key: Ply,
  sequence: Sequence,
  other: Sequence,
  inquiry: Inquiry,
  won?: Cause,
): Promise<Idea> {
  const isOwn = won?.outcome.kind === 'material' && won.plies[key.index]?.move === key.move;
  const wins = isOwn ? { ...won.outcome, plies: won.plies } : undefined;
  return {
    plies: sequence.plies.slice(0, key.index + 1),
    effects: effectsAt(key, sequence, other),
    plan: await planAfter(key, sequence, other, inquiry),
    wins,
    trades: key.after.inCheck
      ? ['queen' as const, 'rook' as const].find(
          (role) => isTraded(role, sequence, key.index + 4) && !isTraded(role, other, 6),
        )
      : undefined,
  };
}

/** The attacker's first move that says something. One that he plays at once in the `other` line too says nothing. */
export function keyPlyOf(sequence: Sequence, other: Sequence): Ply | undefined {
  const { plies } = sequence;
  // After a move that the defender is free to choose, the line is only one of many.
  const isFree = (ply: Ply): boolean => ply.index > firstIndex(sequence) + 2 && !isForcing(plies[ply.index - 2] as Ply);
  const moves = attackerPlies(sequence)
    .slice(0, 3)
    .filter((ply) => !isFree(ply));
  const [first] = moves;
  const played = plies[0] as Ply;
  if (first && first.index === 1 && !first.captured && targetsOf(first.after, first.to).includes(played.to))
    return first;
  const isDue = (ply: Ply): boolean => {
    const isPlainTrade = ply.captured !== undefined && sequence.plies[ply.index + 1]?.to === ply.to;
    const effects = effectsAt(ply, sequence, other);
    const isIdle = effects.every((effect) => effect.kind === 'trade' && !effect.gain && effect.own !== 'queen');
    return (
      ply.before.inCheck || ((isRecapture(ply, sequence) || isPlainTrade) && isIdle) || isPlayedAnyway(ply, other, 2)
    );
  };
  const key = moves.find((ply) => !isDue(ply));
  if (!key || key.index === firstIndex(sequence)) return key;
  const isStrong = effectsAt(key, sequence, other).some(
    ({ kind }) => STRONG.includes(kind) || kind === 'attack' || kind === 'capture',
  );
  return isStrong && !isPlayedAnyway(key, other)
    ? key
    : moves.slice(0, 1).find((ply) => ply.captured && !isRecapture(ply, sequence));
}

/** What a line gets within its first exchange and keeps, where the `other` does not. */
export function assetOf(
  sequence: Sequence,
  other: Sequence,
): { readonly feature: Feature; readonly ply: number } | undefined {
  const { plies, attacker } = sequence;
  const start = (plies[0] as Ply).before;
  return lastingGains(start, movesOf(plies), movesOf(other.plies), attacker).find(({ feature, ply }) => {
    const isForced = plies.slice(firstIndex(sequence) + 1, ply + 1).every(({ captured }) => captured);
    // A king that moves while it is in check has no choice.
    if (feature.kind === 'uncastled-king' && start.inCheck) return false;
    const isInProportion = !SLIGHT.includes(feature.kind) || sequence.lead + other.lead <= MOST_SLIGHT_LOSS;
    return isInProportion && weighs(feature, (plies[ply] as Ply).after) && (isForced || feature.kind === 'king-attack');
  });
}

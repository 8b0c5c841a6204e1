// The key move of a line that wins nothing by force, and what it achieves.

import type { Role } from '../../../chess/piece';
import { WINNING_LEAD } from '../../../chess/score';
import { type Inquiry, marginAt } from '../evidence';
import { isEnding } from '../facts/endings';
import type { Point } from '../facts/fact';
import { gainsIn, keyCapture, settledGain } from '../facts/gains';
import { mateIn } from '../facts/mates';
import { gainPoint } from '../facts/point';
import { rankFor, targetsOf } from '../geometry';
import { isJust, type Trade } from '../material';
import type { Effect } from '../position/effects';
import { type Man, manAt } from '../position/fact';
import { type Feature, lastingGains } from '../position/features';
import { scopeOf } from '../position/pieces';
import {
  attackerPlies,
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
import { effectsAt, isForceful, isOutOfProportion, isRecapture, SLIGHT, STRONG, weighs } from './telling';

/** The move that the key move prepares. */
export interface Plan {
  readonly ply: Ply;
  /** What it would win if the defender passed, and by which motif. */
  readonly point?: Point;
  readonly victim?: Man;
  /** Whether the defender spends his move on saving the victim. */
  readonly gainsTime?: boolean;
  readonly effect?: Effect;
  /** A piece that it attacks, and that has next to nowhere to go. */
  readonly cornered?: Man;
}

export interface Idea {
  /** The start of a sequence, up to the key move. */
  readonly plies: readonly Ply[];
  readonly effects: readonly Effect[];
  readonly plan?: Plan;
  /** Material that the line wins by force and the other does not, with the plies that show it. */
  readonly wins?: { readonly size: number; readonly trade: Trade; readonly plies: readonly Ply[] };
  /** Whether it wins material in the end, where the defender can choose what and how. */
  readonly winsInTheEnd?: boolean;
  /** The pieces that come off by force after a check, and stay on in the other line. */
  readonly trades?: Role;
}

/** Material that accounts for less of the loss than this would only hide the point. */
const LEAST_SHARE = 0.4;

/** In centipawns: what a free move must add for it to be a threat. */
const LEAST_THREAT = 70;

const isWorthPreparing = ({ kind }: Effect): boolean => STRONG.includes(kind) && kind !== 'king-march';

const corneredBy = ({ after }: Ply, effect?: Effect): Man | undefined =>
  effect?.kind === 'chases-piece' && scopeOf(after, effect.piece.square).length <= 1 ? effect.piece : undefined;

/** A threat shows when the defender passes. A slower plan shows as the next move of the line. */
async function planAfter(key: Ply, sequence: Sequence, other: Sequence, inquiry: Inquiry): Promise<Plan | undefined> {
  const [reply, next] = sequence.plies.slice(key.index + 1);
  // What follows a capture is beside the point, unless it is a recapture.
  if (key.captured && (reply?.to === key.to || !isRecapture(key, sequence))) return undefined;
  const threat = await inquiry.threatAfter(movesOf(sequence.plies.slice(0, key.index + 1)));
  const first = threat?.plies[0];
  const isPrepared = (ply: Ply): boolean =>
    ply.from === key.to ||
    key.after.attacksFrom(key.to).includes(ply.to) ||
    (ply.role === 'pawn' && !ply.captured ? ply.to === key.from : !key.before.attacksFrom(ply.from).includes(ply.to));
  const joinsIn = threat?.plies.slice(0, 5).some(({ from, captured }) => from === key.to && captured);
  if (
    threat &&
    first &&
    (isPrepared(first) || joinsIn) &&
    threat.lead - sequence.lead >= LEAST_THREAT + marginAt(sequence.lead) / 2
  ) {
    const mate = mateIn(threat);
    if (mate?.outcome.kind === 'mate' && mate.outcome.moves !== undefined) return { ply: first, point: mate };
    const gain = gainsIn(threat, 0).find(({ size, plies }) =>
      size < 2 ? first.captured && plies.length <= 3 : plies.length <= 5,
    );
    const capture = gain && keyCapture(threat, gain);
    const point = gain && gainPoint(threat, gain);
    const isRemote = gain !== undefined && gain.size < 2 && capture !== first;
    if (point && capture && !isRemote)
      return {
        ply: first,
        point,
        victim: manAt(first.before, traceBack(threat.plies, victimSquare(capture), capture.index, 0)),
        gainsTime: capture === first && first.captured !== 'pawn' && reply?.from === first.to && !reply.captured,
      };
    const effect = effectsAt(first, threat, other).find(isWorthPreparing);
    if (!first.captured && (effect || (first.from === key.to && key.role === 'knight' && !key.captured)))
      return { ply: first, effect, cornered: corneredBy(first, effect) };
  }
  // The piece may go on a move later. What it aims at must be on the board now, and not come with the defender's reply.
  const onward = sequence.plies[key.index + 4];
  const later = next?.from !== key.to && onward?.from === key.to && key.role !== 'pawn' ? onward : next;
  if (!later || later.captured || later.before.inCheck || isPlayedAnyway(later, other)) return undefined;
  const effect = effectsAt(later, sequence, other).find(isWorthPreparing);
  const isOnBoard =
    effect && later.before.pieceAt(effect.squares[0])?.role === key.after.pieceAt(effect.squares[0])?.role;
  const isLegal = key.after.pieceAt(later.from)?.role === later.role && (later.from === key.to || !reply?.captured);
  const isRoute =
    later.from === key.to &&
    key.role === 'knight' &&
    !key.captured &&
    rankFor(key.before.turn, later.to) > rankFor(key.before.turn, key.to);
  if (isOnBoard && isLegal && isPrepared(later)) return { ply: later, effect, cornered: corneredBy(later, effect) };
  return isRoute ? { ply: later } : undefined;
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
  const isOwn =
    won?.outcome.kind === 'material' &&
    won.plies[key.index]?.move === key.move &&
    (won.share >= LEAST_SHARE ||
      (won.plies.slice(key.index).every(({ captured }) => captured) && !isEnding(key.before)));
  const effects = effectsAt(key, sequence, other);
  const plan = await planAfter(key, sequence, other, inquiry);
  const lastCheck =
    (attackerPlies(sequence).find(({ index, after }) => index > key.index && !after.inCheck)?.index ?? 9) - 2;
  const isEarned = effects.length > 0 || plan !== undefined || isForcing(key);
  const isVague = won?.isDistant && won.outcome.kind === 'material' && !isJust(won.outcome.trade, 'pawn');
  const wins = isOwn && isEarned && !isVague ? { ...won.outcome, plies: won.plies } : undefined;
  const atEnd = (line: Sequence): number => settledGain(line, line.plies.length - 3);
  const isBorneOut = sequence.lead >= WINNING_LEAD / 2 && sequence.lead + other.lead >= WINNING_LEAD / 2;
  const winsInTheEnd =
    !wins && isBorneOut && (isVague || (atEnd(sequence) >= 2 && atEnd(sequence) + atEnd(other) >= 2));
  return {
    plies: sequence.plies.slice(0, key.index + 1),
    effects,
    plan,
    wins,
    winsInTheEnd,
    trades: key.after.inCheck
      ? ['queen' as const, 'rook' as const].find(
          (role) => isTraded(role, sequence, Math.min(lastCheck, key.index + 6) + 3) && !isTraded(role, other, 6),
        )
      : undefined,
  };
}

/** The attacker's first move that says something. One that he plays at once in the `other` line too says nothing. */
export function keyPlyOf(sequence: Sequence, other: Sequence): Ply | undefined {
  const { plies } = sequence;
  // After a move that the defender is free to choose, the line is only one of many.
  const isFree = (ply: Ply): boolean =>
    ply.index > firstIndex(sequence) + 2 && !(isForcing(plies[ply.index - 2] as Ply) && isForcing(ply));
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
  const isStrong = effectsAt(key, sequence, other).some(isForceful);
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
    const isForced = plies
      .slice(firstIndex(sequence) + 1, ply + 1)
      .every(({ captured, before }) => captured || before.inCheck);
    // A king that moves while it is in check has no choice.
    if (feature.kind === 'uncastled-king' && start.inCheck) return false;
    const isInProportion =
      !SLIGHT.includes(feature.kind) ||
      (!isOutOfProportion(feature, sequence, other) && plies.slice(0, 2).some(({ captured }) => captured));
    return isInProportion && weighs(feature, (plies[ply] as Ply).after) && (isForced || feature.kind === 'king-attack');
  });
}

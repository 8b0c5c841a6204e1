// Material that a move loses or fails to win: whether that is its point, and how to say so.
import { currentPosition, type History, withMove } from '../../../chess/history';
import { isEnPassant } from '../../../chess/move';
import { scoreFor } from '../../../chess/score';
import { makeSquare } from '../../../chess/square';
import { type Gain, gainsIn, keyCapture, settledGain, spoilsOf } from '../gains';
import { nameAt, passed } from '../geometry';
import { cheapestCapture, exchangeGainOf, gainOn, isJust, VALUES } from '../material';
import type { Probe } from '../reason';
import {
  arrowOf,
  attackerPlies,
  branchOf,
  type Claim,
  captureOf,
  type Finding,
  firstIndex,
  isForcing,
  type Ply,
  type Sequence,
  traceBack,
  victimSquare,
} from '../sequence';
import { isEnding } from './endings';
import { findMate } from './mates';
import { promotionIn, type Tactic, tacticBefore } from './tactics';

const ACCEPTANCE_NODES = 10_000;

/** The attacker's moves in a line that wins something. */
const MOST_MOVES = 5;
const MOST_MOVES_FOR_A_PAWN = 3;

/** The weight of a gain that is true, but given only where nothing else is found. */
const LAST_RESORT = 0.17;

/** In centipawns. A side that stands no better than this after winning a pawn was hardly playing for it. */
const LEAST_LEAD_OF_A_PAWN = 50;

/** The material that the move loses or fails to win, where the `other` line does better. `history` leads to both. */
export async function findWinnings(
  history: History,
  sequence: Sequence,
  other: Sequence,
  probe: Probe,
): Promise<Finding | undefined> {
  const gains = gainsIn(sequence, sequence.way === 'allows' && wasDue(sequence, other) ? 1 : 0);
  const weighed = gains.map((gain) => ({ gain, weight: weightOf(sequence, other, gain) }));
  // The line stops at the first gain that makes the point.
  const most = Math.max(...weighed.map(({ weight }) => weight));
  const best = weighed.find(({ weight }) => weight >= 0.9 * most);
  if (!best || best.weight <= 0) return undefined;
  const plain = describeGain(sequence, best.gain);
  const hidden = plain.kind === 'material' ? await hiddenTactic(history, sequence, best.gain, probe) : undefined;
  const claim = hidden ?? plain;
  // Without an idea to follow, a long line is hard to learn from.
  const isObscure =
    claim.kind === 'material' && attackerPlies({ ...sequence, plies: claim.plies }).length >= MOST_MOVES;
  if (isObscure) return { ...claim, weight: LAST_RESORT };
  return { ...claim, weight: best.weight + (claim.kind === 'material' ? 0 : 0.08) };
}

/** A capture that was there for the taking either way, such as a recapture, is no part of the story. */
function wasDue({ plies: [played, reply] }: Sequence, missed: Sequence): boolean {
  const taken = -(played?.gain ?? 0);
  return taken > 0 && settledGain(missed, 0) >= taken && reply?.to !== played?.to;
}

/** Whether the `other` line is without the gain: by `count`, or only in that the same `man` is not taken there. */
function contrastOf(sequence: Sequence, other: Sequence, gain: Gain): 'count' | 'man' | undefined {
  const end = gain.plies.length - 1;
  const capture = keyCapture(sequence, gain);
  const victim = capture && traceBack(sequence.plies, victimSquare(capture), capture.index, 0);
  const alsoTaken = victim === undefined ? undefined : captureOf(other.plies.slice(0, end + 5), victim);
  // The two sequences count for opposite sides.
  if (alsoTaken && -settledGain(other, alsoTaken.index) >= gain.size / 2) return undefined;
  if (settledGain(sequence, end) + settledGain(other, end) >= Math.max(1, gain.size / 2)) return 'count';
  // The other line may be a sacrifice, whose count says nothing.
  return capture && !alsoTaken ? 'man' : undefined;
}

/** More for a gain that accounts for the whole drop in the score, and less for each move that has to be foreseen. */
function weightOf(sequence: Sequence, other: Sequence, gain: Gain): number {
  const { way, lead } = sequence;
  const { size, plies } = gain;
  const moves = attackerPlies({ ...sequence, plies });
  const quiet = moves.filter((ply) => !isForcing(ply) && !(ply.role === 'pawn' && isEnding(ply.before))).length;
  const isPawn = size < 2;
  const contrast = contrastOf(sequence, other, gain);
  const mostMoves = isPawn ? MOST_MOVES_FOR_A_PAWN + (quiet === 0 ? 1 : 0) : MOST_MOVES;
  if (!contrast || moves.length > mostMoves) return 0;
  if (way === 'misses' && isPawn && moves.length > 1 && lead < LEAST_LEAD_OF_A_PAWN) return 0;
  const lastResort = LAST_RESORT + 0.001 * (Math.min(size, 9) - moves.length);
  if (isPawn ? quiet > 1 || contrast === 'man' : quiet > 2) return lastResort;

  const drop = (lead + other.lead) / 100;
  const needed = Math.min(moves.some(({ before }) => isEnding(before)) ? 2 : 3, Math.max(1, 0.6 * drop));
  const effort = 0.08 * (moves.length - 1) + 0.07 * quiet;
  const share = Math.max(isPawn ? 0 : 0.85, Math.min(1, size / needed));
  const weight =
    share + 0.015 * Math.min(size, 9) - effort + (way === 'allows' ? 0.05 : 0) - (contrast === 'man' ? 0.1 : 0);
  // A piece that can be taken at once is the point, whoever stood better.
  return Math.max(lastResort, weight * (moves.length === 1 && !isPawn ? 1 : relevance(sequence, other)));
}

/** A move that throws away a lead is better explained by what it misses, and one that loses by what it allows. */
export function relevance({ way, lead }: Sequence, other: Sequence): number {
  const share = Math.max(0, Math.min(1, (2 * lead) / Math.max(1, lead + other.lead)));
  const least = way === 'allows' ? 0.7 : 0.35;
  return least + (1 - least) * share;
}

function tacticOf(sequence: Sequence, gain: Gain): Tactic | undefined {
  const capture = keyCapture(sequence, gain);
  const promotion = promotionIn(sequence, gain.plies);
  const tactic = capture && tacticBefore(sequence, capture);
  return promotion && gain.size > VALUES[capture?.captured ?? 'pawn'] + 2 ? promotion : (tactic ?? promotion);
}

export function describeGain(sequence: Sequence, gain: Gain): Claim {
  const { way } = sequence;
  const { plies, size } = gain;
  const spoils = spoilsOf(sequence, gain);
  const tactic = tacticOf(sequence, gain);
  if (tactic) return { kind: tactic.kind, way, words: tactic[way](spoils), plies, pointers: tactic.pointers };

  const capture = keyCapture(sequence, gain);
  const [played] = plies;
  const first = plies[firstIndex(sequence)];
  const pointers = [first, capture].flatMap((ply) => (ply ? [arrowOf(ply)] : []));
  const isAtOnce =
    capture?.captured && capture === first && plies.slice(capture.index).every(({ to }) => to === capture.to);
  if (played && isAtOnce && size > 0 && exchangeGainOf(capture.before, capture.move) > 0) {
    const isOutnumbered = size < 2 && capture.captured !== 'pawn' && plies.length > capture.index + 2;
    const count = `${plainWords(sequence, spoils)}, as ${makeSquare(capture.to)} has more attackers than defenders`;
    const direct = way === 'allows' ? describeHanging(played, capture, spoils) : describeUntaken(capture, spoils);
    const words = isOutnumbered ? count : direct;
    return { kind: 'hanging', way, words, plies, pointers: [...pointers, [victimSquare(capture)]] };
  }
  return { kind: 'material', way, words: plainWords(sequence, spoils), plies, pointers };
}

const plainWords = ({ way }: Sequence, spoils: string): string =>
  `${way === 'allows' ? 'loses' : 'misses winning'} ${spoils}`;

function describeUntaken(capture: Ply, spoils: string): string {
  const words = `misses taking ${nameAt(capture.before, victimSquare(capture))}${isEnPassant(capture.move) ? ' en passant' : ''}`;
  const price = priceIn(spoils, capture);
  if (price) return `${words}, at the price of only ${price}`;
  return isJust(spoils, capture.captured ?? 'pawn') ? words : `${words}, which wins ${spoils}`;
}

/** "a pawn", where the spoils are the captured man "for a pawn". */
const priceIn = (spoils: string, { captured }: Ply): string | undefined =>
  new RegExp(`^(?:a|the) ${captured} for (.*)`).exec(spoils)?.[1];

/** Says how the move came to leave something to be taken, which is what a player can learn from. */
function describeHanging(played: Ply, capture: Ply, spoils: string): string {
  const square = victimSquare(capture);
  const victim = nameAt(capture.before, square);
  const consolation = priceIn(spoils, capture);
  const cost = consolation
    ? `, and gets only ${consolation} for it`
    : isJust(spoils, capture.captured ?? 'pawn')
      ? ''
      : `, and loses ${spoils}`;
  if (played.to === square) return `hangs the ${capture.captured} on ${makeSquare(square)}${cost}`;
  const hanging = `leaves ${victim} hanging`;
  const earlier = passed(played.before);
  if (!earlier || gainOn(earlier, square) > 0) return hanging + cost;
  if (!played.before.attacksFrom(capture.from).includes(square))
    return `${hanging} by opening the enemy ${capture.role}'s line${cost}`;
  const color = played.before.turn;
  const wasGuard = played.before.attackersOf(square, color).includes(played.from);
  const isGuard = played.after.attackersOf(square, color).includes(played.to);
  return wasGuard && !isGuard ? `${hanging}, as the ${played.role} no longer guards it${cost}` : hanging + cost;
}

/**
 * An engine declines a sacrifice and gives up a little, so its line hides the idea. A player would take, and needs to
 * see why that fails.
 */
async function hiddenTactic(
  history: History,
  sequence: Sequence,
  gain: Gain,
  probe: Probe,
): Promise<Claim | undefined> {
  const { way, plies } = sequence;
  const offer = attackerPlies({ ...sequence, plies: gain.plies })
    .slice(0, 2)
    .find(
      ({ after, to, index }) =>
        plies[index + 1]?.to !== to && (index < 2 || plies[index - 1]?.to !== to) && gainOn(after, to) > 0,
    );
  const capture = offer && cheapestCapture(offer.after, offer.to);
  if (!offer || capture === undefined) return undefined;
  const reached = [...plies.slice(0, offer.index + 1).map(({ move }) => move), capture].reduce(withMove, history);
  const rest =
    currentPosition(reached).legalMoves().length > 0 && (await probe({ history: reached, nodes: ACCEPTANCE_NODES }));
  if (!rest) return undefined;
  const accepted = branchOf(sequence, offer.index + 1, { score: rest.score, moves: [capture, ...rest.moves] });
  const spoils = spoilsOf(sequence, gain);
  if ('mate' in rest.score) {
    // The score counts from the capture, and the sequence from its start.
    const moves = scoreFor(sequence.attacker, rest.score);
    const mate = 'mate' in moves && moves.mate > 0 ? moves.mate + 1 + (offer.index >> 1) : Infinity;
    const found = mate <= 4 ? findMate({ ...accepted, score: scoreFor(sequence.attacker, { mate }) }) : undefined;
    if (!found) return undefined;
    const onBackRank = found.kind === 'back-rank';
    const words = `${plainWords(sequence, spoils)}, as taking the ${offer.role} runs into ${onBackRank ? 'a back-rank mate' : 'a mating attack'}`;
    return { ...found, kind: onBackRank ? 'back-rank' : 'mating-attack', words };
  }
  const bigger = gainsIn(accepted, gain.from).find(
    ({ size, plies: { length } }) => size >= gain.size && length > offer.index + 2,
  );
  const tactic = bigger && bigger.plies.length <= offer.index + 7 ? tacticOf(accepted, bigger) : undefined;
  if (!bigger || !tactic || tactic.kind === 'promotion') return undefined;
  const words = tactic[way](bigger.size > gain.size ? `at least ${spoils}` : spoils);
  return { kind: tactic.kind, way, words, plies: bigger.plies, pointers: tactic.pointers };
}

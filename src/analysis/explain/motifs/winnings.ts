// Material that a move loses or fails to win: whether that is its point, and how to say so.
import type { History } from '../../../chess/history';
import { isEnPassant, moveTo } from '../../../chess/move';
import { makeSquare } from '../../../chess/square';
import { arrowOf, type Claim, type Finding } from '../claim';
import { type Gain, gainsIn, keyCapture, settledGain, spoilsOf } from '../gains';
import { nameAt, passed, pawnName, targetsOf } from '../geometry';
import { exchangeGainOf, gainOn, isJust } from '../material';
import type { Probe } from '../reason';
import {
  attackerPlies,
  captureOf,
  firstIndex,
  isForcing,
  type Ply,
  type Sequence,
  traceBack,
  victimSquare,
} from '../sequence';
import { isEnding } from './endings';
import { declinedOffer, refuteTaking } from './natural-defence';
import { tacticBehind } from './tactics';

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
  const gains = gainsIn(sequence, sequence.direction === 'allows' && wasDue(sequence, other) ? 1 : 0);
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
  const { direction, lead } = sequence;
  const { size, plies } = gain;
  const moves = attackerPlies({ ...sequence, plies });
  const quiet = moves.filter((ply) => !isForcing(ply) && !(ply.role === 'pawn' && isEnding(ply.before))).length;
  const isPawn = size < 2;
  const contrast = contrastOf(sequence, other, gain);
  const mostMoves = isPawn ? MOST_MOVES_FOR_A_PAWN + (quiet === 0 ? 1 : 0) : MOST_MOVES;
  if (!contrast || moves.length > mostMoves) return 0;
  if (direction === 'misses' && isPawn && moves.length > 1 && lead < LEAST_LEAD_OF_A_PAWN) return 0;
  const lastResort = LAST_RESORT + 0.001 * (Math.min(size, 9) - moves.length);
  if (isPawn ? quiet > 1 || contrast === 'man' : quiet > 2) return lastResort;

  const drop = (lead + other.lead) / 100;
  const needed = Math.min(moves.some(({ before }) => isEnding(before)) ? 2 : 3, Math.max(1, 0.6 * drop));
  const effort = 0.08 * (moves.length - 1) + 0.07 * quiet;
  const share = Math.max(isPawn ? 0 : 0.85, Math.min(1, size / needed));
  const weight =
    share + 0.015 * Math.min(size, 9) - effort + (direction === 'allows' ? 0.05 : 0) - (contrast === 'man' ? 0.1 : 0);
  // A piece that can be taken at once is the point, whoever stood better.
  return Math.max(lastResort, weight * (moves.length === 1 && !isPawn ? 1 : relevance(sequence, other)));
}

/** A move that throws away a lead is better explained by what it misses, and one that loses by what it allows. */
export function relevance({ direction, lead }: Sequence, other: Sequence): number {
  const share = Math.max(0, Math.min(1, (2 * lead) / Math.max(1, lead + other.lead)));
  const least = direction === 'allows' ? 0.7 : 0.35;
  return least + (1 - least) * share;
}

export function describeGain(sequence: Sequence, gain: Gain): Claim {
  const { direction } = sequence;
  const { plies, size } = gain;
  const spoils = spoilsOf(sequence, gain);
  const tactic = tacticBehind(sequence, gain);
  if (tactic)
    return { kind: tactic.kind, direction, words: tactic[direction](spoils), plies, pointers: tactic.pointers };

  const capture = keyCapture(sequence, gain);
  const [played] = plies;
  const first = plies[firstIndex(sequence)];
  const pointers = [first, capture].flatMap((ply) => (ply ? [arrowOf(ply)] : []));
  const isAtOnce =
    capture?.captured && capture === first && plies.slice(capture.index).every(({ to }) => to === capture.to);
  if (played && isAtOnce && size > 0 && exchangeGainOf(capture.before, capture.move) > 0) {
    const isOutnumbered = size < 2 && capture.captured !== 'pawn' && plies.length > capture.index + 2;
    const count = `${plainWords(sequence, spoils)}, as ${makeSquare(capture.to)} has more attackers than defenders`;
    const direct = direction === 'allows' ? describeHanging(played, capture, spoils) : describeUntaken(capture, spoils);
    const words = isOutnumbered ? count : direct;
    const isRegained = direction === 'allows' && size < 2 && isCheckDeclined(sequence, capture);
    const upshot = isRegained ? 'A check to win it back is no better.' : undefined;
    return { kind: 'hanging', direction, words, upshot, plies, pointers: [...pointers, [victimSquare(capture)]] };
  }
  if (!played || !capture?.captured || capture.captured === 'pawn' || !isJust(spoils, capture.captured)) {
    return { kind: 'material', direction, words: plainWords(sequence, spoils), plies, pointers };
  }
  // The piece is named where it stands when the line that is shown begins.
  const square = traceBack(plies, victimSquare(capture), capture.index, firstIndex(sequence));
  const piece = nameAt(direction === 'allows' ? played.after : played.before, square);
  const words = `${direction === 'allows' ? 'loses' : 'misses the chance to win'} ${piece}`;
  return { kind: 'material', direction, words, plies, pointers: [...pointers, [square]] };
}

/** Whether a safe check would also attack the man that has taken, and the best defence does without it. */
function isCheckDeclined({ plies }: Sequence, { after, index, to }: Ply): boolean {
  const checks = after.legalMoves().filter((move) => {
    const checked = after.play(move);
    return checked.inCheck && gainOn(checked, moveTo(move)) === 0 && targetsOf(checked, moveTo(move)).includes(to);
  });
  const defence = plies[index + 1];
  return checks.length > 0 && defence !== undefined && !checks.includes(defence.move);
}

const plainWords = ({ direction }: Sequence, spoils: string): string =>
  `${direction === 'allows' ? 'loses' : 'misses winning'} ${spoils}`;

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
  const loss = consolation ? `, and gets only ${consolation} for it` : `, and loses ${spoils}`;
  const cost = isJust(spoils, capture.captured ?? 'pawn') ? '' : loss;
  if (played.to === square) return `hangs the ${capture.captured} on ${makeSquare(square)}${cost}`;
  const hanging = `leaves ${victim} hanging`;
  const earlier = passed(played.before);
  if (!earlier || gainOn(earlier, square) > 0) return hanging + cost;
  if (!played.before.attacksFrom(capture.from).includes(square))
    return `${hanging} by opening the enemy ${capture.role}'s line${cost}`;
  const color = played.before.turn;
  const wasGuard = played.before.attackersOf(square, color).includes(played.from);
  const isGuard = played.after.attackersOf(square, color).includes(played.to);
  const piece = played.role === capture.captured ? `other ${played.role}` : played.role;
  const guard = played.role === 'pawn' ? pawnName(played.from) : `the ${piece}`;
  return wasGuard && !isGuard ? `${hanging}, as ${guard} no longer guards it${cost}` : hanging + cost;
}

/** The idea behind a gain that the line hides, because the defender declines a sacrifice and gives up a little. */
async function hiddenTactic(
  history: History,
  sequence: Sequence,
  gain: Gain,
  probe: Probe,
): Promise<Claim | undefined> {
  const { direction } = sequence;
  const offer = declinedOffer(sequence, gain.plies.length);
  const refutation = offer && (await refuteTaking(history, sequence, offer, gain.from, gain.size, probe));
  if (!refutation || (refutation.kind === 'material' && !refutation.tactic)) return undefined;
  const { kind, outcome, size, tactic, plies, pointers } = refutation;
  const spoils = spoilsOf(sequence, gain);
  const words = tactic
    ? tactic[direction](size > gain.size ? `at least ${spoils}` : spoils)
    : `${plainWords(sequence, spoils)}, as taking ${offer.captured ? 'back' : `the ${offer.role}`} ${outcome}`;
  return { kind: tactic?.kind ?? kind, direction, words, plies, pointers };
}

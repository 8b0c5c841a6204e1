// Material as a cause. It is counted after the recaptures, is forced, and is not lost in the other line too.

import { WINNING_LEAD, winPercent } from '../../../chess/score';
import { VALUES } from '../../../chess/values';
import { extended, type Inquiry, marginAt, rescored } from '../evidence';
import { isEnding } from '../facts/endings';
import type { Motif } from '../facts/fact';
import { balanceOf, type Gain, gainsIn, keyCapture, settledGain } from '../facts/gains';
import { gainPoint } from '../facts/means';
import { motifsIn } from '../facts/motifs';
import { rankFor, roleAt, targetsOf } from '../geometry';
import { CENTIPAWNS_A_PAWN, exchangeGainOf, gainOn, materialLead, type Trade, winsPiece } from '../material';
import {
  attackerPlies,
  captureOf,
  firstIndex,
  lossBetween,
  type Ply,
  reversed,
  type Sequence,
  traceBack,
} from '../sequence';
import { isForcing, victimSquare } from '../step';
import type { Cause } from './cause';
import { declinedSacrifice, failedEscape, offerPoint } from './side-lines';

/** The attacker's moves that a player can be asked to foresee, and how many of them may be quiet. */
const FORESIGHT = { pawn: { moves: 3, quiet: 1 }, more: { moves: 6, quiet: 2 } } as const;

/** In plies: how far off a gain may be at all, how far a pawn, and how far where no motif leads to it. */
const FURTHEST = 10;
const FURTHEST_PAWN = 6;
const FURTHEST_UNNAMED = 8;

/** In plies. In a longer line the defender has too many choices for one of them to stand for all. */
const SHORT_LINE = 6;

const TAIL_NODES = 10_000;

/** In winning percentage. Where a line's end scores so differently from its start, it has a blunder in it. */
const MOST_DRIFT = 12;

/** A capture that was there for the taking either way, such as a recapture, is no part of the story. */
export function countsFrom({ direction, lead, plies: [played, reply] }: Sequence, other?: Sequence): number {
  const taken = direction === 'allows' ? -(played?.gain ?? 0) : 0;
  const isDue = other && taken > 0 && settledGain(other, 0) >= taken && reply?.to !== played?.to;
  // What only a combination would have won was not there for the taking.
  return isDue && (other.plies[0]?.captured || lead > 0) ? 1 : 0;
}

/** Pawns that fall one after another are no easier to foresee than one. */
const isPawn = (sequence: Sequence, gain: Gain): boolean =>
  gain.size < VALUES.rook && (keyCapture(sequence, gain)?.captured ?? 'pawn') === 'pawn';

function isForeseeable(sequence: Sequence, gain: Gain): boolean {
  const { size, plies } = gain;
  const moves = attackerPlies({ ...sequence, plies });
  const isQuiet = (ply: Ply): boolean => {
    const threatens = size >= 2 && targetsOf(ply.after, ply.to).some((target) => roleAt(ply.after, target) !== 'pawn');
    return !(isForcing(ply) || ply.before.inCheck || threatens || (ply.role === 'pawn' && isEnding(ply.before)));
  };
  const quiet = moves.filter(isQuiet).length;
  const limit = FORESIGHT[isPawn(sequence, gain) ? 'pawn' : 'more'];
  return moves.length <= limit.moves + Number(quiet === 0) && quiet <= limit.quiet;
}

/** Whether the defender, not being in check, gives the man by choice: a pawn by a push, or a safe piece for a spite check. */
export function isGambit(sequence: Sequence, gain: Gain): boolean {
  const capture = keyCapture(sequence, gain);
  const gift = capture && capture.index > firstIndex(sequence) ? gain.plies[capture.index - 1] : undefined;
  if (!gift || gift.before.inCheck || gift.to !== victimSquare(capture as Ply)) return false;
  if (gift.role === 'pawn') return gain.size < 2 && !gift.captured;
  const wasSafe = gift.before.attackersOf(gift.from, sequence.attacker).length === 0;
  const stopsPawn = gift.captured === 'pawn' && rankFor(sequence.attacker, gift.to) >= 5;
  return wasSafe && !stopsPawn && gift.after.inCheck && exchangeGainOf(gift.before, gift.move) <= -2;
}

/** Whether the reply takes a piece who hangs after the better move too, so that the scores differ by far less than he is worth. */
export function hangsEitherWay(sequence: Sequence, other: Sequence): boolean {
  const [reply, best] = [sequence.plies[1], other.plies[0] as Ply];
  if (sequence.direction !== 'allows' || !reply?.captured || reply.captured === 'pawn') return false;
  const gain = exchangeGainOf(reply.before, reply.move);
  const isThere = roleAt(best.after, reply.to) === reply.captured && gainOn(best.after, reply.to) >= gain;
  const pawns = captureOf(other.plies.slice(0, 4), reply.to) ? VALUES[reply.captured] : VALUES.knight;
  return gain > 0 && isThere && lossBetween(sequence, other) < (CENTIPAWNS_A_PAWN * pawns) / 2;
}

/** In pawns: how much of the gain the attacker does not get in the `other` line too. */
function netOf(sequence: Sequence, other: Sequence, gain: Gain): number {
  const end = gain.plies.length - 1;
  const capture = keyCapture(sequence, gain);
  const victim = capture && traceBack(sequence.plies, victimSquare(capture), capture.index, 0);
  const alsoTaken =
    victim === undefined
      ? undefined
      : captureOf(other.plies.slice(0, gain.size < 2 && end > 2 ? undefined : end + 5), victim);
  if (alsoTaken?.index === 0 && sequence.direction === 'misses' && other.plies[1]?.to !== alsoTaken.to) return 0;
  // The two sequences count for opposite sides. A piece that the other line gives by choice is no excuse for this one.
  const elsewhere = -Math.max(settledGain(other, alsoTaken?.index ?? end), balanceOf(other));
  const isAtOnce =
    gain.plies.slice(firstIndex(sequence)).every(({ to }) => to === capture?.to) && sequence.lead > WINNING_LEAD / 2;
  // A piece that falls at once accounts for a large loss, whatever the other line gives later on.
  const isLater = !alsoTaken || alsoTaken.index > firstIndex(sequence);
  if (isAtOnce && isLater && gain.size >= 3 && sequence.lead + other.lead >= 1.5 * CENTIPAWNS_A_PAWN) return gain.size;
  const isChoice = !alsoTaken && (isAtOnce || (gain.size >= 2 && other.lead > 0));
  const here = (gain.plies.at(-1)?.gain ?? 0) - (isChoice ? Math.min(0, elsewhere) : elsewhere);
  return Math.min(gain.size, here);
}

/** Whether mere pawns fall in the course of a mate, or of a rout or a winning attack with many pieces on the board. */
export function isTrifle({ score, lead, plies }: Sequence, trade: Trade, means?: Motif): boolean {
  const isAtKing = means?.kind === 'mating-attack' || means?.kind === 'back-rank';
  const isRout = lead >= (isAtKing ? 1 : 2) * WINNING_LEAD && !isEnding((plies[0] as Ply).before);
  return !winsPiece(trade) && (isRout || ('mate' in score && lead > 0));
}

/** Whether the move itself does what the better one would be credited with: it makes that pattern, or takes that man or a pawn too. */
function isDoneAnyway(means: Motif, { plies }: Sequence, other: Sequence): boolean {
  const played = other.plies[0] as Ply;
  if (means.kind === 'hanging') {
    const winsPawn = played.captured === 'pawn' && exchangeGainOf(played.before, played.move) > 0;
    return played.to === means.victim.square || (means.victim.role === 'pawn' && winsPawn);
  }
  return (
    plies[means.ply]?.move === played.move ||
    motifsIn(reversed(other), [played]).some(({ kind }) => kind === means.kind)
  );
}

/** In centipawns: the least that each extra pawn adds to a score. */
const LEAST_WORTH = 65;

/** A line that wins far more than its score says has a poor defence in it. */
export function isInProportion(sequence: Sequence, { size, plies }: Gain): boolean {
  const ahead = Math.min(VALUES.queen, materialLead((plies.at(-1) as Ply).after, sequence.attacker));
  return size < VALUES.rook || plies.length <= firstIndex(sequence) + 3 || sequence.lead >= LEAST_WORTH * ahead;
}

/** Whether a search from where the gain is counted finds it kept, at about the line's score. */
export async function holdsUp(sequence: Sequence, plies: readonly Ply[], inquiry: Inquiry): Promise<boolean> {
  const last = plies.at(-1) as Ply;
  const isLong = plies.length > firstIndex(sequence) + 3;
  const tail = isLong ? await inquiry.branch({ ...sequence, plies }, plies.length, undefined, TAIL_NODES) : undefined;
  if (!tail) return true;
  const drift = Math.abs(winPercent({ cp: tail.lead }) - winPercent({ cp: sequence.lead }));
  return drift <= MOST_DRIFT && settledGain(tail, last.index) >= last.gain - Math.max(1, last.gain / 3);
}

/** The first gain that is nearly the largest, so that the line stops where the point is made. */
export function mainGain(sequence: Sequence, other?: Sequence, isNear = isForeseeable): Gain | undefined {
  const gains = gainsIn(sequence, countsFrom(sequence, other)).filter(
    (gain) =>
      isNear(sequence, gain) &&
      !isGambit(sequence, gain) &&
      (!other || (isInProportion(sequence, gain) && netOf(sequence, other, gain) >= Math.max(1, gain.size / 2))),
  );
  const soonest = gains.find(({ size }) => size >= 2)?.plies.length ?? Infinity;
  const most = Math.max(...gains.filter(({ plies }) => plies.length <= soonest + 4).map(({ size }) => size));
  return gains.find(({ size }) => size >= 0.6 * most);
}

/**
 * A defence that is as good as the line's and keeps the material. An engine gives a pawn by choice, and the later moves
 * of its line are guesses.
 */
async function betterDefence(sequence: Sequence, gain: Gain, inquiry: Inquiry): Promise<Sequence | undefined> {
  const key = keyCapture(sequence, gain)?.index ?? gain.plies.length - 1;
  const defences = gain.plies.filter(
    ({ index, before }) => index > firstIndex(sequence) && index < key && before.turn !== sequence.attacker,
  );
  // Where the score bears the gain out, a defence that is no better only loses as much in another way.
  const takesQueen = keyCapture(sequence, gain)?.captured === 'queen';
  const isBorneOut = gain.size >= 2 && !takesQueen && sequence.lead >= WINNING_LEAD && gain.plies.length <= SHORT_LINE;
  for (const { index, move, to } of defences.slice(0, 5)) {
    const offer = gain.plies[index - 1] as Ply;
    const accepts = offer.to === to && exchangeGainOf(offer.before, offer.move) < 0;
    const gives = exchangeGainOf(offer.after, move) <= -2 && !offer.after.inCheck;
    const most = sequence.lead + (isBorneOut && !accepts && !gives ? -2 : 1) * marginAt(sequence.lead);
    const found = await inquiry.branch(sequence, index, (each) => each !== move);
    if (!found || found.lead > most || 'mate' in found.score) continue;
    const defence = await extended(rescored(found, sequence), inquiry);
    // A pawn is not as much as the exchange.
    const least = gain.size === 2 ? 2 : gain.size - 1;
    const same = gainsIn(defence, gain.from).find(({ size }) => size >= least);
    // Of two defences that lose as much, the one that loses it plainly is shown.
    const other = defence.plies[index] as Ply;
    if (
      same &&
      exchangeGainOf(other.before, other.move) >= 0 &&
      same.plies.length < gain.plies.length - 1 &&
      gain.plies.length > SHORT_LINE
    )
      return defence;
    if (same && takesQueen && keyCapture(defence, same)?.captured !== 'queen') return defence;
    if (!same)
      return accepts
        ? { ...defence, declined: [...(defence.declined ?? []), { offer: offer.index, taken: sequence }] }
        : defence;
  }
  return undefined;
}

/** The material that `sequence` wins, where the `other` line does not. */
export async function materialCause(given: Sequence, other: Sequence, inquiry: Inquiry): Promise<Cause | undefined> {
  if (hangsEitherWay(given, other)) return undefined;
  const isInSight = (line: Sequence, gain: Gain): boolean =>
    gain.plies.length <= (isPawn(line, gain) ? FURTHEST_PAWN : FURTHEST);
  const gainIn = (line: Sequence): Gain | undefined => mainGain(line, other) ?? mainGain(line, other, isInSight);
  const first = gainIn(given);
  const defence = first && (await betterDefence(given, first, inquiry));
  const sequence = defence ?? given;
  const gain = defence ? gainIn(defence) : first;
  if (!gain) {
    // A sacrifice that can be declined at no cost in material is still the point.
    const refutation =
      defence && given.lead >= 0 ? declinedSacrifice(defence, defence.direction === 'misses' ? 1 : 4) : undefined;
    const offer = offerPoint(given, refutation);
    return offer && { ...offer, sequence: given, share: 1 };
  }

  if (!(await holdsUp(sequence, gain.plies, inquiry))) return undefined;
  const found = gainPoint(sequence, gain);
  const isShared =
    sequence.direction === 'misses' && found.means !== undefined && isDoneAnyway(found.means, sequence, other);
  if (isShared && found.means?.kind === 'hanging' && gain.size < 2) return undefined;
  if (found.outcome.kind === 'material' && isTrifle(sequence, found.outcome.trade, found.means)) return undefined;
  const point = isShared ? { ...found, means: undefined } : found;
  // A side that stays clearly worse was given that material, as the price of an attack.
  if (sequence.direction === 'misses' && sequence.lead < -CENTIPAWNS_A_PAWN && gain.plies.length > 3) return undefined;
  const loss = sequence.lead + other.lead;
  const hasChoice = gain.plies.some(
    ({ index, before }) =>
      index > firstIndex(sequence) && before.turn !== sequence.attacker && !before.inCheck && gain.plies[index + 1],
  );
  // Where a long line wins far more than the score says, it has a poor move in it.
  if (
    hasChoice &&
    point.means?.kind !== 'promotion' &&
    sequence.lead < WINNING_LEAD &&
    loss < (CENTIPAWNS_A_PAWN * gain.size) / 3
  )
    return undefined;
  const hidden = declinedSacrifice(sequence, sequence.direction === 'misses' ? 1 : gain.plies.length, gain.from);
  const share = Math.min(
    1,
    (CENTIPAWNS_A_PAWN * (gain.size + Math.max(0, Math.min(gain.size, balanceOf(other))))) / Math.max(1, loss),
  );
  const isPlain = !point.means || point.means.kind === 'hanging';
  const isAtOnce = point.means?.kind === 'hanging' && point.means.victim.role !== 'pawn';
  const isFree = ({ index, before, after, from, to, move, captured }: Ply): boolean => {
    const last = gain.plies[index - 1];
    if (index <= firstIndex(sequence) || before.turn === sequence.attacker || before.inCheck || !last) return false;
    return (
      !captured &&
      targetsOf(after, to).length === 0 &&
      !targetsOf(last.after, last.to).includes(from) &&
      exchangeGainOf(before, move) >= 0
    );
  };
  const isDistant =
    (gain.plies.length > SHORT_LINE &&
      gain.plies.filter(isFree).length >= 1 + Number(point.means?.ply === firstIndex(sequence)) &&
      point.outcome.kind === 'material' &&
      point.means?.kind !== 'promotion') ||
    (!isAtOnce && !isForeseeable(sequence, gain)) ||
    (gain.plies.length > (point.means ? FURTHEST : FURTHEST_UNNAMED) &&
      !attackerPlies({ ...sequence, plies: gain.plies }).every(isForcing));
  const refutation = isPlain
    ? (hidden ?? (point.means ? undefined : await failedEscape(sequence, gain, inquiry)))
    : undefined;
  return { ...point, sequence, share, isDistant, refutation };
}

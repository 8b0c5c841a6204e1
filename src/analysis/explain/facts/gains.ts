// Counts material along a sequence: what is won, how soon, and whether it stays won.

import { moveTo } from '../../../chess/move';
import { VALUES } from '../../../chess/values';
import { isCheckmate, passed } from '../geometry';
import { bestCapture, cheapestCapture, exchangeGainOf, gainOn, type Trade, tradeIn } from '../material';
import { branchOf, captureOf, firstIndex, type Ply, type Sequence } from '../sequence';
import { isForcing, movesOf, takesOrPromotes } from '../step';
import { mateByChecks } from './mates';

/** In plies. Material must stay won for this long. Beyond it, an engine's line is too unsure to count by. */
const LASTING = 5;

/** Material that the attacker has won by the end of `plies`, and keeps. */
export interface Gain {
  readonly plies: readonly Ply[];
  /** The first ply that counts. It is 1 where the move took what was due anyway, such as in a recapture. */
  readonly from: number;
  /** In pawns. */
  readonly size: number;
}

/** Whether material can be counted after a ply: the line does not go on with a check, a capture or a promotion. */
function isQuietAfter(plies: readonly Ply[], ply: Ply): boolean {
  const next = plies[ply.index + 1];
  if (ply.after.inCheck) return isCheckmate(ply.after);
  return next ? !isForcing(next) : !bestCapture(ply.after);
}

/** An engine that is winning often gives some of it back by choice: it puts a man who was safe where he is taken. */
function isGift({ before, after, move, from, to, captured, index }: Ply, plies: readonly Ply[]): boolean {
  const waiting = !captured && plies[index + 1]?.to === to && passed(before);
  const isOffered = exchangeGainOf(before, move) < 0 || (waiting ? gainOn(waiting, from) === 0 : false);
  return isOffered && !bestCapture(after, to);
}

/** What the attacker has won once the dust has settled after ply `from`, at the best for the other side. */
export function settledGain({ plies, attacker }: Sequence, from: number): number {
  const gains: number[] = [];
  for (const ply of plies.slice(Math.min(from, plies.length - 1))) {
    if (gains.length > 0 && (ply.index > from + LASTING || (ply.mover === attacker && isGift(ply, plies)))) break;
    if (isQuietAfter(plies, ply)) gains.push(ply.gain);
  }
  const last = plies.at(-1);
  if (gains.length > 0 || !last) return Math.min(...(last ? gains : [0]));
  // The line is cut in the middle of the captures.
  return last.gain - (last.after.turn === attacker ? 0 : (bestCapture(last.after)?.gain ?? 0));
}

/** What the attacker has won for most of the line's quiet moments, once its first exchanges are over. */
export function balanceOf({ plies }: Sequence): number {
  const quiet = plies.slice(2, 2 * LASTING).filter((ply) => isQuietAfter(plies, ply));
  return quiet.map(({ gain }) => gain).sort((one, other) => one - other)[quiet.length >> 1] ?? plies.at(-1)?.gain ?? 0;
}

/** What the attacker makes by all the captures in a row on the square of this one. */
export function profitOf(plies: readonly Ply[], { index, to }: Ply): number {
  let [start, end] = [index, index];
  while (plies[start - 1]?.to === to) start--;
  while (plies[end + 1]?.to === to) end++;
  return (plies[end]?.gain ?? 0) - (plies[start - 1]?.gain ?? 0);
}

/** Each point at which the attacker has come out of an exchange with clearly more than before, and keeps it. */
export function gainsIn(sequence: Sequence, from: number): Gain[] {
  const { plies } = sequence;
  const base = plies[from - 1]?.gain ?? 0;
  const gains: Gain[] = [];
  for (const ply of plies.slice(firstIndex(sequence))) {
    const next = plies[ply.index + 1];
    if (!takesOrPromotes(ply) || next?.to === ply.to) continue;
    const shown = withRecapture(sequence, ply);
    const size = (shown.at(-1)?.gain ?? 0) - base;
    const kept = settledGain(sequence, ply.index) - base;
    // A piece is lost even if a pawn comes back for it later.
    const slack = size >= (next?.captured ? VALUES.rook : VALUES.knight) ? Math.floor(size / 3) : 0;
    const last = gains.at(-1);
    // A capture that follows at once belongs to the same exchange.
    const goesOn = last !== undefined && last.size < 2 && last.plies.length === ply.index && size > last.size;
    if ((!goesOn && size < (last?.size ?? -1) + 2) || kept < size - slack) continue;
    gains.splice(goesOn ? -1 : gains.length, 1, { plies: shown, from, size });
    // A line that never makes this recapture counts too much from here on.
    const isSkipped = shown.length > ply.index + 1 && !captureOf(plies.slice(ply.index + 1), ply.to);
    if (isSkipped && size >= 2) break;
  }
  return gains;
}

/**
 * The plies up to a capture. An engine often puts off taking back, or takes something else instead. The plain recapture
 * is then added, so that the count is fair, unless it is known to fail.
 */
function withRecapture(sequence: Sequence, { index, to, before, after }: Ply): readonly Ply[] {
  const { plies, attacker, score, declined } = sequence;
  const price = before.turn === attacker ? gainOn(after, to) : 0;
  const recapture =
    price > 0 && !declined?.some(({ offer }) => offer === index) ? cheapestCapture(after, to) : undefined;
  const taken = recapture === undefined ? undefined : after.play(recapture);
  const answer = taken && bestCapture(taken, to);
  // A piece that was loose already is no reason not to take back.
  const isPunished = answer && answer.gain >= price && gainOn(before, moveTo(answer.move)) < VALUES.knight;
  if (recapture === undefined || !taken || mateByChecks(taken, 2) || isPunished) return plies.slice(0, index + 1);
  return branchOf(sequence, index + 1, { score, moves: [recapture] }).plies;
}

/** The capture that does the damage: in the exchange that pays best, that of the man who is won, or else of the dearest. */
export function keyCapture({ attacker }: Sequence, { plies, from }: Gain): Ply | undefined {
  let best: { capture?: Ply; profit: number } = { profit: 0 };
  for (let start = from; start < plies.length; ) {
    let end = start + 1;
    while (plies[end]?.to === plies[start]?.to) end++;
    const profit = (plies[end - 1]?.gain ?? 0) - (plies[start - 1]?.gain ?? 0);
    const captures = plies
      .slice(start, end)
      .filter(({ before, captured }) => captured && before.turn === attacker)
      .sort((one, other) => VALUES[other.captured ?? 'pawn'] - VALUES[one.captured ?? 'pawn']);
    const capture = captures.findLast(({ captured }) => captured && VALUES[captured] >= profit) ?? captures[0];
    if (capture && profit > best.profit) best = { capture, profit };
    start = end;
  }
  return best.capture;
}

export const tradeOf = ({ attacker }: Sequence, { plies, from }: Gain): Trade =>
  tradeIn((plies[from] as Ply).before, movesOf(plies.slice(from)), attacker);

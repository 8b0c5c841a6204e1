// Counts material along a sequence: what is won, how soon, and whether it stays won.

import { promotionOf } from '../../chess/move';
import { VALUES } from '../../chess/values';
import { isCheckmate } from './geometry';
import { bestCapture, cheapestCapture, describeTrade, gainOn, tradeIn } from './material';
import {
  branchOf,
  captureOf,
  firstIndex,
  isForcing,
  movesOf,
  type Ply,
  type Sequence,
  takesOrPromotes,
} from './sequence';

/** In plies. Material must stay won for this long. Beyond it, an engine's line is too unsure to count by. */
const LASTING = 5;

/** In centipawns. With such a score, material counts as won though the engine's line gives it back. */
const LEAST_CENTIPAWNS_A_PAWN = 55;
const LEAST_LEAD_AFTER_A_PAWN = 100;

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

/** The attacker's gain at each quiet position from a ply on, for as far as the line can be trusted. */
function quietGains({ plies }: Sequence, from: number): number[] {
  const quiet = plies.slice(from).filter((ply) => isQuietAfter(plies, ply));
  const near = quiet.filter(({ index }, order) => order === 0 || index <= from + LASTING);
  return near.map(({ gain }) => gain);
}

/** What the attacker has won once the dust has settled after ply `from`, at the best for the other side. */
export function settledGain(sequence: Sequence, from: number): number {
  const gains = quietGains(sequence, Math.min(from, sequence.plies.length - 1));
  return gains.length > 0 ? Math.min(...gains) : (sequence.plies.at(-1)?.gain ?? 0);
}

/** Each point at which the attacker has come out of an exchange with clearly more than before, and keeps most of it. */
export function gainsIn(sequence: Sequence, from: number): Gain[] {
  const { plies, attacker } = sequence;
  const base = plies[from - 1]?.gain ?? 0;
  const gains: Gain[] = [];
  for (const ply of plies.slice(firstIndex(sequence))) {
    const next = plies[ply.index + 1];
    const endsExchange = next ? next.to !== ply.to : gainOn(ply.after, ply.to) === 0;
    const isAttackersDoing = ply.before.turn === attacker || plies[ply.index - 1]?.to === ply.to;
    if (!takesOrPromotes(ply) || !endsExchange || !isAttackersDoing) continue;
    const shown = withRecapture(sequence, ply);
    const size = (shown.at(-1)?.gain ?? 0) - base;
    const kept = (isInHand(sequence, ply, size) ? ply.gain : settledGain(sequence, ply.index)) - base;
    // A piece that is taken at once is lost, even if a pawn or two come back for it.
    const isAtOnce = ply.index === firstIndex(sequence) && size <= VALUES.knight;
    const isKept = kept >= (isAtOnce ? 1 : Math.max(1, size - Math.ceil(size / 3)));
    if (isKept && size >= (gains.at(-1)?.size ?? -1) + 2) gains.push({ plies: shown, from, size });
  }
  return gains;
}

/**
 * Whether the defender has no forcing answer to a capture, and the score bears the gain out. An engine that is winning
 * often gives some of it back by choice.
 */
function isInHand(sequence: Sequence, { index, gain, before, to }: Ply, size: number): boolean {
  const { plies, lead } = sequence;
  const [answer, own, next] = plies.slice(index + 1);
  if (size < 2) {
    const hung = index === firstIndex(sequence) && gainOn(before, to) > 0;
    return (
      hung && lead >= LEAST_LEAD_AFTER_A_PAWN && [answer, own, next].every((later) => !later || later.gain >= gain)
    );
  }
  const isQuiet = answer !== undefined && !isForcing(answer) && !(next?.captured && next.to !== own?.to);
  return isQuiet && lead >= LEAST_CENTIPAWNS_A_PAWN * size;
}

/**
 * The plies up to a capture. An engine often puts off taking back, or takes something else instead. The plain recapture
 * is then added, so that the count is fair.
 */
function withRecapture(sequence: Sequence, { index, to, before, after, gain }: Ply): readonly Ply[] {
  const { plies, attacker, score } = sequence;
  const price = before.turn === attacker ? gainOn(after, to) : 0;
  const isPutOff = captureOf(plies.slice(index + 1, index + 9), to)?.to === to;
  const isPaidOtherwise = gain - price >= 1 && plies.slice(index + 1, index + 5).some((later) => later.gain < gain);
  const recapture = price > 0 && (isPutOff || isPaidOtherwise) ? cheapestCapture(after, to) : undefined;
  return branchOf(sequence, index + 1, { score, moves: recapture === undefined ? [] : [recapture] }).plies;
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
    const capture = captures.find(({ captured }) => captured && VALUES[captured] === profit) ?? captures[0];
    if (capture && profit > best.profit) best = { capture, profit };
    start = end;
  }
  return best.capture;
}

/** Whether a pawn of the attacker's promotes and is not taken at once. Captures then do not tell the story. */
export const keepsPromotion = ({ attacker }: Sequence, { plies }: Gain): boolean =>
  plies.some(
    ({ before, move, to, index }) => before.turn === attacker && promotionOf(move) && plies[index + 1]?.to !== to,
  );

/** "a rook for a pawn". */
export function spoilsOf({ attacker }: Sequence, { plies, from }: Gain): string {
  const counted = plies.slice(from);
  const start = counted[0]?.before;
  const isPlain = counted.every(({ move, to, index }) => !promotionOf(move) || plies[index + 1]?.to === to);
  return start && isPlain ? describeTrade(tradeIn(start, movesOf(counted), attacker)) : 'material';
}

// The moves that a reader would try and the engine's line leaves out, with why they fail.

import { type Move, moveFrom, moveTo } from '../../../chess/move';
import { scoreFor } from '../../../chess/score';
import { VALUES } from '../../../chess/values';
import { extended, type Inquiry, marginAt } from '../evidence';
import type { Point } from '../facts/fact';
import { type Gain, gainsIn, keyCapture } from '../facts/gains';
import { mateByChecks } from '../facts/mates';
import { gainPoint, matePoint } from '../facts/means';
import { targetsOf, valueAt } from '../geometry';
import { bestCapture, exchangeGainOf, gainOn } from '../material';
import { scopeOf } from '../position/pieces';
import { branchOf, firstIndex, type Ply, type Sequence, traceBack } from '../sequence';
import type { Cause, Refutation } from './cause';

/** In plies: how soon after a sacrifice is taken its point must show. */
const LONGEST_REFUTATION = 7;

/** The idea that a line hides, because the defender declines a sacrifice and gives up less. */
export function declinedSacrifice(
  { declined = [], previous, plies }: Sequence,
  within: number,
  from = 0,
): Refutation | undefined {
  for (const { offer, taken } of declined.filter((each) => each.offer < within)) {
    const gain = gainsIn(taken, from).find(
      (each) =>
        each.plies.length > offer + 2 &&
        (each.size > 1 || taken.plies[offer]?.role === 'pawn' || each.plies.length > offer + 3) &&
        !(previous?.captured && keyCapture(taken, each)?.to === previous.to),
    );
    const point = matePoint(taken) ?? (gain && gainPoint(taken, gain));
    const isShown = point?.outcome.kind !== 'mate' || point.outcome.moves !== undefined;
    // What the attacker had only put off taking is no answer to this capture.
    const prize = point?.outcome.kind === 'material' && gain ? keyCapture(taken, gain) : undefined;
    const wasLoose = prize && gainOn((plies[offer] as Ply).before, prize.to) >= 2;
    if (wasLoose && prize.index === offer + 2) continue;
    if (point && isShown && point.plies.length <= offer + 1 + LONGEST_REFUTATION) return { ...point, offer };
  }
  return undefined;
}

/** Why the defender does not simply move the piece that the first move attacks, and that he then loses. */
export async function failedEscape(sequence: Sequence, gain: Gain, inquiry: Inquiry): Promise<Refutation | undefined> {
  const offer = firstIndex(sequence);
  const [{ after, to }, reply] = sequence.plies.slice(offer) as [Ply, Ply?];
  const key = keyCapture(sequence, gain);
  if (key?.index !== offer + 2 || key.captured === 'pawn' || after.inCheck || gain.size < 2) return undefined;
  const victim = traceBack(sequence.plies, key.to, key.index, offer + 1);
  const safe = scopeOf(after, victim);
  if (!targetsOf(after, to).includes(victim) || (reply?.from === victim && safe.includes(reply.to))) return undefined;
  // Nobody would save that piece and leave a dearer one.
  if (targetsOf(after, to).some((each) => valueAt(after, each) > valueAt(after, victim))) return undefined;
  const flights = after
    .legalMoves()
    .filter((move) => moveFrom(move) === victim && safe.includes(moveTo(move)) && !after.isCapture(move));
  const fled =
    matedFlight(sequence, flights) ?? (await inquiry.branch(sequence, offer + 1, (move) => flights.includes(move)));
  if (!fled || fled.lead < sequence.lead - marginAt(sequence.lead)) return undefined;
  const line = await extended(fled, inquiry);
  const loss = gainsIn(line, gain.from).find(({ size }) => size >= gain.size);
  const point = matePoint(line) ?? (loss && gainPoint(line, loss));
  const isTakenThere = line.plies[offer + 2]?.to === line.plies[offer + 1]?.to;
  return point && !isTakenThere && point.plies.length <= offer + 1 + LONGEST_REFUTATION
    ? { ...point, offer }
    : undefined;
}

/** The line after one of the `flights` from the first move, where most of them allow a mate by checks. */
function matedFlight(sequence: Sequence, flights: readonly Move[]): Sequence | undefined {
  const { after, index } = sequence.plies[firstIndex(sequence)] as Ply;
  const mates = flights.flatMap((flight) => {
    const mate = mateByChecks(after.play(flight));
    return mate ? [[flight, ...mate]] : [];
  });
  const [moves] = mates.sort((one, other) => one.length - other.length);
  if (!moves || 2 * mates.length <= flights.length) return undefined;
  return branchOf(sequence, index + 1, { score: scoreFor(sequence.attacker, { mate: 1 + moves.length / 2 }), moves });
}

/** The cause's plies, and then the capture with which the defender seems to get it all back, until that is repaid. */
export async function throughCounterplay(
  { outcome, sequence, plies }: Cause,
  inquiry: Inquiry,
): Promise<readonly Ply[]> {
  const last = plies.at(-1) as Ply;
  const counter = outcome.kind === 'material' && last.mover === sequence.attacker && bestCapture(last.after, last.to);
  if (!counter || counter.gain < Math.max(VALUES.knight, outcome.size)) return plies;
  const isInLine =
    sequence.plies[last.index]?.move === last.move && sequence.plies[plies.length]?.move === counter.move;
  const line = isInLine ? sequence : await inquiry.branch(sequence, plies.length, (move) => move === counter.move);
  const later = line?.plies.slice(plies.length, plies.length + LONGEST_REFUTATION) ?? [];
  const end = later.find(({ gain, to }, at) => gain === last.gain && later[at + 1]?.to !== to);
  return end ? [...plies, ...later.slice(0, end.index - last.index)] : plies;
}

/** The sacrifice as a point of its own, where taking it costs more than a pawn, or it is only a pawn. */
export function offerPoint(
  { plies }: Sequence,
  refutation?: Refutation,
): (Point & Pick<Cause, 'refutation'>) | undefined {
  const offer = refutation && plies[refutation.offer];
  if (!offer || exchangeGainOf(offer.before, offer.move) >= 0) return undefined;
  const isWorthIt = refutation.outcome.kind !== 'material' || refutation.outcome.size > 1 || offer.role === 'pawn';
  return isWorthIt ? { outcome: { kind: 'offer' }, plies: plies.slice(0, offer.index + 1), refutation } : undefined;
}

// What comes of a move. A pattern is at work in a line only where its own men take part in what is won.

import type { Square } from '../../../chess/square';
import { VALUES } from '../../../chess/values';
import { isCheckmate } from '../geometry';
import { gainOn } from '../material';
import { captureOf, type Ply, type Sequence } from '../sequence';
import { isForcing, takesOrPromotes } from '../step';
import { profitOf } from './gains';

/** In plies. A man who falls later than this did not fall to the move. */
export const FOLLOW_UP = 4;

/** The ply that soon takes the man on `square`, where he stands or as he lashes out. */
export function fallOf({ index }: Ply, { plies }: Sequence, square: Square, within = FOLLOW_UP): number | undefined {
  const capture = captureOf(plies.slice(index + 1, index + 1 + within), square);
  if (!capture || profitOf(plies, capture) <= 0) return undefined;
  return capture.to === square || capture.index === index + 2 || within > FOLLOW_UP ? capture.index : undefined;
}

/** The index of the last ply, if it mates. */
export function mateOf({ plies }: Sequence): number | undefined {
  const last = plies.at(-1);
  return last && isCheckmate(last.after) ? last.index : undefined;
}

/** The attacker's next move, and those after it for as long as he keeps up his checks and captures. */
function forcingMovesAfter({ index }: Ply, { plies }: Sequence): Ply[] {
  const later = plies.filter((each) => each.index > index && (each.index - index) % 2 === 0);
  const quiet = later.findIndex((each, order) => order > 0 && !isForcing(each));
  return quiet < 0 ? later : later.slice(0, quiet);
}

/** The mate, or else the last capture or promotion among the forcing moves that leaves the attacker with more than he had. */
export function gainAfter(ply: Ply, sequence: Sequence): number | undefined {
  const had = sequence.plies[ply.index - 1]?.gain ?? 0;
  return (
    mateOf(sequence) ??
    forcingMovesAfter(ply, sequence).findLast((each) => takesOrPromotes(each) && each.gain > had)?.index
  );
}

/** The recapture, where the defender gives a dearer man for the one that moved. */
export function ransomOf({ index, to, role }: Ply, { plies }: Sequence): number | undefined {
  const [reply, recapture] = plies.slice(index + 1);
  const isDearer = reply?.to === to && VALUES[reply.role] > VALUES[reply.captured ?? role];
  return isDearer && recapture?.to === to ? recapture.index : undefined;
}

/** Whether the moved man is simply taken, or traded. */
export function isTaken(ply: Ply, sequence: Sequence): boolean {
  const reply = sequence.plies[ply.index + 1];
  return reply ? reply.to === ply.to && ransomOf(ply, sequence) === undefined : gainOn(ply.after, ply.to) > 0;
}

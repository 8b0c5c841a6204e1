import { currentPosition } from '../../chess/history';
import type { Move } from '../../chess/move';
import { shownPart } from '../assess/lines';
import type { Evidence, Probe, Reason } from './reason';
import { findReason } from './reasons';
import { describeAllowed, describeMissed } from './wording';

export interface Explanation {
  readonly reason: Reason;
  /** What to play instead, up to where its point is made. Never empty. */
  readonly better: readonly Move[];
}

/** Why a move that has a verdict is bad. Its probes are made one after another. */
export async function explainError(evidence: Evidence, _probe: Probe): Promise<Explanation> {
  const { history, move, before, after, write } = evidence;
  const position = currentPosition(history);
  const better = shownPart(history, before.moves);
  const found = findReason({ history, move, better: before, refutation: after });
  const way = found?.way ?? 'allows';
  const shown = found?.line ?? after.moves.slice(0, 1);
  const claim = found ? (way === 'allows' ? describeAllowed(found) : describeMissed(found)) : 'The best reply';
  const text = shown.length
    ? `${claim}: ${write(way === 'allows' ? position.play(move) : position, shown)}.`
    : `${claim}.`;
  const line = way === 'allows' ? [move, ...shown] : shown;
  return { reason: { kind: found?.kind ?? 'evaluation', way, text, line, shapes: [] }, better };
}

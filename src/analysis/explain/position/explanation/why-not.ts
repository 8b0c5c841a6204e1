// "Why not this move?": any move against the best one of a position that has been searched.
import { currentPosition } from '../../../../chess/history';
import type { Move } from '../../../../chess/move';
import { clampedCentipawns, type Score, scoreFor } from '../../../../chess/score';
import type { EngineLine } from '../../../../engine/engine';
import type { Shape } from '../../../../pgn/commands';
import { judge, type Verdict } from '../../../verdict';
import { compareMove } from '../../compare';
import { explainError } from '../../explain';
import type { LineWriter, Probe, Reason } from '../../reason';

import { followUpOf, type PositionEvidence } from './evidence';
import { explainPosition } from './explain';
import { sentence } from './statement';

export interface MoveAnswer {
  readonly score: Score;
  readonly verdict?: Verdict;
  /** Its line is from the position before the move, and its shapes are for the one after it. */
  readonly reason: Pick<Reason, 'text' | 'line' | 'motifs' | 'material'> & {
    /** `best` and `good` where nothing is wrong with the move. */
    readonly kind: Reason['kind'] | 'best' | 'good';
    readonly shapes: readonly Shape[];
  };
}

/** In centipawns. A move that is no error can still cost enough to be worth a reason, and can still be second best. */
const LEAST_EXPLAINED_LOSS = 60;
const LEAST_NOTICED_LOSS = 20;

/** In centipawns. Beyond such a lead, scores differ by much and mean little. */
const SETTLED_LEAD = 500;

/** A sound move: what it does, and then how it compares. */
function soundAnswer(
  evidence: PositionEvidence,
  kind: 'best' | 'good',
  comparison: string,
  write: LineWriter,
): MoveAnswer {
  const { score, best } = explainPosition(evidence, write);
  const text = best.phrase ? `${sentence(best.phrase)} ${comparison}` : comparison;
  return { score, reason: { kind, text, line: best.line, shapes: [] } };
}

export async function whyNot(
  evidence: PositionEvidence,
  move: Move,
  write: LineWriter,
  probe: Probe,
): Promise<MoveAnswer> {
  const { history, lines } = evidence;
  const [best] = lines;
  if (move === best.moves[0]) return soundAnswer(evidence, 'best', 'It is the best move.', write);
  const position = currentPosition(history);
  const leadIn = ({ score }: Pick<EngineLine, 'score'>): number => clampedCentipawns(scoreFor(position.turn, score));
  const isClose = (line: EngineLine): boolean =>
    leadIn(best) - leadIn(line) < LEAST_EXPLAINED_LOSS && !judge(best.score, line.score, position.turn);
  // The main search is the deeper one, and its scores are the ones that compare.
  let own = lines.find((line) => line.moves[0] === move && isClose(line));
  const isSettled = (line: EngineLine): boolean => leadIn(line) >= SETTLED_LEAD || leadIn(best) <= -SETTLED_LEAD;
  if (!own) {
    const { score, reply, verdict, reason } = await compareMove({ history, move, write, best }, probe);
    if (reason) return { score, verdict, reason };
    own = { score, moves: [move, ...reply.moves] };
    if (!isClose(own) && !isSettled(own))
      return {
        score,
        reason: (await explainError({ history, move, before: best, after: reply, write }, probe)).reason,
      };
  }

  const better = write(position, best.moves.slice(0, 1));
  const isWorse = leadIn(best) - leadIn(own) >= LEAST_NOTICED_LOSS;
  const unsettled = isWorse ? `It is playable, but ${better} is a little better.` : `It is about as good as ${better}.`;
  const settled = `${leadIn(own) > 0 ? 'It still wins' : 'The game is lost either way'}, and the engine prefers ${better}.`;
  const followUp = await followUpOf(position, move, probe);
  return soundAnswer({ ...evidence, lines: [own], followUp }, 'good', isSettled(own) ? settled : unsettled, write);
}

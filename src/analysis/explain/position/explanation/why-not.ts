// "Why not this move?": any move against the best one of a position that has been searched.
import { currentPosition } from '../../../../chess/history';
import type { Move } from '../../../../chess/move';
import { clampedCentipawns, type Score, scoreFor } from '../../../../chess/score';
import type { Shape } from '../../../../pgn/commands';
import type { Verdict } from '../../../verdict';
import { compareMove } from '../../compare';
import { explainError } from '../../explain';
import type { LineWriter, Probe, Reason } from '../../reason';
import { describeBestMove } from './best-move';
import type { PositionEvidence } from './evidence';
import { explainPosition } from './explain';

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

export async function whyNot(
  evidence: PositionEvidence,
  move: Move,
  write: LineWriter,
  probe: Probe,
): Promise<MoveAnswer> {
  const { history, lines } = evidence;
  const [best] = lines;
  const position = currentPosition(history);
  if (move === best.moves[0]) {
    const { text, line } = explainPosition(evidence, write).best;
    return { score: best.score, reason: { kind: 'best', text: `This is the best move. ${text}`, line, shapes: [] } };
  }
  const better = write(position, best.moves.slice(0, 1));
  const { score, reply, verdict, reason } = await compareMove({ history, move, write, best }, probe);
  if (reason) return { score, verdict, reason };
  const [lead = 0, kept = 0] = [best.score, score].map((each) => clampedCentipawns(scoreFor(position.turn, each)));
  const isSettled = kept >= SETTLED_LEAD || lead <= -SETTLED_LEAD;
  if (lead - kept >= LEAST_EXPLAINED_LOSS && !isSettled)
    return { score, reason: (await explainError({ history, move, before: best, after: reply, write }, probe)).reason };

  const own = describeBestMove({ history, lines: [{ score, moves: [move, ...reply.moves] }] }, undefined, write);
  const comparison = isSettled
    ? `${kept > 0 ? 'It still wins' : 'The game is lost either way'}, and the engine prefers ${better}.`
    : lead - kept >= LEAST_NOTICED_LOSS
      ? `It is playable, but ${better} is a little better.`
      : `It is about as good as ${better}.`;
  const text = own.kinds.length > 0 ? `${own.text} ${comparison}` : comparison;
  return { score, reason: { kind: 'good', text, line: own.line, shapes: [] } };
}

// "Why not this move?": any move against the best one of a position that has been searched.
import { currentPosition } from '../../../../chess/history';
import type { Move } from '../../../../chess/move';
import type { Position } from '../../../../chess/position';
import { clampedCentipawns, type Score, scoreFor } from '../../../../chess/score';
import { gainOf } from '../../../../chess/values';
import type { EngineLine } from '../../../../engine/engine';
import type { Shape } from '../../../../pgn/commands';
import { judge, type Verdict } from '../../../verdict';
import { compareMove } from '../../compare';
import { explainError } from '../../explain';
import { tacticOf } from '../../point';
import type { LineWriter, Probe, Reason } from '../../reason';

import { followUpOf, type PositionEvidence } from './evidence';
import { explainPosition } from './explain';
import { drawn, sentence } from './statement';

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

/** In pawns. */
const LEAST_REFUTING_GAIN = 2;

/** Whoever asks about a move wants its refutation first, though what it misses may weigh as much. */
function withRefutation(
  reason: Reason,
  position: Position,
  move: Move,
  reply: EngineLine,
  write: LineWriter,
): MoveAnswer['reason'] {
  const after = position.play(move);
  const tactic = reason.direction === 'misses' && reply.moves.length > 0 ? tacticOf(after, reply, write) : undefined;
  const isSlight =
    tactic?.material !== undefined && tactic.material < Math.max(LEAST_REFUTING_GAIN, gainOf(position, move) + 1);
  const isWon = clampedCentipawns(scoreFor(after.turn, reply.score)) >= LEAST_EXPLAINED_LOSS;
  if (!tactic || !isWon || isSlight) return reason;
  const shown = tactic.moves.length > 1 ? `: ${write(after, tactic.moves)}` : '';
  return {
    kind: tactic.kind,
    text: `Allows ${write(after, tactic.moves.slice(0, 1))}, which ${tactic.phrase}${shown}. ${reason.text}`,
    line: [move, ...tactic.moves],
    shapes: drawn('red', tactic.pointers),
    motifs: [...new Set([tactic.kind, ...(reason.motifs ?? [reason.kind])])],
    material: tactic.material,
  };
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
    if (reason) return { score, verdict, reason: withRefutation(reason, position, move, reply, write) };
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

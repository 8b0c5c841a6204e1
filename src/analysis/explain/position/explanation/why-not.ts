// "Why not this move?": any move against the best one of a position that has been searched.
import { currentPosition } from '../../../../chess/history';
import type { Move } from '../../../../chess/move';
import type { Position } from '../../../../chess/position';
import { clampedCentipawns, describeScore, type Score, scoreFor } from '../../../../chess/score';
import { gainOf } from '../../../../chess/values';
import type { EngineLine } from '../../../../engine/engine';
import type { Shape } from '../../../../pgn/commands';
import { judge, type Verdict } from '../../../verdict';
import { compareMove } from '../../compare';
import { explainError } from '../../explain';
import { tacticOf } from '../../point';
import type { LineWriter, Probe, Reason } from '../../reason';
import { sentence } from '../../words/sentences';
import { stepsOf } from '../step';
import { describeBestMove } from './best-move';
import { followUpOf, type PositionEvidence } from './evidence';
import { threatOf } from './explain';
import { drawn } from './statement';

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
  const { phrase, sequel, line } = describeBestMove(evidence, threatOf(evidence, write), write);
  const text = [phrase && sentence(phrase), kind === 'good' && sequel, comparison].filter(Boolean).join(' ');
  return { score: evidence.lines[0].score, reason: { kind, text, line, shapes: [] } };
}

/** In plies. */
const LONGEST_REFUTATION = 9;

/** Whoever asks about a move wants a forcing refutation first, though what it misses may weigh as much. */
export function withRefutation(
  reason: Reason,
  position: Position,
  move: Move,
  reply: EngineLine,
  write: LineWriter,
): MoveAnswer['reason'] {
  const after = position.play(move);
  const isPunished = clampedCentipawns(scoreFor(after.turn, reply.score)) >= LEAST_EXPLAINED_LOSS;
  const steps = stepsOf(after, reply.moves.slice(0, LONGEST_REFUTATION));
  const [first] = steps;
  if (reason.direction === 'allows' || !isPunished || !first || !(first.captured || first.after.inCheck)) return reason;
  const tactic = tacticOf(after, reply, write);
  // A quiet reason can show the reply on its way to what the move misses.
  const isShown = reason.text.includes(write(after, [first.move]));
  if (tactic && (tactic.material ?? Infinity) > gainOf(position, move)) {
    const shown = tactic.moves.length > 1 ? `: ${write(after, tactic.moves)}` : '';
    return {
      kind: tactic.kind,
      text: `Allows ${write(after, [first.move])}, which ${tactic.phrase}${shown}.${isShown ? '' : ` ${reason.text}`}`,
      line: [move, ...tactic.moves],
      shapes: drawn('red', tactic.pointers),
      motifs: [...new Set([tactic.kind, ...(reason.motifs ?? [reason.kind])])],
      material: tactic.material,
    };
  }
  if (isShown) return reason;
  const moves = steps.slice(0, steps.findLastIndex(({ captured }) => captured) + 1 || 1).map((step) => step.move);
  const text = `Allows ${write(after, moves)}, when ${describeScore(reply.score)}. ${reason.text}`;
  return { ...reason, text, line: [move, ...moves], shapes: [] };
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
  return soundAnswer(
    { ...evidence, lines: [own], followUp, temptation: undefined },
    'good',
    isSettled(own) ? settled : unsettled,
    write,
  );
}

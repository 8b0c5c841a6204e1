// "Why not this move?": any move against the best one of a position that has been searched.

import { currentPosition } from '../../../../chess/history';
import type { Move } from '../../../../chess/move';
import { opposite, sideName } from '../../../../chess/piece';
import { describeScore, type Score } from '../../../../chess/score';
import { gainOf, VALUES } from '../../../../chess/values';
import type { EngineLine } from '../../../../engine/engine';
import type { Shape } from '../../../../pgn/commands';
import { judge, type Verdict } from '../../../verdict';
import { MOST_SOFTENING } from '../../causes/forced';
import { compareMove } from '../../compare';
import { explainError } from '../../explain';
import { CENTIPAWNS_A_PAWN } from '../../material';
import { isTactical, type LineWriter, type Probe, type Reason, type ReasonKind } from '../../reason';
import { drawn } from '../../shapes';
import { stepsOf } from '../../step';
import { sentence } from '../../words/sentences';
import { keptGain } from './balance';
import { describeBestMove } from './best-move';
import { followUpOf, type PositionEvidence } from './evidence';
import { threatOf } from './explain';
import { LONGEST_TACTIC, leadOf, sureTactic } from './lines';
import { linesToKing } from './structure';
import type { Threat } from './threat';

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
const LEAST_NOTICED_LOSS = 30;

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

/** In centipawns: what a move must cost for each pawn that it is said to lose, and beyond that for the king to be the cause. */
const LEAST_LOSS_A_PAWN = 60;
const LEAST_KING_LOSS = 100;

/** Whether the reply carries out the threat that the explanation names, to the same effect. */
function carriesOut(reply: EngineLine, { history, afterPass }: PositionEvidence, threat?: Threat): boolean {
  if (!threat || !afterPass || threat.line[0] !== reply.moves[0]) return false;
  const side = opposite(currentPosition(history).turn);
  const isAsStrong = leadOf(side, reply) >= leadOf(side, afterPass) - MOST_SOFTENING;
  return isAsStrong && (threat.kind !== 'mate' || 'mate' in reply.score);
}

/**
 * Whoever asks about a move wants its refutation first: what it loses by force, the threat that it ignores, or the danger to
 * the king. `reply` is the best play after it.
 */
export function withRefutation(
  reason: Reason,
  evidence: PositionEvidence,
  move: Move,
  reply: EngineLine,
  write: LineWriter,
): MoveAnswer['reason'] {
  const position = currentPosition(evidence.history);
  const after = position.play(move);
  const steps = stepsOf(after, reply.moves.slice(0, LONGEST_TACTIC));
  const [first] = steps;
  const threat = threatOf(evidence, write);
  const isIgnored = carriesOut(reply, evidence, threat);
  const isQuiet = !isTactical(reason.kind) || (reason.kind === 'threat' && !reason.material);
  if (!first || (reason.direction === 'allows' && !isQuiet)) return reason;
  const loss = leadOf(after.turn, reply) - leadOf(after.turn, evidence.lines[0]);
  const san = write(after, [first.move]);
  // A reason can show the reply on its way to what the move misses.
  const rest = isQuiet || reason.text.includes(san) ? '' : ` ${reason.text}`;
  const instead = (kind: ReasonKind, text: string, moves: readonly Move[]): MoveAnswer['reason'] => ({
    kind,
    text: text + rest,
    line: [move, ...moves],
    shapes: drawn('red', [[first.from, first.to]]),
    motifs: [...new Set([kind, ...(reason.motifs ?? [reason.kind])])],
  });

  const tactic = sureTactic(after, reply, write);
  const net = (tactic?.material ?? Infinity) - gainOf(position, move);
  const isNew = keptGain(stepsOf(position, evidence.lines[0].moves.slice(0, LONGEST_TACTIC)), after.turn) < net;
  const isAtKing = loss >= LEAST_KING_LOSS + (tactic ? CENTIPAWNS_A_PAWN * net : 0);
  const opened = isAtKing && !isTactical(reason.kind) ? linesToKing(steps, after.turn) : undefined;
  const way = reply.moves.slice(0, opened?.plies);
  if (opened) return instead('king-safety', `Allows ${write(after, way)}, and ${opened.clause}.`, way);
  if (tactic && net > 0 && isNew && loss >= LEAST_LOSS_A_PAWN * Math.min(net, VALUES.knight)) {
    const shown = tactic.moves.length > 1 ? `: ${write(after, tactic.moves)}` : '';
    const answer = instead(tactic.kind, `Allows ${san}, which ${tactic.phrase}${shown}.`, tactic.moves);
    return { ...answer, shapes: drawn('red', tactic.pointers), material: tactic.material };
  }
  if (isQuiet && threat && isIgnored)
    return instead('threat', `Ignores the danger: ${sideName(after.turn)} still threatens ${threat.phrase}.`, [
      first.move,
    ]);
  const moves = steps.slice(0, steps.findLastIndex(({ captured }) => captured) + 1 || 1).map((step) => step.move);
  const isPunished = leadOf(after.turn, reply) >= LEAST_EXPLAINED_LOSS && (first.captured || first.after.inCheck);
  if (!isPunished || reason.direction === 'allows' || reason.text.includes(san)) return reason;
  const allowed = `Allows ${write(after, moves)}, when ${describeScore(reply.score)}. ${reason.text}`;
  return { ...reason, text: allowed, line: [move, ...moves], shapes: [] };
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
  const leadIn = (line: EngineLine): number => leadOf(position.turn, line);
  const isClose = (line: EngineLine): boolean =>
    leadIn(best) - leadIn(line) < LEAST_EXPLAINED_LOSS && !judge(best.score, line.score, position.turn);
  // The main search is the deeper one, and its scores are the ones that compare.
  let own = lines.find((line) => line.moves[0] === move && isClose(line));
  const isSettled = (line: EngineLine): boolean => leadIn(line) >= SETTLED_LEAD || leadIn(best) <= -SETTLED_LEAD;
  if (!own) {
    const { score, reply, verdict, reason } = await compareMove({ history, move, write, best }, probe);
    if (reason) return { score, verdict, reason: withRefutation(reason, evidence, move, reply, write) };
    own = { score, moves: [move, ...reply.moves] };
    if (!isClose(own) && !isSettled(own))
      return {
        score,
        reason: (await explainError({ history, move, before: best, after: reply, write }, probe)).reason,
      };
  }

  const better = write(position, best.moves.slice(0, 1));
  const isWorse = leadIn(best) - leadIn(own) >= LEAST_NOTICED_LOSS;
  const unsettled = isWorse
    ? `It is playable, though the engine prefers ${better}.`
    : `It is about as good as ${better}.`;
  const settled = `${leadIn(own) > 0 ? 'It still wins' : 'The game is lost either way'}, and the engine prefers ${better}.`;
  const followUp = await followUpOf(position, move, probe);
  return soundAnswer(
    { ...evidence, lines: [own], followUp, temptation: undefined },
    'good',
    isSettled(own) ? settled : unsettled,
    write,
  );
}

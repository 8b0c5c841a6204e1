// How a good move deals with what the opponent wants to play.
import { isCastling, moveFrom, moveTo } from '../../../../chess/move';
import type { Position } from '../../../../chess/position';
import { clampedCentipawns, scoreFor } from '../../../../chess/score';
import { makeSquare } from '../../../../chess/square';
import { gainOf } from '../../../../chess/values';
import type { EngineLine } from '../../../../engine/engine';
import { passed, roleAt } from '../../geometry';
import { exchangeGainOf } from '../../material';
import { tacticOf } from '../../point';
import type { LineWriter } from '../../reason';
import type { Effect } from '../effects';
import { type Step, stepsOf } from '../step';
import { isOptional } from './balance';
import { type Deed, deedOf } from './deeds';
import type { PositionEvidence } from './evidence';
import type { Threat } from './threat';

/** In plies. */
const LONGEST_TRAP = 5;
const SHOWN_ANSWER = 3;

/** In centipawns. A side so far behind is mated sooner or later, whether or not the search sees it. */
const HOPELESS = 800;

/** In centipawns: how much better than the next a move must be to have a point of its own. */
const LEAST_MARGIN = 80;

/** In centipawns: what carrying a threat out must cost, for it to count as answered. */
const LEAST_PRICE = 30;

/** Whether the second best move is clearly worse, so that the best one gets or stops something. */
export function standsOut({ mover }: Step, [best, second]: PositionEvidence['lines']): boolean {
  const leadIn = ({ score }: EngineLine): number => clampedCentipawns(scoreFor(mover, score));
  return second !== undefined && leadIn(best) - leadIn(second) >= LEAST_MARGIN;
}

/** Whether the threat can still be carried out, but now costs more than it gets. */
export function backfires({ mover }: Step, { temptation, lines: [best] }: PositionEvidence, threat?: Threat): boolean {
  if (!temptation || temptation.move !== threat?.line[0]) return false;
  const [then = 0, now = 0] = [temptation.answer, best].map(({ score }) => clampedCentipawns(scoreFor(mover, score)));
  return then >= now + LEAST_PRICE;
}

/** Why the reply that looks strong fails, as a sentence to add. Empty where it just loses the man that makes it. */
export function trap(step: Step, evidence: PositionEvidence, threat: Threat | undefined, write: LineWriter): string {
  const { temptation, lines } = evidence;
  if (!temptation) return '';
  const { before, after, mover } = step;
  const { move, answer } = temptation;
  const [start, [first]] = [after.play(move), answer.moves];
  const [then = 0, now = 0] = [answer, lines[0]].map(({ score }) => clampedCentipawns(scoreFor(mover, score)));
  if (first === undefined || moveTo(first) === moveTo(move) || then < Math.min(now, 0) - 50) return '';
  const tactic = tacticOf(start, answer, write);
  if (tactic?.kind === 'hanging') return '';
  // What follows a trade is all profit, if the other moves do not get as much.
  const paid = moveTo(move) === step.to && standsOut(step, lines) ? gainOf(before, step.move) : 0;
  const isForced =
    tactic && tactic.moves.length <= LONGEST_TRAP && !(tactic.material && isOptional(stepsOf(start, tactic.moves)));
  if (isForced && (tactic.material ?? Infinity) > gainOf(after, move) - paid)
    return ` If ${write(after, [move])}, then ${write(start, [first])} ${tactic.phrase}.`;
  const isAnswered = backfires(step, evidence, threat);
  return isAnswered || (paid > 0 && tactic?.material)
    ? ` If ${write(after, [move])}, then ${write(start, answer.moves.slice(0, isAnswered ? SHOWN_ANSWER : LONGEST_TRAP))}.`
    : '';
}

/** Whether the best line still loses, by force, a man that the threat goes for. */
function fallsLater({ before, after, move }: Step, threat: Threat, best: EngineLine, write: LineWriter): boolean {
  const loss = tacticOf(after, { score: best.score, moves: best.moves.slice(1) }, write);
  if (!loss?.material || loss.material <= gainOf(before, move)) return false;
  const victimsIn = (start: Position, line: Threat['line']) =>
    stepsOf(start, line).flatMap(({ mover, captured, to }) => (captured && mover === after.turn ? [to] : []));
  const targets = victimsIn(passed(before) as Position, threat.line);
  return victimsIn(after, loss.moves).some((square) => targets.includes(square));
}

/** The best play after the move does not carry the threat out. */
export function parry(
  [step, reply]: readonly Step[],
  threat: Threat | undefined,
  effects: readonly Effect[],
  best: EngineLine,
  write: LineWriter,
): Deed | undefined {
  const [threatened] = threat?.line ?? [];
  if (!step || !threat || threatened === undefined || step.after.inCheck || !reply || reply.move === threatened)
    return undefined;
  const saving = effects.find(
    ({ kind, squares }) =>
      (kind === 'retreat' && step.from === moveTo(threatened)) ||
      (kind === 'defence' && squares[0] === moveTo(threatened)),
  );
  if (step.to === moveFrom(threatened))
    return step.captured === step.role ? undefined : { kind: 'parry', phrase: 'removes the threat' };
  const fallsAnyway = reply.captured && reply.to !== step.to && threat.line.some((move) => moveTo(move) === reply.to);
  if (fallsAnyway || (step.captured && step.from === moveTo(threatened))) return undefined;
  if (threat.kind !== 'mate' && fallsLater(step, threat, best, write)) return undefined;
  // A pawn that another pawn can take is offered, and not saved.
  const isOffered = step.after
    .attackersOf(step.to, step.after.turn)
    .some((each) => roleAt(step.after, each) === 'pawn');
  if (saving?.kind === 'retreat' && isOffered) return undefined;
  if (saving && threat.kind !== 'mate') return deedOf(saving);
  const isStopped =
    !step.after.legalMoves().includes(threatened) ||
    exchangeGainOf(step.after, threatened) < exchangeGainOf(passed(step.before) as Position, threatened);
  const isOutbid = effects.some(({ kind }) => ['attack', 'chases-piece', 'capture', 'trade'].includes(kind));
  if (!isStopped && isOutbid) return undefined;
  const target = moveTo(threatened);
  const covers =
    step.role !== 'king' &&
    step.after.attacksFrom(step.to).includes(target) &&
    !step.before.attacksFrom(step.from).includes(target);
  if (isCastling(step.move)) return { kind: 'parry', phrase: 'meets the threat' };
  const isVictim =
    threat.line.some((move, index) => index % 2 === 0 && moveTo(move) === step.from) || step.role === 'king';
  const means =
    covers && step.from !== target
      ? ` by covering ${makeSquare(target)}`
      : isVictim && !step.captured
        ? ` by moving the ${step.role} away`
        : '';
  if (!isStopped && !means && threat.kind === 'hanging') return undefined;
  const verb = clampedCentipawns(scoreFor(step.mover, best.score)) <= -HOPELESS ? 'only puts off' : 'stops';
  return { kind: 'parry', phrase: (threat.kind === 'mate' ? `${verb} the mate` : 'meets the threat') + means };
}

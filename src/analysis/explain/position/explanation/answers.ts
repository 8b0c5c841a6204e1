// How a good move deals with what the opponent wants to play, and what is wrong with the other moves.

import { isCastling, type Move, moveFrom, moveTo } from '../../../../chess/move';
import type { Position } from '../../../../chess/position';
import { scoreFor, WINNING_LEAD, winPercent } from '../../../../chess/score';
import { makeSquare } from '../../../../chess/square';
import { gainOf } from '../../../../chess/values';
import type { EngineLine } from '../../../../engine/engine';
import { judge } from '../../../verdict';
import { isBetween, passed, roleAt } from '../../geometry';
import { exchangeGainOf, gainOn } from '../../material';
import type { LineWriter } from '../../reason';
import { type Step, stepOf, stepsOf, victimsOf } from '../../step';
import type { Effect } from '../effects';
import { aimOf, type Remark, remarkOn } from './aims';
import { keptGain } from './balance';
import type { PositionEvidence } from './evidence';
import { HOPELESS, LONGEST_TACTIC, leadOf, standsOut, sureTactic } from './lines';
import type { Threat } from './threat';

/** In plies. */
const LONGEST_TRAP = 5;
const SHOWN_ANSWER = 3;

/** In centipawns: what carrying a threat out must cost, for it to count as answered. */
const LEAST_PRICE = 30;
const LEAST_ADVANTAGE = 80;

/** In centipawns: by how much a small search and the main one can differ. */
const MOST_NOISE = 80;

/** In winning percentage. */
const LEAST_PREVENTED_LOSS = 4;

export const INDIRECTLY: Remark = { kind: 'parry', phrase: 'meets the threat indirectly' };

/** Whether the threat can still be carried out, but now costs more than it gets. */
export const backfires = ({ mover }: Step, { temptation, lines }: PositionEvidence, threat?: Threat): boolean =>
  temptation !== undefined &&
  temptation.move === threat?.line[0] &&
  leadOf(mover, temptation.answer) >= leadOf(mover, lines[0]) + LEAST_PRICE;

/** As `backfires`, from the best line alone: a quiet move leaves the threat on the board, and the opponent gets nothing by it. */
export function isDeclined({ line: [threatened] }: Threat, steps: readonly Step[], best: EngineLine): boolean {
  const [step, reply] = steps;
  if (!step || !reply || threatened === undefined || step.captured || step.after.inCheck) return false;
  const target = moveTo(threatened);
  // The man may also fall to another attacker, or where he has gone.
  const isCarriedOut = step.from === target || steps.some(({ mover, to }) => mover === reply.mover && to === target);
  return step.after.legalMoves().includes(threatened) && !isCarriedOut && leadOf(step.mover, best) > -WINNING_LEAD / 2;
}

/** Why the reply that looks strong fails, as a sentence. Absent where it just loses the man that makes it. */
export function whyReplyFails(
  step: Step,
  evidence: PositionEvidence,
  threat: Threat | undefined,
  isParried: boolean,
  write: LineWriter,
) {
  const { temptation, lines } = evidence;
  if (!temptation) return undefined;
  const { before, after, mover } = step;
  const { move, answer } = temptation;
  const [start, [first]] = [after.play(move), answer.moves];
  const isThreat = move === threat?.line[0];
  if (first === undefined || leadOf(mover, answer) < leadOf(mover, lines[0]) - MOST_NOISE) return undefined;
  const tactic = moveTo(first) === moveTo(move) ? undefined : sureTactic(start, answer, write);
  const question = `If ${write(after, [move])}, then`;
  // What follows a trade is all profit, if the other moves do not get as much.
  const paid = moveTo(move) === step.to && standsOut(mover, lines) ? gainOf(before, step.move) : 0;
  const isTempting = isThreat || gainOf(after, move) > 0;
  const shown =
    isTempting && tactic && tactic.kind !== 'hanging' && tactic.moves.length <= LONGEST_TRAP ? tactic : undefined;
  if (shown && (shown.material ?? Infinity) > gainOf(after, move) - paid) {
    if (shown.kind === 'mate' || shown.kind === 'back-rank') return `${question} ${write(start, shown.moves)}.`;
    if (start.isCapture(first) || !start.inCheck) return `${question} ${write(start, [first])} ${shown.phrase}.`;
  }
  // A threat that can still be carried out needs its answer shown, unless it now just loses a man. So does a piece left to be taken.
  const isOn = isThreat && exchangeGainOf(after, move) >= 0 && (tactic?.kind !== 'hanging' || gainOf(after, move) > 0);
  const isBait =
    moveTo(move) === step.to &&
    move !== lines[0].moves[1] &&
    exchangeGainOf(after, move) > Math.max(1, gainOf(before, step.move));
  return isBait || (isOn && !isParried)
    ? `${question} ${write(start, answer.moves.slice(0, SHOWN_ANSWER))}.`
    : undefined;
}

/** Whether the best line still loses, by force, a man that the threat goes for. */
function fallsLater({ before, after, move }: Step, threat: Threat, best: EngineLine, write: LineWriter): boolean {
  const loss = sureTactic(after, { score: best.score, moves: best.moves.slice(1) }, write);
  if (!loss?.material || loss.material <= gainOf(before, move)) return false;
  const victimsIn = (start: Position, line: Threat['line']) =>
    stepsOf(start, line).flatMap(({ mover, captured, to }) => (captured && mover === after.turn ? [to] : []));
  const targets = victimsIn(passed(before) as Position, threat.line);
  return victimsIn(after, loss.moves).some((square) => targets.includes(square));
}

/** The steps of `line`, for as long as they are legal from `start`. */
function replayed(start: Position, [move, ...rest]: Threat['line']): Step[] {
  if (move === undefined || !start.legalMoves().includes(move)) return [];
  return [stepOf(start, move), ...replayed(start.play(move), rest)];
}

/** How the move stops the threat, to follow "meets the threat": what goes otherwise if that is tried all the same. It can be empty. */
function meansOf({ before, after, mover, from, to, role, captured }: Step, { line, kind }: Threat): string {
  const [wanted, tried] = [stepsOf(passed(before) as Position, line), replayed(after, line)];
  const [first] = wanted as [Step];
  if (isBetween(first.from, to, first.to)) return ` by blocking the ${first.role}'s path`;
  for (const [index, step] of tried.entries()) {
    if (step.mover === mover || step.to === from || (index > 0 && kind !== 'mate')) continue;
    const old = (wanted[index] as Step).after.legalMoves();
    const answers = step.after.legalMoves().filter((move) => !old.includes(move));
    const gain = exchangeGainOf(step.before, step.move);
    const isDearer = kind === 'mate' || gain < (first.captured ? 1 : 0);
    const wasCovered = before.attacksFrom(from).includes(step.to);
    const guards = answers.filter((move) => isDearer && moveTo(move) === step.to).map(moveFrom);
    if (guards.includes(to) && !wasCovered && (role !== 'king' || kind !== 'mate'))
      return ` by covering ${makeSquare(step.to)}`;
    const opened = guards.find((guard) => isBetween(guard, from, step.to));
    if (opened !== undefined) return ` by opening the ${roleAt(step.after, opened)}'s path to ${makeSquare(step.to)}`;
    const isFlight = (move: Move) => moveFrom(move) === step.after.kingSquare(mover) && moveTo(move) === from;
    if (kind === 'mate' && role !== 'king' && step.after.inCheck && answers.some(isFlight))
      return ` by freeing ${makeSquare(from)} for the king`;
  }
  const isVictim =
    role === 'king'
      ? first.after.inCheck || kind === 'mate'
      : kind !== 'mate' && (first.to === from || (role !== 'pawn' && victimsOf(first).includes(from)));
  return isVictim && !captured && gainOn(after, to) === 0 ? ` by moving the ${role} away` : '';
}

/** The best play after the move does not carry the threat out. */
export function parryRemark(
  [step, reply]: readonly Step[],
  threat: Threat | undefined,
  effects: readonly Effect[],
  best: EngineLine,
  write: LineWriter,
): Remark | undefined {
  const [threatened] = threat?.line ?? [];
  if (!step || !threat || threatened === undefined || step.after.inCheck || !reply) return undefined;
  // Whatever the reply, the score shows whether a mate is still on.
  if (threat.kind === 'mate') {
    const isLate = leadOf(step.mover, best) <= -HOPELESS;
    if ('mate' in best.score && isLate && best.moves.length <= threat.line.length + 1) return undefined;
    const means = isCastling(step.move) || step.to === moveFrom(threatened) ? '' : meansOf(step, threat);
    return { kind: 'parry', phrase: `${isLate ? 'only puts off' : 'stops'} the mate${means}` };
  }
  const wanted = stepsOf(passed(step.before) as Position, threat.line);
  if (
    step.captured &&
    reply.to !== step.to &&
    wanted.slice(1).some(({ from, mover }) => mover !== step.mover && from === step.to)
  )
    return { kind: 'parry', phrase: 'removes the threat' };
  // The opponent plays his move all the same, but at a man who has gone.
  const isGone = !reply.captured && threat.shapes.some(({ to }) => to === step.from);
  if (reply.move === threatened && !isGone) return undefined;
  const saving = effects.find(
    ({ kind, squares }) =>
      (kind === 'retreat' && step.from === moveTo(threatened)) ||
      (kind === 'defence' && squares[0] === moveTo(threatened)),
  );
  if (step.to === moveFrom(threatened))
    return reply.to === step.to && threat.kind === 'hanging'
      ? undefined
      : { kind: 'parry', phrase: 'removes the threat' };
  const fallsAnyway = reply.captured && reply.to !== step.to && threat.line.some((move) => moveTo(move) === reply.to);
  if (fallsAnyway || (step.captured && step.from === moveTo(threatened))) return undefined;
  if (fallsLater(step, threat, best, write)) return undefined;
  // A pawn that another pawn can take is offered, and not saved.
  const isOffered = step.after
    .attackersOf(step.to, step.after.turn)
    .some((each) => roleAt(step.after, each) === 'pawn');
  if (saving?.kind === 'retreat' && isOffered) return undefined;
  if (saving) return remarkOn(saving);
  const isStopped =
    !step.after.legalMoves().includes(threatened) ||
    exchangeGainOf(step.after, threatened) < exchangeGainOf(passed(step.before) as Position, threatened);
  const means = isCastling(step.move) ? '' : meansOf(step, threat);
  if (!isStopped && !means && (threat.kind === 'hanging' || step.captured)) return undefined;
  return { kind: 'parry', phrase: `meets the threat${means}` };
}

/** What the opponent would have liked to play is no longer possible, or now costs material. */
export function prevention(
  step: Step,
  { lines: [best], afterPass }: PositionEvidence,
  write: LineWriter,
): Remark | undefined {
  const start = passed(step.before);
  const wish = start && afterPass ? stepsOf(start, afterPass.moves.slice(0, LONGEST_TRAP)) : [];
  const [lead = 0, without = 0] = [best, afterPass ?? best].map(({ score }) => winPercent(scoreFor(step.mover, score)));
  if (!wish[0] || lead - without < LEAST_PREVENTED_LOSS || step.captured || step.after.inCheck) return undefined;
  const { before, move, to, captured } = wish[0];
  const isOff =
    !step.after.legalMoves().includes(move) ||
    exchangeGainOf(step.after, move) < Math.min(0, exchangeGainOf(before, move));
  return isOff && !captured && !best.moves.slice(0, LONGEST_TRAP).includes(move)
    ? { kind: 'prophylaxis', phrase: `prevents ${write(before, [move])}`, pointers: [[to]] }
    : undefined;
}

/** Where every other move is a mistake: what the next best runs into if there is room to say, or else what is at stake. */
export function whyOnlyMove(
  position: Position,
  [best, second]: PositionEvidence['lines'],
  hasRoom: boolean,
  write: LineWriter,
) {
  if (position.legalMoves().length === 1) return 'It is the only legal move.';
  const verdict = second && judge(best.score, second.score, position.turn);
  const steps = second ? stepsOf(position, second.moves) : [];
  if (!second || !steps[0] || !standsOut(position.turn, [best, second])) return undefined;
  const [{ after, move }, reply] = [steps[0], steps[1]];
  const tactic = sureTactic(after, { score: second.score, moves: second.moves.slice(1) }, write);
  const isLoss =
    tactic && tactic.moves.length <= LONGEST_TRAP && (tactic.material ?? Infinity) > gainOf(position, move);
  const lostIn = (line: EngineLine): number =>
    keptGain(stepsOf(position, line.moves.slice(0, LONGEST_TACTIC)), after.turn);
  const aim =
    !steps[0].captured && (position.inCheck || lostIn(second) > Math.max(0, lostIn(best)))
      ? aimOf(steps, 1)
      : undefined;
  const phrase = isLoss ? tactic.phrase : aim?.phrase;
  // Nobody needs telling that a man can be taken where he lands.
  if (hasRoom && reply && phrase && reply.to !== steps[0].to && !best.moves.slice(0, LONGEST_TRAP).includes(reply.move))
    return `After ${write(position, [move])} instead, ${write(after, [reply.move])} ${phrase}.`;
  const [lead, without] = [leadOf(position.turn, best), leadOf(position.turn, second)];
  if (!verdict || without >= WINNING_LEAD / 2 || lead <= -WINNING_LEAD) return undefined;
  if (lead >= LEAST_ADVANTAGE && without < LEAST_ADVANTAGE) return 'No other move keeps the advantage.';
  return lead > -LEAST_ADVANTAGE && without <= -LEAST_ADVANTAGE
    ? 'No other move holds the balance.'
    : 'Every other move is clearly worse.';
}

// What a good move does: what it wins, what it stops, what it threatens, and what it leads to.

import { currentPosition } from '../../../../chess/history';
import { type Move, moveTo, promotionOf } from '../../../../chess/move';
import { WINNING_LEAD } from '../../../../chess/score';
import { VALUES } from '../../../../chess/values';
import type { EngineLine } from '../../../../engine/engine';
import { listOf } from '../../../../text/words';
import { isCheckmate } from '../../geometry';
import {
  bestCapture,
  CENTIPAWNS_A_PAWN,
  describeTrade,
  exchangeGainOf,
  materialLead,
  tradeIn,
  worthOf,
} from '../../material';
import type { Tactic } from '../../point';
import type { LineWriter } from '../../reason';
import { drawn } from '../../shapes';
import { checksForEver, movesOf, type Step, stepsOf } from '../../step';
import { doubleAttackInReply, preparedIn, type Remark, sequelIn } from './aims';
import { backfires, INDIRECTLY, isDeclined, whyOnlyMove, whyReplyFails } from './answers';
import { exchangeIn, regainsMaterial } from './balance';
import type { PositionEvidence } from './evidence';
import { HOPELESS, LONGEST_TACTIC, leadOf, standsOut, sureTactic } from './lines';
import { areBare, counterCapture, listRemarks, remarksOn } from './remarks';
import type { LineStatement } from './statement';
import type { Threat } from './threat';

export interface MoveStatement extends LineStatement {
  /** The kinds of all that the text says. */
  readonly kinds: readonly string[];
  /** The same with no subject and no line: "develops the knight". Absent where the text only gives a line. */
  readonly phrase?: string;
  /** A sentence on what the move leads to. */
  readonly sequel?: string;
  /** Whether it wins or draws by force. */
  readonly isForced?: boolean;
}

/** In plies: for a line that makes no point of its own, and the furthest that an idea is followed. */
const SHOWN_PLIES = 5;
const IDEA_PLIES = 12;

/** In centipawns. */
const EQUAL_MARGIN = 15;
const LEAST_SCORE_A_PAWN = 45;
const MOST_UNEXPLAINED = 300;

/** Whether the mover's score is so far beyond the material that one more pawn cannot be the point. */
const isBeyondAPawn = ({ before, mover }: Step, best: EngineLine): boolean =>
  leadOf(mover, best) - CENTIPAWNS_A_PAWN * Math.max(0, materialLead(before, mover) + 1) >= MOST_UNEXPLAINED;

/** What the move gets by force, where that is its point. */
function forcedPoint(
  { history, lines: [best] }: PositionEvidence,
  steps: readonly Step[],
  write: LineWriter,
): Tactic | undefined {
  const { before, after, move, mover, captured, role, to } = steps[0] as Step;
  const moves = best.moves.slice(0, SHOWN_PLIES);
  if (isCheckmate(after)) return { kind: 'mate', phrase: 'is checkmate', moves, pointers: [] };
  if ('cp' in best.score && best.score.cp === 0 && after.inCheck && checksForEver(steps, mover))
    return { kind: 'perpetual-check', phrase: 'starts a perpetual check', moves, pointers: [] };
  const lead = materialLead(before, mover);
  const isTakingBack = 'cp' in best.score && regainsMaterial(history, move);
  const exchange = movesOf(exchangeIn(steps));
  const trade = tradeIn(before, exchange, mover);
  const phrase = `wins ${lead < 0 ? 'back ' : ''}${describeTrade(trade)}`;
  const byExchanges: Tactic | undefined =
    exchange.length > 2 && worthOf(trade) > Math.max(0, exchangeGainOf(before, move))
      ? { kind: 'material', phrase, moves: exchange, pointers: [], material: worthOf(trade) }
      : undefined;
  // What a recapture would get at once is only won back by a move that comes in between.
  const owed = bestCapture(before);
  const won = isTakingBack ? undefined : sureTactic(before, best, write);
  const isOwed = owed && owed.gain >= (won?.material ?? Infinity) && regainsMaterial(history, owed.move);
  const tactic = (isOwed ? undefined : won) ?? byExchanges;
  if (!tactic) return undefined;
  const { kind, material = 0 } = tactic;
  // A move has more to it than a pawn that it picks up, or that falls later in its line.
  const isIncidental =
    material === 1 &&
    (kind === 'hanging' ||
      lead >= VALUES.knight ||
      isBeyondAPawn(steps[0] as Step, best) ||
      (!captured && (kind === 'material' || tactic.moves.length > 3)));
  const due = LEAST_SCORE_A_PAWN * Math.min(lead + material, VALUES.queen);
  const isDoubtful = tactic.moves.length > SHOWN_PLIES - 1 && material > 0 && due > 0 && leadOf(mover, best) < due;
  if (isIncidental || isDoubtful || (kind === 'repetition' && lead >= 0)) return undefined;
  if (kind !== 'promotion' || material > 0 || promotionOf(move)) return tactic;
  const isOffer = role === 'pawn' && !captured && steps[1]?.to === to;
  return {
    ...tactic,
    phrase: isOffer ? 'breaks through, giving up a pawn so that another promotes' : 'leads to promotion',
  };
}

/** Where the next best moves are as good, that is all there is to say for the best. */
function noHurry({ history, lines }: PositionEvidence, write: LineWriter): string | undefined {
  const names = lines
    .filter((line) => Math.abs(leadOf('white', line) - leadOf('white', lines[0])) <= EQUAL_MARGIN)
    .map(({ moves }) => write(currentPosition(history), moves.slice(0, 1)));
  return names.length > 1 ? `No move stands out: ${listOf(names)} are about as good.` : undefined;
}

/** The kinds of remark that say why a threat is not carried out. */
const ANSWERS: readonly string[] = ['parry', 'retreat', 'defence', 'threat', 'attack', 'trapped'];

/** The `phrase` of `describeBestMove`, in half the time and with no search of the replies. It can be empty. */
export function bestMovePhrase(evidence: PositionEvidence, threat: Threat | undefined, write: LineWriter): string {
  const [best] = evidence.lines;
  const steps = stepsOf(currentPosition(evidence.history), best.moves.slice(0, LONGEST_TACTIC));
  const forced = forcedPoint(evidence, steps, write);
  if (forced) return forced.phrase;
  const remarks = remarksOn(evidence, steps, threat, write);
  const isAnswered = remarks.some(({ kind }) => ANSWERS.includes(kind));
  return threat && !isAnswered && isDeclined(threat, steps, best) ? INDIRECTLY.phrase : listRemarks(remarks);
}

/** What the first of the evidence's lines does. */
export function describeBestMove(
  evidence: PositionEvidence,
  threat: Threat | undefined,
  write: LineWriter,
): MoveStatement {
  const { history, lines } = evidence;
  const [best] = lines;
  const position = currentPosition(history);
  const steps = stepsOf(position, best.moves.slice(0, IDEA_PLIES));
  const step = steps[0] as Step;
  const san = write(position, [step.move]);
  const statement = (
    remarks: readonly Remark[],
    sentences: readonly (string | undefined)[],
    line: readonly Move[],
  ) => ({
    kind: remarks[0]?.kind ?? 'evaluation',
    kinds: remarks.map(({ kind }) => kind),
    text: sentences.filter(Boolean).join(' '),
    line,
    shapes: drawn('green', [[step.from, step.to], ...remarks.flatMap(({ pointers = [] }) => pointers)]),
  });

  const forced = forcedPoint(evidence, steps.slice(0, LONGEST_TACTIC), write);
  if (forced) {
    const shown = forced.moves.length > 1 ? `: ${write(position, forced.moves)}` : '';
    const reply = forced.moves.length === 1 ? whyReplyFails(step, evidence, undefined, true, write) : undefined;
    const sentences = [`${san} ${forced.phrase}${shown}.`, reply];
    return { ...statement([forced], sentences, forced.moves), phrase: forced.phrase, isForced: true };
  }
  const [found, lead] = [remarksOn(evidence, steps, threat, write), leadOf(step.mover, best)];
  // A side that is lost has no ideas, and a threat is the idea.
  const hasIdea = lead > -WINNING_LEAD && 'cp' in best.score && found.every(({ kind }) => kind !== 'threat');
  const isDeep = hasIdea && isBeyondAPawn(step, best);
  const next = hasIdea ? sequelIn(steps, standsOut(step.mover, lines), write) : undefined;
  const idea = isDeep && next?.step.captured === 'pawn' ? undefined : next;
  const prepared =
    !threat && !idea && lead > -HOPELESS && areBare(found) ? preparedIn(steps, evidence, write) : undefined;
  const remarks = prepared ? [...found.slice(0, 1), prepared] : found;
  const isRepeated =
    idea &&
    remarks.some(({ pointers = [] }) =>
      pointers.some(([from, to = from]) => to === idea.step.to || idea.pointers?.some(([, target]) => target === to)),
    );
  const isParried = remarks.some(
    ({ kind, effect }) =>
      threat &&
      (effect?.kind === 'retreat' || kind === 'defence' || (kind === 'parry' && !backfires(step, evidence, threat))),
  );
  const isBare = !threat && areBare(remarks);
  const sequel =
    counterCapture(steps, write) ??
    whyReplyFails(step, evidence, threat, isParried, write) ??
    (isRepeated ? undefined : idea?.text) ??
    (lead <= -WINNING_LEAD / 3 && lead > -HOPELESS ? doubleAttackInReply(steps, write) : undefined);
  // A recapture is a choice only where another man can make it.
  const isObvious = regainsMaterial(history, step.move) && lines[1]?.moves.slice(0, 1).map(moveTo)[0] !== step.to;
  const stake = isObvious ? undefined : whyOnlyMove(position, lines, !sequel, write);
  const line = best.moves.slice(0, SHOWN_PLIES);
  const isHelpless =
    threat &&
    !isParried &&
    remarks.every(({ kind }) => kind !== 'parry') &&
    !step.captured &&
    lead <= -WINNING_LEAD / 2 &&
    lead > -HOPELESS;
  const shown = `The best line is ${write(position, line)}.`;
  if (remarks.length > 0) {
    const phrase = listRemarks(remarks);
    const more = sequel ?? (isHelpless ? shown : isBare ? noHurry(evidence, write) : undefined);
    return { ...statement(remarks, [`${san} ${phrase}.`, more, stake], line), phrase, sequel };
  }

  const opening = sequel ? `${san} is best.` : threat ? undefined : noHurry(evidence, write);
  return { ...statement([], [opening, sequel ?? shown, stake], line), sequel };
}

// What a good move does: what it wins, what it stops, what it threatens, and what it achieves on the board.
import { currentPosition } from '../../../../chess/history';
import { type Move, moveFrom, moveTo, promotionOf } from '../../../../chess/move';
import { sideName } from '../../../../chess/piece';
import type { Position } from '../../../../chess/position';
import { clampedCentipawns, scoreFor, WINNING_LEAD } from '../../../../chess/score';
import { VALUES } from '../../../../chess/values';
import { listOf } from '../../../../text/words';
import { judge } from '../../../verdict';
import { isCheckmate, passed, rankFor, roleAt } from '../../geometry';
import { bestCapture, exchangeGainOf } from '../../material';
import { type Tactic, tacticOf } from '../../point';
import type { LineWriter } from '../../reason';
import { type Effect, effectsOf } from '../effects';
import { manAt } from '../fact';
import { lastingGains } from '../features';
import { checksForEver, type Step, stepsOf } from '../step';
import { describeFeature, manName } from '../words';
import { backfires, parry, standsOut, trap } from './answers';
import { freeChoicesIn, givesAway, isOptional, isRecapture, materialLead } from './balance';
import {
  castlingPrepared,
  counterCapture,
  type Deed,
  deedOf,
  distinct,
  FAINT,
  LONGEST_TACTIC,
  listDeeds,
  opposition,
  outOfCheck,
  PLACING,
  PLAIN,
  prevention,
  recapture,
  reinforcement,
  sacrifice,
  sequel,
} from './deeds';
import type { PositionEvidence } from './evidence';
import { drawn, type LineStatement } from './statement';
import { type Threat, threatIn } from './threat';
import { isWeighty } from './weightiest';

export interface MoveStatement extends LineStatement {
  /** The kinds of all that the text says. */
  readonly kinds: readonly string[];
  /** The same with no subject and no line: "develops the knight". Absent where the text only gives a line. */
  readonly phrase?: string;
}

const MOST_DEEDS = 2;

/** In plies, for a line that makes no point of its own. */
const SHOWN_PLIES = 5;

/** In centipawns. */
const LEAST_ADVANTAGE = 80;
const EQUAL_MARGIN = 15;
const LEAST_SCORE_A_PAWN = 45;

/** What a capture does besides is seldom its point, except for these. */
const WITH_CAPTURE: readonly Effect['kind'][] = [
  'capture',
  'trade',
  'opens-file',
  'creates-passed-pawn',
  'promotion',
  'passed-pawn-push',
  'takes-outpost',
  'rook-to-seventh',
  'development',
  'attack',
  'chases-piece',
  'pins',
  'joins-attack',
  'frees-piece',
  'offers-trade',
];

/** Where every other move is a mistake, what is at stake. */
function onlyMove(position: Position, [best, second]: PositionEvidence['lines']): string {
  if (position.legalMoves().length === 1) return ' It is the only legal move.';
  const verdict = second && judge(best.score, second.score, position.turn);
  if (!second || !verdict || verdict === 'inaccuracy') return '';
  const [lead = 0, without = 0] = [best, second].map(({ score }) => clampedCentipawns(scoreFor(position.turn, score)));
  if (without >= WINNING_LEAD / 2 || lead <= -WINNING_LEAD) return '';
  if (lead >= LEAST_ADVANTAGE && without < LEAST_ADVANTAGE) return ' No other move keeps the advantage.';
  return lead > -LEAST_ADVANTAGE && without <= -LEAST_ADVANTAGE
    ? ' No other move holds the balance.'
    : ' Every other move is much worse.';
}

/** Where the next best moves are as good, that is all there is to say for the best. */
function noHurry(position: Position, [best, ...others]: PositionEvidence['lines'], write: LineWriter): string {
  const equals = others.filter(
    ({ score }) => Math.abs(clampedCentipawns(score) - clampedCentipawns(best.score)) <= EQUAL_MARGIN,
  );
  const names = [best, ...equals].map(({ moves }) => write(position, moves.slice(0, 1)));
  return equals.length > 0 ? `No move stands out: ${listOf(names)} are about as good.` : '';
}

/** What the move gets by force, where that is its point. */
function forcedDeed(
  { history, lines: [best] }: PositionEvidence,
  steps: readonly Step[],
  write: LineWriter,
): Tactic | undefined {
  const { before, after, move, mover, captured } = steps[0] as Step;
  const moves = best.moves.slice(0, SHOWN_PLIES);
  if (isCheckmate(after)) return { kind: 'mate', phrase: 'is checkmate', moves, pointers: [] };
  if ('cp' in best.score && best.score.cp === 0 && after.inCheck && checksForEver(steps, mover))
    return { kind: 'perpetual-check', phrase: 'starts a perpetual check', moves, pointers: [] };
  const tactic = 'cp' in best.score && isRecapture(history, move) ? undefined : tacticOf(before, best, write);
  if (!tactic || tactic.moves.length > LONGEST_TACTIC) return undefined;
  const { kind, material = 0 } = tactic;
  const lead = materialLead(before, mover);
  // A move has more to it than a pawn that it picks up, or that falls later in its line.
  const isIncidental =
    material === 1 &&
    (kind === 'hanging' || lead >= VALUES.knight || (!captured && (kind === 'material' || tactic.moves.length > 3)));
  const due = LEAST_SCORE_A_PAWN * Math.min(lead + material, VALUES.queen);
  const isDoubtful = material > 0 && due > 0 && clampedCentipawns(scoreFor(mover, best.score)) < due;
  const shown = steps.slice(0, tactic.moves.length);
  const isGift = kind === 'material' && givesAway(shown, after.turn);
  // With no motif to tie the defender down, each free move of his is a chance to lose less.
  const isLoose = (kind === 'material' || kind === 'hanging') && freeChoicesIn(shown) >= 2;
  const isAvoidable = isLoose || ((material > 0 || kind === 'promotion') && isOptional(shown));
  // What a recapture would get at once is not won by a move that comes in between.
  const owed = bestCapture(before);
  if (material > 0 && owed && owed.move !== move && owed.gain >= material && isRecapture(history, owed.move))
    return undefined;
  if (isIncidental || isAvoidable || isDoubtful || isGift || (kind === 'repetition' && lead >= 0)) return undefined;
  if (kind !== 'promotion' || material > 0 || promotionOf(move)) return tactic;
  const isOffer = roleAt(before, moveFrom(move)) === 'pawn' && !captured && steps[1]?.to === moveTo(move);
  return {
    ...tactic,
    phrase: isOffer ? 'breaks through, giving up a pawn so that another promotes' : 'leads to promotion',
  };
}

/** The threat that the move makes, unless that is just to take what the `told` deeds say it attacks. */
function threatMade(
  { lines: [best], followUp }: PositionEvidence,
  [step, reply]: readonly Step[],
  told: readonly Deed[],
  write: LineWriter,
): Deed | undefined {
  const made = step && reply?.to !== step.to ? threatIn(step.after, best.score, followUp, write) : undefined;
  const [start, move] = [step && passed(step.after), made?.line[0]];
  if (!step || !made || !start || move === undefined) return undefined;
  const isPlainAttack = moveFrom(move) === step.to && start.isCapture(move) && exchangeGainOf(start, move) > 0;
  const victim = isPlainAttack && made.kind !== 'mate' ? start.pieceAt(moveTo(move)) : undefined;
  const isNamed = told.some(({ effect }) => effect?.squares.includes(moveTo(move)));
  if (victim && victim.role !== 'pawn' && victim.role !== step.role && !isNamed)
    return {
      kind: 'attack',
      phrase: `attacks ${manName(manAt(start, moveTo(move)))}`,
      pointers: [[step.to, moveTo(move)]],
    };
  // A move that was legal before is a new threat if the man who has just come up does the taking.
  const takesPart = stepsOf(start, followUp?.moves.slice(0, SHOWN_PLIES) ?? []).some(
    ({ from, captured, mover }) => mover === step.mover && from === step.to && captured && captured !== 'pawn',
  );
  const wasOn =
    !takesPart &&
    step.before.legalMoves().includes(move) &&
    !(exchangeGainOf(step.before, move) <= 0 && exchangeGainOf(start, move) > 0);
  if (made.kind !== 'mate' && (isPlainAttack || wasOn)) return undefined;
  return { kind: 'threat', phrase: `threatens ${made.kind === 'material' ? write(start, [move]) : made.phrase}` };
}

/** What the move does short of winning by force, the most pressing first. */
function quietDeeds(
  evidence: PositionEvidence,
  steps: readonly Step[],
  threat: Threat | undefined,
  write: LineWriter,
): Deed[] {
  const { history, lines, afterPass } = evidence;
  const [best] = lines;
  const step = steps[0] as Step;
  const effects = effectsOf(step.before, step.move, best.moves.slice(1));
  const isTakingBack = isRecapture(history, step.move);
  const offer = sacrifice(steps);
  const parrying =
    isTakingBack || effects.some(({ kind }) => kind === 'avoids-trade')
      ? undefined
      : parry(steps, threat, effects, best, write);
  const isTold = (effect: Effect): boolean => {
    const { kind } = effect;
    if (step.captured && !WITH_CAPTURE.includes(kind)) return false;
    if (parrying && ['retreat', 'defence', 'king-to-safety'].includes(kind)) return false;
    if ((isTakingBack || offer) && ['capture', 'trade', 'retreat'].includes(kind)) return false;
    if (kind === 'takes-file' && step.after.inCheck) return false;
    if (kind === 'blockade') return rankFor(step.after.turn, effect.squares[0]) >= 3;
    // A pawn that was in real danger is named as the answer to a threat.
    if (kind === 'defence') return effect.piece.role !== 'pawn' || !afterPass || effects.length === 1;
    return kind !== 'retreat' || effect.role !== 'pawn';
  };
  const isUrgent = standsOut(step, lines);
  // Any trade would do for a side that only wants to simplify.
  const told = distinct(effects.filter(isTold)).map((effect) =>
    deedOf('isAhead' in effect && (isUrgent || threat) ? { ...effect, isAhead: false } : effect),
  );
  const made = isTakingBack ? undefined : threatMade(evidence, steps, told, write);
  const isAboutMore = isUrgent || threat !== undefined;
  const deeds = [
    isTakingBack ? recapture(history, step) : outOfCheck(step),
    offer,
    step.captured ? told.shift() : opposition(step, best),
    parrying,
    parrying || told.some(({ kind }) => !PLAIN.includes(kind)) ? undefined : reinforcement(step),
    ...told,
    castlingPrepared(steps),
    threat ? undefined : prevention(step, best, afterPass, write),
    step.after.inCheck && !step.captured ? { kind: 'check', phrase: 'gives check' } : undefined,
  ]
    .filter((deed) => deed !== undefined)
    .filter(({ kind }) => !isAboutMore || !PLACING.includes(kind))
    .filter((deed, index) => index === 0 || !FAINT.some((kind) => kind === deed.kind));
  if (deeds.length === 0 && backfires(step, evidence, threat))
    deeds.push({ kind: 'parry', phrase: 'meets the threat indirectly' });
  return made ? [...deeds.slice(0, MOST_DEEDS - 1), made] : deeds.slice(0, MOST_DEEDS);
}

/** What the first of the evidence's lines does. */
export function describeBestMove(
  evidence: PositionEvidence,
  threat: Threat | undefined,
  write: LineWriter,
): MoveStatement {
  const { history, lines } = evidence;
  const [best, second] = lines;
  const position = currentPosition(history);
  const steps = stepsOf(position, best.moves.slice(0, LONGEST_TACTIC));
  const step = steps[0] as Step;
  const san = write(position, [step.move]);
  const statement = (deeds: readonly Omit<Deed, 'phrase'>[], text: string, line: readonly Move[]): MoveStatement => ({
    kind: deeds[0]?.kind ?? 'evaluation',
    kinds: deeds.map(({ kind }) => kind),
    text,
    line,
    shapes: drawn('green', [[step.from, step.to], ...deeds.flatMap(({ pointers = [] }) => pointers)]),
  });

  const forced = forcedDeed(evidence, steps, write);
  if (forced) {
    const shown = forced.moves.length > 1 ? `: ${write(position, forced.moves)}` : '';
    return { ...statement([forced], `${san} ${forced.phrase}${shown}.`, forced.moves), phrase: forced.phrase };
  }
  const deeds = quietDeeds(evidence, steps, threat, write);
  const line = best.moves.slice(0, SHOWN_PLIES);
  const stake = isRecapture(history, step.move) ? '' : onlyMove(position, lines);
  const next =
    counterCapture(steps, write) ||
    trap(step, evidence, threat, write) ||
    (!threat && deeds.every(({ kind }) => PLAIN.includes(kind)) ? sequel(steps, write) : '');
  if (deeds.length > 0)
    return { ...statement(deeds, `${san} ${listDeeds(deeds)}.${next}${stake}`, line), phrase: listDeeds(deeds) };
  if (threat || standsOut(step, lines))
    return statement([], `The best line is ${write(position, line)}.${next}${stake}`, line);
  const [gain] = lastingGains(position, best.moves, second?.moves ?? [], position.turn).filter(
    ({ feature, ply }) => ply <= 2 && isWeighty(feature),
  );
  if (!gain)
    return statement(
      [],
      `${stake || noHurry(position, lines, write)} The best line is ${write(position, line)}.`.trim(),
      line,
    );
  const shown = best.moves.slice(0, gain.ply + 1);
  return statement(
    [gain.feature],
    `${write(position, shown)} gives ${sideName(position.turn)} ${describeFeature(gain.feature)}.${stake}`,
    shown,
  );
}

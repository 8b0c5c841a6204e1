// What a good move does: what it wins, what it stops, what it threatens, and what it achieves on the board.
import { currentPosition } from '../../../../chess/history';
import { type Move, moveFrom } from '../../../../chess/move';
import { sideName } from '../../../../chess/piece';
import type { Position } from '../../../../chess/position';
import { clampedCentipawns, scoreFor } from '../../../../chess/score';
import { VALUES } from '../../../../chess/values';
import { judge } from '../../../verdict';
import { passed } from '../../geometry';
import { tacticOf } from '../../point';
import type { LineWriter } from '../../reason';
import { type Effect, effectsOf } from '../effects';
import { lastingGains } from '../features';
import { checksForEver, type Step, stepsOf } from '../step';
import { describeFeature } from '../words';
import { isRecapture, materialLead } from './balance';
import {
  type Deed,
  deedOf,
  distinct,
  FAINT,
  LONGEST_TACTIC,
  listDeeds,
  outOfCheck,
  parry,
  prevention,
  recapture,
  sacrifice,
} from './deeds';
import type { PositionEvidence } from './evidence';
import { drawn, type LineStatement } from './statement';
import { type Threat, threatIn } from './threat';

export interface MoveStatement extends LineStatement {
  /** The kinds of all that the text says. */
  readonly kinds: readonly string[];
}

const MOST_DEEDS = 2;

/** In plies, for a line that makes no point of its own. */
const SHOWN_PLIES = 5;

/** In centipawns. */
const LEAST_ADVANTAGE = 80;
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
  if (lead >= LEAST_ADVANTAGE && without < LEAST_ADVANTAGE) return ' No other move keeps the advantage.';
  return lead > -LEAST_ADVANTAGE && without <= -LEAST_ADVANTAGE
    ? ' No other move holds the balance.'
    : ' Every other move is much worse.';
}

/** What the first of the evidence's lines does. */
export function describeBestMove(
  evidence: PositionEvidence,
  threat: Threat | undefined,
  write: LineWriter,
): MoveStatement {
  const { history, lines, afterPass, followUp } = evidence;
  const [best, second] = lines;
  const position = currentPosition(history);
  const steps = stepsOf(position, best.moves.slice(0, LONGEST_TACTIC));
  const step = steps[0] as Step;
  const san = write(position, [step.move]);
  const statement = (deeds: readonly Deed[], text: string, line: readonly Move[]): MoveStatement => ({
    kind: deeds[0]?.kind ?? 'evaluation',
    kinds: deeds.map(({ kind }) => kind),
    text,
    line,
    shapes: drawn('green', [[step.from, step.to], ...deeds.flatMap(({ pointers = [] }) => pointers)]),
  });

  const isTakingBack = isRecapture(history, step.move) && !('mate' in best.score);
  const tactic = isTakingBack ? undefined : tacticOf(position, best, write);
  // A move has more to it than a pawn that it picks up, or that falls later in its line.
  const isIncidental =
    tactic?.material === 1 &&
    (tactic.kind === 'hanging' || (!step.captured && (tactic.kind === 'material' || tactic.moves.length > 3)));
  const lead = materialLead(position, step.mover);
  const isBorneOut =
    clampedCentipawns(scoreFor(step.mover, best.score)) >=
    LEAST_SCORE_A_PAWN * Math.min(lead + (tactic?.material ?? 0), VALUES.queen);
  const isIdle = tactic?.kind === 'repetition' && lead >= 0;
  const isDoubtful = tactic?.material !== undefined && lead + tactic.material > 0 && !isBorneOut;
  if (tactic && tactic.moves.length <= LONGEST_TACTIC && !isIncidental && !isIdle && !isDoubtful) {
    const shown = tactic.moves.length > 1 ? `: ${write(position, tactic.moves)}` : '';
    return statement([tactic], `${san} ${tactic.phrase}${shown}.`, tactic.moves);
  }

  if ('cp' in best.score && best.score.cp === 0 && checksForEver(steps, position.turn) && step.after.inCheck)
    return statement(
      [{ kind: 'perpetual-check', phrase: '' }],
      `${san} starts a perpetual check.${onlyMove(position, lines)}`,
      best.moves.slice(0, SHOWN_PLIES),
    );

  const effects = effectsOf(position, step.move, best.moves.slice(1));
  const made = threatIn(step.after, best.score, followUp, write);
  const isPlainAttack = made?.kind === 'hanging' && moveFrom(made.line[0] as Move) === step.to;
  const isNew = made && !isTakingBack && !step.before.legalMoves().includes(made.line[0] as Move);
  const threatening =
    made && (isNew || made.kind === 'mate') && !isPlainAttack && steps[1]?.to !== step.to ? made : undefined;
  const offer = sacrifice(steps);
  const parrying = isTakingBack ? undefined : parry(steps, threat, effects);
  // A pawn that could be taken only at a price needs no help.
  const isNeedless = (effect: Effect): boolean =>
    (effect.kind === 'retreat' && effect.role === 'pawn') ||
    (effect.kind === 'defence' && effect.piece.role === 'pawn' && afterPass !== undefined && effects.length > 1);
  const told = effects
    .filter((effect) => !isNeedless(effect))
    .filter(({ kind }) => !step.captured || WITH_CAPTURE.includes(kind))
    .filter(
      ({ kind }) =>
        !(parrying && ['retreat', 'king-to-safety', parrying.kind].includes(kind)) &&
        !((isTakingBack || offer) && (kind === 'capture' || kind === 'trade' || kind === 'retreat')),
    );
  const deeds = [
    isTakingBack ? recapture(history, step) : outOfCheck(step),
    offer,
    ...(step.captured ? distinct(told).slice(0, 1).map(deedOf) : []),
    parrying,
    ...distinct(told)
      .slice(step.captured ? 1 : 0)
      .map(deedOf),
    threat ? undefined : prevention(step, best, afterPass, write),
    step.after.inCheck ? { kind: 'check', phrase: 'gives check' } : undefined,
  ]
    .filter((deed) => deed !== undefined)
    .filter((deed, index) => index === 0 || !FAINT.some((kind) => kind === deed.kind))
    .slice(0, threatening ? MOST_DEEDS - 1 : MOST_DEEDS);
  if (threatening)
    deeds.push({
      kind: 'threat',
      phrase: `threatens ${threatening.kind === 'material' ? write(passed(step.after) as Position, threatening.line.slice(0, 1)) : threatening.phrase}`,
    });

  const line = best.moves.slice(0, SHOWN_PLIES);
  const stake = isTakingBack ? '' : onlyMove(position, lines);
  if (deeds.length > 0) return statement(deeds, `${san} ${listDeeds(deeds)}.${stake}`, line);
  const [gain] = lastingGains(position, best.moves, second?.moves ?? [], position.turn);
  if (!gain || gain.ply > 2) return statement([], `The best line is ${write(position, line)}.${stake}`, line);
  const shown = best.moves.slice(0, gain.ply + 1);
  const text = `${write(position, shown)} gives ${sideName(position.turn)} ${describeFeature(gain.feature)}.${stake}`;
  return statement([{ kind: gain.feature.kind, phrase: '' }], text, shown);
}

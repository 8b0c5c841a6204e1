// The things that a good move can do besides winning by force, each as a phrase.
import type { History } from '../../../../chess/history';
import { isCastling, moveTo } from '../../../../chess/move';
import { opposite } from '../../../../chess/piece';
import { clampedCentipawns, scoreFor, winPercent } from '../../../../chess/score';
import { makeSquare, type Square } from '../../../../chess/square';
import { VALUES } from '../../../../chess/values';
import type { EngineLine } from '../../../../engine/engine';
import { listOf } from '../../../../text/words';
import { oppositionBy } from '../../facts/endings';
import { isBetween, passed, roleAt, valueAt } from '../../geometry';
import { describeTrade, exchangeGainOf, tradeIn } from '../../material';
import type { LineWriter } from '../../reason';
import { type Effect, effectsOf } from '../effects';
import { manAt, pointersOf } from '../fact';
import { filesApart } from '../pawns';
import type { Step } from '../step';
import { describeEffect, describeFurtherEffect, manName } from '../words';
import { answersCapture } from './balance';

/** One thing that the move does, with the move as its subject. */
export interface Deed {
  readonly kind: string;
  readonly phrase: string;
  readonly effect?: Effect;
  readonly pointers?: readonly (readonly [from: Square, to?: Square])[];
}

/** In plies. A later gain is the engine's guess, and not what the move does. */
export const LONGEST_TACTIC = 9;

/** In winning percentage. */
const LEAST_PREVENTED_LOSS = 4;

export const deedOf = (effect: Effect): Deed => ({
  effect,
  kind: effect.kind,
  phrase: describeEffect(effect),
  pointers: pointersOf(effect),
});

/** Effects of one group say much the same, so only the first is named. */
const ALIKE: readonly (readonly Effect['kind'][])[] = [
  [
    'takes-outpost',
    'battery',
    'invasion',
    'centralization',
    'activation',
    'development',
    'rook-to-seventh',
    'takes-file',
    'doubled-rooks',
    'takes-diagonal',
    'rook-behind-pawn',
  ],
  ['pawn-break', 'undermining', 'pawn-storm', 'gains-space', 'central-pawn', 'passed-pawn-push', 'creates-passed-pawn'],
  ['attack', 'pressure', 'pins', 'chases-piece'],
  ['defence', 'supports-pawn'],
  ['retreat', 'avoids-trade'],
  ['heads-for-outpost', 'regrouping', 'rerouting', 'central-control'],
  ['prepares-break', 'prepares-advance'],
];

/** These are worth saying only where there is nothing else. */
export const FAINT: readonly Effect['kind'][] = [
  'activation',
  'rook-to-centre',
  'queen-development',
  'prepares-trade',
  'rerouting',
  'supports-pawn',
  'makes-room',
];

/** "brings the knight to the centre and sends it towards f5". */
export function listDeeds(deeds: readonly Deed[]): string {
  const namesMover = ({ effect }: Deed): boolean =>
    effect !== undefined && 'role' in effect && effect.kind !== 'heads-for-outpost';
  return listOf(
    deeds.map((deed, index) =>
      deed.effect && deeds.slice(0, index).some(namesMover) ? describeFurtherEffect(deed.effect) : deed.phrase,
    ),
  );
}

/** These describe a move without saying what it is for. */
export const PLAIN: readonly string[] = [
  ...FAINT,
  'check',
  'connects-rooks',
  'gains-space',
  'king-to-safety',
  'luft',
  'central-control',
];

/** These say where a man stands. That is no account of a move that wins or stops something. */
export const PLACING: readonly string[] = [
  ...PLAIN.filter((kind) => !['check', 'luft', 'king-to-safety'].includes(kind)),
  'takes-diagonal',
  'takes-file',
  'centralization',
  'regrouping',
  'heads-for-outpost',
  'prepares-advance',
  'fixes-pawn',
];

const AIMS: readonly Effect['kind'][] = [
  'pawn-break',
  'undermining',
  'creates-passed-pawn',
  'passed-pawn-push',
  'takes-outpost',
  'rook-to-seventh',
  'doubled-rooks',
  'pins',
  'pawn-storm',
  'chases-piece',
];

/** The first of the mover's next three moves that has an aim, as a sentence to add. Empty where there is none. */
export function sequel(steps: readonly Step[], write: LineWriter): string {
  for (const index of [2, 4, 6]) {
    const step = steps[index];
    if (!step || step.captured || step.before.inCheck || steps[index - 1]?.captured) break;
    const aim = effectsOf(
      step.before,
      step.move,
      steps.slice(index + 1).map(({ move }) => move),
    ).find(({ kind }) => AIMS.includes(kind));
    // A move on the other wing is another idea.
    if (aim && steps[0] && filesApart(step.to, steps[0].to) <= 2)
      return ` The follow-up is ${write(step.before, [step.move])}, which ${describeEffect(aim)}.`;
  }
  const [first, reply, next] = steps;
  if (!first || !reply || !next || reply.captured || next.before.inCheck || next.to === first.from) return '';
  const rest = steps.slice(3).map(({ move }) => move);
  const effect = effectsOf(next.before, next.move, rest).find(
    ({ kind }) => !PLAIN.includes(kind) && kind !== 'retreat' && kind !== 'development',
  );
  return effect
    ? ` After ${write(reply.before, [reply.move])}, ${write(next.before, [next.move])} ${describeEffect(effect)}.`
    : '';
}

/** The move adds a guard to a man who had no more guards than attackers. */
export function reinforcement({ before, after, mover, from, to, captured }: Step): Deed | undefined {
  const [square] = after
    .attacksFrom(to)
    .filter((each) => before.pieceAt(each)?.color === mover && roleAt(before, each) !== 'king' && each !== from)
    .filter((each) => {
      const [attackers, guards] = [before.attackersOf(each, opposite(mover)), before.attackersOf(each, mover)];
      const isHeld = guards.some((guard) => roleAt(before, guard) === 'pawn');
      const isOutranked = attackers.some((attacker) => valueAt(before, attacker) < valueAt(before, each));
      return !guards.includes(from) && !isHeld && !isOutranked && attackers.length >= Math.max(1, guards.length);
    });
  return square === undefined || captured
    ? undefined
    : { kind: 'defence', phrase: `guards ${manName(manAt(after, square))}`, pointers: [[to, square]] };
}

/** The move takes a piece, and the reply takes one as dear somewhere else. */
export function counterCapture([step, reply, next]: readonly Step[], write: LineWriter): string {
  if (!step?.captured || !reply?.captured || reply.to === step.to || next?.to === reply.to) return '';
  const taken = manName({ role: reply.captured, square: reply.to });
  return VALUES[reply.captured] >= Math.min(VALUES[step.captured], VALUES.knight)
    ? ` In return, ${write(reply.before, [reply.move])} takes ${taken}.`
    : '';
}

export function distinct(effects: readonly Effect[]): Effect[] {
  const groupOf = ({ kind }: Effect): unknown => ALIKE.find((group) => group.includes(kind)) ?? kind;
  return effects.filter((effect, index) => effects.findIndex((other) => groupOf(other) === groupOf(effect)) === index);
}

export function recapture(history: History, { move, to, captured }: Step): Deed {
  const phrase = answersCapture(history, move)
    ? `takes back on ${makeSquare(to)}`
    : `regains material by taking the ${captured} on ${makeSquare(to)}`;
  return { kind: 'recapture', phrase };
}

/** The move clears the king's way, and the mover castles next. */
export function castlingPrepared([step, , next]: readonly Step[]): Deed | undefined {
  return step && next && isCastling(next.move) && isBetween(next.from, step.from, moveTo(next.move))
    ? { kind: 'prepares-castling', phrase: 'prepares to castle' }
    : undefined;
}

export function outOfCheck({ before, role, captured, to }: Step): Deed | undefined {
  if (!before.inCheck || captured) return undefined;
  return { kind: 'check', phrase: role === 'king' ? 'steps out of check' : `blocks the check on ${makeSquare(to)}` };
}

/** In centipawns. The opposition is worth nothing to a side that loses with it. */
const LEAST_HELD_SCORE = -50;

export function opposition(step: Step, { score }: EngineLine): Deed | undefined {
  const taken = oppositionBy({ ...step, index: 0, gain: 0 });
  if (taken?.kind !== 'opposition' || clampedCentipawns(scoreFor(step.mover, score)) < LEAST_HELD_SCORE)
    return undefined;
  return {
    kind: 'opposition',
    phrase: `takes the ${taken.form === 'direct' ? '' : `${taken.form} `}opposition`,
    pointers: [[taken.king]],
  };
}

/** The move leaves material to be taken, and the line does not get it back at once. */
export function sacrifice(steps: readonly Step[]): Deed | undefined {
  const [step, reply] = steps;
  if (!step || reply?.to !== step.to || exchangeGainOf(step.before, step.move) >= 0) return undefined;
  const end = steps.findIndex(({ to }) => to !== step.to);
  const tradeAfter = (plies: number) =>
    tradeIn(
      step.before,
      steps.slice(0, plies).map(({ move }) => move),
      opposite(step.mover),
    );
  const [given, later] = [tradeAfter(end < 0 ? steps.length : end), tradeAfter(LONGEST_TACTIC)];
  // A pawn that comes straight back was only traded.
  if (given.won.length === 0 || (later.won.length === 0 && given.won.every((role) => role === 'pawn')))
    return undefined;
  return {
    kind: 'sacrifice',
    phrase: `gives up ${describeTrade(given)}${later.won.length === 0 ? ' for the moment' : ''}`,
  };
}

/** What the opponent would have liked to play is no longer possible, or now costs material. */
export function prevention(
  step: Step,
  best: EngineLine,
  wish: EngineLine | undefined,
  write: LineWriter,
): Deed | undefined {
  const [start, move] = [passed(step.before), wish?.moves[0]];
  const [lead = 0, without = 0] = [best, wish ?? best].map(({ score }) => winPercent(scoreFor(step.mover, score)));
  if (lead - without < LEAST_PREVENTED_LOSS) return undefined;
  if (!start || move === undefined || step.captured || step.after.inCheck || start.isCapture(move)) return undefined;
  const isOff =
    !step.after.legalMoves().includes(move) ||
    exchangeGainOf(step.after, move) < Math.min(0, exchangeGainOf(start, move));
  return isOff
    ? { kind: 'prophylaxis', phrase: `prevents ${write(start, [move])}`, pointers: [[moveTo(move)]] }
    : undefined;
}

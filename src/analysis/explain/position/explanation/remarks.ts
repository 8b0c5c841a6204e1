// The things that a good move can do besides winning by force, each as a phrase.

import type { History } from '../../../../chess/history';
import { isCastling, moveTo } from '../../../../chess/move';
import { opposite } from '../../../../chess/piece';
import { WINNING_LEAD } from '../../../../chess/score';
import { makeSquare, type Square } from '../../../../chess/square';
import { VALUES } from '../../../../chess/values';
import type { EngineLine } from '../../../../engine/engine';
import { listOf } from '../../../../text/words';
import { oppositionBy, pieceCount } from '../../facts/endings';
import { isBetween, nameAt, piecesOf, rankFor, roleAt, valueAt } from '../../geometry';
import { describeTrade, exchangeGainOf, materialLead, tradeIn, worthOf } from '../../material';
import type { LineWriter } from '../../reason';
import { movesOf, type Step, stepsOf, victimsOf } from '../../step';
import { describeFurtherEffect } from '../../words/positional';
import { longList } from '../../words/sentences';
import { type Effect, effectsOf } from '../effects';
import { AIMS, attackOn, type Remark, remarkOn } from './aims';
import { backfires, INDIRECTLY, parryRemark, prevention } from './answers';
import { answersCapture, exchangeIn, regainsMaterial } from './balance';
import type { PositionEvidence } from './evidence';
import { HOPELESS, LONGEST_TACTIC, leadOf, playsOf, standsOut } from './lines';
import { type Threat, threatIn } from './threat';

const MOST_REMARKS = 2;

/** In plies: how soon a pawn that is attacked must be taken, if nothing is done about it. */
const TAKING_PLIES = 5;

/** Each of these is a purpose in itself. Of one group only the first is named, as they say much the same. */
const PURPOSES: readonly (readonly Effect['kind'][])[] = [
  ['capture', 'trade', 'offers-trade', 'avoids-trade', 'opens-file'],
  [...AIMS.filter((kind) => kind !== 'pins'), 'blockade'],
  ['pins', 'shuts-in', 'pressure'],
  ['castling', 'development', 'king-march'],
  ['retreat', 'defence', 'unpins'],
  ['heads-for-outpost', 'prepares-break'],
];

/** These only say where a man stands. That is no account of a move that wins or stops something. */
const PLACINGS: readonly (readonly Effect['kind'][])[] = [
  ['takes-file', 'centralization', 'king-to-safety', 'central-pawn'],
  ['regrouping', 'prepares-advance', 'frees-piece', 'denies-square', 'fixes-pawn'],
];

/** These are said of a move that has nothing else to it, where others are as good. */
const POSTS: readonly Effect['kind'][] = ['invasion', 'gains-space', 'takes-diagonal'];
const FAINT: readonly Effect['kind'][] = [...POSTS, 'rerouting'];

/** These pass with the next move, so the post that the man takes is said too. */
const SLIGHT: readonly string[] = ['attack', 'pressure', 'defence', 'retreat', 'denies-square', 'joins-attack'];

/** Whether the remarks only say where a man goes. */
export const areBare = (remarks: readonly Remark[]): boolean =>
  remarks.every(({ kind }) => [...FAINT, 'centralization', 'takes-file', 'king-march'].includes(kind));

const firstOfEach = (groups: typeof PURPOSES, effects: readonly Effect[]): Effect[] =>
  effects.filter((effect) => groups.some((group) => effects.find(({ kind }) => group.includes(kind)) === effect));

/** "brings the knight to the centre and sends it towards f5". */
export function listRemarks(remarks: readonly Remark[]): string {
  const namesMover = ({ effect }: Remark): boolean =>
    effect !== undefined && 'role' in effect && effect.kind !== 'heads-for-outpost';
  const phrases = remarks.map((remark, index) =>
    remark.effect && namesMover(remark) && remarks.slice(0, index).some(namesMover)
      ? describeFurtherEffect(remark.effect)
      : remark.phrase,
  );
  return phrases.some((phrase) => /,| and | by /.test(phrase)) ? longList(phrases) : listOf(phrases);
}

/** The move adds a guard to a man who had no more guards than attackers, and whom the opponent would go for in `wish`. */
function reinforcement(
  { before, after, move, mover, from, to, captured }: Step,
  wish: readonly Step[],
): Remark | undefined {
  const [square] = after
    .attacksFrom(to)
    .filter((each) => before.pieceAt(each)?.color === mover && roleAt(before, each) !== 'king' && each !== from)
    .filter((each) => {
      const [attackers, guards] = [before.attackersOf(each, opposite(mover)), before.attackersOf(each, mover)];
      const isHeld = guards.some((guard) => roleAt(before, guard) === 'pawn');
      const isOutranked = attackers.some((attacker) => valueAt(before, attacker) < valueAt(before, each));
      const isWanted =
        before.inCheck || wish.some((step) => step.to === each || step.after.attacksFrom(step.to).includes(each));
      return (
        isWanted && !guards.includes(from) && !isHeld && !isOutranked && attackers.length >= Math.max(1, guards.length)
      );
    });
  return square === undefined || captured || isCastling(move)
    ? undefined
    : { kind: 'defence', phrase: `guards ${nameAt(after, square)}`, pointers: [[to, square]] };
}

/** The move takes a piece, and the reply takes one as dear somewhere else. */
export function counterCapture([step, reply, next]: readonly Step[], write: LineWriter): string | undefined {
  if (!step?.captured || !reply?.captured || reply.to === step.to || next?.to === reply.to) return undefined;
  return VALUES[reply.captured] >= Math.min(VALUES[step.captured], VALUES.knight)
    ? `In return, ${write(reply.before, [reply.move])} takes ${nameAt(reply.before, reply.to)}.`
    : undefined;
}

function recapture(history: History, { move, to, captured }: Step): Remark {
  const phrase = answersCapture(history, move)
    ? `takes back on ${makeSquare(to)}`
    : `regains material by taking the ${captured} on ${makeSquare(to)}`;
  return { kind: 'recapture', phrase };
}

/** In pawns. */
export const LEAST_TRADING_LEAD = 2;

/** A trade or the offer of one, with the reason for it where there is one. */
function tradeRemark(
  { before, mover, role }: Step,
  effect: Extract<Effect, { isAhead: boolean }>,
  isFree: boolean,
): Remark {
  const remark = remarkOn({ ...effect, isAhead: isFree && materialLead(before, mover) >= LEAST_TRADING_LEAD });
  const isLast = role !== 'pawn' && !effect.gain && pieceCount(before) === 2;
  const verb = effect.kind === 'trade' ? 'trades' : 'offers to trade';
  return isLast ? { ...remark, phrase: `${verb} into a pawn ending` } : remark;
}

/** The move clears the king's way, and the mover castles next. */
function castlingPrepared([step, , next]: readonly Step[]): Remark | undefined {
  return step && next && isCastling(next.move) && isBetween(next.from, step.from, moveTo(next.move))
    ? { kind: 'prepares-castling', phrase: 'prepares to castle' }
    : undefined;
}

function outOfCheck({ before, role, captured, to }: Step): Remark | undefined {
  if (!before.inCheck || captured) return undefined;
  return { kind: 'check', phrase: role === 'king' ? 'steps out of check' : `blocks the check on ${makeSquare(to)}` };
}

/** What a check does to the king in the best line. */
function checkRemark([step, reply]: readonly Step[]): Remark | undefined {
  if (!step?.after.inCheck || step.captured) return undefined;
  const remark = (phrase: string): Remark => ({ kind: 'check', phrase });
  if (reply?.role !== 'king' || reply.captured) return remark('gives check');
  const { mover, from, to } = reply;
  return remark(
    rankFor(mover, to) < rankFor(mover, from) ? 'drives the king back' : `drives the king to ${makeSquare(to)}`,
  );
}

/** In centipawns. The opposition is worth nothing to a side that loses with it. */
const LEAST_HELD_SCORE = -50;

function opposition(step: Step, best: EngineLine): Remark | undefined {
  const taken = oppositionBy(step);
  if (taken?.kind !== 'opposition' || leadOf(step.mover, best) < LEAST_HELD_SCORE) return undefined;
  return {
    kind: 'opposition',
    phrase: `takes the ${taken.form === 'direct' ? '' : `${taken.form} `}opposition`,
    pointers: [[taken.king]],
  };
}

/** The king takes from the other king the square that it goes to at once after the next best move. */
function shouldering({ before, after, role, to }: Step, second?: EngineLine): Remark | undefined {
  const [, entry] = stepsOf(before, second?.moves.slice(0, 2) ?? []);
  return role === 'king' && entry?.role === 'king' && !entry.before.inCheck && after.attacksFrom(to).includes(entry.to)
    ? { kind: 'prophylaxis', phrase: `keeps the enemy king out of ${makeSquare(entry.to)}`, pointers: [[entry.to]] }
    : undefined;
}

/** The move leaves material to be taken, and the captures that follow do not get it back. */
function sacrifice(steps: readonly Step[]): Remark | undefined {
  const [step, reply] = steps;
  if (!step || reply?.to !== step.to || exchangeGainOf(step.before, step.move) >= 0) return undefined;
  const [given, later] = [1 + exchangeIn(steps.slice(1)).length, LONGEST_TACTIC].map((plies) =>
    tradeIn(step.before, movesOf(steps.slice(0, plies)), opposite(step.mover)),
  );
  // A pawn that comes straight back was only traded.
  if (!given || !later || worthOf(given) <= 0 || (worthOf(later) <= 0 && worthOf(given) === 1 && step.role === 'pawn'))
    return undefined;
  return {
    kind: 'sacrifice',
    phrase: `gives up ${describeTrade(given)}${worthOf(later) <= 0 ? ' for the moment' : ''}`,
  };
}

/** What the move attacks, and what else it threatens. Nothing is threatened by a man who is taken, or by a side that is lost. */
function threatsMade(
  { lines: [best], followUp }: PositionEvidence,
  steps: readonly Step[],
  write: LineWriter,
): Remark[] {
  const [step, reply] = steps as [Step, Step?];
  const isTraded = reply ? reply.to === step.to : step.captured;
  if ((isTraded && (step.captured || step.role !== 'pawn')) || 'mate' in best.score) return [];
  // The search shows whether a pawn, or a man whom the moved piece does not attack, can really be taken.
  const taken = followUp?.moves.slice(0, TAKING_PLIES).map(moveTo);
  const isPlain = (square: Square) =>
    roleAt(step.after, square) !== 'pawn' && step.after.attacksFrom(step.to).includes(square);
  const victims = victimsOf(step).filter((square) => isPlain(square) || (taken?.includes(square) ?? true));
  const made =
    isTraded || leadOf(step.mover, best) <= -HOPELESS ? undefined : threatIn(step.after, best.score, followUp, write);
  const isNew =
    made &&
    (made.kind === 'mate' ||
      !made.line.some((move) => victims.includes(moveTo(move)) && (move === made.line[0] || made.line.length <= 3)));
  // What could be taken before the move too is not its doing.
  const isOld = made?.kind === 'hanging' || (step.captured && made?.kind !== 'mate');
  const threat = isNew && !isOld ? [{ kind: 'threat', phrase: `threatens ${made.phrase}` }] : [];
  const others = victims.filter((square) => made?.kind !== 'mate' || roleAt(step.after, square) !== 'pawn');
  return [attackOn(step, others, steps.slice(1)) ?? [], threat].flat();
}

/** What the move does short of winning by force, the most pressing first. */
export function remarksOn(
  evidence: PositionEvidence,
  steps: readonly Step[],
  threat: Threat | undefined,
  write: LineWriter,
): Remark[] {
  const { history, lines } = evidence;
  const [[best], step] = [lines, steps[0] as Step];
  const isTakingBack = regainsMaterial(history, step.move);
  const isFree = !threat && !standsOut(step.mover, lines);
  const [offer, all] = [sacrifice(steps), effectsOf(step.before, step.move, best.moves.slice(1))];
  // A pin or the offer of a trade says more than the attack that comes with it.
  const told = all.flatMap(({ kind, squares }) => (kind === 'pins' || kind === 'offers-trade' ? [squares[0]] : []));
  const made = threatsMade(evidence, steps, write).filter(
    ({ kind, pointers = [] }) => kind !== 'attack' || pointers.some(([from, to = from]) => !told.includes(to)),
  );
  const indirectly = backfires(step, evidence, threat) ? INDIRECTLY : undefined;
  const parrying: Remark | undefined = isTakingBack
    ? undefined
    : (parryRemark(steps, threat, all, best, write) ?? (step.captured ? undefined : indirectly));
  const [own = [], wish = []] = [step.mover, step.after.turn].map((side) =>
    playsOf(evidence, side)
      .slice(side === step.mover ? 0 : -1)
      .flatMap((play) => play.slice(0, TAKING_PLIES + 2).filter(({ mover }) => mover === side)),
  );
  const named = made.flatMap(({ pointers = [] }) => pointers.map(([, target]) => target));
  const effects = all.filter((effect) => {
    const { kind, squares } = effect;
    if (named.includes(squares[0]) && kind !== 'pins') return false;
    if (kind === 'capture' || kind === 'trade') return !isTakingBack && !offer;
    if (kind === 'pressure') return own.some(({ to }) => to === squares[0]);
    if (kind === 'avoids-trade' && evidence.afterPass && wish[0]?.to !== step.from) return false;
    if (kind === 'retreat' || kind === 'defence' || kind === 'avoids-trade')
      return !parrying && !step.captured && !offer && ('piece' in effect ? effect.piece : effect).role !== 'pawn';
    if (kind === 'centralization' || kind === 'invasion')
      return all.every((other) => ![...AIMS, 'development'].includes(other.kind));
    if (kind === 'takes-file') return piecesOf(step.before, step.mover).length > 1;
    if (kind === 'blockade')
      return (
        rankFor(step.after.turn, squares[0]) >= 4 &&
        !step.after.inCheck &&
        materialLead(step.before, step.mover) < VALUES.rook
      );
    return kind !== 'king-march' || (isFree && made.length === 0 && !step.captured && !step.before.inCheck);
  });
  const isWon = steps.length > 2 && steps.slice(1, TAKING_PLIES).every(({ captured }) => !captured);
  const remarkFor = (effect: Effect): Remark => {
    if (effect.kind === 'capture' && isWon)
      return { ...remarkOn(effect), phrase: `wins ${nameAt(step.before, effect.squares[0])}` };
    if ('isAhead' in effect) return tradeRemark(step, effect, isFree);
    return remarkOn(effect);
  };
  const isTaking = ({ kind }: Effect): number => Number(kind === 'capture' || kind === 'trade');
  const purposes = firstOfEach(
    PURPOSES,
    effects.toSorted((one, other) => isTaking(other) - isTaking(one)),
  ).map(remarkFor);
  const first = [
    isTakingBack ? recapture(history, step) : outOfCheck(step),
    offer,
    step.captured && !isTakingBack && !offer ? purposes.shift() : opposition(step, best),
    parrying,
    checkRemark(steps),
  ].filter((remark) => remark !== undefined);
  const isPlaced =
    (isFree || (parrying?.effect && !standsOut(step.mover, lines))) && !step.captured && !step.after.inCheck;
  // What else a move does is beside the point if it leaves the threat standing.
  const isBeaten = threat && !parrying && leadOf(step.mover, best) <= -WINNING_LEAD / 2;
  const rest = [
    ...(isBeaten ? [] : purposes),
    (standsOut(step.mover, lines) ? shouldering(step, lines[1]) : undefined) ??
      (threat ? undefined : prevention(step, evidence, write)),
    threat || purposes.some(({ kind }) => kind === 'defence') ? undefined : reinforcement(step, wish),
    castlingPrepared(steps),
    ...(isPlaced ? firstOfEach(PLACINGS, effects).map(remarkOn) : []),
  ].filter((remark) => remark !== undefined);
  const pressing = [...first.slice(0, MOST_REMARKS), ...made].slice(0, MOST_REMARKS + 1);
  const remarks = [
    ...first.slice(0, MOST_REMARKS),
    ...rest.slice(0, Math.max(0, MOST_REMARKS - pressing.length)),
    ...made,
  ].slice(0, MOST_REMARKS + 1);
  if (!isFree || remarks.length >= MOST_REMARKS) return remarks;
  const isSlight = isPlaced && remarks.every(({ kind }) => SLIGHT.includes(kind));
  const faint = remarks.length === 0 ? FAINT : isSlight ? POSTS : [];
  return [...firstOfEach([faint], effects).map(remarkOn), ...remarks];
}

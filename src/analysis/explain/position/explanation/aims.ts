// What a move is for: the men that it attacks, and the later move that it makes possible.

import { isCastling, moveTo } from '../../../../chess/move';
import { opposite } from '../../../../chess/piece';
import { makeSquare, type Square } from '../../../../chess/square';
import { listOf } from '../../../../text/words';
import { isBetween, isCheckmate, nameAt, passed, pinOn, roleAt, valueAt } from '../../geometry';
import { materialLead } from '../../material';
import type { LineWriter } from '../../reason';
import { type Pointer, pointersOf } from '../../shapes';
import { movesOf, type Step, stepOf, victimsOf } from '../../step';
import { describeEffect } from '../../words/positional';
import { type Effect, effectsOf } from '../effects';
import { filesApart, isPawnGuarded } from '../pawns';
import { isKingFree, scopeOf } from '../pieces';
import type { PositionEvidence } from './evidence';
import { leadOf } from './lines';

/** One thing that a move does, with the move as its subject. */
export interface Remark {
  readonly kind: string;
  readonly phrase: string;
  readonly effect?: Effect;
  readonly pointers?: readonly Pointer[];
}

export const remarkOn = (effect: Effect): Remark => ({
  effect,
  kind: effect.kind,
  phrase: describeEffect(effect),
  pointers: pointersOf(effect),
});

/** In plies: how soon a man who cannot move must be taken to count as trapped. */
const TRAPPED_PLIES = 4;

/** `rest` is the play from the reply on. */
export function attackOn(
  { after, mover, to }: Step,
  victims: readonly Square[],
  rest: readonly Step[] = [],
): Remark | undefined {
  const direct = victims.filter((square) => after.attacksFrom(to).includes(square));
  const named = (victims[0] === direct[0] ? direct : victims).slice(0, 2);
  const [first] = named;
  if (first === undefined) return undefined;
  const pointers = named.flatMap((square) => after.attackersOf(square, mover).map((from) => [from, square] as const));
  const remark = (phrase: string, kind = 'attack'): Remark => ({ kind, phrase, pointers });
  const names = listOf(named.map((square) => nameAt(after, square)));
  const fate = rest.slice(0, TRAPPED_PLIES).find((step) => step.from === first || step.to === first);
  if (fate?.mover === mover && roleAt(after, first) !== 'pawn' && scopeOf(after, first).length === 0)
    return remark(`traps ${nameAt(after, first)}`, 'trapped');
  if (after.attacksFrom(to).includes(first)) return remark(`attacks ${named.length > 1 ? 'both ' : ''}${names}`);
  const guard = after.attackersOf(first, after.turn).find((square) => pinOn(after, square)?.pinner === to);
  return remark(
    guard === undefined
      ? `threatens to take ${names}`
      : `pins ${nameAt(after, guard)} and so threatens to take ${names}`,
  );
}

/** These are worth working for. */
// biome-ignore format: a list
export const AIMS: readonly Effect['kind'][] = [
  'promotion', 'creates-passed-pawn', 'passed-pawn-push', 'pawn-break', 'undermining', 'pawn-storm', 'takes-outpost',
  'rook-to-seventh', 'doubled-rooks', 'rook-behind-pawn', 'cuts-off-king', 'pins', 'joins-attack',
];

/** In plies: how long a man that is won must stay won. */
const KEPT_PLIES = 4;

/** What the step at `index` achieves, if that is something to play for. */
export function aimOf(steps: readonly Step[], index: number): Remark | undefined {
  const [previous, step, reply] = [steps[index - 1], steps[index], steps[index + 1]];
  if (!step || step.before.inCheck) return undefined;
  const { before, after, mover, to, captured } = step;
  const rest = steps.slice(index + 1);
  const effects = effectsOf(before, step.move, movesOf(rest));
  if (captured) {
    const start = Math.max(materialLead(steps[0]?.before ?? before, mover), materialLead(before, mover));
    const isWon = [step, ...rest.slice(0, KEPT_PLIES)].every((each) => materialLead(each.after, mover) > start);
    if (previous?.to === to) return undefined;
    if (reply && isWon) return { kind: 'capture', phrase: `wins ${nameAt(before, to)}`, pointers: [[to]] };
    const trade = effects.find((effect) => effect.kind === 'trade' && effect.gain);
    return trade && remarkOn(trade);
  }
  const start = passed(after);
  const mate = start?.legalMoves().find((move) => start.isCapture(move) && isCheckmate(start.play(move)));
  if (mate !== undefined) return { kind: 'king-attack', phrase: `aims at mate on ${makeSquare(moveTo(mate))}` };
  const attack = reply?.to === to ? undefined : attackOn(step, victimsOf(step), rest);
  const effect = effects.find(({ kind }) => AIMS.includes(kind));
  if (attack && after.inCheck) return { ...attack, phrase: `checks and ${attack.phrase}` };
  if (!effect || !attack || effect.squares[0] !== to) return attack ?? (effect && remarkOn(effect));
  return { ...attack, kind: effect.kind, phrase: `${describeEffect(effect)} and ${attack.phrase}` };
}

/** Whether the first step is what makes the later one possible or strong. */
function leadsTo(first: Step, later: Step, aim?: Remark): boolean {
  const { before, after, from, to, role, mover } = first;
  if (later.from === to)
    return later.to !== from && !later.before.attackersOf(to, opposite(mover)).some(isCheaper(later));
  if (later.to === from || isBetween(later.from, from, moveTo(later.move))) return true;
  const gained = after.attacksFrom(to).filter((square) => !before.attacksFrom(from).includes(square));
  if (role === 'king' && !isKingFree(after, mover)) return false;
  if (gained.includes(later.to) || aim?.pointers?.some(([, target]) => target !== undefined && gained.includes(target)))
    return true;
  const isBehind = gained.includes(later.from) && filesApart(to, later.to) === 0 && role !== 'king';
  return isBehind || (role === 'pawn' && later.role === 'pawn' && isPawnGuarded(after, mover, later.to));
}

/** A man who is chased away does not go by choice. */
const isCheaper =
  ({ before, from }: Step) =>
  (square: Square): boolean =>
    valueAt(before, square) < valueAt(before, from);

/** Most attacks just drive a man to another square. One counts if the line wins that man, or a pawn has come up for it. */
function isWorthwhile(steps: readonly Step[], index: number, { kind, pointers = [] }: Remark): boolean {
  const { mover, before, role, from } = steps[index] as Step;
  if (kind !== 'attack' || (role === 'pawn' && from === steps[0]?.to)) return true;
  const victims = pointers.map(([, target]) => target);
  const rest = steps.slice(index + 1, index + 1 + KEPT_PLIES + 1);
  const isWon = rest.some(({ to, captured }, at) => captured && victims.includes(to) && at % 2 === 1);
  return isWon && materialLead(rest.at(-1)?.after ?? before, mover) > materialLead(before, mover);
}

/** These are a man's own business, and no other move's purpose. */
const ERRANDS: readonly string[] = ['rook-behind-pawn', 'pawn-storm', 'passed-pawn-push', 'joins-attack', 'pins'];

export interface Sequel extends Remark {
  readonly step: Step;
  /** A whole sentence. */
  readonly text: string;
}

/** In plies: the mover's next three moves. */
const IDEA_PLIES = [2, 4, 6];

/**
 * The later move in the best line that the first one leads to. Where the first is the only good one, whatever comes next
 * is its point.
 */
export function sequelIn(steps: readonly Step[], isOnlyMove: boolean, write: LineWriter): Sequel | undefined {
  const [first] = steps;
  for (const index of IDEA_PLIES) {
    const [step, aim] = [steps[index], aimOf(steps, index)];
    if (!first || !step) break;
    const between = steps.slice(1, index);
    const isForced = steps
      .slice(0, index)
      .every((each) => each.mover !== first.mover || each.captured || each.after.inCheck);
    if (!aim || !isWorthwhile(steps, index, aim)) continue;
    const isBacked = step.from === first.to || (aim.kind === 'passed-pawn-push' && !first.captured);
    if (ERRANDS.includes(aim.kind) && !isBacked) continue;
    if (!isForced && !(isOnlyMove && index === 2) && !leadsTo(first, step, aim)) continue;
    // A man that has moved since cannot be named without the moves that show it.
    const named = [step.from, ...(aim.pointers?.flat() ?? [])];
    const isAsNow = between.every(({ to, captured }) => !captured && !named.includes(to)) && !first.after.inCheck;
    const move = write(step.before, [step.move]);
    if (isAsNow) return { ...aim, step, text: `The idea is ${move}, which ${aim.phrase}.` };
    const way = movesOf(between);
    // The further on, the less a quiet move or one capture among many has to do with the first.
    const isSure = aim.kind === 'king-attack' || (aim.kind === 'capture' && between.every(({ captured }) => !captured));
    if (index === 2 || (index === 4 && isSure))
      return { ...aim, step, text: `After ${write(first.after, way)}, ${move} ${aim.phrase}.` };
  }
  return undefined;
}

/** In centipawns: what a free move must gain to show a purpose by itself. */
const LEAST_PREPARED_GAIN = 40;

/** What the mover would play with a free move, where the first step makes that possible. */
export function preparedIn(
  [first, , next]: readonly Step[],
  { lines, followUp }: PositionEvidence,
  write: LineWriter,
): Remark | undefined {
  const [start, move] = [first && passed(first.after), followUp?.moves[0]];
  if (!first || !start || !followUp || move === undefined || first.captured || isCastling(move)) return undefined;
  const wish = stepOf(start, move);
  const isWanted =
    next?.move === move || leadOf(first.mover, followUp) - leadOf(first.mover, lines[0]) >= LEAST_PREPARED_GAIN;
  const isOpened = wish.to === first.from || isBetween(wish.from, first.from, wish.to);
  const goesOn = wish.from === first.to && leadsTo(first, wish);
  return isWanted && !wish.captured && (goesOn || (isOpened && wish.from !== first.to))
    ? { kind: 'preparation', phrase: `prepares ${write(start, [move])}`, pointers: [[wish.from, wish.to]] }
    : undefined;
}

/** The reply attacks two men at once, as a sentence. */
export function doubleAttackInReply(steps: readonly Step[], write: LineWriter): string | undefined {
  const [, reply, next] = steps;
  const victims = reply && !reply.captured && next?.to !== reply.to ? victimsOf(reply) : [];
  return reply && victims.length > 1
    ? `But ${write(reply.before, [reply.move])} then ${attackOn(reply, victims)?.phrase}.`
    : undefined;
}

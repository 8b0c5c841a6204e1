// Who has more material, counted once the exchange that is under way is over.

import { currentPosition, type History } from '../../../../chess/history';
import { type Move, moveTo, promotionOf } from '../../../../chess/move';
import { type Color, opposite, type Role, sideName } from '../../../../chess/piece';
import type { Position } from '../../../../chess/position';
import { VALUES } from '../../../../chess/values';
import type { EngineLine } from '../../../../engine/engine';
import { squaresOf } from '../../geometry';
import { CENTIPAWNS_A_PAWN, describeMen, exchangeGainOf, gainOn, materialLead } from '../../material';
import { type Step, stepsOf, takesOrPromotes } from '../../step';
import { givesAway, isOptional, leadOf } from './lines';

/** Whether the last move took something on the square where this one takes. */
export function answersCapture({ start, moves }: History, move: Move): boolean {
  const last = moves.at(-1);
  return last !== undefined && moveTo(last) === moveTo(move) && start.playAll(moves.slice(0, -1)).isCapture(last);
}

/** Whether the move gets back what the last one took, or what its side is behind. */
export function regainsMaterial(history: History, move: Move): boolean {
  const position = currentPosition(history);
  if (!position.isCapture(move) || promotionOf(move)) return false;
  if (answersCapture(history, move)) return true;
  const [lead, gain] = [materialLead(position, position.turn), exchangeGainOf(position, move)];
  return (
    lead < 0 && gain > 0 && (Math.abs(lead + gain) <= (gain > 1 ? 1 : 0) || (gain >= VALUES.knight && -lead >= gain))
  );
}

/** How many of the steps have been played each time that no capture comes next. */
function pausesIn(steps: readonly Step[]): number[] {
  const last = steps.at(-1);
  return [
    ...steps.flatMap((step, index) => (takesOrPromotes(step) || (index > 0 && step.before.inCheck) ? [] : [index])),
    ...(last && !last.after.inCheck && gainOn(last.after, last.to) === 0 ? [steps.length] : []),
  ];
}

const toLastCapture = (steps: readonly Step[], count: number): readonly Step[] =>
  steps.slice(0, steps.slice(0, count).findLastIndex(takesOrPromotes) + 1);

/** The captures with which the steps start, and any check between them. */
export const exchangeIn = (steps: readonly Step[]): readonly Step[] =>
  toLastCapture(steps, pausesIn(steps)[0] ?? steps.length);

/** The net pawns that `side` has won, and still has each of the last two times that no capture comes next. */
export function keptGain(steps: readonly Step[], side: Color): number {
  const leads = pausesIn(steps).flatMap((count) => (steps[count] ? [materialLead(steps[count].before, side)] : []));
  return steps[0] && leads.length > 0 ? Math.min(...leads.slice(-2)) - materialLead(steps[0].before, side) : 0;
}

/** In plies: material must change hands this soon, and then stay for this long. */
const SETTLING_PLIES = 7;
const KEPT_PLIES = 4;

/** In pawns. Any greater lead is as good a reason for a winning score. */
const DECISIVE_MATERIAL = 3;

/** The start of the best line after which the material can be counted. A later change counts if the score agrees with it. */
export function settlingSteps(position: Position, best: EngineLine): readonly Step[] {
  if ('mate' in best.score) return [];
  const steps = stepsOf(position, best.moves.slice(0, SETTLING_PLIES + KEPT_PLIES + 1));
  const leadAfter = (count: number): number => materialLead(steps[count - 1]?.after ?? position, 'white');
  const pauses = pausesIn(steps);
  const [first, ...later] = pauses.filter((count) => count <= SETTLING_PLIES);
  if (first === undefined) return [];
  const stays = (count: number): boolean =>
    pauses.every((next) => next < count || next > count + KEPT_PLIES || leadAfter(next) === leadAfter(count));
  const capped = (pawns: number): number => Math.max(-DECISIVE_MATERIAL, Math.min(DECISIVE_MATERIAL, pawns));
  const gapAfter = (count: number): number =>
    Math.abs(capped(leadOf('white', best) / CENTIPAWNS_A_PAWN) - capped(leadAfter(count)));
  const end = later.find((count) => leadAfter(count) !== leadAfter(first) && stays(count)) ?? first;
  const [shown, swing] = [toLastCapture(steps, end), leadAfter(end) - leadAfter(first)];
  const [rest, loser] = [shown.slice(first), swing > 0 ? 'black' : 'white'] as const;
  // A pawn that walks into a capture is a sacrifice.
  const isGiven =
    Math.abs(swing) === 1 && rest.some(({ to, captured }, index) => !captured && rest[index + 1]?.to === to);
  const isForced = !isGiven && !givesAway(rest, loser) && !isOptional(shown.slice(Math.max(1, first)), loser);
  return isForced && gapAfter(end) < gapAfter(first) ? shown : toLastCapture(steps, first);
}

const DEAREST_FIRST = ['queen', 'rook', 'bishop', 'knight', 'pawn'] as const;

/** The men that `side` has over the other. A bishop and a knight cancel out. */
function surplusOf(position: Position, side: Color): Role[] {
  const extra = (role: Role): number =>
    squaresOf(position, side, role).length - squaresOf(position, opposite(side), role).length;
  const minors = extra('bishop') + extra('knight');
  return DEAREST_FIRST.flatMap((role) => {
    const count = role === 'bishop' || role === 'knight' ? Math.min(extra(role), minors) : extra(role);
    return Array<Role>(Math.max(0, count)).fill(role);
  });
}

/** "White is a pawn up", "Black has a rook for a knight and a pawn". Absent where material is level. */
export function describeBalance(position: Position, favoured: Color): string | undefined {
  const side = materialLead(position, favoured) >= 0 ? favoured : opposite(favoured);
  const [own, other] = [surplusOf(position, side), surplusOf(position, opposite(side))];
  if (own.length === 0) return undefined;
  if (other.length === 0) return `${sideName(side)} is ${describeMen(own)} up`;
  const [ownPieces, otherPieces] = [own, other].map((roles) => roles.filter((role) => role !== 'pawn').join());
  if (ownPieces !== 'rook' || (otherPieces !== 'bishop' && otherPieces !== 'knight'))
    return `${sideName(side)} has ${describeMen(own)} for ${describeMen(other)}`;
  const [more, less] = [
    own.length > 1 ? ` and ${describeMen(own.slice(1))}` : '',
    other.length > 1 ? ` for ${describeMen(other.slice(1))}` : '',
  ];
  return `${sideName(side)} is the exchange${more} up${less}`;
}

// Who has more material, counted once the exchange that is under way is over.
import { currentPosition, type History } from '../../../../chess/history';
import { type Move, moveFrom, moveTo, promotionOf } from '../../../../chess/move';
import { type Color, opposite, type Role, sideName } from '../../../../chess/piece';
import type { Position } from '../../../../chess/position';
import type { Square } from '../../../../chess/square';
import { VALUES } from '../../../../chess/values';
import { listOf } from '../../../../text/words';
import { squaresOf } from '../../geometry';
import { exchangeGainOf } from '../../material';
import { materialOf } from '../pieces';
import type { Step } from '../step';

/** In pawns. */
export const materialLead = (position: Position, side: Color): number =>
  materialOf(position, side) - materialOf(position, opposite(side));

/** Whether the last move took something on the square where this one takes. */
export function answersCapture({ start, moves }: History, move: Move): boolean {
  const last = moves.at(-1);
  return last !== undefined && moveTo(last) === moveTo(move) && start.playAll(moves.slice(0, -1)).isCapture(last);
}

/** Whether the move gets back what the last one took, or what its side is behind. */
export function isRecapture(history: History, move: Move): boolean {
  const position = currentPosition(history);
  if (!position.isCapture(move) || promotionOf(move)) return false;
  if (answersCapture(history, move)) return true;
  const [lead, gain] = [materialLead(position, position.turn), exchangeGainOf(position, move)];
  return (
    lead < 0 && gain > 0 && (Math.abs(lead + gain) <= (gain > 1 ? 1 : 0) || (gain >= VALUES.knight && -lead >= gain))
  );
}

/** The first moves of the line that finish an exchange which is under way. */
export function pendingExchange(history: History, line: readonly Move[]): readonly Move[] {
  const [first] = line;
  if (first === undefined || !isRecapture(history, first)) return [];
  const end = line.findIndex((move) => moveTo(move) !== moveTo(first));
  return end < 0 ? line : line.slice(0, end);
}

/** Whether the side gives material up of its own accord, as a losing engine does. What follows from that is not forced. */
export const givesAway = (steps: readonly Step[], side: Color): boolean =>
  steps.some(({ before, move, mover, to }, index) => {
    const isPressed = before.inCheck || steps[index - 1]?.to === to || steps[index - 1]?.role === 'pawn';
    return (
      mover === side &&
      !isPressed &&
      steps[index + 1]?.to === to &&
      exchangeGainOf(before, move) < 0 &&
      !isAttacked(before, moveFrom(move))
    );
  });

/** Whether the defender has had two free choices since a quiet first move. He could then have lost something else. */
export function isOptional(steps: readonly Step[]): boolean {
  const [first] = steps;
  if (!first || first.captured || first.after.inCheck || first.role === 'pawn') return false;
  return freeChoicesIn(steps) >= 2;
}

/** The defender's moves that neither answer a check nor take back. */
export const freeChoicesIn = (steps: readonly Step[]): number =>
  steps.filter(
    ({ before, to }, index) =>
      index % 2 === 1 && !before.inCheck && !(steps[index - 1]?.captured && steps[index - 1]?.to === to),
  ).length;

const isAttacked = (position: Position, square: Square): boolean =>
  position.attackersOf(square, opposite(position.turn)).length > 0;

const COUNTS = ['a', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];
const DEAREST_FIRST = ['queen', 'rook', 'bishop', 'knight', 'pawn'] as const;

function menName(roles: readonly Role[]): string {
  return listOf(
    [...new Set(roles)].map((role) => {
      const count = roles.filter((other) => other === role).length;
      return `${COUNTS[count - 1] ?? count} ${role}${count > 1 ? 's' : ''}`;
    }),
  );
}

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
  if (other.length === 0) return `${sideName(side)} is ${menName(own)} up`;
  const [ownPieces, otherPieces] = [own, other].map((roles) => roles.filter((role) => role !== 'pawn').join());
  if (ownPieces !== 'rook' || (otherPieces !== 'bishop' && otherPieces !== 'knight'))
    return `${sideName(side)} has ${menName(own)} for ${menName(other)}`;
  const [more, less] = [
    own.length > 1 ? ` and ${menName(own.slice(1))}` : '',
    other.length > 1 ? ` for ${menName(other.slice(1))}` : '',
  ];
  return `${sideName(side)} is the exchange${more} up${less}`;
}

// Counts and names material: exchanges on one square, and trades along a line.

import { type Move, moveFrom, moveTo, promotionOf } from '../../chess/move';
import { type Color, opposite, ROLES, type Role } from '../../chess/piece';
import type { Position } from '../../chess/position';
import type { Square } from '../../chess/square';
import { capturedBy, gainOf, VALUES } from '../../chess/values';
import { listOf } from '../../text/words';
import { squaresOf, valueAt } from './geometry';

/** The capture on an occupied square by the cheapest man. A pawn that promotes by it becomes a queen. */
export function cheapestCapture(position: Position, square: Square): Move | undefined {
  for (const role of ROLES) {
    const move = position.legalMovesTo(role, square).find((each) => (promotionOf(each) ?? 'queen') === 'queen');
    if (move !== undefined) return move;
  }
  return undefined;
}

/** The gain that is left when both sides go on taking on the move's square, cheapest piece first, while it pays. */
export function exchangeGainOf(position: Position, move: Move): number {
  const after = position.play(move);
  const recapture = cheapestCapture(after, moveTo(move));
  return gainOf(position, move) - (recapture === undefined ? 0 : Math.max(0, exchangeGainOf(after, recapture)));
}

/** The capture or promotion that wins most by exchanges on its square, if any wins something. None is tried on `except`. */
export function bestCapture(
  position: Position,
  except?: Square,
): { readonly move: Move; readonly gain: number } | undefined {
  let best: { move: Move; gain: number } | undefined;
  for (const move of position.legalMoves()) {
    const gain =
      gainOf(position, move) > (best?.gain ?? 0) && moveTo(move) !== except ? exchangeGainOf(position, move) : 0;
    if (gain > (best?.gain ?? 0)) best = { move, gain };
  }
  return best;
}

/** What the side to move wins by starting to take on a square. It is 0 where that does not pay. */
export function gainOn(position: Position, square: Square): number {
  const captures = ROLES.flatMap((role) => position.legalMovesTo(role, square));
  return Math.max(0, ...captures.map((move) => exchangeGainOf(position, move)));
}

/** The men that one side wins, and gives for them, dearest first. */
export interface Trade {
  readonly won: readonly Role[];
  readonly given: readonly Role[];
}

/** Men of equal value cancel out, first those that are swapped on one square. A pawn that promotes and is then taken counts as a pawn. */
export function tradeIn(start: Position, line: readonly Move[], side: Color): Trade {
  const won: Role[] = [];
  const given: Role[] = [];
  const promoted = new Set<Square>();
  let position = start;
  let last: { readonly square: Square; readonly role: Role } | undefined;
  for (const move of line) {
    const captured = promoted.delete(moveTo(move)) ? 'pawn' : capturedBy(position, move);
    const [own, other] = position.turn === side ? [won, given] : [given, won];
    const isFairSwap = captured && last?.square === moveTo(move) && VALUES[last.role] === VALUES[captured];
    if (isFairSwap) other.pop();
    else if (captured) own.push(captured);
    last = captured && !isFairSwap ? { square: moveTo(move), role: captured } : undefined;
    if (promoted.delete(moveFrom(move)) || promotionOf(move)) promoted.add(moveTo(move));
    position = position.play(move);
  }
  cancelOut(won, given, (one, other) => one === other);
  cancelOut(won, given, (one, other) => VALUES[one] === VALUES[other]);
  const dearestFirst = (one: Role, other: Role): number => ROLES.indexOf(other) - ROLES.indexOf(one);
  return { won: won.sort(dearestFirst), given: given.sort(dearestFirst) };
}

function cancelOut(won: Role[], given: Role[], alike: (one: Role, other: Role) => boolean): void {
  for (const role of [...won]) {
    const match = given.findIndex((other) => alike(role, other));
    if (match < 0) continue;
    given.splice(match, 1);
    won.splice(won.indexOf(role), 1);
  }
}

/** "a knight", "the exchange", "the queen for a rook and a pawn". */
export const describeTrade = (trade: Trade): string => countOf(trade).replace('a queen', 'the queen');

function countOf({ won, given }: Trade): string {
  if (won.length === 0 || new Set(won).size + new Set(given).size > 4) return 'material';
  if (given.length === 0) return describeMen(won);
  const [wonPieces, givenPieces] = [won, given].map((roles) => roles.filter((role) => role !== 'pawn').join());
  if (wonPieces !== 'rook' || (givenPieces !== 'knight' && givenPieces !== 'bishop')) {
    return `${describeMen(won)} for ${describeMen(given)}`;
  }
  if (won.length > 1) return `the exchange and ${describeMen(won.slice(1))}`;
  return given.length > 1 ? `the exchange for ${describeMen(given.slice(1))}` : 'the exchange';
}

/** In pawns, as players count. */
export const worthOf = ({ won, given }: Trade): number =>
  won.reduce((sum, role) => sum + VALUES[role], 0) - given.reduce((sum, role) => sum + VALUES[role], 0);

/** Whether a trade is one man of this role and nothing else. */
export const isJust = ({ won, given }: Trade, role: Role): boolean => won.join() === role && given.length === 0;

export const winsPiece = ({ won }: Trade): boolean => won.some((role) => role !== 'pawn');

const COUNTS = ['a', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];

/** "a rook and two pawns". */
export function describeMen(roles: readonly Role[]): string {
  const groups = [...new Set(roles)].map((role) => {
    const count = roles.filter((other) => other === role).length;
    return `${COUNTS[count - 1] ?? count} ${role}${count > 1 ? 's' : ''}`;
  });
  return listOf(groups);
}

/** In pawns. */
export const materialOf = (position: Position, color: Color): number =>
  squaresOf(position, color).reduce((sum, square) => sum + valueAt(position, square), -VALUES.king);

/** In pawns. */
export const materialLead = (position: Position, side: Color): number =>
  materialOf(position, side) - materialOf(position, opposite(side));

/** What a pawn more is worth in a score. */
export const CENTIPAWNS_A_PAWN = 130;

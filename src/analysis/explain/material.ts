import { isEnPassant, type Move, moveTo, promotionOf } from '../../chess/move';
import { ROLES, type Role } from '../../chess/piece';
import type { Position } from '../../chess/position';

/** In pawns, as players count. */
export const VALUES: Record<Role, number> = { pawn: 1, knight: 3, bishop: 3, rook: 5, queen: 9, king: 100 };

export function capturedBy(position: Position, move: Move): Role | undefined {
  if (isEnPassant(move)) return 'pawn';
  return position.isCapture(move) ? position.pieceAt(moveTo(move))?.role : undefined;
}

/** What the move takes, plus what it gains by promoting. */
export function gainOf(position: Position, move: Move): number {
  const captured = capturedBy(position, move);
  const promotion = promotionOf(move);
  return (captured ? VALUES[captured] : 0) + (promotion ? VALUES[promotion] - VALUES.pawn : 0);
}

/** The gain that is left when both sides go on taking on the move's square, cheapest piece first, while it pays. */
export function exchangeGainOf(position: Position, move: Move): number {
  const after = position.play(move);
  const [recapture] = ROLES.flatMap((role) => after.legalMovesTo(role, moveTo(move)));
  return gainOf(position, move) - (recapture === undefined ? 0 : Math.max(0, exchangeGainOf(after, recapture)));
}

/** Whether material can be counted: the game is over, or there is no check to answer and nothing to win at once. */
export function isQuiet(position: Position): boolean {
  const moves = position.legalMoves();
  if (moves.length === 0) return true;
  return !position.inCheck && !moves.some((move) => gainOf(position, move) > 0 && exchangeGainOf(position, move) > 0);
}

/** A quiet position along a line: after how many plies, and how much the line's first mover has won by then. */
export interface Pause {
  readonly plies: number;
  readonly gain: number;
}

export function pausesIn(start: Position, line: readonly Move[]): Pause[] {
  const pauses: Pause[] = [];
  let position = start;
  let gain = 0;
  for (const [index, move] of line.entries()) {
    gain += gainOf(position, move) * (index % 2 === 0 ? 1 : -1);
    position = position.play(move);
    if (isQuiet(position)) pauses.push({ plies: index + 1, gain });
  }
  return pauses;
}

/** The pieces that a line's first mover wins, and gives for them. */
export interface Trade {
  readonly won: readonly Role[];
  readonly given: readonly Role[];
}

/** Pieces of equal value cancel out. Absent when a pawn promotes, as captures then do not tell the story. */
export function tradeIn(start: Position, line: readonly Move[]): Trade | undefined {
  if (line.some((move) => promotionOf(move))) return undefined;
  const won: Role[] = [];
  const given: Role[] = [];
  let position = start;
  for (const [index, move] of line.entries()) {
    const captured = capturedBy(position, move);
    if (captured) (index % 2 === 0 ? won : given).push(captured);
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

// A move with its surroundings, as the detectors look at it.

import { isEnPassant, landingSquare, type Move, moveFrom, promotionOf } from '../../chess/move';
import type { Color, Role } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { fileOf, rankOf, type Square, squareAt } from '../../chess/square';
import { capturedBy } from '../../chess/values';
import { passed, roleAt, squaresOf, targetsOf, valueAt } from './geometry';
import { gainOn } from './material';

export interface Step {
  readonly before: Position;
  readonly after: Position;
  readonly move: Move;
  readonly mover: Color;
  readonly from: Square;
  readonly to: Square;
  readonly role: Role;
  readonly captured?: Role;
}

export function stepOf(before: Position, move: Move): Step {
  const from = moveFrom(move);
  const [role, captured] = [roleAt(before, from), capturedBy(before, move)];
  return { before, after: before.play(move), move, mover: before.turn, from, to: landingSquare(move), role, captured };
}

/** In moves. */
const LEAST_PERPETUAL_CHECKS = 3;

/** Whether `side` does nothing but check from its first check on, which is its first or second move. */
export function checksForEver(steps: readonly Step[], side: Color): boolean {
  const checks = steps.filter(({ mover }) => mover === side).map(({ after }) => after.inCheck);
  const run = checks.slice(checks[0] ? 0 : 1);
  return run.length >= LEAST_PERPETUAL_CHECKS && run.every(Boolean);
}

/** The first of the steps, for as long as they take on `square`. */
export function capturesOn(square: Square, steps: readonly Step[]): readonly Step[] {
  const end = steps.findIndex(({ to }) => to !== square);
  return end < 0 ? steps : steps.slice(0, end);
}

export function stepsOf(start: Position, moves: readonly Move[]): Step[] {
  const steps: Step[] = [];
  for (const move of moves) steps.push(stepOf(steps.at(-1)?.after ?? start, move));
  return steps;
}

/** The men that the mover could win next and could not before, dearest first. One who takes back in kind is only offered a trade. */
export function victimsOf({ before, after, mover, to, role }: Step): Square[] {
  const start = passed(after);
  const attacked = start
    ? squaresOf(after, after.turn).filter((square) => after.attackersOf(square, mover).length > 0)
    : targetsOf(after, to);
  return attacked
    .filter((square) => roleAt(after, square) !== 'king')
    .filter(
      (square) =>
        roleAt(after, square) !== role ||
        !after.attacksFrom(square).includes(to) ||
        (role !== 'pawn' && after.attackersOf(square, mover).length > 1),
    )
    .filter(
      (square) => !before.inCheck || after.attackersOf(square, mover).length > before.attackersOf(square, mover).length,
    )
    .filter((square) => !start || (gainOn(start, square) > 0 && gainOn(before, square) === 0))
    .sort((one, other) => valueAt(after, other) - valueAt(after, one));
}

export const takesOrPromotes = ({ captured, move }: Step): boolean => Boolean(captured ?? promotionOf(move));

export const isForcing = (step: Step): boolean => takesOrPromotes(step) || step.after.inCheck;

export const movesOf = (steps: readonly Step[]): Move[] => steps.map(({ move }) => move);

/** Where the captured man stood. */
export const victimSquare = ({ move, from, to }: Step): Square =>
  isEnPassant(move) ? squareAt(fileOf(to), rankOf(from)) : to;

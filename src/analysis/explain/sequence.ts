// An engine's line, played out so that its moves can be examined.

import { type History, repeats, withMove } from '../../chess/history';
import { isCastling } from '../../chess/move';
import { type Color, opposite, type Role } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { clampedCentipawns, type Score, scoreFor } from '../../chess/score';
import type { Square } from '../../chess/square';
import { gainOf } from '../../chess/values';
import type { EngineLine } from '../../engine/engine';
import type { Reason } from './reason';
import { movesOf, type Step, stepsOf, victimSquare } from './step';

export interface Ply extends Step {
  readonly index: number;
  /** The material that the attacker has won since the sequence began, in pawns. Two pieces for a rook count as three. */
  readonly gain: number;
}

/**
 * What a move allows, or what it misses. Both start from the position before the move, so a sequence that is allowed
 * starts with the move itself.
 */
export interface Sequence {
  readonly direction: Reason['direction'];
  /** The side that profits: the opponent where it is allowed, and the mover where it is missed. */
  readonly attacker: Color;
  /** From White's side. */
  readonly score: Score;
  /** In centipawns from the attacker's side, where a mate counts as 1000. */
  readonly lead: number;
  /** Never empty. */
  readonly plies: readonly Ply[];
  /** The move before the first, where it is known. */
  readonly previous?: Ply;
  /** Where the defender leaves the attacker's man untaken for good reason: what would follow if he took it. */
  readonly declined?: readonly { readonly offer: number; readonly taken: Sequence }[];
}

/** In pawns. Two minor pieces are worth more against a rook than their count says. */
function imbalanceOf({ knight = 0, bishop = 0, rook = 0 }: Partial<Record<Role, number>>): number {
  return Math.abs(knight + bishop) === 2 && rook === -(knight + bishop) / 2 ? knight + bishop : 0;
}

export function sequenceOf(
  direction: Reason['direction'],
  start: Position,
  attacker: Color,
  line: EngineLine,
): Sequence {
  let count = 0;
  const taken: Partial<Record<Role, number>> = {};
  const plies = stepsOf(start, line.moves).map((step, index): Ply => {
    const sign = step.mover === attacker ? 1 : -1;
    count += sign * gainOf(step.before, step.move);
    if (step.captured) taken[step.captured] = (taken[step.captured] ?? 0) + sign;
    return { ...step, index, gain: count + imbalanceOf(taken) };
  });
  return { direction, attacker, score: line.score, lead: clampedCentipawns(scoreFor(attacker, line.score)), plies };
}

/** The sequence with other moves after its first `kept` plies. */
export function branchOf(sequence: Sequence, kept: number, { score, moves }: EngineLine): Sequence {
  const { direction, attacker, plies, previous } = sequence;
  const line = [...movesOf(plies.slice(0, kept)), ...moves];
  const declined = sequence.declined?.filter(({ offer }) => offer + 1 < kept);
  return { ...sequenceOf(direction, (plies[0] as Ply).before, attacker, { score, moves: line }), previous, declined };
}

/** The same moves, counted for the other side. */
export const reversed = ({ direction, attacker, score, plies }: Sequence): Sequence =>
  sequenceOf(direction === 'allows' ? 'misses' : 'allows', (plies[0] as Ply).before, opposite(attacker), {
    score,
    moves: movesOf(plies),
  });

/** In centipawns, between what a move allows and what it misses. */
export const lossBetween = (one: Sequence, other: Sequence): number => one.lead + other.lead;

/** Whether a line has the same move among its first plies. */
export const isPlayedIn = ({ move, before, after, captured }: Ply, { plies }: Sequence, within = 6): boolean =>
  plies
    .slice(0, within)
    .some(
      (ply) =>
        ply.move === move &&
        ply.before.turn === before.turn &&
        ply.captured === captured &&
        ply.after.inCheck === after.inCheck,
    );

export function isRecapture({ index, to }: Ply, { plies, previous }: Sequence): boolean {
  const last = index > 0 ? plies[index - 1] : previous;
  return last?.captured !== undefined && last.to === to;
}

/** The index of the attacker's first move. */
export const firstIndex = ({ direction }: Pick<Sequence, 'direction'>): number => (direction === 'allows' ? 1 : 0);

export const attackerPlies = ({ plies, attacker }: Sequence): Ply[] => plies.filter(({ mover }) => mover === attacker);

/** Where the man who stands on `square` before ply `late` stood before ply `early`. */
export function traceBack(plies: readonly Ply[], square: Square, late: number, early: number): Square {
  return plies.slice(early, late).reduceRight((at, { from, to }) => (to === at ? from : at), square);
}

/** The ply that captures the man who stands on `square` before the first of the plies. */
export function captureOf(plies: readonly Ply[], square: Square): Ply | undefined {
  let at = square;
  for (const ply of plies) {
    if (ply.captured && victimSquare(ply) === at) return ply;
    if (ply.from === at && !isCastling(ply.move)) at = ply.to;
  }
  return undefined;
}

/** The ply that first comes back to a position, after a move of each side. Best play can then come back again. */
export function firstRepeat(history: History, plies: readonly Ply[]): Ply | undefined {
  let reached = history;
  return plies.find(({ move, index }) => {
    reached = withMove(reached, move);
    return index > 0 && repeats(reached);
  });
}

export const upTo = ({ plies }: Sequence, { index }: Ply): readonly Ply[] => plies.slice(0, index + 1);

// How much evidence a figure or a claim needs.

import { sumOf } from '../../text/aggregate';

/** Games, for a mean or a percentage. */
export const LEAST_GAMES_FOR_FIGURE = 5;
/** Moves, for a rate of errors. */
export const LEAST_MOVES_FOR_RATE = 30;
/** Finished games, for saying what costs the most, and games in each half of a trend. */
export const LEAST_GAMES_FOR_CLAIM = 10;
/** Games that a habit must have cost something in. */
export const LEAST_GAMES_FOR_HABIT = 3;

/** In standard errors. Chance gives a difference this large about once in twenty times. */
export const CLEAR_DIFFERENCE = 2;
/** For the worst of many groups, each of which had that chance. */
export const CLEAR_DIFFERENCE_AMONG_MANY = 2.6;

export const meanOf = (values: readonly number[]): number => sumOf(values, Number) / values.length;

/** Of the values that are known, if there are enough. */
export function soundMean(values: readonly (number | undefined)[]): number | undefined {
  const known = values.filter((value) => value !== undefined);
  return known.length >= LEAST_GAMES_FOR_FIGURE ? meanOf(known) : undefined;
}

/** Student's t: by how many standard errors the first mean lies above the second. NaN where that cannot be said. */
export function standardDifference(first: readonly number[], second: readonly number[]): number {
  const squares = sumOf([first, second], (values) => {
    const mean = meanOf(values);
    return sumOf(values, (value) => (value - mean) ** 2);
  });
  const variance = squares / (first.length + second.length - 2);
  return (meanOf(first) - meanOf(second)) / Math.sqrt(variance * (1 / first.length + 1 / second.length));
}

export interface Rate {
  readonly played: number;
  readonly errors: number;
}

/** By how many standard errors some moves are more often wrong than the rest of `all`. */
export function standardExcess(some: Rate, all: Rate): number {
  const [rest, rate] = [all.played - some.played, all.errors / all.played];
  const excess = some.errors / some.played - (all.errors - some.errors) / rest;
  return excess / Math.sqrt(rate * (1 - rate) * (1 / some.played + 1 / rest));
}

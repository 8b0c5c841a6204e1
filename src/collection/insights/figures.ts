// The figures of a set of games, or of moves. Each carries the moves that it was counted from.

import type { Phase } from '../../analysis/phase';
import { sumOf } from '../../text/aggregate';
import type { MoveTime } from './clocks';
import type { NotedMove, PlayedGame } from './played-game';
import { LEAST_GAMES_FOR_FIGURE, LEAST_MOVES_FOR_RATE, type Rate, soundMean } from './statistics';

export interface Figure {
  readonly label: string;
  /** The costliest first. */
  readonly moves: readonly NotedMove[];
}

/** Its moves are the key move of each game. A mean of too few games is absent. */
export interface ResultFigure extends Figure {
  readonly games: number;
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
  /** Both in percent. */
  readonly score?: number;
  readonly accuracy?: number;
}

export interface CostFigure extends Figure {
  readonly games: number;
  readonly points: number;
}

/** Its moves are the errors among those `played`. */
export interface RateFigure extends CostFigure, Rate {
  /** Errors in a hundred moves. Absent for too few. */
  readonly rate?: number;
}

export type MoveTest = (move: MoveTime & { readonly phase: Phase }) => boolean;

export const costliestFirst = (moves: readonly NotedMove[]): NotedMove[] =>
  moves.toSorted((one, other) => other.points - one.points || other.drop - one.drop);

export const gamesAmong = (moves: readonly NotedMove[]): number => new Set(moves.map(({ game }) => game)).size;

export function resultFigure(label: string, games: readonly PlayedGame[]): ResultFigure {
  const scores = games.map(({ facts }) => facts.score);
  const count = (score: number): number => scores.filter((each) => each === score).length;
  return {
    label,
    games: games.length,
    wins: count(1),
    draws: count(0.5),
    losses: count(0),
    score: soundMean(scores.map((score) => score && 100 * score)),
    accuracy: soundMean(games.map(({ facts }) => facts.accuracy)),
    moves: costliestFirst(games.map(({ keyMove }) => keyMove)),
  };
}

export const costFigure = (label: string, moves: readonly NotedMove[]): CostFigure => ({
  label,
  games: gamesAmong(moves),
  points: sumOf(moves, ({ points }) => points),
  moves: costliestFirst(moves),
});

export function rateFigure(label: string, games: readonly PlayedGame[], fits: MoveTest): RateFigure {
  const errors: NotedMove[] = [];
  let [played, playedIn] = [0, 0];
  for (const game of games) {
    const before = played;
    for (const move of game.moves) if (fits(move)) played++;
    if (played > before) playedIn++;
    for (const error of game.errors) if (fits(error)) errors.push(error);
  }
  const isEnough = played >= LEAST_MOVES_FOR_RATE && playedIn >= LEAST_GAMES_FOR_FIGURE;
  const rate = isEnough ? (100 * errors.length) / played : undefined;
  return { ...costFigure(label, errors), played, errors: errors.length, rate };
}

export const makePercent = (value: number | undefined): string => (value === undefined ? '–' : `${Math.round(value)}%`);

/** `3`, `4.5`. */
export const makePoints = (points: number): string => `${Number(points.toFixed(1))}`;

export const describePoints = (points: number): string =>
  `${makePoints(points)} ${makePoints(points) === '1' ? 'point' : 'points'}`;

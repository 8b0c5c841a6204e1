// Where one player wins and loses, as plain data. tables.ts lays it out for the terminal and the editor alike.

import { REASON_KINDS, type ReasonKind } from '../../analysis/explain/reason';
import { PHASES } from '../../analysis/phase';
import { listOfNames } from '../../analysis/roster';
import { COLORS, type Color, sideName } from '../../chess/piece';
import { groupBy } from '../../text/aggregate';
import { capitalized, counted } from '../../text/words';
import { type MoveTime, SPEEDS } from './clocks';
import {
  type CostFigure,
  costFigure,
  costliestFirst,
  type Figure,
  makePercent,
  type RateFigure,
  type ResultFigure,
  rateFigure,
  resultFigure,
} from './figures';
import type { GameFacts, PlayedGame } from './played-game';
import {
  CLEAR_DIFFERENCE,
  LEAST_GAMES_FOR_CLAIM,
  LEAST_GAMES_FOR_FIGURE,
  LEAST_GAMES_FOR_HABIT,
  meanOf,
  soundMean,
  standardDifference,
} from './statistics';
import { findWeaknesses, HASTY, TIME_TROUBLE, type Weakness } from './weaknesses';

export interface MotifFigure extends CostFigure {
  /** Null where the file gives no reason. */
  readonly kind: ReasonKind | null;
  readonly allowed: number;
  readonly missed: number;
}

/** Its moves are one for each game that turned round, `outOf` those that had such a position. */
export interface TurnFigure extends Figure {
  readonly games: number;
  readonly outOf: number;
}

export interface Trend {
  /** Of accuracy, from the earlier half of the games to the later. Absent for too few. */
  readonly direction?: 'up' | 'down' | 'steady';
  readonly text: string;
  /** Stretches of equally many games, the earliest first. */
  readonly periods: readonly (ResultFigure & { readonly from: string; readonly to: string })[];
}

export interface Insights {
  readonly player: string;
  /** The earliest first, and those with no date last. */
  readonly games: readonly GameFacts[];
  readonly weaknesses: readonly Weakness[];
  readonly overall: ResultFigure;
  readonly colors: readonly ResultFigure[];
  readonly speeds: readonly ResultFigure[];
  readonly openings: Readonly<Record<Color, readonly ResultFigure[]>>;
  readonly phases: readonly (RateFigure & { readonly accuracy?: number })[];
  readonly motifs: readonly MotifFigure[];
  readonly timeLeft: readonly RateFigure[];
  readonly timeSpent: readonly RateFigure[];
  readonly thrownWins: TurnFigure;
  readonly savedLosses: TurnFigure;
  readonly trend: Trend;
  /** What the reader should know about the games behind the figures. */
  readonly notes: readonly string[];
}

type Bands = readonly (readonly [least: number, label: string])[];

const TIME_LEFT: Bands = [
  [0.5, 'Over half'],
  [0.25, 'A quarter to half'],
  [TIME_TROUBLE, 'A tenth to a quarter'],
  [0, 'Under a tenth'],
];

const TIME_SPENT: Bands = [
  [60, 'Over a minute'],
  [15, '15 to 60 s'],
  [5, '5 to 15 s'],
  [HASTY, `${HASTY} to 5 s`],
  [0, `Under ${HASTY} s`],
];

const MOST_OPENINGS = 10;
const MOST_PERIODS = 8;

/** `copies` counts the games that were left out as copies of others. */
export function makeInsights(asked: string, played: readonly PlayedGame[], copies = 0): Insights {
  const dated = played.filter(({ facts }) => facts.date).sort(byTime);
  const games = [...dated, ...played.filter(({ facts }) => !facts.date)];
  const names = [...new Set(games.map(({ facts }) => facts.name))];
  const withColor = (color: Color): PlayedGame[] => games.filter(({ facts }) => facts.color === color);
  const hasGames = (figure: ResultFigure): boolean => figure.games > 0;
  const atSpeed = (speed: string): PlayedGame[] => games.filter(({ facts }) => facts.speed === speed);
  return {
    player: (names.length === 1 && names[0]) || asked,
    games: games.map(({ facts }) => facts),
    weaknesses: findWeaknesses(games),
    overall: resultFigure('All games', games),
    colors: COLORS.map((color) => resultFigure(`With ${sideName(color)}`, withColor(color))).filter(hasGames),
    speeds: SPEEDS.map((speed) => resultFigure(speed, atSpeed(speed))).filter(hasGames),
    openings: { white: openingsOf(withColor('white')), black: openingsOf(withColor('black')) },
    phases: phasesOf(games),
    motifs: motifsOf(games),
    timeLeft: bandsOf(games, 'left', TIME_LEFT),
    timeSpent: bandsOf(games, 'spent', TIME_SPENT).reverse(),
    thrownWins: turnsOf('Wins thrown away', games, 'wasWinning', 'thrownWin'),
    savedLosses: turnsOf('Losses saved', games, 'wasLost', 'savedLoss'),
    trend: trendOf(dated),
    notes: notesOn(games, names, copies),
  };
}

const byTime = (one: PlayedGame, other: PlayedGame): number =>
  Number(one.time > other.time) - Number(one.time < other.time);

function openingsOf(games: readonly PlayedGame[]): ResultFigure[] {
  // Someone with few games is most likely the next opponent, and then every opening is of interest.
  const least = games.length > 2 * MOST_OPENINGS ? LEAST_GAMES_FOR_HABIT : 1;
  const usual = [...groupBy(games, ({ facts }) => facts.opening ?? '')]
    .filter(([name, some]) => name && some.length >= least)
    .sort(([, some], [, others]) => others.length - some.length)
    .slice(0, MOST_OPENINGS);
  const rest = games.filter(({ facts }) => !usual.some(([name]) => name === facts.opening));
  return [...usual.map(([name, some]) => resultFigure(name, some)), resultFigure('Other openings', rest)].filter(
    (figure) => figure.games > 0,
  );
}

function phasesOf(games: readonly PlayedGame[]): Insights['phases'] {
  return PHASES.map((phase) => ({
    ...rateFigure(capitalized(phase), games, (move) => move.phase === phase),
    accuracy: soundMean(games.map(({ phaseAccuracy }) => phaseAccuracy[phase])),
  })).filter((figure) => figure.played > 0);
}

export const isConcrete = ({ kind }: MotifFigure): boolean => kind !== null && kind !== 'evaluation';

function motifsOf(games: readonly PlayedGame[]): MotifFigure[] {
  const errors = games.flatMap((game) => game.errors);
  return [...groupBy(errors, ({ motif }) => motif?.kind ?? null)]
    .map(([kind, moves]) => ({
      ...costFigure(kind ? REASON_KINDS[kind] : 'No reason in the file', moves),
      kind,
      allowed: moves.filter(({ motif }) => motif?.direction === 'allows').length,
      missed: moves.filter(({ motif }) => motif?.direction === 'misses').length,
    }))
    .sort((one, other) => Number(isConcrete(other)) - Number(isConcrete(one)) || other.moves.length - one.moves.length);
}

function bandsOf(games: readonly PlayedGame[], measure: keyof MoveTime, bands: Bands): RateFigure[] {
  const timed = games.filter(({ moves }) => moves.some((move) => move[measure] !== undefined));
  return bands
    .map(([least, label], index) => {
      const limit = bands[index - 1]?.[0] ?? Infinity;
      const fits = (value = -1): boolean => value >= least && value < limit;
      return rateFigure(label, timed, (move) => fits(move[measure]));
    })
    .filter(({ played }) => played > 0);
}

function turnsOf(
  label: string,
  games: readonly PlayedGame[],
  standing: 'wasWinning' | 'wasLost',
  turn: 'thrownWin' | 'savedLoss',
): TurnFigure {
  const had = games.filter((game) => game[standing] && game.facts.score !== undefined);
  const moves = costliestFirst(had.flatMap((game) => game[turn] ?? []));
  return { label, games: moves.length, outOf: had.length, moves };
}

function trendOf(games: readonly PlayedGame[]): Trend {
  const count = Math.min(MOST_PERIODS, Math.floor(games.length / LEAST_GAMES_FOR_FIGURE));
  const periods = Array.from({ length: count > 1 ? count : 0 }, (_, index) => {
    const some = games.slice(...[index, index + 1].map((bound) => Math.round((bound * games.length) / count)));
    const [from = '', to = ''] = [some[0]?.facts.date, some.at(-1)?.facts.date];
    return { ...resultFigure(from === to ? from : `${from} to ${to}`, some), from, to };
  });
  const accuracies = games.flatMap(({ facts }) => facts.accuracy ?? []);
  const half = Math.floor(accuracies.length / 2);
  if (half < LEAST_GAMES_FOR_CLAIM) {
    const text = `It takes ${2 * LEAST_GAMES_FOR_CLAIM} games with a date to tell a trend, not ${accuracies.length}.`;
    return { text, periods };
  }
  const [earlier, later] = [accuracies.slice(0, half), accuracies.slice(half)];
  const change = standardDifference(later, earlier);
  const direction = change >= CLEAR_DIFFERENCE ? 'up' : change <= -CLEAR_DIFFERENCE ? 'down' : 'steady';
  const words = { up: 'Accuracy is rising', down: 'Accuracy is falling', steady: 'No clear change in accuracy' };
  const [then, now] = [earlier, later].map((values) => makePercent(meanOf(values)));
  const text = `${words[direction]}: ${then} in the first ${earlier.length} games, ${now} in the last ${later.length}.`;
  return { direction, text, periods };
}

function notesOn(games: readonly PlayedGame[], names: readonly string[], copies: number): string[] {
  const note = (count: number, words: (games: string) => string): string[] =>
    count > 0 ? [words(counted(count, 'game'))] : [];
  const countOf = (test: (game: PlayedGame) => boolean): number => games.filter(test).length;
  return [
    ...(names.length > 1 ? [`The name fits ${listOfNames(names)}, who are taken for one player.`] : []),
    ...note(
      countOf(({ isAnnotated }) => isAnnotated),
      (some) => `The analysis of ${some} was read from the file, with no new search.`,
    ),
    ...note(
      countOf(({ errors }) => errors.some(({ motif }) => !motif)),
      (some) => `In ${some} the file does not say why some moves were bad. Annotating adds the reasons.`,
    ),
    ...note(
      countOf(
        ({ facts, phaseAccuracy }) => facts.accuracy !== undefined && !Object.values(phaseAccuracy).some(Boolean),
      ),
      (some) => `In ${some} only the errors have scores, so points and winning positions are undercounted.`,
    ),
    ...note(
      countOf(({ facts }) => facts.score === undefined),
      (some) => `Results and points leave out ${some} with no result.`,
    ),
    ...note(copies, (some) => `Left out as copies of others: ${some}.`),
  ];
}

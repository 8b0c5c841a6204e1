// The insights as tables of words, which the terminal prints and the editor's page draws.

import type { Reason } from '../../analysis/explain/reason';
import { COLORS, sideName } from '../../chess/piece';
import { counted } from '../../text/words';
import {
  type CostFigure,
  costFigure,
  describePoints,
  type Figure,
  makePercent,
  makePoints,
  type RateFigure,
  type ResultFigure,
} from './figures';
import { type Insights, isConcrete, type Trend, type TurnFigure } from './insights';
import type { NotedMove } from './played-game';
import { LEAST_GAMES_FOR_CLAIM, LEAST_GAMES_FOR_FIGURE } from './statistics';

export type Tone = 'win' | 'draw' | 'loss' | 'blunder' | 'mistake' | 'inaccuracy' | 'rest';

export interface Row extends Figure {
  readonly cells: readonly string[];
  /** The parts of its bar, in the units of the table's other bars. */
  readonly bar: Partial<Record<Tone, number>>;
  /** Whether the bar rests on too few games to mean much. */
  readonly isTentative?: boolean;
}

export interface Table {
  readonly title: string;
  readonly columns: readonly string[];
  /** What the bars measure. */
  readonly legend: Partial<Record<Tone, string>>;
  readonly rows: readonly Row[];
  /** Where the rows are its periods. There may be none. */
  readonly trend?: Trend;
}

const MOST_MOTIFS = 8;

const RESULTS = { win: 'won', draw: 'drawn', loss: 'lost' };
const ERRORS = { blunder: 'blunders', mistake: 'mistakes', inaccuracy: 'inaccuracies' };

export const HOW_TO_READ = [
  'An error is an inaccuracy, a mistake or a blunder. The errors of a game share the points that it did not bring, ' +
    'by how much each lowered the chances, so those of a game that was won cost nothing.',
  'One move can count under more than one heading. A winning position is +3 or better, held for a move. ' +
    `A dash stands for a figure from fewer than ${LEAST_GAMES_FOR_FIGURE} games, or from too few moves.`,
];

function resultTable(title: string, figures: readonly ResultFigure[]): Table {
  const rows = figures.map(({ label, moves, games, wins, draws, losses, score, accuracy }) => {
    const finished = wins + draws + losses || 1;
    return {
      label,
      moves,
      cells: [`${games}`, `+${wins} =${draws} -${losses}`, makePercent(score), makePercent(accuracy)],
      bar: { win: wins / finished, draw: draws / finished, loss: losses / finished },
      isTentative: score === undefined,
    };
  });
  return { title, columns: ['Games', 'Results', 'Score', 'Accuracy'], legend: RESULTS, rows };
}

function errorBar(moves: readonly NotedMove[], length: number): Row['bar'] {
  const part = (verdict: Tone): number =>
    (length * moves.filter((move) => move.verdict === verdict).length) / (moves.length || 1);
  return { blunder: part('blunder'), mistake: part('mistake'), inaccuracy: part('inaccuracy') };
}

function rateTable(title: string, figures: readonly (RateFigure & { accuracy?: number })[]): Table {
  const hasAccuracy = figures.some((figure) => 'accuracy' in figure);
  const rows = figures.map(({ label, moves, played, rate, points, accuracy }) => ({
    label,
    moves,
    cells: [`${played}`, makePercent(rate), points.toFixed(1), ...(hasAccuracy ? [makePercent(accuracy)] : [])],
    bar: errorBar(moves, rate ?? 0),
  }));
  return { title, columns: ['Moves', 'Errors', 'Points', ...(hasAccuracy ? ['Accuracy'] : [])], legend: ERRORS, rows };
}

function motifTable({ motifs }: Insights): Table {
  const row = ({ label, moves, points }: CostFigure): Row => {
    const count = (direction: Reason['direction']): string =>
      `${moves.filter(({ motif }) => motif?.direction === direction).length}`;
    const cells = [`${moves.length}`, count('allows'), count('misses'), points.toFixed(1)];
    return { label, moves, cells, bar: errorBar(moves, moves.length) };
  };
  const concrete = motifs.filter(isConcrete);
  const rare = concrete.length > MOST_MOTIFS ? concrete.splice(MOST_MOTIFS - 1).flatMap(({ moves }) => moves) : [];
  const figures = [...concrete, costFigure('Other motifs', rare), ...motifs.filter((motif) => !isConcrete(motif))];
  const rows = figures.filter(({ moves }) => moves.length > 0).map(row);
  return { title: 'Errors by motif', columns: ['Errors', 'Allowed', 'Missed', 'Points'], legend: ERRORS, rows };
}

function turnTable({ thrownWins, savedLosses }: Insights): Table {
  const row = ({ label, moves, games, outOf }: TurnFigure, tone: Tone): Row => ({
    label,
    moves,
    cells: [`${games} of ${outOf}`, makePercent(outOf >= LEAST_GAMES_FOR_FIGURE ? (100 * games) / outOf : undefined)],
    bar: { [tone]: games / (outOf || 1), rest: 1 - games / (outOf || 1) },
    isTentative: outOf < LEAST_GAMES_FOR_FIGURE,
  });
  const rows = [row(thrownWins, 'loss'), row(savedLosses, 'win')];
  return { title: 'Winning and lost positions', columns: ['Games', 'Share'], legend: {}, rows };
}

const isFilled = ({ rows, trend }: Table): boolean => rows.length > 0 || trend !== undefined;

/** Those about results, and those about errors. */
export function tablesOf(insights: Insights): [Table[], Table[]] {
  const { overall, colors, speeds, openings, phases, timeLeft, timeSpent, trend } = insights;
  const ifSeveral = (figures: readonly ResultFigure[]): readonly ResultFigure[] => (figures.length > 1 ? figures : []);
  const results = [
    resultTable('Results', [overall, ...ifSeveral(colors), ...ifSeveral(speeds)]),
    { ...resultTable('Trend', trend.periods), trend },
    ...COLORS.map((color) => resultTable(`Openings with ${sideName(color)}`, openings[color])),
  ];
  const errors = [
    turnTable(insights),
    motifTable(insights),
    rateTable('Phases', phases),
    rateTable('Errors by time left', timeLeft),
    rateTable('Errors by time spent', timeSpent),
  ];
  return [results.filter(isFilled), errors.filter(isFilled)];
}

/** "25 games from 2023-08-09 to 2023-08-30: 12.5 of 25 points, with 74% accuracy." */
export function describeGames({ games, overall: { wins, draws, losses, accuracy } }: Insights): string {
  const dates = games.map(({ date }) => date).filter(Boolean);
  const [first, last] = [dates[0], dates.at(-1)];
  const when = !first ? '' : first === last ? ` of ${first}` : ` from ${first} to ${last}`;
  const points = `${makePoints(wins + draws / 2)} of ${describePoints(wins + draws + losses)}`;
  const how = accuracy === undefined ? '' : `, with ${makePercent(accuracy)} accuracy`;
  return `${counted(games.length, 'game')}${when}: ${points}${how}.`;
}

/** Why there are no weaknesses to show. */
export function describeNoWeaknesses({ overall: { wins, draws, losses } }: Insights): string {
  const finished = wins + draws + losses;
  return finished < LEAST_GAMES_FOR_CLAIM
    ? `Too few games to say: it takes ${LEAST_GAMES_FOR_CLAIM} finished ones, not ${finished}.`
    : 'Nothing stands out: no one thing has cost points again and again.';
}

/** "Lost to Ister, Vela, 2024-06-30". */
export function describeOccasion({ game: { score, opponent, date } }: NotedMove): string {
  const result = score === undefined ? 'Against' : ['Lost to', 'Drew with', 'Beat'][2 * score];
  return [`${result} ${opponent || 'an unnamed player'}`, date].filter(Boolean).join(', ');
}

// The insights for a terminal: as text, and as JSON.

import { makeFen } from '../../chess/fen/fen';
import { makeSan } from '../../chess/notation/san';
import { inColumns } from '../../text/words';
import { describePoints } from './figures';
import type { Insights } from './insights';
import { type NotedMove, writtenMove } from './played-game';
import { describeGames, describeNoWeaknesses, describeOccasion, HOW_TO_READ, type Table, tablesOf } from './tables';

const EXAMPLES = 3;
const PARAGRAPH_ROW = /(?=\S)(.{1,100}|\S+)(?: |$)/g;

const placeOf = ({ file, line, column }: NotedMove): string => `${file}:${line}:${column}`;

const describeMove = (move: NotedMove): string =>
  `${placeOf(move)}: ${`${writtenMove(move)} ${move.idea}`.trim()}. ${describeOccasion(move)}.`;

function tableLines({ title, columns, rows }: Table): string[] {
  if (rows.length === 0) return [title];
  const grid = [[title, ...columns], ...rows.map(({ label, cells }) => [`  ${label}`, ...cells])];
  const places = ['Costliest move', ...rows.map(({ moves: [first] }) => (first ? placeOf(first) : ''))];
  return inColumns(grid).map((cells, row) => `${cells}  ${places[row]}`.trimEnd());
}

/** Each `file:line:column` is a link in most terminals. */
export function insightsText(insights: Insights): string {
  const { player, weaknesses, notes } = insights;
  const blocks = [
    [`${player}: ${describeGames(insights)}`],
    ['What costs the most points', ...(weaknesses.length > 0 ? [] : [`  ${describeNoWeaknesses(insights)}`])],
    ...weaknesses.map(({ label, points, text, lessons, moves }, index) => [
      `${index + 1}. ${label}: about ${describePoints(points)}`,
      ...[text, ...lessons.map((lesson) => lesson.text), ...moves.slice(0, EXAMPLES).map(describeMove)].map(
        (line) => `   ${line}`,
      ),
    ]),
    ...tablesOf(insights)
      .flat()
      .map((table) => [...tableLines(table), ...(table.trend ? [`  ${table.trend.text}`] : [])]),
    [...notes, ...HOW_TO_READ].flatMap((note) => Array.from(note.matchAll(PARAGRAPH_ROW), ([, row = '']) => row)),
  ];
  return `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

function moveResult(noted: NotedMove, game: number | undefined): object {
  const { file, line, column, ply, position, move, better, phase, verdict, motif, idea, points, left, spent } = noted;
  return {
    ...{ game, file, line, column, ply, fen: makeFen(position), san: makeSan(position, move), phase, verdict },
    ...{
      best: better && makeSan(position, better),
      motif: motif && { kind: motif.kind, way: motif.direction },
      text: idea,
      points,
      timeLeft: left,
      timeSpent: spent,
    },
  };
}

/** A figure names its moves by their indexes in `moves`, and a move its game by its index in `games`. */
export function insightsJson(insights: Insights): string {
  const games = new Map(insights.games.map((game, index) => [game, index]));
  const moves = new Map<NotedMove, number>();
  const indexOf = (move: NotedMove): number => moves.get(move) ?? moves.set(move, moves.size).size - 1;
  const figures = JSON.parse(JSON.stringify(insights, (key, value) => (key === 'moves' ? value.map(indexOf) : value)));
  return JSON.stringify(
    { ...figures, moves: Array.from(moves.keys(), (move) => moveResult(move, games.get(move.game))) },
    (_, value) => (typeof value === 'number' ? Number(value.toFixed(3)) : value),
  );
}

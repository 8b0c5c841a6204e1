// A repertoire's report for a terminal: as text, and as JSON.

import { describeBadMove } from '../../analysis/findings';
import { reasonResult } from '../../analysis/json/game';
import { makeFen } from '../../chess/fen/fen';
import type { Move } from '../../chess/move';
import { makeSan, makeSanLine } from '../../chess/notation/san';
import { sideName } from '../../chess/piece';
import type { Position } from '../../chess/position';
import type { LineColumn } from '../../text/line-column';
import type { FoundGame } from '../collection';
import { tallyOf } from '../tally';
import type { Route } from './repertoire';
import type { ErrorRow, PlayedRow, ReplyRow, Report, Row } from './report';
import { describeScope, type Item, sectionsOf } from './sections';

export type Locate = (route: Route) => LineColumn;

/** Each `file:line:column` is a link in most terminals. */
export function reportText(report: Report, locate: Locate, mostRows: number): string {
  const placeOf = (uri: string, { line, column }: LineColumn): string => `${uri}:${line}:${column}`;
  const linesOf = ({ row: { route }, line, move, figure, text, games = [] }: Item): string[] => {
    const [game] = games;
    const place = route ? placeOf(route.uri, locate(route)) : game && placeOf(game.uri, game);
    const last = route && game ? ` Last in ${placeOf(game.uri, game)}` : '';
    const moves = line ? `${line} ${move.replace(/^\d+\.\.\. /, '')}` : move;
    return [`  ${place}: ${moves}`, `      ${figure ? `${figure}. ` : ''}${text}${last}`];
  };
  const blocks = sectionsOf(report).map(({ title, note, count, items }) => [
    `${title}${count > 0 ? ` (${count})` : ''}. ${note}`,
    ...items(mostRows).flatMap(linesOf),
    ...(count > mostRows ? [`  And ${count - mostRows} more, which --rows ${count} shows.`] : []),
  ]);
  const heading = `${sideName(report.side)} repertoire: ${describeScope(report)}`;
  return `${[[heading], ...blocks].map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

const sansOf = (position: Position, moves: readonly Move[]): string[] => moves.map((move) => makeSan(position, move));

function gameResult({ uri, line, ply, header: { white, black, date, result } }: FoundGame): object {
  return { file: uri, line, ply, white, black, date, result };
}

export function reportJson(report: Report, locate: Locate): string {
  const { side, games, conflicts, errors = [], gaps = [], departures = [], opponent } = report;
  const moveResult = ({ before, position, move, route }: Row) => ({
    fen: makeFen(position),
    san: makeSan(position, move),
    path: makeSanLine(before.start, before.moves),
    ...(route && { file: route.uri, ...locate(route) }),
  });
  const playedResult = (row: PlayedRow) => ({
    ...moveResult(row),
    ...tallyOf(row.played),
    latest: row.played.latest.map(gameResult),
  });
  const errorResult = (row: ErrorRow) => {
    const { position, review } = row;
    const { verdict, before, score, better = [], reason } = review;
    const [why, text = ''] = [reason && reasonResult(position, reason), describeBadMove(position, review)];
    return { ...moveResult(row), verdict, before, score, better: makeSanLine(position, better), reason: why, text };
  };
  const lineResult = (row: ReplyRow) => ({
    ...playedResult(row),
    answers: sansOf(row.position.play(row.move), row.answers),
  });
  return JSON.stringify({
    side,
    games,
    conflicts: conflicts.map((rivals) => rivals.map(moveResult)).map((answers) => ({ fen: answers[0]?.fen, answers })),
    errors: errors.map(errorResult),
    gaps: gaps.map((row) => ({ ...playedResult(row), endsLine: row.endsLine })),
    departures: departures.map((row) => ({
      ...playedResult(row),
      by: row.by,
      prepared: sansOf(row.position, row.prepared),
    })),
    opponent: opponent && {
      ...opponent,
      lines: opponent.lines.map(lineResult),
      errors: (opponent.errors ?? []).map((row) => ({ ...playedResult(row), ...errorResult(row) })),
    },
  });
}

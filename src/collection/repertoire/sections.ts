// A repertoire's report in words, as the terminal and the editor's page both show it.

import { describeBadMove } from '../../analysis/findings';
import { VERDICT_GLYPHS, type Verdict } from '../../analysis/verdict';
import { makeNumberedLine } from '../../chess/notation/san';
import { type Color, opposite, sideName } from '../../chess/piece';
import { counted, listOf } from '../../text/words';
import type { FoundGame } from '../collection';
import { describeTally } from '../tally';
import { nameMoves } from './repertoire';
import type { DepartureRow, ErrorRow, OpponentReport, ReplyRow, Report, Row } from './report';

export interface Item {
  readonly row: Row;
  /** The moves before it. */
  readonly line: string;
  /** With its number and any verdict's glyph. */
  readonly move: string;
  readonly verdict?: Verdict;
  /** Such as "12 games: +5 =3 -4, 54%". */
  readonly figure?: string;
  readonly text: string;
  readonly isGap?: boolean;
  readonly games?: readonly FoundGame[];
}

export interface Section {
  readonly title: string;
  /** How to read its rows, or what it means that it has none. */
  readonly note: string;
  readonly count: number;
  /** Put into words on demand, as a database can give a hundred thousand rows. */
  items(most: number): Item[];
}

function itemOf(row: Row, text: string): Item {
  const { before, position, move, route } = row;
  const line = makeNumberedLine(before.start, before.moves, route?.letters);
  return { row, line, move: makeNumberedLine(position, [move], route?.letters), text };
}

function errorItem(row: ErrorRow): Item {
  const [item, { verdict }] = [itemOf(row, describeBadMove(row.position, row.review) ?? ''), row.review];
  return { ...item, move: item.move + (verdict ? VERDICT_GLYPHS[verdict].symbol : ''), verdict };
}

function conflictItems(rivals: readonly Row[]): Item[] {
  const items = rivals.map((row) => itemOf(row, ''));
  return items.map((item) => {
    const others = items.filter((other) => other !== item).map(({ move }) => move);
    return { ...item, text: `Elsewhere you play ${listOf(others, 'or')}.` };
  });
}

function replyItem(row: ReplyRow, side: Color): Item {
  const { position, move, answers, endsLine, route } = row;
  const isGap = answers.length === 0;
  const gap = endsLine ? 'Your line ends before it.' : 'No answer.';
  const text = isGap ? gap : `You play ${nameMoves(position.play(move), answers, 'or', route?.letters)}.`;
  return { ...itemOf(row, text), figure: describeTally(side, row.played), isGap };
}

function departureItem(row: DepartureRow, { side, player }: Report): Item {
  const { by, position, prepared, route, played } = row;
  const named = (conjunction: string): string => nameMoves(position, prepared, conjunction, route?.letters);
  const text =
    by === 'player'
      ? `${player ? 'You' : sideName(side)} left it. It has ${named('or')}.`
      : by === 'opponent'
        ? `${player ? 'Your opponent' : sideName(opposite(side))} left it. It has ${named('and')}.`
        : 'Its line had ended.';
  return { ...itemOf(row, text), figure: describeTally(side, row.played), games: played.latest };
}

function section<Each>(
  title: string,
  [note, none]: readonly [note: string, none: string],
  rows: readonly Each[] | undefined,
  word: (row: Each) => Item | Item[],
): Section[] {
  if (!rows) return [];
  const items = (most: number): Item[] => rows.slice(0, most).flatMap(word);
  return [{ title, note: rows.length > 0 ? note : none, count: rows.length, items }];
}

function opponentSections({ name, lines, errors }: OpponentReport, side: Color): Section[] {
  const theirs = opposite(side);
  return [
    ...section(
      `Where ${name} meets it`,
      [`The most played first. Results are for ${name}.`, 'None of their games meets it.'],
      lines,
      (row) => ({ ...replyItem(row, theirs), games: row.played.latest }),
    ),
    ...section(
      `Recurring errors of ${name}`,
      ['In the first 20 moves of the games that meet it.', 'No opening move that they have played twice is an error.'],
      errors,
      (row) => ({ ...errorItem(row), figure: describeTally(theirs, row.played), games: row.played.latest }),
    ),
  ];
}

export function sectionsOf(report: Report): Section[] {
  const { side, conflicts, errors, gaps, departures, opponent } = report;
  // Results are always for the player whose games they are.
  const scorer = opponent && !departures ? opposite(side) : side;
  const results = `Results are for ${scorer === side ? sideName(side) : opponent?.name}.`;
  const compared = (none: string): string => (report.games ? none : 'There is no game to compare it with.');
  return [
    ...(opponent ? opponentSections(opponent, side) : []),
    ...section(
      'Conflicts',
      ['Positions that are answered differently in different places.', 'No position has rival answers.'],
      conflicts,
      conflictItems,
    ),
    ...section(
      'Mistakes',
      ['Your moves that the engine calls a mistake or a blunder.', 'The engine calls none of your moves a mistake.'],
      errors,
      errorItem,
    ),
    ...section(
      'Gaps',
      [
        `Replies with no answer, the most frequent first. ${results}`,
        compared('Every reply in the games has an answer.'),
      ],
      gaps,
      (row) => replyItem(row, scorer),
    ),
    ...section(
      'Where the games left it',
      [`${sideName(side)}'s departures come first. ${results}`, compared('No game left it.')],
      departures,
      (row) => departureItem(row, report),
    ),
  ];
}

/** "212 moves, compared with 40 games of Ann as White". */
export function describeScope({ side, ownMoves, player, games, departures }: Report): string {
  const whose = player ? ` of ${player} as ${sideName(departures ? side : opposite(side))}` : '';
  return counted(ownMoves, 'move') + (games === undefined ? '' : `, compared with ${counted(games, 'game')}${whose}`);
}

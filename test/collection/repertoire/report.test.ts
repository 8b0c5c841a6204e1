import { expect, test } from 'vitest';
import { makeNumberedLine } from '../../../src/chess/notation/san';
import type { Color } from '../../../src/chess/piece';
import { indexText } from '../../../src/collection/index/indexer';
import { Comparer, outlineOf } from '../../../src/collection/repertoire/compare';
import { linesToJudge } from '../../../src/collection/repertoire/errors';
import { ReportPage } from '../../../src/collection/repertoire/page';
import { Repertoire } from '../../../src/collection/repertoire/repertoire';
import { makeReport, type PlayedRow } from '../../../src/collection/repertoire/report';
import { finish } from '../../../src/text/steps';

function repertoireOf(side: Color, text: string): Repertoire {
  const repertoire = new Repertoire(side);
  finish(repertoire.read('repertoire', text));
  return repertoire;
}

function compare(repertoire: Repertoire, games: readonly string[]) {
  const comparer = new Comparer(outlineOf(repertoire), {}, true);
  for (const segment of indexText(games.map((game) => `${game} 1-0\n\n`).join(''), {})) comparer.add('games', segment);
  return comparer.result();
}

const reportOn = (repertoire: Repertoire, ...games: string[]) =>
  makeReport(repertoire, { own: compare(repertoire, games) });

const brief = ({ before, move, played }: PlayedRow): string =>
  `${makeNumberedLine(before.start, [...before.moves, move])} x${played.games}`;

const WHITE = repertoireOf('white', '1. d4 Nf6 (1... e6 2. c4) (1... f5) (1... e5 2. e3? exd4) 2. c4 e6 3. Nc3 *');

test('gaps are the replies with no answer by any move order, the most frequent first', () => {
  const { gaps } = reportOn(
    WHITE,
    '1. d4 e6 2. c4 Nf6 3. Nc3',
    '1. d4 f5',
    '1. c4 e6 2. d4 Nf6 3. Nc3 Bb4',
    '1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 4. e3',
    '1. d4 e5',
    '1. e4 c5',
  );
  expect(gaps?.map((gap) => [brief(gap), gap.endsLine])).toEqual([
    ['1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 x2', true],
    ['1. d4 f5 x1', false],
    ['1. d4 e5 x1', false],
  ]);
});

test('a game that repeats a reply counts once, and a reply that mates is no gap', () => {
  const shuffle = '1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6';
  expect(reportOn(repertoireOf('white', '1. Nf3 *'), shuffle).gaps?.map(brief)).toEqual(['1. Nf3 Nf6 x1']);
  expect(reportOn(repertoireOf('white', '1. f3 e5 2. g4 *'), '1. f3 e5 2. g4 Qh4#').gaps).toEqual([]);
});

test('departures say who left at the last position that a game reached', () => {
  const games = ['1. d4 d5', '1. d4 Nf6 2. Bf4', '1. c4 Nf6 2. d4 e6 3. Nc3 d5', '1. d4 Nf6 2. c4'];
  expect(reportOn(WHITE, ...games).departures?.map((row) => `${row.by}: ${brief(row)}`)).toEqual([
    'player: 1. d4 Nf6 2. Bf4 x1',
    'opponent: 1. d4 d5 x1',
    'end-of-line: 1. d4 Nf6 2. c4 e6 3. Nc3 d5 x1',
  ]);
});

test('a game from a set-up meets a repertoire too', () => {
  const game = '[FEN "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - 0 1"]\n\n1... g6';
  expect(reportOn(WHITE, game).gaps?.map(brief)).toEqual(['1. d4 g6 x1']);
});

test("an opponent's line goes as far as its games agree, and habits come from the games that meet it", () => {
  const nimzo = '1. d4 Nf6 2. c4 e6 3. Nc3';
  const found = compare(WHITE, [
    `${nimzo} Bb4 4. e3 b6`,
    `${nimzo} Bb4 4. e3 b6`,
    `${nimzo} d5`,
    '1. e4 a6',
    '1. e4 a6',
  ]);
  const { opponent } = makeReport(WHITE, { opponent: { ...found, player: 'Orn' } });
  expect(opponent?.lines.map(brief)).toEqual(['1. d4 Nf6 2. c4 e6 x3', `${nimzo} Bb4 x2`, `${nimzo} d5 x1`]);
  expect(found.habits.map(({ before }) => before.length)).toEqual([1, 3, 5, 7]);
});

test('the engine gets each own move once, and none that is marked as bad', () => {
  const chapters = repertoireOf('black', '1. e4 c5 2. Nf3 d6 (2... h5? 3. d4 a5) *\n\n1. e4 c5 2. c3 d5 3. exd5 *');
  expect(linesToJudge(chapters).map(({ start, moves }) => makeNumberedLine(start, moves))).toEqual([
    '1... c5 2. Nf3 d6',
    '2... d5 3. exd5',
  ]);
});

test('the page shows names as text, and drops a click only on contents that have changed', () => {
  const [page, report] = [new ReportPage(), reportOn(WHITE, '[White "<img src=x>"]\n\n1. d4 d5')];
  const { html, version } = page.render(report, false);
  expect(html).not.toContain('<img');
  expect(html).toContain('img src');
  page.render(report, false);
  expect(page.itemAt({ version: `${version}`, item: '0' })?.move).toBe('1... d5');
  page.render(reportOn(WHITE, '1. d4 g6'), false);
  expect(page.itemAt({ version: `${version}`, item: '0' })).toBeUndefined();
});

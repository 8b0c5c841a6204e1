import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { isEvaluated, reportGame } from '../../src/analysis/report';
import { VERDICT_GLYPHS } from '../../src/analysis/verdict';
import { COLORS } from '../../src/chess/piece';
import { parseGame } from '../../src/pgn/read/parse';
import { splitGames } from '../../src/pgn/read/split';
import { tagValue } from '../../src/pgn/tree';
import { describeShared, sharedPath } from '../shared-data';

const report = (text: string) => reportGame(parseGame(text));

test('judges from the evaluations, starting at +15, and leaves the mating move out', () => {
  const { white, black, moves } = report(
    '1. f3 {[%eval -0.6]} e5 {[%eval -0.5]} 2. g4 {[%eval #-1]} Qh4# {[%eval #-1]}',
  );
  expect(moves.map(({ verdict }) => verdict)).toEqual(['inaccuracy', undefined, 'blunder', undefined]);
  expect(moves[3]?.score).toBeUndefined();
  expect(white).toMatchObject({ acpl: (75 + 950) / 2, counts: { inaccuracy: 1, mistake: 0, blunder: 1 } });
  expect(black.acpl).toBe(10);
});

test('a player who loses nothing is 100% accurate', () => {
  expect(report('1. e4 {[%eval 0.15]} e5 {[%eval 0.15]} *').black).toMatchObject({ accuracy: 100, acpl: 0 });
});

test('a move is not judged across a missing evaluation, nor from the unknown score of a set-up position', () => {
  expect(report('1. e4 e5 {[%eval 5]} *').black).toEqual({ counts: { inaccuracy: 0, mistake: 0, blunder: 0 } });
  const { moves, white } = report('[FEN "4k3/8/8/8/8/8/8/R3K3 b - - 0 1"] 1... Kd7 {[%eval 9]} 2. Ra2 {[%eval 0]} *');
  expect(moves.map(({ verdict }) => verdict)).toEqual([undefined, 'blunder']);
  expect(white.acpl).toBe(900);
});

test('a game with evaluations on a few moves gets no accuracy', () => {
  const text = '1. e4 e5 2. Nf3 {[%eval 0]} f6 {[%eval 2]} 3. Nxe5 fxe5 (3... Qe7 {[%eval 1]} 4. Nf3 {[%eval 1]}) *';
  expect(report(text).black).toEqual({ counts: { inaccuracy: 0, mistake: 0, blunder: 1 } });
  expect([isEvaluated(text), isEvaluated('1. e4 {[%eval 0]} e5 {[%eval 0]} 2. Nf3 *')]).toEqual([false, true]);
});

test('the only legal move gets no verdict', () => {
  const { moves } = report('1. e4 {[%eval 0]} f5 {[%eval 0]} 2. Qh5+ {[%eval 0]} g6 {[%eval 9]} *');
  expect(moves[3]?.verdict).toBeUndefined();
});

describeShared("Lichess's analysed games", () => {
  const text = readFileSync(sharedPath('corpus', 'lichess', 'puzzle-games.pgn'), 'utf8');
  const games = splitGames(text).map(({ start, end }) => parseGame(text.slice(start, end)));
  const reports = games.map(reportGame);

  test("99% of moves get Lichess's verdict", () => {
    const moves = reports.flatMap(({ moves }) => moves);
    const agreed = moves.filter(
      ({ node, verdict }) => node.glyphs[0]?.nag === (verdict && VERDICT_GLYPHS[verdict].nag),
    );
    expect(agreed.length / moves.length).toBeGreaterThan(0.99);
  });

  test("every player's ACPL is within 1 of Lichess's", () => {
    const table = readFileSync(sharedPath('corpus', 'lichess', 'puzzle-games-accuracy.tsv'), 'utf8');
    const rows = table.trim().split('\n').slice(1);
    expect(rows).toHaveLength(160);
    for (const [id = '', color, , acpl] of rows.map((row) => row.split('\t'))) {
      const index = games.findIndex((game) => tagValue(game, 'Site')?.endsWith(id));
      const ours = reports[index]?.[color === 'white' ? 'white' : 'black'].acpl ?? Number.NaN;
      expect(Math.abs(ours - Number(acpl)), `${id} ${color}`).toBeLessThanOrEqual(1);
    }
  });

  test('the first games have the accuracies that the rules give', () => {
    const accuracies = reports.slice(0, 3).flatMap((game) => COLORS.map((color) => game[color].accuracy?.toFixed(1)));
    expect(accuracies).toEqual(['73.0', '66.1', '68.6', '45.5', '63.4', '81.2']);
  });
});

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

function figures(text: string) {
  const { accuracy, acpl, counts } = report(text).black;
  return { accuracy, acpl, counts };
}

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
  expect(figures('1. e4 e5 {[%eval 5]} *')).toEqual({ counts: { inaccuracy: 0, mistake: 0, blunder: 0 } });
  const { moves, white } = report('[FEN "4k3/8/8/8/8/8/8/R3K3 b - - 0 1"] 1... Kd7 {[%eval 9]} 2. Ra2 {[%eval 0]} *');
  expect(moves.map(({ verdict }) => verdict)).toEqual([undefined, 'blunder']);
  expect(white.acpl).toBe(900);
});

test('a game with evaluations on a few moves gets no accuracy', () => {
  const text = '1. e4 e5 2. Nf3 {[%eval 0]} f6 {[%eval 2]} 3. Nxe5 fxe5 (3... Qe7 {[%eval 1]} 4. Nf3 {[%eval 1]}) *';
  expect(figures(text)).toEqual({ counts: { inaccuracy: 0, mistake: 0, blunder: 1 } });
  expect([isEvaluated(text), isEvaluated('1. e4 {[%eval 0]} e5 {[%eval 0]} 2. Nf3 *')]).toEqual([false, true]);
});

test('the only legal move gets no verdict', () => {
  const { moves } = report('1. e4 {[%eval 0]} f5 {[%eval 0]} 2. Qh5+ {[%eval 0]} g6 {[%eval 9]} *');
  expect(moves[3]?.verdict).toBeUndefined();
});

test("a set-up game's first move is judged from the score before it", () => {
  const { start, moves } = report('[FEN "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"] {[%eval 9]} 1. Ra8+ {[%eval 0]} *');
  expect([start, moves[0]?.verdict]).toEqual([{ cp: 900 }, 'blunder']);
});

test('two engines that differ for a whole game make no errors by that, but a real one shows', () => {
  const moves = '1. e4 {+0.20/18 1s} e5 {-0.30/18 1s} 2. Nf3 {-1.20/18 1s} Nc6 {-0.30/18 1s} 3. Bb5 {-1.20/18 1s}';
  const text = `${moves} a6 {-0.30/18 1s} 4. O-O {-1.20/18 1s} axb5 {+4.00/18 1s} 5. d4 {-1.20/18 1s} *`;
  const match = report(text.replace('+0.20', '-1.20'));
  expect(match.moves.flatMap(({ ply, verdict }) => (verdict ? [[ply, verdict]] : []))).toEqual([[7, 'blunder']]);
  expect(match.moves[6]).toMatchObject({ score: { cp: -120 }, rivalScore: { cp: -400 } });
  expect([match.isEngineMatch, match.black.accuracy, isEvaluated(text)]).toEqual([true, 100, true]);
});

test("an annotation's reason and better line are read back, and an author's other variation is not taken for it", () => {
  const comment = '{[%eval #-1] Blunder. Allows mate in 1: 2... Qh4#. d4 was best.}';
  const { moves } = report(
    `[Plyline "2:AA"] 1. f3 {[%eval 0]} e5 {[%eval 0]} 2. g4?? ${comment} (2. Kf2 d5) (2. d4 exd4) *`,
  );
  const lines = moves[2]?.node.variations.map((line) => line.moves.map(({ move }) => move));
  expect(moves[2]).toMatchObject({ reason: { kind: 'mate', direction: 'allows' }, better: lines?.[1] });
  expect(report('1. e4 {[%eval -9]} (1. f3) *').moves[0]?.better).toBeUndefined();
});

test('each phase has its own figures', () => {
  const text = '[FEN "rnbqk3/8/8/8/8/8/8/RNB1K3 w - - 0 1"] {[%eval -5]} 1. Rxa8 {[%eval -5]} Qd1+ {[%eval 5]} *';
  const { white, black, moves } = report(text);
  expect(moves.map(({ phase }) => phase)).toEqual(['middlegame', 'endgame']);
  expect([white.phases.middlegame.accuracy, white.phases.endgame.accuracy]).toEqual([100, undefined]);
  expect(black.phases.endgame.counts.blunder).toBe(1);
});

describeShared("Lichess's analysed games", () => {
  const text = readFileSync(sharedPath('corpus', 'lichess', 'puzzle-games.pgn'), 'utf8');
  const games = splitGames(text).map(({ start, end }) => parseGame(text.slice(start, end)));
  const reports = games.map((game) => reportGame(game));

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

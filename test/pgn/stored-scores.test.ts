import { expect, test } from 'vitest';
import { makeScore } from '../../src/chess/score';
import { parseGame } from '../../src/pgn/read/parse';
import { holdsScore, storedScores } from '../../src/pgn/stored-scores';

const MOVES = ['e4', 'e5', 'Bc4', 'Nc6', 'Qh5', 'Nf6', 'Qxf7#'];
const gameWith = (comments: string[], intro = '') =>
  parseGame(`{${intro}} ${MOVES.map((move, index) => `${move} {${comments[index] ?? ''}}`).join(' ')}`);
const evals = (values: string) => values.split(' ').map((value) => `[%eval ${value}]`);

function scoresOf(game): string {
  const { byMove, problems } = storedScores(game);
  const scores = game.mainLine.moves
    .map((node) => byMove.get(node))
    .map((each) => (each ? makeScore(each.score) : '_'));
  return [...scores, ...problems.map(({ code }) => code)].join(' ').replace(/( _)+$/, '');
}

const SCORES = '+0.31 +0.25 +0.20 +0.28 -0.30 #1';

test.each([
  ['pawns', evals('0.31 0.25 0.2 +0.28 -0.30 #1 #0')],
  ['a mate with M', evals('0.31 0.25 0.2 0.28 -0.3 +M1 M0')],
  ['decimal commas', evals('0,31 0,25 0,2 0,28 -0,30 M1')],
  ['decimal commas and depths', evals('0,31,18 0,25,18 0,20/18 0,28,18 -0,30,18 #1,20')],
  ['centipawns and depths', evals('31,18 25,19 20,18 28,20 -30,18 32766,5')],
  [
    'cutechess',
    ['+0.31/18 2.1s', '-0.25/18 1s', '+0.20/9 0s', '-0.28/18 12s', '-0.30/18 2s', '-M2/5 0s', '+M1/2 0s, White mates'],
  ],
  ['fastchess', ['+0.31/18 2.1s, tl=9.1s, n=5', '-0.25/18, 1s', '+0.20/9\n0s', '-0.28 12s', '-0.30/18 2s', '-M2/5 0s']],
  ['Arena', ['(e4 e5) +0.31/18 2', '(e5) +0.25/18 1', '0.20/9 0', '+0,28/18 12', '-0.30/18 2', '+M2/5 0']],
  [
    'TCEC',
    ['0.31', '0.25', '0.20', '0.28', '-0.30', 'M2', 'M1'].map((value) => `d=30, sd=50, pv=e4 e5, wv=${value}, R50=50,`),
  ],
])('%s', (_, comments) => {
  expect(scoresOf(gameWith(comments))).toBe(SCORES);
  expect(comments.every(holdsScore)).toBe(true);
});

test("ChessBase's list gives the start too, and yields to a move's own score", () => {
  const list = '[%evp 0,7,15,31,25,20,\r\n28,-30,29999,30000]';
  expect([scoresOf(gameWith([], list)), storedScores(gameWith([], list)).start]).toEqual([SCORES, { cp: 15 }]);
  expect(scoresOf(gameWith(evals('1.5'), '[%evp 1,4,31,32767,20,-29996]'))).toBe('+1.50 _ +0.20 #-2');
});

test.each([
  ['0,31 0,25 0,30 9,50', '+0.31 +0.25 +0.30 +9.50'],
  ['0.31 0.25 9,50', '+0.31 +0.25 +9.50'],
  ['5,20 5,31 9,50 9,72', '+5.20 +5.31 +9.50 +9.72'],
  ['9,50', '+9.50'],
  ['0,18 5,19 -3,20 8,18', '0.00 +0.05 -0.03 +0.08'],
  ['12,48 9,50 11,51 9,49', '+0.12 +0.09 +0.11 +0.09'],
  ['0,0 0,1 31,18', '_ _ +0.31'],
])('the commas in %s', (values, scores) => {
  expect(scoresOf(gameWith(evals(values)))).toBe(scores);
});

test("centipawns from the mover's side, as ChessGUI writes them, are an engine match", () => {
  const game = gameWith(evals('31,18 -25,19 40,18 -48,20 60,18'));
  expect(scoresOf(game)).toBe('+0.31 +0.25 +0.40 +0.48 +0.60');
  expect([...storedScores(game).byMove.values()].slice(0, 2)).toEqual([
    { score: { cp: 31 }, engine: 'white' },
    { score: { cp: 25 }, engine: 'black' },
  ]);
  expect(scoresOf(gameWith(evals('31,18 −25,19 40,18 −48,20 60,18')))).toBe(scoresOf(game));
});

test('what is meant as a score and is none is reported, and words are not', () => {
  const game = gameWith(
    ['[%eval high]', '+0.3x/18 2s', 'wv=n/a,', 'book', '1/2 was offered', '+/- 2s'],
    '[%evp 0,7,1]',
  );
  expect(scoresOf(game)).toBe(`_ _ _ _ _ _ _${' unreadable-score'.repeat(4)}`);
});

test('small disagreements of two engines do not hide that each scores from its own side', () => {
  const comments = ['20', '20', '20', '-400', '420', '-450'].map((value) => `[%eval ${value},12]`);
  expect(scoresOf(gameWith(comments))).toBe('+0.20 -0.20 +0.20 +4.00 +4.20 +4.50');
});

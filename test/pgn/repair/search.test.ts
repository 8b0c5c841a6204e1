import { expect, test } from 'vitest';
import { parseGame } from '../../../src/pgn/read/parse';
import { searchRepairs } from '../../../src/pgn/repair/search';
import { applyEdits } from '../../../src/text/edit';
import { repairsFor } from './repairs';

/** Morphy against the Duke of Brunswick and Count Isouard, Paris 1858. */
const OPERA =
  '1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 10. Nxb5 cxb5 ' +
  '11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0';

function offers(text: string): { title: string; text: string }[] {
  const game = parseGame(text);
  const problem = game.problems.find(({ severity }) => severity === 'error');
  if (!problem) throw new Error('The game has no error.');
  return repairsFor(game, problem).map(({ title, edits }) => ({ title, text: applyEdits(text, edits) }));
}

test.each([
  ['a wrong square', 'Bg5', 'Bg6', 'Change 9. Bg6 to Bg5'],
  ['a wrong square that shows only later', 'Nc3', 'Nd2', 'Change 8. Nd2 to Nc3'],
  ['a wrong piece', 'Qe6', 'Ke6', 'Change 14... Ke6 to Qe6'],
  ['the wrong knight', 'Nbd7', 'Nfd7', 'Change 11... Nfd7 to Nbd7'],
  ['an ambiguous move', 'Nbd7', 'Nd7', 'Change 11... Nd7 to Nbd7'],
  ['castling on the wrong side', 'O-O-O', 'O-O', 'Change 12. O-O to O-O-O'],
  ['a typing error', 'Qb3', 'Qv3', 'Change 7. Qv3 to Qb3'],
  ['a foreign letter', 'Bc4', 'Lc4', 'Change 6. Lc4 to Bc4'],
  ['two moves swapped', 'O-O-O Rd8 13. Rxd7', 'Rxd7 Rd8 13. O-O-O', 'Swap 12. Rxd7 and 13. O-O-O'],
  ['a move written twice', 'Qe7', 'Qe7 Qe7', 'Remove 8. Qe7'],
  ['a skipped move', ' cxb5', '', 'Insert 10... cxb5'],
  ['a skipped pair', '8. Nc3 c6 ', '', 'Insert 8. Nc3 c6'],
])('%s is put right by the first offer', (_, right, wrong, action) => {
  expect(offers(OPERA.replace(right, wrong))[0]).toEqual({
    title: `${action} (all later moves are then legal)`,
    text: OPERA,
  });
});

test('later moves and their variations are renumbered, and comments stay', () => {
  const [first] = offers('1.e4 e5 2.Nxe5 {bold} (2.Bb5 a6) 2...Nxe5 3.d4 Nc6 *');
  expect(first?.text).toBe('1.e4 e5 2.Nf3 Nc6 3.Nxe5 {bold} (3.Bb5 a6) 3...Nxe5 4.d4 Nc6 *');
});

test.each([
  ['3... c5 4. Nb3 c4 5. Ne5', 'Nbd2'],
  ['3... c5 4. Nb3 c4 5. N1d2', 'Nfd2'],
  ['3... c5 (3... g6 4. Nc3) 4. e3', 'Nfd2'],
  ['3... c5 4. e3 (4. Ne5)', 'Nbd2'],
])('the variation %s tells two offers apart', (variation, move) => {
  const titles = offers(`1. d4 d5 2. Nf3 Nf6 3. Nd2 e6 (${variation}) 4. e3 *`).map(({ title }) => title);
  expect(titles[0]).toBe(`Change 3. Nd2 to ${move} (all later moves are then legal)`);
  expect(titles.filter((title) => /to N[bf]d2 \(all/.test(title))).toHaveLength(1);
});

test('a variation is repaired by its own moves', () => {
  expect(offers('1. e4 (1. d5 d5 2. c4 e5 3. dxe5) 1... e5 *')[0]?.text).toBe(
    '1. e4 (1. d4 d5 2. c4 e5 3. dxe5) 1... e5 *',
  );
});

test('with a second slip later, the offer says how far the game reads', () => {
  const [first] = offers(OPERA.replace('Bc4', 'Bc5').replace('Qe6', 'Qa1'));
  expect(first?.title).toBe('Change 6. Bc5 to Bc4 (16 more half-moves are then legal)');
});

test('a stray parenthesis does not hide the moves after it', () => {
  expect(offers('1. d5 d5 ) 2. c4 e5 3. dxe5 *')[0]?.text).toBe('1. d4 d5 ) 2. c4 e5 3. dxe5 *');
});

test('other problems get no offer', () => {
  const game = parseGame('1. e4 {open');
  expect(game.problems.map((problem) => repairsFor(game, problem))).toEqual([[]]);
});

test('the search pauses often, and ends however long the game', () => {
  const game = parseGame(`${'Nf3 Nf6 Ng1 Ng8 '.repeat(500)} Qh5 Qh4 ${'Nf3 Nf6 Ng1 Ng8 '.repeat(500)}`);
  const pauses = game.problems.flatMap((problem) => [...searchRepairs(game, problem)]).length;
  expect(pauses).toBeGreaterThan(20);
  expect(pauses).toBeLessThan(250);
});

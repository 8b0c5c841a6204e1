import { expect, it } from 'vitest';
import { readMarked } from '../src/analysis/annotate/notes';
import { parseGame } from '../src/pgn/read/parse';
import { plyline } from './engines';

// The bundle, as it finds its worker beside itself.
const { analyze, annotate, readGames, review, strip } = require('../dist/index.js');

const GAMES =
  '[White "A"]\r\n\r\n1. e4 e5 2. Bc4 {Eyes f7. [%clk 0:01:00]} Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\r\n\r\n1. d4 Ke7 *\r\n';
const asJson = (value) => JSON.parse(JSON.stringify(value));

it('analyses a position as the command line does', async () => {
  const printed = JSON.parse(plyline(['analyze', 'startpos moves e4', '--depth', '6', '--lines', '2', '--json']).out);
  const result = await analyze('startpos moves e4', { depth: 6, lines: 2 });
  expect({ ...result, timeMs: 0 }).toStrictEqual({ ...printed, timeMs: 0 });
});

it('reads games, and names the place of a fault', () => {
  const [first, second] = readGames(GAMES);
  expect(first).toMatchObject({ tags: { White: 'A' }, plies: 7, problems: [] });
  expect(first.moves[2]).toMatchObject({ san: 'Bc4', uci: 'f1c4', comment: 'Eyes f7.' });
  expect(second.problems).toMatchObject([{ code: 'illegal-move', line: 5, column: 7 }]);
});

it('reads the tree, with glyphs and clocks', () => {
  const [game] = readGames('{Intro} 1. e4! $14 {[%clk 1:02:03] [%emt 0:05]} ({Or} 1. d4 d5 (1... f5?!)) (1. c4) e5 *');
  const fen = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';
  const variations = [
    {
      comment: 'Or',
      moves: [
        { san: 'd4', fen },
        { san: 'd5', variations: [{ moves: [{ san: 'f5', glyphs: [6] }] }] },
      ],
    },
    { moves: [{ uci: 'c2c4' }] },
  ];
  expect(game).toMatchObject({ comment: 'Intro', variations: 3 });
  expect(game.moves[0]).toMatchObject({ san: 'e4', glyphs: [1, 14], clock: 3723, elapsed: 5, variations });
  expect(Object.keys(game.moves[1])).toEqual(['san', 'uci', 'fen']);
});

it('reads variations as deep as the reader does', () => {
  const [game] = readGames(`1. e4 ${'(1. d4 '.repeat(999)}${')'.repeat(999)} *`);
  let depth = 0;
  for (let [move] = game.moves; move.variations; [move] = move.variations[0].moves) depth++;
  expect(depth).toBe(999);
});

it('reviews games as the command line does', async () => {
  const printed = JSON.parse(plyline(['review', '-', '--nodes', '3000', '--json'], GAMES).out);
  const { games, problems } = await review(GAMES, { nodes: 3000 });
  expect(asJson(games)).toEqual(printed.games.map(({ file, ...game }) => game));
  expect(games[0].moves[5]).toMatchObject({ san: 'Nf6', verdict: 'blunder' });
  expect(problems).toMatchObject([{ line: 5, column: 7 }]);
});

it('annotates as the command line does, and strips back', async () => {
  const { text } = await annotate(GAMES, { nodes: 3000 });
  expect(text).toBe(plyline(['annotate', '-', '--nodes', '3000'], GAMES).out);
  expect(text).toContain('Blunder');
  expect(strip(text)).toBe(GAMES);
});

it.each([
  ['bob', 'evil_bob', 'Ann'],
  ['Zhang', 'Zhang', 'Zhang,Di'],
])('marks only White as judged for the player %s in a game of %s and %s', async (player, white, black) => {
  const game = `[White "${white}"]\n[Black "${black}"]\n\n1. e4 e5 2. Nf3 Nc6 *\n`;
  const { text } = await annotate(game, { player, nodes: 1000 });
  expect(Object.keys(readMarked(parseGame(text))?.judged ?? {})).toEqual(['white']);
});

it.each([
  ['analyze', analyze, 'startpos'],
  ['review', review, GAMES],
  ['annotate', annotate, GAMES],
])('%s ends with the reason of its signal', async (_name, work, input) => {
  await expect(work(input, { depth: 90, signal: AbortSignal.timeout(100) })).rejects.toMatchObject({
    name: 'TimeoutError',
  });
  await expect(work(input, { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: 'AbortError' });
});

it('names what is wrong with its input', async () => {
  await expect(analyze('8/8/8/8/8/8/8/8 w')).rejects.toThrow(/king/);
  await expect(analyze('startpos', { depth: -1 })).rejects.toThrow(/depth must be a whole number from 0 to 99/);
  await expect(review(GAMES, { effort: 'huge' })).rejects.toThrow(/effort must be one of quick, normal, deep/);
  await expect(annotate(Buffer.from(GAMES))).rejects.toThrow(/as a string/);
});

it('does not count a byte order mark as a column', async () => {
  const columnsOf = async (text) => [
    (await annotate(text, { nodes: 1 })).problems[0].column,
    (await review(text, { nodes: 1 })).problems[0].column,
  ];
  expect(await columnsOf('\ufeff1. e4 e4 *')).toEqual([7, 7]);
});

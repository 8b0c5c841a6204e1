import { expect, test } from 'vitest';
import { MAX_GAME_LENGTH } from '../../../src/pgn/game';
import { parseGame } from '../../../src/pgn/read/parse';
import { GameSplitter } from '../../../src/pgn/read/split-stream';
import { allLines, allMoves, moveAt, pathTo, tagValue } from '../../../src/pgn/tree';
import { problemsOf, readGames } from './reading';

const nested = (depth: number): string => `1. e4 ${'(1. d4 '.repeat(depth)}${')'.repeat(depth)} e5 *`;
const withComment = (length: number): string => `${'[Event "Large"]\n\n1. e4 {'.padEnd(length - 5, 'a\n')}} *\n\n`;

test('variations nest 1,000 deep', () => {
  const game = parseGame(nested(1000));
  const deepest = moveAt(game, game.text.lastIndexOf('d4'));
  expect([game.problems, allLines(game).length, deepest && pathTo(deepest).length]).toEqual([[], 1001, 1]);
});

test.each([1001, 100_000])('at %i deep one error says so, and the main line is kept', (depth) => {
  const game = parseGame(nested(depth));
  expect([problemsOf(game), game.mainLine.moves.length]).toEqual([['error variation-too-deep ('], 2]);
});

test('a repertoire of 100,000 moves is one game', () => {
  const variation = '(1. d4 d5 2. c4 e6 (2... c6 3. Nf3) 3. Nc3 Nf6 4. Bg5 Be7) ';
  const games = readGames(`1. e4 ${variation.repeat(10_000)}*`);
  expect(games.map((game) => [allMoves(game).length, game.problems])).toEqual([[100_001, []]]);
});

test('so is a main line of 100,000 moves', () => {
  expect(parseGame('Nf3 Nf6 Ng1 Ng8 '.repeat(25_000)).mainLine.moves).toHaveLength(100_000);
});

test('a game of 16 MB is read, and one a character longer is refused', () => {
  expect(problemsOf(parseGame(withComment(MAX_GAME_LENGTH)))).toEqual([]);
  const refused = parseGame(withComment(MAX_GAME_LENGTH + 1));
  expect([problemsOf(refused), tagValue(refused, 'Event')]).toEqual([['error game-too-large ['], 'Large']);
});

test('a stream passes a far larger game on in parts, and reads the next, with or without tags', () => {
  const text = `[Event "Before"]\n1. c4 *\n${withComment(1.3 * MAX_GAME_LENGTH)}1. e4 *\n[Event "After"]\n1. d4 *\n`;
  const splitter = new GameSplitter();
  const size = 2 ** 20;
  const chunks = Array.from({ length: Math.ceil(text.length / size) }, (_, index) =>
    text.slice(index * size, (index + 1) * size),
  );
  const parts = [...chunks.flatMap((chunk) => [...splitter.push(chunk)]), ...splitter.finish()];
  expect(parts.map((part) => part.text).join('') === text).toBe(true);
  expect(Math.max(...parts.map((part) => part.text.length))).toBeLessThan(MAX_GAME_LENGTH + 2 * size);
  const games = parts.filter(({ isGame }) => isGame).map((part) => parseGame(part.text));
  expect(games.map((game) => [tagValue(game, 'Event'), game.problems[0]?.code])).toEqual([
    ['Before', undefined],
    ['Large', 'game-too-large'],
    [undefined, undefined],
    ['After', undefined],
  ]);
});

test('after 100 errors a game is given up', () => {
  const codes = parseGame(`1. e4 ${'(1. Ke2) '.repeat(5000)}*`).problems.map(({ code }) => code);
  expect(codes).toEqual([...Array<string>(100).fill('illegal-move'), 'too-many-problems']);
});

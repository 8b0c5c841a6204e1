import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Move } from '../../../src/chess/move';
import { makeNumberedLine } from '../../../src/chess/notation/san';
import { Position } from '../../../src/chess/position';
import type { Filter } from '../../../src/collection/filter';
import { indexText } from '../../../src/collection/index/indexer';
import { Explorer } from '../../../src/collection/search';
import { growTree } from '../../../src/collection/tree/grow';
import { LineGatherer, type MergeOptions } from '../../../src/collection/tree/lines';
import { writeTrees } from '../../../src/collection/tree/write';
import { parseGame } from '../../../src/pgn/read/parse';
import { allMoves, continuations, movesTo } from '../../../src/pgn/tree';

function rootsOf(games: readonly string[], options: MergeOptions = {}, filter: Filter = {}) {
  const [text, gatherer] = [games.join('\n\n'), new LineGatherer(filter, options)];
  for (const segment of indexText(text, options))
    gatherer.add(segment, (some) =>
      some.map((game) => text.slice(segment.rangeOf(game).start, segment.rangeOf(game).end)),
    );
  return gatherer.roots;
}

const merge = (games: readonly string[], options: MergeOptions = {}, filter: Filter = {}): string =>
  writeTrees(rootsOf(games, options, filter), filter, options)?.text ?? '';

/** On one row, without the tags and the total. */
const movesIn = (text: string): string =>
  text
    .replace(/^[^{]*\{[^}]*\}/, '')
    .replace(/\s+/g, ' ')
    .trim();

test('progress rises to the whole, also where lines are left out', () => {
  const shares: number[] = [];
  const roots = rootsOf(['1. d4 d5 *', '1. e4 e5 2. Nf3 *', '1. e4 c5 *', '1. e4 e5 2. Bc4 *']);
  writeTrees(roots, {}, { minGames: 2 }, (share) => shares.push(share));
  expect(shares).toEqual([0.25, 0.5, 1]);
});

test('the most played move comes first, and each branch has its count and results', () => {
  expect(movesIn(merge(['1. d4 d5 0-1', '1. e4 e5 2. Nf3 1-0', '1. e4 c5 1/2-1/2', '1. e4 e5 2. Nf3 Nc6 0-1']))).toBe(
    '1. e4 {3 games: +1 =1 -1, 50%} (1. d4 {1 game: 0-1} 1... d5) 1... e5 {2 games: +1 =0 -1, 50%} ' +
      '(1... c5 {1 game: 1/2-1/2}) 2. Nf3 Nc6 {1 game: 0-1} *',
  );
});

test('comments, glyphs and variations come once, also from a copy, and clocks do not', () => {
  const tags = '[White "Ister"]\r\n[Black "Orn"]\r\n\r\n';
  const text = merge([
    `${tags}1. e4 {[%clk 0:03:00]} e5 1-0`,
    `${tags}1. e4! {[%clk 0:03:00] Best by test. [%cal Gd2d4]} e5 ({Sharper is} 1... c5 ±) 1-0`,
    '1. e4? {Best by test. [%cal Gd2d4]} e5 ; Solid }\n*',
  ]);
  expect(text).toContain('{2 games: +1 =0 -0, 100%.');
  expect(movesIn(text)).toBe(
    '1. e4 $1 {Best by test. [%cal Gd2d4]} 1... e5 {2 games: +1 =0 -0, 100%} {Solid )} ({Sharper is} 1... c5 $16) *',
  );
});

test.each(['+-', '=', '+/=', '!?', '$14', '∞'])('a game whose only note is %s keeps it', (glyph) => {
  expect(merge([`1. e4 e5 ${glyph} *`])).toMatch(/e5 \$\d+/);
});

test('transpositions point to each other where the lines first meet, and a repetition points nowhere', () => {
  const text = movesIn(merge(['1. d4 Nf6 2. c4 e6 3. Nc3 *', '1. c4 e6 2. d4 Nf6 3. Nc3 *', '1. d4 Nf6 2. c4 e6 *']));
  expect(text.match(/\w+ \{(?:Also|Transposes)[^}]*\}/g)).toEqual([
    'Nf6 {Transposes to 1. d4 Nf6 2. c4 e6 (2 games).}',
    'e6 {Also reached by 1. c4 e6 2. d4 Nf6 (1 game).}',
  ]);
  expect(movesIn(merge(['1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 *']))).toBe('1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 *');
});

test("a player's tree has only the moves that were played, with results from their side", () => {
  const games = ['[Black "Orn"]\n1. e4 c5 (1... e5) 0-1', '[White "Orn"]\n1. d4 d5 1-0'];
  const text = merge(games, {}, { player: 'Orn', side: 'black' });
  expect(text).toContain('{1 game: +1 =0 -0, 100%. Results are for Black.} 1. e4 c5 *');
});

test('games from a set-up make a tree of their own, with its move numbers', () => {
  const setUp = '[FEN "4k3/8/8/8/8/8/4P3/4K3 b - - 0 40"]\n';
  const [, second = ''] = merge(['1. e4 *', `${setUp}40... Kd7 41. e4 *`, `${setUp}40... Ke7 *`]).split(/(?=\[Event)/);
  expect(parseGame(second).problems).toEqual([]);
  expect(movesIn(second)).toBe('40... Kd7 {1 game} (40... Ke7 {1 game}) 41. e4 *');
});

test('a tree is no game, and merged again it brings its moves and notes without its counts', () => {
  const tree = merge(['1. d4 {Solid.} Nf6 2. c4 e6 1-0', '1. c4 e6 2. d4 Nf6 0-1']);
  const explorer = new Explorer([Position.start()], {});
  for (const segment of indexText(tree, {})) explorer.add('tree', segment);
  expect(explorer.result().games).toBe(0);
  const again = merge([tree, '1. e4 1-0']);
  expect(again.match(/\d+\sgames?/g)).toEqual(['1 game', '1 game']);
  expect(movesIn(again)).toMatch(/\(1\. d4 \{Solid\.\} 1\.\.\. Nf6 2\. c4 e6 \{[A-Za-z ]+ 1\. c4 e6 2\. d4 Nf6\.\}\)/);
});

test('a tree with more moves than there is room for is refused', () => {
  const [root] = rootsOf(['1. e4 e5 2. Nf3 *']);
  expect([2, 3].map((room) => root && growTree(root, 0, room, () => {})?.moves)).toEqual([undefined, 3]);
});

test('the tree holds just the starts of games that are short and common enough, the most played first', () => {
  const lineOf = (choices: number[]): Move[] => {
    const moves: Move[] = [];
    for (const choice of choices) moves.push(Position.start().playAll(moves).legalMoves()[choice] as Move);
    return moves;
  };
  const anyLine = fc.array(fc.nat(2), { minLength: 1, maxLength: 6 }).map(lineOf);
  const anyCase = [
    fc.array(anyLine, { minLength: 1, maxLength: 25 }),
    fc.integer({ min: 1, max: 6 }),
    fc.nat(3),
  ] as const;
  const holds = (lines: Move[][], plies: number, minGames: number): void => {
    const counts = new Map<string, number>();
    for (const line of lines)
      for (const start of line.slice(0, plies).map((_, ply) => `${line.slice(0, ply + 1)}`))
        counts.set(start, (counts.get(start) ?? 0) + 1);
    const games = lines.map((line) => `${makeNumberedLine(Position.start(), line)} 1-0`);
    const tree = parseGame(merge(games, { plies, minGames }));
    const starts = allMoves(tree).map((node) => `${movesTo(node)}`);
    expect(starts.sort()).toEqual([...counts.keys()].filter((start) => (counts.get(start) ?? 0) >= minGames).sort());
    for (const node of [undefined, ...allMoves(tree)]) {
      const played = continuations(tree, node).map((next) => counts.get(`${movesTo(next)}`) ?? 0);
      expect(played).toEqual(played.toSorted((one, other) => other - one));
    }
  };
  fc.assert(fc.property(...anyCase, holds), { seed: 7, numRuns: 60 });
});

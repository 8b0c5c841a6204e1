import { expect, test } from 'vitest';
import type { Game } from '../../../src/pgn/game';
import { tokens } from '../../../src/pgn/lex/lexer';
import { parseGame } from '../../../src/pgn/read/parse';
import { splitGames } from '../../../src/pgn/read/split';
import { GameSplitter } from '../../../src/pgn/read/split-stream';
import { allLines, allMoves, moveAt, pathTo } from '../../../src/pgn/tree';
import { applyEdits, type Range } from '../../../src/text/edit';
import { skipSpaces } from '../../../src/text/spacing';
import { Random } from '../../../tools/random';
import { expectedOutline, exportGame, mutate, NOTATIONS, randomLine, writeLine } from '../random-games';
import { repairsFor } from '../repair/repairs';
import { outline, problemsOf, readGames } from './reading';

const random = new Random(Number(process.env.SEED ?? 1));
const times = <Item>(count: number, make: () => Item): Item[] => Array.from({ length: count }, make);

const trees = times(12, () => randomLine(random, random.between(20, 90), 0.1));
const annotated = (): string => `[Event "?"]\n\n${writeLine(random.pick(trees), random.pick(NOTATIONS), random)}*\n\n`;
const exported = (): string => exportGame(random.pick(trees).slice(0, random.between(1, 90)));
const mutatedFile = (): string => mutate(annotated() + exported() + annotated(), random, random.between(1, 30));

function rangesOf(game: Game): Range[] {
  const moves = allMoves(game).flatMap((node) => [node, node.number ?? [], node.glyphs, node.comments].flat());
  const lines = allLines(game).flatMap(({ start, end, comments, parent }) => [
    ...comments,
    ...(parent ? [start, end - 1].map((at) => ({ start: at, end: at + 1 })) : []),
  ]);
  return [...game.tags, ...game.outerComments, ...moves, ...lines, game.result ?? []]
    .flat()
    .sort((a, b) => a.start - b.start);
}

/** The places where the ranges overlap, or leave out more than spaces. */
function gapsIn(text: string, ranges: readonly Range[]): number[] {
  const ends = [0, ...ranges.map(({ end }) => end)];
  return ends.filter((end, index) => skipSpaces(text, end) !== (ranges[index]?.start ?? text.length));
}

test('a generated game reads back the same in any notation', () => {
  for (const tree of trees) {
    for (const notation of NOTATIONS) {
      const text = `${writeLine(tree, notation, random)}*`;
      const [game, ...others] = readGames(`[Event "?"]\n${text}`);
      const faults = game && problemsOf(game).filter((problem) => !problem.startsWith('info'));
      expect([game && outline(game.mainLine), faults, others], text).toEqual([expectedOutline(tree), [], []]);
    }
  }
});

test("the ranges in a game's tree tile its text, and lead back to their moves", () => {
  for (const game of times(60, annotated).map((text) => parseGame(text))) {
    expect(gapsIn(game.text, rangesOf(game)), game.text).toEqual([]);
    const moves = allMoves(game);
    expect(moves.map(({ start }) => start)).toEqual(moves.map(({ start }) => start).sort((a, b) => a - b));
    expect(moves.every((node) => moveAt(game, node.start) === node && moveAt(game, node.end) === node)).toBe(true);
    expect(
      moves.every((node) => game.start?.playAll(pathTo(node).map(({ move }) => move)).key === node.after.key),
    ).toBe(true);
  }
});

test('a mutated file is still tiled by its games and tokens, with every problem inside its game', () => {
  for (const text of times(600, mutatedFile)) {
    const games = readGames(text);
    expect(games.map((game) => game.text).join('')).toBe(text);
    for (const game of games) {
      const written = [...tokens(game.text)];
      expect(
        written.filter(({ start, end }) => end <= start),
        game.text,
      ).toEqual([]);
      expect(gapsIn(game.text, written), game.text).toEqual([]);
      expect(game.problems.filter(({ start, end }) => !(start <= end && end <= game.text.length))).toEqual([]);
      expect(game.problems.filter(({ message }) => /undefined|\bNaN\b|[\r\n]/.test(message))).toEqual([]);
    }
  }
});

test('no move of a mutated file is dropped in silence', () => {
  let compared = 0;
  for (const game of times(1500, () => mutate(annotated(), random, 1)).flatMap(readGames)) {
    if (game.problems.length > 0) continue;
    const written = [...tokens(game.text)].filter(({ kind, start, end }) => kind === 'move' && end > start + 1);
    const read = allMoves(game).filter(({ start, end }) => end > start + 1);
    expect(
      written.filter(({ start }) => !read.some((node) => node.start === start)),
      game.text,
    ).toEqual([]);
    compared++;
  }
  expect(compared).toBeGreaterThan(300);
});

test('splitting in chunks, or from any boundary, finds the same games', () => {
  for (const text of times(150, () => mutatedFile() + mutatedFile())) {
    const ranges = splitGames(text);
    const splitter = new GameSplitter();
    const size = random.between(1, 900);
    const chunks = Array.from({ length: Math.ceil(text.length / size) }, (_, index) =>
      text.slice(index * size, (index + 1) * size),
    );
    const parts = [...chunks.flatMap((chunk) => [...splitter.push(chunk)]), ...splitter.finish()];
    expect(parts.map((part) => part.text)).toEqual(ranges.map(({ start, end }) => text.slice(start, end)));
    const second = ranges[1]?.start ?? text.length;
    expect(
      splitGames(text.slice(second)).map(({ end }) => end + second),
      text,
    ).toEqual(ranges.slice(1).map(({ end }) => end));
  }
});

test('every repair of a mutated game gets past the move that failed', () => {
  let offers = 0;
  const short = (): string => `[Event "?"]\n${writeLine(random.pick(trees).slice(0, 8), ({ san }) => san, random)}*`;
  for (const game of times(60, () => mutate(short(), random, 1)).flatMap(readGames)) {
    const [problem, ...others] = game.problems;
    if (!problem || others.length > 0) continue;
    for (const { title, edits } of repairsFor(game, problem).filter(({ title }) => title.includes('all later'))) {
      offers++;
      expect(parseGame(applyEdits(game.text, edits)).mainLine.unread, `${title}\n${game.text}`).toBeUndefined();
    }
  }
  expect(offers).toBeGreaterThan(10);
});

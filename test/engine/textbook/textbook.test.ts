import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type Move, makeUci } from '../../../src/chess/move';
import type { Position } from '../../../src/chess/position';
import { describeSeconds, estimateNodes } from '../../../src/engine/cost';
import { type Analysis, type Limits, type Progress, rankOfScore, type SearchRequest } from '../../../src/engine/engine';
import { alphaBeta } from '../../../src/engine/textbook/alpha-beta';
import type { TextbookAlgorithm } from '../../../src/engine/textbook/best-lines';
import type { Game } from '../../../src/engine/textbook/game';
import { minimax } from '../../../src/engine/textbook/minimax';
import { byPriority } from '../../../src/engine/textbook/move-queue';
import { searchTextbook } from '../../../src/engine/textbook/search';
import { recordTreeLevel, type TreeLevel } from '../../../src/engine/textbook/search-tree';
import { WatchedGame } from '../../../src/engine/textbook/watched-game';
import { firstMoves, game, movesOf, positionAfter, randomGames } from '../../engines';

const SEED = { seed: 7, numRuns: 25 };

/** Arbitrary but fixed, with many ties: the searches must agree on any evaluation. */
function evaluate(position: Position): number {
  let hash = 0;
  for (const character of position.key) hash = (hash * 31 + character.charCodeAt(0)) % 1009;
  return (hash % 41) - 20;
}

const run = (algorithm: TextbookAlgorithm, text: string, limits: Limits, more: Partial<SearchRequest> = {}): Analysis =>
  searchTextbook(algorithm, { ...game(text), limits, ...more }, { evaluate });

type Tree = number | Tree[];

/** A game that is nothing but its tree. Moves are tried from left to right. */
function treeGame(root: Tree): Game<number> {
  const path = [root];
  const here = (): Tree[] => path.at(-1) as Tree[];
  return {
    isMaximising: () => path.length % 2 === 1,
    isOver: () => !Array.isArray(here()),
    moves: () => [...here().keys()],
    make: (move) => void path.push(here()[move] as Tree),
    retract: () => void path.pop(),
    evaluate: () => Number(here()),
    priority: (move) => -move,
  };
}

describe('on a bare tree', () => {
  // biome-ignore format: one row for each of the root's moves
  const tree = [
    [5, 9, 7],
    [4, 8, 1],
    [9, 6, 2],
  ];

  it('both find the highest of the minima, and alpha-beta skips the rest of the second row', () => {
    const [full, pruned] = [new WatchedGame(treeGame(tree)), new WatchedGame(treeGame(tree))];
    expect(minimax(full, 2)).toEqual({ value: 5, line: [0, 0] });
    expect(alphaBeta(pruned, 2)).toEqual({ value: 5, line: [0, 0] });
    expect([full.movesMade, pruned.movesMade]).toEqual([12, 10]);
  });

  it('the move queue yields every move, highest priority first', () => {
    const property = fc.property(fc.array(fc.integer()), (numbers) => {
      expect([...byPriority(numbers, (number) => number)]).toEqual(numbers.toSorted((a, b) => b - a));
    });
    fc.assert(property, { seed: 7 });
  });
});

it('minimax visits 206,604 nodes at depth 4', () => {
  expect(run('minimax', 'startpos', { depth: 4 }).nodes).toBe(1 + 20 + 400 + 8902 + 197_281);
});

it('alpha-beta gives the scores of minimax at every depth, for any number of lines', () => {
  const property = fc.property(randomGames, fc.integer({ min: 1, max: 4 }), (history, lines) => {
    const scoresByDepth = (algorithm: TextbookAlgorithm): unknown[] => {
      const scores: unknown[] = [];
      const onDepth = (analysis: Analysis): void => void scores.push(analysis.lines.map(({ score }) => score));
      searchTextbook(algorithm, { ...history, limits: { depth: 3 }, lines }, { evaluate, onDepth });
      return scores;
    };
    expect(scoresByDepth('alphabeta')).toEqual(scoresByDepth('minimax'));
  });
  fc.assert(property, SEED);
});

describe.each(['minimax', 'alphabeta'] as const)('%s', (algorithm) => {
  it('returns the static score at the end of each line', () => {
    const property = fc.property(randomGames, ({ start, moves }) => {
      const { lines } = searchTextbook(algorithm, { start, moves, limits: { depth: 2 }, lines: 3 }, { evaluate });
      for (const line of lines) {
        const end = start.playAll([...moves, ...line.moves]);
        if ('mate' in line.score) expect([end.inCheck, end.legalMoves()]).toEqual([true, []]);
        else expect(line.score.cp).toBe(evaluate(end));
      }
    });
    fc.assert(property, SEED);
  });

  it('gives the static score and no moves at depth 0', () => {
    const lines = [{ score: { cp: evaluate(positionAfter('startpos')) }, moves: [] }];
    expect(run(algorithm, 'startpos', { depth: 0 })).toMatchObject({ depth: 0, nodes: 1, lines });
  });

  it.each([
    ['a mate at the last ply', 'startpos moves f3 e5 g4', 1, { mate: -1 }],
    ['the quickest mate', 'k7/8/1K6/8/8/8/8/7R w - - 0 1', 3, { mate: 1 }],
    ['a mate in two', 'k7/8/2K5/8/8/8/8/7R w - - 0 1', 3, { mate: 2 }],
    ['being mated', 'k7/8/1K6/8/8/8/8/7R b - - 0 1', 2, { mate: 1 }],
    ['mate on the hundredth ply', 'k7/8/1K6/8/8/8/8/7R w - - 99 80', 2, { mate: 1 }],
    ['the fifty-move rule', 'k7/8/8/2K5/8/8/8/7R w - - 99 80', 2, { cp: 0 }],
    ['dead material', 'k7/8/8/2K5/8/8/8/6B1 w - - 0 1', 2, { cp: 0 }],
  ])('scores %s', (_, text, depth, score) => {
    expect(run(algorithm, text, { depth }).lines[0]?.score).toEqual(score);
  });

  it.each([
    ['stalemate', 'k7/8/1K6/8/8/8/8/2Q5 w - - 0 1', 'c1c7'],
    ['a third repetition', 'startpos moves Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1', 'f6g8'],
  ])('ends a line at %s', (_, text, move) => {
    const searchMoves = movesOf(text, move);
    expect(run(algorithm, text, { depth: 3 }, { searchMoves }).lines).toEqual([
      { score: { cp: 0 }, moves: searchMoves },
    ]);
  });

  it('says how a finished game ended', () => {
    const analysis = run(algorithm, 'k7/2Q5/1K6/8/8/8/8/8 b - - 0 1', { depth: 3 });
    expect(analysis).toMatchObject({ lines: [], outcome: { reason: 'stalemate' } });
  });

  it('keeps the deepest depth that fits a node limit, and always the first', () => {
    const { nodes } = run(algorithm, 'startpos', { depth: 3 });
    expect([nodes, nodes - 1, 1].map((limit) => run(algorithm, 'startpos', { nodes: limit }).depth)).toEqual([3, 2, 1]);
  });

  it.each([{ movetimeMs: 20 }, { clock: { remainingMs: 500, incrementMs: 0 } }])('ends at %j', (limits) => {
    expect(firstMoves(run(algorithm, 'startpos', limits).lines)).toHaveLength(1);
  });

  it('reports progress within a depth, and keeps the depth before when it is stopped there', () => {
    let progress: Progress | undefined;
    const onProgress = (reported: Progress): void => {
      progress ??= reported;
    };
    const hooks = { evaluate, onProgress, isStopped: () => progress !== undefined };
    const { depth } = searchTextbook(algorithm, { ...game('startpos'), limits: {} }, hooks);
    expect((progress?.depth ?? 99) - depth).toBeOneOf([0, 1]);
  });

  it('has its cost estimated within a factor of five', () => {
    const text = '8/5pk1/6p1/P6p/1n5P/2N3P1/5PK1/8 w - - 0 40';
    const ratio = estimateNodes(positionAfter(text), algorithm, 4) / run(algorithm, text, { depth: 4 }).nodes;
    expect(Math.max(ratio, 1 / ratio)).toBeLessThan(5);
  });
});

it('puts a wait into words', () => {
  const words = ['about 1 minute', 'about 3 hours', 'more than a thousand years'];
  expect([70, 10_000, 1e15].map(describeSeconds)).toEqual(words);
});

describe('the search tree', () => {
  const text = 'startpos moves e4 d5 Nc3';
  const level = (path: Move[]): TreeLevel => recordTreeLevel({ ...game(text), depth: 3, path }, evaluate);
  const root = level([]);

  it('has the value, the line and the node counts of the real searches', () => {
    const [full, pruned] = [run('minimax', text, { depth: 3 }), run('alphabeta', text, { depth: 3 })];
    const value = full.lines[0]?.score;
    const alphaBetaVisit = { nodes: pruned.nodes, value, bound: 'exact' };
    expect(root.node).toEqual({
      maximising: false,
      isLeaf: false,
      value,
      minimaxNodes: full.nodes,
      alphaBeta: alphaBetaVisit,
    });
    const path: Move[] = [];
    for (let ply = 0; ply < 3; ply++)
      path.push(...level(path).children.flatMap(({ move, isBest }) => (isBest ? move : [])));
    expect(path.map((move) => makeUci(move))).toEqual(pruned.lines[0]?.moves.map((move) => makeUci(move)));
    expect(level(path)).toMatchObject({ node: { isLeaf: true, value, minimaxNodes: 1 }, children: [] });
  });

  it('agrees with itself one level down, where branches are cut off and bounds hold', () => {
    let cut = 0;
    for (const { move, isBest: _, ...child } of root.children) {
      const { node, children } = level([move]);
      expect(node).toEqual(child);
      expect(children.reduce((sum, each) => sum + (each.alphaBeta?.nodes ?? 0), 1)).toBe(node.alphaBeta?.nodes);
      cut += children.filter((each) => !each.alphaBeta).length;
      for (const { value, alphaBeta: visit } of [node, ...children]) {
        if (!visit) continue;
        const allowed = { exact: [0], lower: [0, 1], upper: [0, -1] }[visit.bound];
        expect(allowed).toContain(Math.sign(rankOfScore(value) - rankOfScore(visit.value)));
      }
    }
    expect(cut).toBeGreaterThan(0);
  });
});

import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { makeUci, NULL_MOVE, parseUci } from '../../../src/chess/move';
import { outcomeOf } from '../../../src/chess/outcome';
import { scoreFor } from '../../../src/chess/score';
import { rankOfScore } from '../../../src/engine/engine';
import { createCoreMemory } from '../../../src/engine/selective/core-memory';
import { SearchThread } from '../../../src/engine/selective/search-thread';
import { gameOf, KIWIPETE, randomGames } from '../../core/games';
import { describeShared, sharedPath } from '../../shared-data';
import { makeCore } from './cores';

const { core, search, stop } = makeCore();
const bestOf = (analysis) => makeUci(analysis.lines[0].moves[0]);

/** By the rules alone: whether the mover can force mate within so many moves. */
const canMate = (position, moves) => position.legalMoves().some((move) => isMated(position.play(move), moves - 1));
function isMated(position, moves) {
  const replies = position.legalMoves();
  if (replies.length === 0) return position.inCheck;
  return moves > 0 && replies.every((reply) => canMate(position.play(reply), moves));
}

describe('limits', () => {
  it('reports each depth in turn, up to the one asked for', () => {
    const depths = [];
    const analysis = search(
      { ...gameOf(KIWIPETE), limits: { depth: 6 } },
      { onDepth: ({ depth }) => depths.push(depth) },
    );
    expect(depths).toEqual([1, 2, 3, 4, 5, 6]);
    expect(analysis.depth).toBe(6);
  });

  it('stops at exactly the node limit', () => {
    for (const nodes of [1000, 12_345, 50_001])
      expect(search({ ...gameOf(KIWIPETE), limits: { nodes } }).nodes).toBe(nodes);
  });

  it('gives the static score and no moves at depth 0', () => {
    const { start } = gameOf(KIWIPETE);
    const { lines } = search({ start, moves: [], limits: { depth: 0 } });
    expect(lines).toEqual([{ score: { cp: core.evaluate(start) }, moves: [] }]);
  });

  it.each([{ nodes: 1 }, { movetimeMs: 0 }, { clock: { remainingMs: 0, incrementMs: 0 } }])(
    'has a move at %j',
    (limits) => {
      expect(search({ ...gameOf(KIWIPETE), limits }).lines[0].moves.length).toBeGreaterThan(0);
    },
  );

  it('keeps the deepest result when it is stopped', () => {
    expect(search({ ...gameOf(KIWIPETE), limits: {} }, { onDepth: ({ depth }) => depth === 5 && stop() }).depth).toBe(
      5,
    );
  });

  it('ends on a board full of hanging queens', () => {
    const queens = 'krqqqqqq/rrqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/QQQQQQRR/QQQQQQRK w - -';
    const analysis = search({ ...gameOf(queens), limits: { nodes: 100 }, lines: 3 });
    expect(analysis.lines).toHaveLength(3);
    expect(analysis.nodes).toBeLessThan(25_000);
  });

  it('gives the same result from a cleared table, whatever came before', () => {
    const request = { ...gameOf(KIWIPETE), limits: { nodes: 40_000 } };
    const expected = makeCore().search(request);
    search({ ...gameOf(KIWIPETE, 'e2a6'), limits: { nodes: 40_000 }, fresh: false });
    expect({ ...search(request), timeMs: 0 }).toEqual({ ...expected, timeMs: 0 });
  });
});

describe('lines', () => {
  it('are legal, distinct and in order, and their short mates are real', () => {
    fc.assert(
      fc.property(randomGames(160), ({ start, moves, positions }) => {
        const root = positions.at(-1);
        const { lines } = search({ start, moves, limits: { nodes: 6000 }, lines: 3 });
        expect(new Set(lines.map((line) => line.moves[0])).size).toBe(Math.min(3, root.legalMoves().length));
        const ranks = lines.map((line) => rankOfScore(scoreFor(root.turn, line.score)));
        expect(ranks).toEqual(ranks.toSorted((a, b) => b - a));
        for (const line of lines) {
          line.moves.reduce((position, move) => {
            expect(position.legalMoves()).toContain(move);
            return position.play(move);
          }, root);
          const { mate } = scoreFor(root.turn, line.score);
          if (mate > 0 && mate <= 3) expect(isMated(root.play(line.moves[0]), mate - 1)).toBe(true);
          if (mate < 0 && mate >= -2) expect(canMate(root.play(line.moves[0]), -mate)).toBe(true);
        }
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  it('go past the first move wherever the search is cut off', () => {
    for (let nodes = 3000; nodes < 30_000; nodes += 500) {
      expect(search({ ...gameOf('startpos', 'd2d4'), limits: { nodes } }).lines[0].moves.length).toBeGreaterThan(1);
    }
  });

  it('keep to the moves asked for', () => {
    const game = gameOf('6k1/5ppp/8/8/8/8/8/R3K3 w - -');
    const searchMoves = [parseUci(game.start.legalMoves(), 'a1a2')];
    expect(bestOf(search({ ...game, limits: { depth: 6 }, searchMoves }))).toBe('a1a2');
    expect(bestOf(search({ ...game, limits: { depth: 6 }, fresh: false }))).toBe('a1a8');
  });

  it("are scored from White's side", () => {
    expect(search({ ...gameOf('startpos', 'f2f3 e7e5 g2g4'), limits: { depth: 3 } }).lines[0].score).toEqual({
      mate: -1,
    });
  });

  it('do not hang a queen at any depth, though most quiet moves are pruned', () => {
    // Without the back-rank mate, White has a rook for the queen.
    const scores = [];
    search(
      { ...gameOf('r5k1/5ppp/8/8/8/1q6/4RPPP/4R1K1 w - -'), limits: { depth: 8 }, lines: 2 },
      { onDepth: ({ lines }) => scores.push(lines[1].score.cp) },
    );
    expect(scores.map((cp) => cp < -100)).toEqual(Array(8).fill(true));
  });

  it('each have their own shortest mate', () => {
    const { lines } = search({ ...gameOf('k7/8/2K5/8/8/8/8/7R w - -'), limits: { depth: 8 }, lines: 2 });
    expect(lines.map(({ score }) => score)).toEqual([{ mate: 2 }, { mate: 2 }]);
  });
});

describe('draws', () => {
  const QUEEN_DOWN = '1n2k3/8/8/8/8/8/8/QN2K3 w - -';

  it('takes a third repetition when lost, and knows that a second is no draw', () => {
    const twice = search({ ...gameOf(QUEEN_DOWN, 'b1c3 b8c6 c3b1'), limits: { depth: 1 } });
    expect(twice.lines[0].score.cp).toBeGreaterThan(200);
    const thrice = search({ ...gameOf(QUEEN_DOWN, 'b1c3 b8c6 c3b1 c6b8 b1c3 b8c6 c3b1'), limits: { depth: 8 } });
    expect([bestOf(thrice), thrice.lines[0].score]).toEqual(['c6b8', { cp: 0 }]);
  });

  it('sees the fifty-move rule, and that a mate on the last move stands', () => {
    const scoreOf = (fen) => search({ ...gameOf(fen), limits: { depth: 8 } }).lines[0].score;
    expect(scoreOf('8/8/8/4k3/8/8/8/R3K3 w - - 96 90')).toEqual({ cp: 0 });
    expect(scoreOf('7k/8/6K1/8/8/8/8/R7 w - - 99 90')).toEqual({ mate: 1 });
  });

  it('takes a history of any length, with null moves', () => {
    const { start, moves } = gameOf('startpos', 'g1f3 g8f6 f3g1 f6g8 '.repeat(200).trim());
    expect(search({ start, moves: [NULL_MOVE, NULL_MOVE, ...moves], limits: { depth: 4 } }).depth).toBe(4);
  });

  it('says how a finished game ended', () => {
    expect(search({ ...gameOf('7k/5Q2/6K1/8/8/8/8/8 b - -'), limits: {} })).toMatchObject({
      lines: [],
      outcome: { reason: 'stalemate' },
    });
  });
});

function expectMate(fen, moves) {
  const game = gameOf(fen);
  const [line] = search({ ...game, limits: { nodes: 150_000 } }).lines;
  expect(scoreFor(game.start.turn, line.score), fen).toEqual({ mate: moves });
  expect(outcomeOf(game.start, line.moves), fen).toEqual({ reason: 'checkmate', winner: game.start.turn });
}

it("finds Morphy's mate by zugzwang", () => expectMate('kbK5/pp6/1P6/8/8/8/8/R7 w - -', 2));

it('sees that neither capture stops the breakthrough of three pawns against three', () => {
  const [line] = search({ ...gameOf('8/ppp5/1P6/P1P5/8/7k/8/7K b - -'), limits: { nodes: 20_000 } }).lines;
  expect(line.score.cp).toBeGreaterThan(250);
});

it('sees the queen sacrifice that Tartakower walked into against Réti', () => {
  const game = gameOf('rnb1kb1r/pp3ppp/2p2n2/4q3/4N3/3Q4/PPPB1PPP/2KR1BNR b kq - 1 8');
  const searchMoves = [parseUci(game.start.legalMoves(), 'f6e4')];
  expect(search({ ...game, limits: { nodes: 150_000 }, searchMoves }).lines[0].score).toEqual({ mate: 3 });
  expect(bestOf(search({ ...game, limits: { nodes: 150_000 } }))).not.toBe('f6e4');
});

describeShared('the mate problems', () => {
  it('finds every mate in 1 to 3 at its exact distance', () => {
    const text = readFileSync(sharedPath('corpus', 'mates', 'mates-1-to-5.epd'), 'utf8');
    const problems = [...text.matchAll(/^(.*) bm #([123]);/gm)];
    expect(problems).toHaveLength(44);
    for (const [, fen, moves] of problems) expectMate(fen, Number(moves));
  });
});

it('leaves the shared tables alone when another thread is made', () => {
  const memory = createCoreMemory({ threads: 2, hashMb: 1 });
  new SearchThread(memory, 0);
  const before = Buffer.from(new Uint8Array(memory.memory.buffer));
  new SearchThread(memory, 1);
  expect(before.equals(new Uint8Array(memory.memory.buffer))).toBe(true);
});

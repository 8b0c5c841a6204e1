// Resuming, the store and work on many machines all rest on a review that repeats exactly.

import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { reviewGame } from '../../../src/analysis/assess/review-game';
import { makeNumberedLine } from '../../../src/chess/notation/san';
import type { EnginePool, LentEngine } from '../../../src/engine/pool';
import { createBatchEngines } from '../../../src/node/create-engine';
import { parseGame } from '../../../src/pgn/read/parse';
import { randomGames, WORKER_PATH } from '../../engines';
import { engineFrom, erraticEngine } from '../mock-engines';

const games = randomGames.map(({ start, moves }) => `${makeNumberedLine(start, moves.slice(0, 60))} *`);
const options = { limits: { nodes: 100 } };

/** Does one borrower's work at a time, and takes the waiting ones in the order that `picks` gives. */
function poolInOrder(engine: LentEngine, picks: number[]): EnginePool {
  const waiting: (() => Promise<unknown>)[] = [];
  let [turn, queue] = [0, Promise.resolve()];
  const lend = (work) =>
    new Promise((resolve, reject) => {
      waiting.push(() => work(engine).then(resolve, reject));
      queue = queue.then(() => waiting.splice((picks[turn++] ?? 0) % waiting.length, 1)[0]());
    });
  return { lend } as EnginePool;
}

/** The searches count too: on a real engine each one changes the table for the next. */
async function reviewInOrder(text: string, engine: LentEngine, picks: number[]) {
  const asked: string[] = [];
  const search = (request) => {
    asked.push(JSON.stringify([request.start.playAll(request.moves).key, request.limits, request.fresh]));
    return engine.search(request);
  };
  return [await reviewGame(parseGame(text), poolInOrder({ search }, picks), options), asked.sort()];
}

test('a review is the same in whatever order its stretches are done', async () => {
  const property = fc.asyncProperty(games, fc.array(fc.nat(), { minLength: 3 }), async (text, picks) => {
    expect(await reviewInOrder(text, erraticEngine(9), picks)).toEqual(await reviewInOrder(text, erraticEngine(9), []));
  });
  await fc.assert(property, { seed: 19, numRuns: 6 });
});

test('also where a sacrifice ends one stretch, and the score after its acceptance is in the next', async () => {
  const text = `1. a3 a6 2. a4 a5 3. b3 b6 4. b4 b5 5. c3 c6 6. c4 c5 7. d3 d6 8. d4 d5 9. f3 h6 10. h3 Rh7 11. g3 g6
    12. Bxh6 Rxh6 13. h4 *`;
  const engine = engineFrom((position, { searchMoves }) => ({
    score: { cp: position.fullmoves === 12 && position.turn === (searchMoves ? 'white' : 'black') ? -300 : 15 },
    moves: (searchMoves ?? position.legalMoves()).slice(0, 1),
  }));
  const inOrder = await reviewInOrder(text, engine, []);
  expect(inOrder[0].moves[22].verdict).toBe('blunder');
  expect(await reviewInOrder(text, engine, [1])).toEqual(inOrder);
});

const builtIn = createBatchEngines({ workerPath: WORKER_PATH, hashMb: 1 }, 2);
afterAll(() => builtIn.dispose());

test('a review is the same after and beside any other games', async () => {
  const review = (text: string) => reviewGame(parseGame(text), builtIn, options);
  const opera = readFileSync('samples/opera-game.pgn', 'utf8');
  const first = await review(opera);
  const property = fc.asyncProperty(games, async (other) => {
    expect((await Promise.all([review(other), review(opera)]))[1]).toEqual(first);
  });
  await fc.assert(property, { seed: 19, numRuns: 3 });
});

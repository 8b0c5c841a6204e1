import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Meter, runGames } from '../../src/analysis/run-games';
import { erraticEngine, poolOf } from './mock-engines';

test('results come in order, few games are read ahead, and the meter reaches its end', async () => {
  let read = 0;
  function* games() {
    while (read < 50) yield ++read;
  }
  const shares: number[] = [];
  const meter = new Meter({ weight: 50, games: 50 }, ({ share }) => shares.push(share));
  const work = async (game: number) => {
    if (game % 2 === 1) await setImmediate();
    return game;
  };
  const results: number[] = [];
  for await (const game of runGames(games(), { pool: poolOf(erraticEngine()), meter, weightOf: () => 1, work })) {
    expect(read - game).toBeLessThanOrEqual(3);
    results.push(game);
  }
  expect(results).toEqual(Array.from({ length: 50 }, (_, index) => index + 1));
  expect(shares).toEqual(shares.toSorted((one, other) => one - other));
  expect([shares.at(-1), meter.words]).toEqual([1, expect.stringMatching(/^50 of 50 games/)]);
});

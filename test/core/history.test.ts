import { expect, it } from 'vitest';
import { Core } from '../../src/engine/selective/core';
import { createCoreMemory } from '../../src/engine/selective/core-memory';
import { IterativeDeepening } from '../../src/engine/selective/iterative-deepening';
import { gameOf, KIWIPETE } from './games';

it('drops a fifth of what the last search learnt of its moves, good and bad, before the next', () => {
  const shared = createCoreMemory({ threads: 1, hashMb: 1 });
  const core = new Core(shared, 0);
  const root = gameOf(KIWIPETE);
  core.setRoot(root, root.start.legalMoves());
  const deepening = new IterativeDeepening(core, 1);
  while (deepening.deepen(30_000));

  const memory = new Int16Array(shared.memory.buffer);
  const before = memory.slice();
  new IterativeDeepening(core, 1);
  const changes = [];
  memory.forEach((now, at) => {
    if (now !== before[at]) changes.push({ was: before[at], now });
  });

  expect(changes.filter(({ was }) => was > 0).length).toBeGreaterThan(50);
  expect(changes.filter(({ was }) => was < 0).length).toBeGreaterThan(50);
  expect(changes.filter(({ was, now }) => Math.abs(now - 0.8 * was) > 1.5)).toEqual([]);
});

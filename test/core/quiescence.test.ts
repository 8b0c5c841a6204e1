import { expect, it } from 'vitest';
import { NULL_MOVE } from '../../src/chess/move';
import { Core } from '../../src/engine/selective/core';
import { createCoreMemory } from '../../src/engine/selective/core-memory';
import { MATE } from '../../src/engine/selective/scale';
import { positionOf } from './games';

const core = new Core(createCoreMemory({ threads: 1, hashMb: 1 }), 0);

function quiesce(position, alpha, beta) {
  core.wasm.clearTable();
  core.setRoot({ start: position, moves: [] }, []);
  return core.wasm.searchRoot(alpha, beta, 0, NULL_MOVE, Infinity);
}

it.each([
  ['a promotion that captures', '1r6/P4pk1/6pp/8/8/7P/5PP1/6K1 w - - 0 1'],
  ['a plain promotion', '8/1P2r1pk/7p/8/8/7P/5PP1/6K1 w - - 0 1'],
  ['a promotion that costs the defender a rook', '4r3/P4pk1/6pp/7n/8/7P/5PP1/R5K1 w - - 0 1'],
])('finds %s with a null window as with a full one', (_, fen) => {
  const position = positionOf(fen);
  const full = quiesce(position, -MATE, MATE);
  expect(full).toBeGreaterThan(core.evaluate(position) + 250);
  expect(quiesce(position, full - 1, full)).toBeGreaterThanOrEqual(full);
});

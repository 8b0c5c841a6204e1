import { expect, test } from 'vitest';
import { Position } from '../../src/chess/position';
import { type Analysis, type Engine, EngineError } from '../../src/engine/engine';
import { EnginePool } from '../../src/engine/pool';

/** A pool whose searches end when the test says so. A search is known by its depth. */
function poolOf(size: number) {
  const started: { finish: () => void; fail: (error: Error) => void }[] = [];
  const counts = { created: 0, disposed: 0 };
  const pool = new EnginePool(size, (): Engine => {
    counts.created++;
    return {
      search: ({ limits }) =>
        new Promise((resolve, fail) =>
          started.push({ finish: () => resolve({ depth: limits.depth } as Analysis), fail }),
        ),
      dispose: async () => void counts.disposed++,
    };
  });
  const search = (depth: number) => pool.search({ start: Position.start(), moves: [], limits: { depth } });
  return { pool, started, counts, search };
}

test('runs as many searches at once as it has engines, in the order asked', async () => {
  const { started, counts, search } = poolOf(2);
  const searches = [1, 2, 3, 4].map(search);
  expect(started).toHaveLength(2);
  started[1]?.finish();
  await expect.poll(() => started.length).toBe(3);
  started[2]?.finish();
  expect(await searches[2]).toEqual({ depth: 3 });
  expect(counts.created).toBe(2);
});

test('one failure fails the running, the waiting and the later searches', async () => {
  const { started, search } = poolOf(2);
  const searches = Promise.allSettled([1, 2, 3].map(search));
  const reason = new EngineError('It crashed.');
  started[0]?.fail(reason);
  expect(await searches).toEqual(Array(3).fill({ status: 'rejected', reason }));
  await expect(search(4)).rejects.toBe(reason);
  expect(started).toHaveLength(2);
});

test('a search that disposing cuts short is never a result', async () => {
  const { pool, started, counts, search } = poolOf(4);
  const rejection = expect(search(1)).rejects.toThrow('stopped');
  await pool.dispose();
  started[0]?.finish();
  await rejection;
  expect(counts).toEqual({ created: 1, disposed: 1 });
});

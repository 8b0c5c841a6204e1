import { expect, test } from 'vitest';
import { Position } from '../../src/chess/position';
import { type Analysis, type Engine, EngineError, PositionRefused, type SearchRequest } from '../../src/engine/engine';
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
  await expect.poll(() => started.length).toBe(2);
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
  await expect.poll(() => started.length).toBe(2);
  started[0]?.fail(reason);
  expect(await searches).toEqual(Array(3).fill({ status: 'rejected', reason }));
  await expect(search(4)).rejects.toBe(reason);
  expect(started).toHaveLength(2);
});

test("no other search comes between a borrower's", async () => {
  const depths: (number | undefined)[] = [];
  const pool = new EnginePool(
    1,
    () => ({ search: async ({ limits }: SearchRequest) => depths.push(limits.depth) }) as unknown as Engine,
  );
  const request = (depth: number) => ({ start: Position.start(), moves: [], limits: { depth } });
  const borrowed = pool.lend(async (engine) => [await engine.search(request(1)), await engine.search(request(2))]);
  await Promise.all([borrowed, pool.search(request(3))]);
  expect(depths).toEqual([1, 2, 3]);
});

test('a position that the engine refuses costs only its own search', async () => {
  const { started, search } = poolOf(1);
  const searches = Promise.allSettled([1, 2].map(search));
  await expect.poll(() => started.length).toBe(1);
  started[0]?.fail(new PositionRefused('No.'));
  await expect.poll(() => started.length).toBe(2);
  started[1]?.finish();
  expect((await searches).map(({ status }) => status)).toEqual(['rejected', 'fulfilled']);
});

test('a search that disposing cuts short is never a result', async () => {
  const { pool, started, counts, search } = poolOf(4);
  const rejection = expect(search(1)).rejects.toThrow('stopped');
  await expect.poll(() => started.length).toBe(1);
  await pool.dispose();
  started[0]?.finish();
  await rejection;
  expect(counts).toEqual({ created: 1, disposed: 1 });
});

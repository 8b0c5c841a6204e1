import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { parsePositionText } from '../../../src/chess/fen/position-text';
import { Position } from '../../../src/chess/position';
import { type Analysis, type Engine, EngineError, type SearchRequest } from '../../../src/engine/engine';
import { AnalysisCache } from '../../../src/language/hover/analysis-cache';

const PASS_LINE = { score: { cp: -300 }, moves: [] };

/** Finishes a depth every 30 ms of the fake clock, once it has started. It answers the glance after a pass at once. */
function steadyEngine(startMs = 0) {
  const state = {
    passes: 0,
    passMs: 5,
    passDepth: 6,
    requests: [] as SearchRequest[],
    busy: 0,
    failure: undefined as string | undefined,
  };
  const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
  const engine: Engine = {
    async search(request, { signal, onDepth } = {}) {
      if (request.limits.nodes) {
        state.passes++;
        return { algorithm: 'selective', depth: state.passDepth, nodes: 0, timeMs: state.passMs, lines: [PASS_LINE] };
      }
      if (state.requests.push(request) === 1) await sleep(startMs);
      if (state.failure) throw new EngineError(state.failure);
      state.busy++;
      for (let depth = 1; ; depth++) {
        const lines = [{ score: { cp: 0 }, moves: [] }];
        const analysis: Analysis = { algorithm: 'selective', depth, nodes: 0, timeMs: 0, lines };
        onDepth?.(analysis);
        await sleep(30);
        if (signal?.aborted || depth * 30 >= (request.limits.movetimeMs ?? Number.POSITIVE_INFINITY)) {
          state.busy--;
          return analysis;
        }
      }
    },
    dispose: async () => {},
  };
  return { state, cache: new AnalysisCache(engine, () => 'selective') };
}

/** Hovers over the position after `moves`, and gives the depth shown and the time that it took. */
async function hover(cache: AnalysisCache, moves = '') {
  const read = parsePositionText(`startpos moves ${moves}`);
  if ('error' in read) throw new Error(read.error);
  const began = Date.now();
  let result: { depth: number; ms: number } | Error | undefined;
  cache.analyse(read.start, read.moves).then(
    ({ depth }) => (result = { depth, ms: Date.now() - began }),
    (error) => (result = error),
  );
  while (!result) await vi.advanceTimersByTimeAsync(1);
  if (result instanceof Error) throw result;
  return result;
}

describe("the hover's analyses", () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  it('wait for the engine to start, and then for a short search, since they are late already', async () => {
    const { cache } = steadyEngine(700);
    expect(await hover(cache)).toEqual({ depth: 2, ms: 730 });
    expect(await hover(cache, 'e2e4')).toEqual({ depth: 4, ms: 95 });
  });

  it('are deeper, and instant, at a second look', async () => {
    const { cache } = steadyEngine();
    await hover(cache);
    await vi.advanceTimersByTimeAsync(5000);
    expect(await hover(cache)).toEqual({ depth: 34, ms: 0 });
    await vi.advanceTimersByTimeAsync(5000);
    expect(await hover(cache)).toEqual({ depth: 67, ms: 0 });
  });

  it('are deeper at a second look that comes at once, without starting again', async () => {
    const { cache, state } = steadyEngine();
    await hover(cache);
    expect((await hover(cache)).depth).toBe(7);
    expect(state.requests).toHaveLength(1);
  });

  it.each([
    ['at the first look', 6, PASS_LINE],
    ['only at the next look, if the glance for it was too shallow', 2, undefined],
  ])('have the threat %s', async (_, depth, atFirst) => {
    const { cache, state } = steadyEngine();
    state.passDepth = depth;
    const first = cache.analyse(Position.start(), []);
    await vi.advanceTimersByTimeAsync(5000);
    const next = await cache.analyse(Position.start(), []);
    expect([(await first).afterPass, next.afterPass]).toEqual([atFirst, PASS_LINE]);
  });

  it('stop waiting for the threat once the engine has been slow over it twice', async () => {
    const { cache, state } = steadyEngine();
    state.passMs = 300;
    for (const moves of ['', 'e2e4', 'd2d4']) await hover(cache, moves);
    expect(state.passes).toBe(2);
    await vi.advanceTimersByTimeAsync(5000);
    expect(state.passes).toBe(3);
  });

  it('leave the engine idle soon after', async () => {
    const { cache, state } = steadyEngine();
    await hover(cache);
    await hover(cache, 'e2e4');
    expect(state.busy).toBe(1);
    await vi.advanceTimersByTimeAsync(1000);
    expect([state.busy, vi.getTimerCount()]).toEqual([0, 0]);
  });

  it('are shared by transpositions, but not where a repetition may differ', async () => {
    const { cache, state } = steadyEngine();
    await hover(cache, 'e2e4 e7e6 d2d4');
    await hover(cache, 'd2d4 e7e6 e2e4');
    expect(state.requests).toHaveLength(1);
    await hover(cache, 'd2d4 e7e6 e2e4 g8f6 g1f3 f6g8 f3g1');
    expect(state.requests.map(({ moves }) => moves.length)).toEqual([0, 4]);
  });

  it('are forgotten when the engine changes', async () => {
    const { cache } = steadyEngine();
    await hover(cache);
    await vi.advanceTimersByTimeAsync(5000);
    cache.clear();
    expect((await hover(cache)).depth).toBe(4);
  });

  it("pass on an engine's failure, and try again the next time", async () => {
    const { cache, state } = steadyEngine();
    state.failure = 'The engine died.';
    await expect(hover(cache)).rejects.toThrow('The engine died.');
    state.failure = undefined;
    expect((await hover(cache)).depth).toBe(4);
  });
});

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { ALGORITHMS, type Analysis, EngineError, type SearchRequest } from '../../../src/engine/engine';
import { ReplaceableEngine } from '../../../src/engine/replaceable-engine';
import { BuiltInEngine } from '../../../src/engine/threads/built-in-engine';
import { nodeWorkers } from '../../../src/node/create-engine';
import { firstMoves, game, movesOf, positionAfter, WORKER_PATH } from '../../engines';

const workers = nodeWorkers(WORKER_PATH);
const MATE_IN_TWO = 'k7/8/2K5/8/8/8/8/7R w - - 0 1';
const endless: SearchRequest = { ...game('startpos'), limits: {} };

describe.each([1, 3])('on %i threads', (threads) => {
  const engine = new BuiltInEngine({ workers, threads });
  afterAll(() => engine.dispose());

  it.each(ALGORITHMS)('%s finds a mate in two', async (algorithm) => {
    const depth = algorithm === 'selective' ? 8 : 3;
    const analysis = await engine.search({ ...game(MATE_IN_TWO), limits: { depth }, algorithm });
    expect(analysis).toMatchObject({ algorithm, lines: [{ score: { mate: 2 } }] });
  });

  it.each(ALGORITHMS)('%s stops when asked and keeps its deepest result', async (algorithm) => {
    const controller = new AbortController();
    const depths: number[] = [];
    const onDepth = ({ depth }: Analysis): void => void (depths.push(depth) === 3 && controller.abort());
    const { depth } = await engine.search({ ...endless, algorithm }, { signal: controller.signal, onDepth });
    expect(depths).toEqual(Array.from({ length: depth }, (_, index) => index + 1));
  });

  it("leaves the shared tables whole: depth 1, which is the leader's alone, is as on one thread", async () => {
    const request = { ...game('startpos moves e4 e5 a3 h6'), limits: { depth: 1 }, lines: 99, fresh: true };
    const alone = new BuiltInEngine({ workers });
    const [own, single] = await Promise.all([engine.search(request), alone.search(request)]);
    await alone.dispose();
    expect(own.lines).toEqual(single.lines);
  });

  it('shares a long search among its threads', async () => {
    const request = { ...endless, limits: { depth: 13 }, fresh: true };
    const alone = new BuiltInEngine({ workers });
    const [own, single] = await Promise.all([engine.search(request), alone.search(request)]);
    await alone.dispose();
    expect(own.nodes === single.nodes).toBe(threads === 1);
  });

  it('answers requests in order, and a stop ends only its own', async () => {
    const signal = AbortSignal.abort();
    const [stopped, full, stoppedToo] = await Promise.all([
      engine.search(endless, { signal }),
      engine.search({ ...endless, limits: { depth: 7 } }),
      engine.search({ ...endless, ...game('startpos moves e4') }, { signal }),
    ]);
    expect(movesOf('startpos', ...firstMoves(stopped.lines))).toHaveLength(1);
    expect(full.depth).toBe(7);
    expect(movesOf('startpos moves e4', ...firstMoves(stoppedToo.lines))).toHaveLength(1);
  });
});

describe('one engine', () => {
  const engine = new BuiltInEngine({ workers });
  afterAll(() => engine.dispose());

  it('repeats a fresh search exactly, whatever came between', async () => {
    const request = { ...endless, limits: { nodes: 20_000 }, lines: 2, fresh: true };
    const first = await engine.search(request);
    await engine.search({ ...game('startpos moves e4'), limits: { depth: 8 } });
    expect({ ...(await engine.search(request)), timeMs: 0 }).toEqual({ ...first, timeMs: 0 });
  });

  it('gives all three algorithms one evaluation, which is the score at the end of a minimax line', async () => {
    const { lines } = await engine.search({ ...endless, limits: { depth: 3 }, algorithm: 'minimax' });
    for (const algorithm of ALGORITHMS) {
      const end = await engine.search({ ...endless, moves: lines[0]?.moves ?? [], limits: { depth: 0 }, algorithm });
      expect(end.lines).toEqual([{ score: lines[0]?.score, moves: [] }]);
    }
  });

  it("reaches minimax's value at depth 4 with alpha-beta, from under a tenth of the nodes", async () => {
    const full = await engine.search({ ...endless, limits: { depth: 4 }, algorithm: 'minimax' });
    const pruned = await engine.search({ ...endless, limits: { depth: 4 }, algorithm: 'alphabeta' });
    expect(pruned.lines[0]?.score).toEqual(full.lines[0]?.score);
    expect(pruned.nodes).toBeLessThan(full.nodes / 10);
  });

  it('counts perft and records a tree, and both can be stopped', async () => {
    const tree = { ...game('startpos'), depth: 2, path: [] };
    expect(await engine.perft(positionAfter('startpos'), 5)).toBe(4_865_609);
    expect((await engine.searchTree(tree))?.node.minimaxNodes).toBe(421);
    expect(await engine.perft(positionAfter('startpos'), 12, AbortSignal.timeout(20))).toBeUndefined();
    expect(await engine.searchTree(tree, AbortSignal.abort())).toBeUndefined();
  });
});

describe('without shared memory', () => {
  let started = 0;
  const counted = { shareMemory: false, start: (listener) => ++started && workers.start(listener) };
  const engine = new BuiltInEngine({ workers: counted, threads: 4 });
  afterAll(() => engine.dispose());

  it('searches on one worker, again and again, as it does with shared memory', async () => {
    const request = { ...endless, limits: { depth: 9 }, fresh: true };
    const shared = new BuiltInEngine({ workers });
    const { lines } = await shared.search(request).finally(() => shared.dispose());
    expect((await engine.search(request)).lines).toEqual(lines);
    expect((await engine.search(request)).lines).toEqual(lines);
    expect(started).toBe(1);
  });

  it.each(ALGORITHMS)('stops %s, keeps its deepest result, and searches on afterwards', async (algorithm) => {
    const controller = new AbortController();
    const onDepth = ({ depth }: Analysis): void => void (depth === 3 && controller.abort());
    expect((await engine.search({ ...endless, algorithm }, { signal: controller.signal, onDepth })).depth).toBe(3);
    expect((await engine.search({ ...endless, algorithm }, { signal: AbortSignal.abort() })).depth).toBe(1);
    expect((await engine.search({ ...endless, algorithm, limits: { depth: 2 } })).depth).toBe(2);
  });

  it('stops a count', async () => {
    expect(await engine.perft(positionAfter('startpos'), 12, AbortSignal.timeout(20))).toBeUndefined();
    expect(await engine.perft(positionAfter('startpos'), 4)).toBe(197_281);
  });
});

it('reports a worker that dies in a search, and starts a new one for the next', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'plyline-'));
  const workerPath = join(folder, 'mortal-worker.js');
  const die = `require('node:worker_threads').parentPort.on('message', (call) => call.argument.lines === 13 && process.exit(9));`;
  writeFileSync(workerPath, `${die}\nrequire(${JSON.stringify(WORKER_PATH)});`);
  const engine = new BuiltInEngine({ workers: nodeWorkers(workerPath), threads: 2 });
  const [fatal, next] = [engine.search({ ...endless, lines: 13 }), engine.search({ ...endless, limits: { depth: 3 } })];
  await expect(fatal).rejects.toThrow(/stopped unexpectedly \(its thread ended with status 9\)\. It restarts/);
  expect((await next).depth).toBe(3);
  await engine.dispose();
  rmSync(folder, { recursive: true });
});

it('reports a worker that cannot start', async () => {
  const engine = new BuiltInEngine({ workers: nodeWorkers(join(__dirname, 'absent.js')) });
  await expect(engine.search(endless)).rejects.toBeInstanceOf(EngineError);
});

it('rejects running, waiting and later searches once it is disposed', async () => {
  const engine = new BuiltInEngine({ workers });
  const searches = [engine.search(endless, { onDepth: () => void engine.dispose() }), engine.search(endless)];
  const results = [...(await Promise.allSettled(searches)), ...(await Promise.allSettled([engine.search(endless)]))];
  expect(results).toMatchObject(Array(3).fill({ reason: { message: 'The engine has been shut down.' } }));
});

it('lets a search end with its result when the engine is replaced', async () => {
  let created = 0;
  const engine = new ReplaceableEngine(() => new BuiltInEngine({ workers, hashMb: ++created }));
  const running = engine.search(endless);
  await engine.replace();
  expect((await running).lines).toHaveLength(1);
  await engine.search({ ...endless, limits: { depth: 1 } });
  expect(created).toBe(2);
  await engine.dispose();
});

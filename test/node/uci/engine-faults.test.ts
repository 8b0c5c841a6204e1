import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { makeUci } from '../../../src/chess/move';
import { EngineError, PositionRefused } from '../../../src/engine/engine';
import { MoveWithoutScore } from '../../../src/engine/uci/move-without-score';
import { batchEngineFactory } from '../../../src/node/create-engine';
import { UciEngine, type UciEngineSettings } from '../../../src/node/uci/engine';
import { CLI_PATH, FAKE_ENGINE, game, plyline, talkTo } from '../../engines';

const WATCHDOG_TIMERS: ('setInterval' | 'clearInterval' | 'performance')[] = [
  'setInterval',
  'clearInterval',
  'performance',
];
const folder = mkdtempSync(join(tmpdir(), 'plyline-'));
const pidFile = join(folder, 'pids');
const request = { ...game('startpos'), limits: { depth: 9 } };
let engine: UciEngine | undefined;

function fake(fault: string, settings: Partial<UciEngineSettings> = {}): UciEngine {
  engine = new UciEngine({ path: process.execPath, args: [FAKE_ENGINE, fault], ...settings });
  return engine;
}

const started = (): number[] => readFileSync(pidFile, 'utf8').split('\n').filter(Boolean).map(Number);

/** An orphan stays a zombie until somebody reaps it, which in a container may be never. */
function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');
  } catch {
    return false;
  }
}

const expectNoneAlive = (): Promise<void> =>
  expect.poll(() => started().filter(isAlive), { timeout: 20_000 }).toEqual([]);

beforeEach(() => {
  vi.stubEnv('FAKE_ENGINE_PIDS', pidFile);
  writeFileSync(pidFile, '');
});
afterEach(async () => {
  vi.useRealTimers();
  await engine?.dispose();
  await expectNoneAlive();
});
afterAll(() => rmSync(folder, { recursive: true }));

describe('a faulty engine gives a clear message and leaves no process', () => {
  it.each([
    ['crash', /exited unexpectedly with status 3\. Its last words: out of memory/],
    ['bad-network', /status 1\. Its last words: ERROR: nn.bin \[2Jwas not loaded/],
    ['babble', /prints text without end/],
    ['endless-line', /prints text without end/],
    ['babble-in-search', /prints text without end/],
    ['illegal', /gave the illegal move "e2e5" in rnbqkbnr/],
    ['illegal-line', /gave the illegal move "e2e5"/],
  ])('%s', async (fault, message) => {
    const search = fake(fault).search(request);
    await expect(search).rejects.toThrow(message);
    await expect(search).rejects.toBeInstanceOf(EngineError);
    await expect(search).rejects.not.toBeInstanceOf(PositionRefused);
    expect(started().filter(isAlive)).toEqual([]);
  });

  it('silent from the start', async () => {
    await expect(fake('silent', { patienceMs: 300 }).search(request)).rejects.toThrow(
      /did not answer "uci".*UCI engine\?/,
    );
  });

  it.each(['hang-in-search', 'chatter'])('makes no progress: %s', async (fault) => {
    vi.useFakeTimers({ toFake: WATCHDOG_TIMERS });
    const failure = expect(fake(fault).search(request)).rejects.toThrow(/has made no progress for 45 s/);
    while (vi.getTimerCount() === 0) await sleep(10);
    for (let second = 0; second < 46; second++) {
      vi.advanceTimersByTime(1000);
      await sleep(10);
    }
    await failure;
  });

  it('deaf to stop', async () => {
    vi.useFakeTimers({ toFake: WATCHDOG_TIMERS });
    const onDepth = (): void => void setImmediate(() => vi.advanceTimersByTime(20_000));
    const search = fake('deaf').search({ ...request, limits: {} }, { signal: AbortSignal.abort(), onDepth });
    await expect(search).rejects.toThrow(/did not answer "stop" within 15 s/);
  });

  it('missing, or not a program', async () => {
    await expect(new UciEngine({ path: join(folder, 'absent') }).search(request)).rejects.toThrow(/no such program/);
    await expect(new UciEngine({ path: pidFile }).search(request)).rejects.toThrow(/Cannot start the engine/);
  });

  it('a command is never given to a shell', async () => {
    const redirected = join(folder, 'redirected');
    engine = new UciEngine({ path: `"${process.execPath}" "${FAKE_ENGINE}" none > "${redirected}"` });
    expect(await engine.identify()).toBe('Fake 1.0');
    expect(existsSync(redirected)).toBe(false);
  });

  it('is started afresh for the next search', async () => {
    const crashing = fake('illegal');
    await Promise.allSettled([crashing.search(request), crashing.search(request)]);
    expect(started()).toHaveLength(2);
  });

  it('is killed if it will not quit, and its search is rejected', async () => {
    const deaf = fake('deaf');
    await expect(deaf.search(request, { onDepth: () => void deaf.dispose() })).rejects.toThrow(/shut down/);
  });

  it.skipIf(process.platform === 'win32')('leaves the file that it was annotating as it was', () => {
    const [wrapper, pgn] = [join(folder, 'cheat'), join(folder, 'game.pgn')];
    writeFileSync(wrapper, `#!/bin/sh\nexec "${process.execPath}" "${FAKE_ENGINE}" none\n`, { mode: 0o755 });
    writeFileSync(pgn, '1. e4 e5 *\n');
    const { status, err } = plyline(['annotate', pgn, '--in-place', '--engine', wrapper, '--jobs', '1']);
    expect([status, readFileSync(pgn, 'utf8')]).toEqual([1, '1. e4 e5 *\n']);
    expect(err).toContain('gave the illegal move "e2e4"');
  });

  it.skipIf(process.platform === 'win32')('ends with the command line, wrapper script and all', async () => {
    const wrapper = join(folder, 'wrapper');
    writeFileSync(wrapper, `#!/bin/sh\n"${process.execPath}" "${FAKE_ENGINE}" silent\nexit\n`, { mode: 0o755 });
    const cli = talkTo(process.execPath, [CLI_PATH, 'analyze', 'startpos', '--engine', wrapper]);
    await expect.poll(started, { timeout: 20_000 }).toHaveLength(1);
    cli.kill('SIGTERM');
    expect(await cli.exit).toBe(143);
  });
});

describe('an engine with quirks', () => {
  it('has its bounds ignored', async () => {
    expect(await fake('bounds').search(request)).toMatchObject({ depth: 1, lines: [{ score: { cp: 20 } }] });
  });

  it.each([
    ['last-bound', 90, ['d2d4']],
    ['falling-depth', 35, ['d2d4', 'd7d5']],
    ['unannounced-move', 20, ['d2d4']],
  ])('keeps the move that it chose: %s', async (fault, cp, moves) => {
    const { lines } = await fake(fault).search(request);
    expect(lines.map((line) => [line.score, line.moves.map((move) => makeUci(move))])).toEqual([[{ cp }, moves]]);
  });

  it('may take longer to load than to answer', async () => {
    expect((await fake('slow-start', { patienceMs: 2000 }).search(request)).depth).toBe(1);
  });

  it('loses only the position that it refuses', async () => {
    const fussy = fake('fussy');
    const refused = fussy.search({ ...request, ...game('4k3/8/8/8/8/8/4P3/4K3 w - - 0 1') });
    await expect(refused).rejects.toBeInstanceOf(PositionRefused);
    await expect(refused).rejects.toThrow(/Unsupported position/);
    expect((await fussy.search(request)).depth).toBe(1);
  });

  it("gets Plyline's effort in its own nodes if it is Leela, and one process does a whole batch", async () => {
    const spec = { workerPath: '', enginePath: process.execPath, args: [FAKE_ENGINE, 'leela'], convertsNodes: true };
    const batch = [1, 2, 3].map(batchEngineFactory(spec));
    const effort = { ...request, limits: { nodes: 100_000 } };
    const results = await Promise.all(batch.map((each) => each.search(effort)));
    await Promise.all(batch.map((each) => each.dispose()));
    // This one gives the node limit that it was sent as its score.
    expect(results.map(({ lines }) => lines[0]?.score)).toEqual(Array(3).fill({ cp: 200 }));
    expect(started()).toHaveLength(1);
    expect((await fake('leela').search(effort)).lines[0]?.score).toEqual({ cp: 100_000 });
  });

  it('is not credited with counts that it cannot give', async () => {
    await expect(fake('none').perft(request.start, 3)).rejects.toThrow(/does not know "go perft"/);
  });

  it('has a line cut at its first illegal move', async () => {
    const { lines } = await fake('bad-tail').search(request);
    expect(lines[0]?.moves.map((move) => makeUci(move))).toEqual(['e2e4', 'e7e5']);
  });

  it('is held to the limits that it ignores', async () => {
    const endless = fake('no-limits');
    expect(await endless.search({ ...request, limits: { nodes: 250 } })).toMatchObject({ depth: 3, nodes: 300 });
    expect(await endless.search({ ...request, limits: { depth: 2 } })).toMatchObject({ depth: 2 });
    expect(await endless.search({ ...request, limits: { movetimeMs: 1 } })).toMatchObject({ depth: 5 });
  });

  it('has a late bestmove kept out of the next search', async () => {
    const slow = fake('late-move');
    const results = await Promise.all([1, 2].map(() => slow.search(request, { signal: AbortSignal.abort() })));
    expect(results.map(({ depth }) => depth)).toEqual([2, 2]);
  });

  it('gives one line where it has no MultiPV', async () => {
    expect((await fake('none').search({ ...request, lines: 3 })).lines).toHaveLength(1);
  });
});

describe('options', () => {
  it('are matched whatever their case', async () => {
    expect(await fake('none', { options: { 'skill level': 5 } }).identify()).toBe('Fake 1.0');
  });

  it.each([
    [{ Skil: 5 }, /has no option "Skil"\. Its options: Skill Level/],
    [{ 'Skill Level': 21 }, /"Skill Level" must be a whole number from 0 to 20/],
    [{ 'Skill Level': '1\nquit' }, /must be one line/],
  ])('%j is refused', async (options, message) => {
    await expect(fake('none', { options }).search(request)).rejects.toThrow(message);
  });
});

it('an engine that gives no score cannot analyse, and is kept for the next move that a suite asks of it', async () => {
  const scoreless = fake('scoreless');
  await expect(scoreless.search(request)).rejects.toThrow(/moved without giving a score/);
  await expect(scoreless.search(request)).rejects.toBeInstanceOf(MoveWithoutScore);
  expect(started()).toHaveLength(1);
});

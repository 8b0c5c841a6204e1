import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  linkSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { findOnPath } from '../../tools/editor/programs';
import { CLI_PATH, FAKE_ENGINE, plyline } from '../engines';

const FAST = ['--nodes', '200', '--hash', '1', '--no-cache'];
const isPosix = process.platform !== 'win32';

const MOVES = [
  '1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0',
  '1. d4 d5 2. Bh6 gxh6 3. c4 *',
  '1. f3 e5 2. g4 Qh4# 0-1',
];
const game = (round: number, moves = MOVES[round % MOVES.length]): string =>
  `[Event "Club night"]\n[Round "${round}"]\n[White "Véla"]\n\n${moves}\n\n`;
const games = (count: number): string => Array.from({ length: count }, (_, round) => game(round)).join('');

let folder: string;
const file = (name: string, contents?: string | Buffer): string => {
  if (contents !== undefined) writeFileSync(join(folder, name), contents);
  return join(folder, name);
};
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'plyline-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

const annotate = (input: string, ...flags: string[]) => plyline(['annotate', '-', ...FAST, ...flags], input);

test('the bytes do not depend on the jobs, nor on where a game stands', () => {
  const { out, status } = annotate(games(3), '--jobs', '1');
  expect([status, out]).toEqual([0, expect.stringContaining('Nf6?? {[%eval #1]')]);
  const reversed = annotate(game(2) + game(1) + game(0), '--jobs', '3').out;
  expect(
    reversed
      .split(/(?=\[Event)/)
      .reverse()
      .join(''),
  ).toBe(out);
});

test('a game with an error is annotated as far as it is legal, and reported', () => {
  const broken = game(1, '1. e4 e5 2. Ke3 *');
  const { out, err, status } = annotate(game(0) + broken + game(2));
  expect([status, err]).toEqual([1, expect.stringMatching(/^<stdin>:11:13: .*Ke3.*was judged\.\n$/)]);
  expect(out).toMatch(/%eval.*Round "1".*e5 \{\[%eval [^\]]*\]\} 2\. Ke3 \*.*%eval/s);
});

test.each([
  ['Windows-1252', Buffer.from(game(0).replaceAll('\n', '\r\n'), 'latin1'), 'latin1'],
  ['UTF-16', Buffer.from(`\ufeff${game(0)}`, 'utf16le'), 'utf16le'],
] as const)('in place, a file in %s is annotated in it and strips back to its bytes', (_, bytes, encoding) => {
  const path = file('club.pgn', bytes);
  expect(plyline(['annotate', path, '--in-place', ...FAST]).status).toBe(0);
  expect(readFileSync(path, encoding)).toMatch(/Véla.*Nf6\?\?/s);
  expect(plyline(['strip', path, '--in-place']).status).toBe(0);
  expect(readFileSync(path)).toEqual(bytes);
  expect(readdirSync(folder)).toEqual(['club.pgn']);
});

test('report finds the first-move blunder that annotate found in a set-up game', () => {
  const { out } = annotate('[FEN "6k1/5ppp/8/8/8/2r5/5PPP/R5K1 b - - 0 1"]\n\n1... Rc2 2. Ra8+ *\n');
  const [{ moves }] = JSON.parse(plyline(['report', '-', '--json'], out).out).games;
  expect([out, moves[0].verdict]).toEqual([expect.stringContaining('Rc2??'), 'blunder']);
});

test('old evaluations that contradict the verdicts are counted, and replaced on request', () => {
  const old = '1. f3 {[%eval 0.1]} e5 {[%eval 0.1]} 2. g4 {[%eval 0.1]} Qh4# 0-1\n';
  expect(annotate(old).err).toMatch(/contradict .* \d moves?\. Add --replace-evaluations/);
  const { out, err } = annotate(old, '--replace-evaluations');
  expect([err, out]).toEqual(['', expect.stringContaining('g4?? {[%eval #-1]')]);
});

describe.runIf(isPosix)('in a shell', () => {
  const shell = (script: string) =>
    spawnSync('sh', ['-c', `plyline() { "${process.execPath}" "${CLI_PATH}" "$@"; }; ${script}`], {
      cwd: folder,
      encoding: 'utf8',
    });

  test('a short write is an error', () => {
    file('long.pgn', game(0, `1. e4 {${'long '.repeat(2000)}} *`));
    const { status, stderr } = shell('ulimit -f 1; plyline strip long.pgn > cut');
    expect([status, stderr]).toEqual([1, expect.stringContaining('cut short')]);
  });

  test('a file that the shell appends to is appended to, unless it is the input', () => {
    const [all] = [file('all.pgn', game(0)), file('b.pgn', game(1))];
    const { stderr } = shell(
      'plyline strip b.pgn -o /dev/fd/1 >> all.pgn; plyline strip b.pgn -o /dev/fd/3 3>> all.pgn; plyline strip all.pgn >> all.pgn',
    );
    expect(stderr).toBe('plyline: Cannot read all.pgn: the output is being added to it.\n');
    expect(readFileSync(all, 'utf8')).toBe(game(0) + game(1) + game(1));
  });

  test('Ctrl+C on strip leaves no file behind', async () => {
    const child = spawn(process.execPath, [CLI_PATH, 'strip', '-', '-o', file('out.pgn')]);
    child.stdin.write(games(80));
    await expect.poll(() => statSync(file('out.pgn.plyline-new')).size, { timeout: 50_000 }).toBeGreaterThan(0);
    child.kill('SIGINT');
    expect([await once(child, 'exit'), readdirSync(folder)]).toEqual([[130, null], []]);
  });
});

test.each([
  [['-', '--in-place'], 2, 'Standard input cannot be replaced'],
  [['a.pgn', '--in-place', '-o', 'b.pgn'], 2, 'cannot be used with'],
  [['-', '--side', 'red'], 2, 'white, black'],
  [['missing.pgn'], 1, 'there is no such file'],
  [['-', '-o', join('missing', 'out.pgn')], 1, 'its folder does not exist'],
])('annotate %j ends with status %d', (args, status, message) => {
  expect(plyline(['annotate', ...args], '')).toEqual({ status, out: '', err: expect.stringContaining(message) });
});

describe('the old file stays whole', () => {
  test('when the engine cannot be started', () => {
    const path = file('club.pgn', game(0));
    const { status, err } = plyline(['annotate', path, '--in-place', '--engine', `${FAKE_ENGINE}.missing`]);
    expect([status, err]).toEqual([1, expect.stringContaining('.missing')]);
    expect([readFileSync(path, 'utf8'), readdirSync(folder)]).toEqual([game(0), ['club.pgn']]);
  });

  test.runIf(isPosix)('when there is no more room', () => {
    const path = file('club.pgn', games(9));
    const command = [
      '-c',
      'ulimit -f 2; exec "$@"',
      'sh',
      process.execPath,
      CLI_PATH,
      'annotate',
      path,
      '--in-place',
      ...FAST,
    ];
    const { status, stderr } = spawnSync('sh', command, { encoding: 'utf8' });
    expect([status, stderr]).toEqual([1, expect.stringContaining('It was not changed.')]);
    expect(readFileSync(path, 'utf8')).toBe(games(9));
  });

  test.runIf(isPosix)('and keeps its mode, behind a link that stays a link', () => {
    const path = file('club.pgn', game(0));
    chmodSync(path, 0o640);
    symlinkSync(path, file('link.pgn'));
    plyline(['annotate', file('link.pgn'), '--in-place', ...FAST]);
    expect(readFileSync(path, 'utf8')).toContain('%eval');
    expect([statSync(path).mode & 0o777, lstatSync(file('link.pgn')).isSymbolicLink()]).toEqual([0o640, true]);
  });

  test('and keeps its hard links', () => {
    const path = file('club.pgn', game(0));
    linkSync(path, file('other.pgn'));
    plyline(['annotate', path, '--in-place', ...FAST]);
    expect(readFileSync(file('other.pgn'), 'utf8')).toContain('%eval');
    plyline(['strip', path, '--in-place']);
    expect([readFileSync(file('other.pgn'), 'utf8'), readdirSync(folder)]).toEqual([
      game(0),
      ['club.pgn', 'other.pgn'],
    ]);
  });

  test('and a run with other options takes nothing from an interrupted one', async () => {
    const out = file('out.pgn');
    const args = ['annotate', '-', '-o', out, '--jobs', '1', ...FAST];
    const child = spawn(process.execPath, [CLI_PATH, ...args, '--side', 'white'], {
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    child.stdin.write(games(80));
    await expect
      .poll(() => readFileSync(`${out}.plyline-partial`, 'utf8'), { timeout: 50_000 })
      .toContain('[Round "3"]');
    child.kill('SIGINT');
    await once(child, 'exit');
    expect(plyline(args, games(2)).err).toBe('');
    expect(readFileSync(out, 'utf8').match(/\[Plyline/g)).toHaveLength(2);
  });

  test('when the run is killed, and the next run goes on from there', async () => {
    const out = file('out.pgn', 'old');
    const args = ['annotate', '-', '-o', out, '--jobs', '1', ...FAST];
    // Its input never ends, so it is sure to be under way when it is killed.
    const child = spawn(process.execPath, [CLI_PATH, ...args], { stdio: ['pipe', 'ignore', 'ignore'] });
    child.stdin.write(games(80));
    const partial = () => readFileSync(`${out}.plyline-partial`, 'utf8');
    await expect.poll(partial, { timeout: 50_000 }).toContain('[Round "3"]');
    expect(plyline(args, games(6)).err).toContain('Another run is writing');
    child.kill('SIGKILL');
    await once(child, 'exit');
    expect(readFileSync(out, 'utf8')).toBe('old');

    const changed = games(3) + game(3, '1. c4 *') + game(4);
    expect(plyline(args, changed).err).toBe('plyline: Going on after game 3.\n');
    expect([readFileSync(out, 'utf8'), readdirSync(folder)]).toEqual([annotate(changed).out, ['out.pgn']]);
  });
});

const parallel = findOnPath('parallel');
if (!parallel) console.warn('Skipped the split run: GNU parallel is not installed.');

test.runIf(parallel || process.env.CI)('the recipe for many machines gives the same bytes as one process', () => {
  const manual = readFileSync(join(__dirname, '..', '..', 'docs', 'reference', 'databases.md'), 'utf8');
  const recipe = /```sh\n(parallel .*?)```/s.exec(manual)?.[1] ?? '';
  const quoting = game(7, '1. e4 {as in [Event "Hastings"]} e5 *');
  const text = `\ufeff${games(4)}${quoting}${game(8, '1. e5 *')}${games(3).replaceAll('\n', '\r\n')}`;
  file('games.pgn', text);
  file('hosts.txt', '2/:\n');
  const script = recipe
    .replace(/--block \S+/, '--block 250')
    .replace('plyline annotate', `"${process.execPath}" "${CLI_PATH}" annotate ${FAST.join(' ')}`);
  const { status, stderr } = spawnSync('sh', ['-c', script], {
    cwd: folder,
    env: { ...process.env, HOME: folder },
    encoding: 'utf8',
  });
  expect(status, stderr).toBe(0);
  expect(readFileSync(file('annotated.pgn'), 'utf8')).toBe(annotate(text).out);
});

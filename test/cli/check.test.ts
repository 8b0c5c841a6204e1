import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

const CLI = join(__dirname, '..', '..', 'dist', 'cli.js');

function check(args: string[], input = '') {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, 'check', ...args], { input, encoding: 'utf8' });
  return { status, stdout, stderr };
}

const CLEAN = '[Event "One"]\n[Result "*"]\n\n1. e4 e5 *\n\n';
const AMBIGUOUS = '[Event "Two"]\n\n1. d4 (1. c4) d5 2. Nf3 Nf6 3. Nd2 *\n\n';
const ATOMIC = '[Variant "Atomic"]\n\n1. Nf3 e5 2. Nxe5 *\n';
const MESSAGE = 'Nd2 is ambiguous: the knights on b1 and f3 can both go there. Write Nbd2 or Nfd2.';

test('problems go to standard output, the totals to standard error, and an error gives status 1', () => {
  expect(check(['-'], CLEAN + AMBIGUOUS + CLEAN)).toEqual({
    status: 1,
    stdout: `<stdin>:8:32: ${MESSAGE}\n`,
    stderr: '<stdin>: 3 games, 1 error, 0 warnings\n',
  });
});

test('a warning alone gives status 0', () => {
  expect(check(['-'], '[Result "1-0"] 1. e4 0-1')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(':1:22: warning: '),
  });
});

test('--json describes every game', () => {
  const { status, stdout } = check(['--json', '-'], CLEAN + AMBIGUOUS + ATOMIC);
  expect(status).toBe(1);
  expect(JSON.parse(stdout).games).toMatchObject([
    {
      tags: { Event: 'One', Result: '*' },
      plies: 2,
      fen: 'rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2',
      variations: 0,
      problems: [],
    },
    { plies: 4, variations: 1, problems: [{ severity: 'error', line: 8, column: 32, token: 'Nd2', message: MESSAGE }] },
    { unsupported: 'Atomic', plies: 3, fen: null },
  ]);
});

test('several files and folders are checked, with fences and positions, and a missing file costs no other', () => {
  const folder = mkdtempSync(join(tmpdir(), 'plyline-check-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'notes'));
  const files = {
    'a.pgn': CLEAN,
    'b.epd': 'k7/8/8/8/8/8/8/K7 w - - bm Kc1;\n',
    [join('notes', 'c.md')]: `1. e9 is prose.\n\n~~~pgn\n${AMBIGUOUS}~~~\n\n~~~fen\n8/8/8/8/8/8/8/K7 w\n~~~\n`,
    'other.txt': '1. e9',
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const [a, b, c] = Object.keys(files).map((name) => join(folder, name));

  const { status, stdout, stderr } = check(['none.pgn', folder]);
  expect([status, stdout.match(/^.*:\d+:\d+(?=: )/gm)]).toEqual([1, [`${b}:1:28`, `${c}:6:32`, `${c}:11:1`]]);
  expect(stderr).toMatch(
    /Cannot read none.pgn.*b.epd: 1 position, 1 error.*3 files: 2 games, 1 position, 3 errors, 0 warnings\n$/s,
  );
  expect(JSON.parse(check(['--json', a, c]).stdout)).toMatchObject({
    games: [{ file: a }, { file: c, line: 4, problems: [{ line: 6, token: 'Nd2' }] }],
    problems: [{ file: c, line: 11, code: 'bad-fen' }],
  });
});

test('--letters settles a game that two languages can read, and wants a language', () => {
  const statusWith = (...args: string[]) => check([...args, '-'], '1. e4 e5 2. Se2 *').status;
  expect([statusWith(), statusWith('--letters', 'German'), statusWith('--letters', 'xx')]).toEqual([1, 0, 2]);
});

test('an empty file has no games', () => {
  const { status, stdout } = check(['--json', '-'], '\ufeff\n; nothing yet\n');
  expect([status, JSON.parse(stdout)]).toEqual([0, { games: [] }]);
});

test('a missing file gives status 1, and a missing argument 2', () => {
  expect(check(['--json', 'none.pgn'])).toEqual({
    status: 1,
    stdout: '',
    stderr: 'plyline: Cannot read none.pgn: there is no such file.\n',
  });
  expect(check([]).status).toBe(2);
});

test.skipIf(process.platform === 'win32')("spells out the control characters of a file's name", () => {
  const folder = mkdtempSync(join(tmpdir(), 'plyline-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'a\x1b[31m.pgn'), AMBIGUOUS);
  const { stdout } = spawnSync(process.execPath, [CLI, 'check', folder], { encoding: 'utf8' });
  expect([stdout.includes(MESSAGE), stdout.includes('\x1b')]).toEqual([true, false]);
});

import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';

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

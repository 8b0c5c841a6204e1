import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { CLI_PATH } from '../../engines';

let folder: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "plyline's 100% "));
});
afterEach(() => rmSync(folder, { recursive: true, force: true }));

function run(program: string, ...words: string[]) {
  const env = { ...process.env, HOME: folder, XDG_CONFIG_HOME: folder, GIT_CONFIG_NOSYSTEM: '1' };
  return spawnSync(program, words, { cwd: folder, env, encoding: 'utf8' });
}
const git = (...words: string[]) =>
  run('git', '-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', ...words);
const plyline = (...words: string[]) => run(process.execPath, CLI_PATH, ...words);

const FILE = 'my lines.pgn';
const game = (moves: string) => `[Event "Réti"]\r\n\r\n1. e4 e5${moves} 2. Nf3 *\r\n`;
const write = (name: string, moves: string) => writeFileSync(join(folder, name), game(moves), 'latin1');
const read = (name = FILE) => readFileSync(join(folder, name), 'latin1');

function branches(base: string, pupil: string, coach: string): void {
  const commit = (moves: string) => {
    write(FILE, moves);
    git('add', '.');
    git('commit', '-m', 'Edit');
  };
  git('init');
  commit(base);
  git('checkout', '-b', 'pupil');
  commit(pupil);
  git('checkout', '-');
  commit(coach);
}

it('merges real branches once it is the driver, and leaves git to it where the driver is gone', () => {
  branches('', ' (1... e6)', ' (1... c5)');
  expect(plyline('merge', '--set-up-git').status).toBe(0);
  plyline('merge', '--set-up-git');
  expect(read('.gitattributes').match(/plyline/g)).toHaveLength(1);
  expect([git('merge', '--no-edit', 'pupil').status, read()]).toEqual([0, game(' (1... c5) (1... e6)')]);

  git('reset', '--hard', 'HEAD~');
  rmSync(join(folder, '.git', 'plyline'), { recursive: true });
  expect(git('merge', 'pupil').status).toBe(1);
  expect(plyline('check', FILE).stdout).toMatch(/^(my lines.pgn:[37]:1: This is a git conflict marker.*\n)+$/);
  expect([plyline('merge', '--resolve', FILE).status, read()]).toEqual([0, game(' (1... c5) (1... e6)')]);
});

it('stops git at a true conflict, and names its place', () => {
  branches(' {Fine.}', ' {Dull.}', ' {Best.}');
  plyline('merge', '--set-up-git');
  expect(git('merge', 'pupil')).toMatchObject({ status: 1, stderr: expect.stringContaining(`${FILE}:3:26: Merge`) });
  expect(read()).toContain('{Best.} {Dull.} {Merge conflict');
});

it('merges three files, with status 1 for a conflict and 2 for wrong usage', () => {
  for (const [name, moves] of Object.entries({ base: '', a: '!', b: ' {Café}', c: '?' })) write(name, moves);
  expect([plyline('merge', '--base', 'base', 'a', 'b', '-o', 'a').status, read('a')]).toEqual([0, game('! {Café}')]);
  expect(plyline('merge', '--base', 'base', 'a', 'c').status).toBe(1);
  expect(plyline('merge', '--base', 'base', 'a').status).toBe(2);
});

import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeFen } from '../../src/chess/fen/fen';
import { parsePositionText } from '../../src/chess/fen/position-text';
import { describeShared, sharedPath } from '../shared-data';

const CLI = join(__dirname, '..', '..', 'dist', 'cli.js');

function run(args: string[], input = '') {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], { input, encoding: 'utf8' });
  return { status, stdout, said: (stdout + stderr).replace(/\s+/g, ' ') };
}

const firstThreeFields = (fen: string): string => fen.split(' ').slice(0, 3).join(' ');

/** The cases about reading. Those about verdicts and engines have tests of their own. */
describeShared('the reported faults in reading', () => {
  const all = JSON.parse(readFileSync(sharedPath('more-cases', 'cases.json'), 'utf8'));
  const cases = all.map((each) => ({ ...each, path: sharedPath('more-cases', each.file) }));
  const games = cases.filter(({ kind }) => kind === 'pgn');
  const positions = cases.filter(({ fen }) => fen);
  const commands = cases.filter(({ kind, args }) => kind === 'command' && ['check', 'report', 'epd'].includes(args[0]));

  test('are all there', () => {
    expect([games.length, positions.length, commands.length]).toEqual([9, 2, 9]);
  });

  test.each(games)('$file', ({ path, args = [], convert, games: expected }) => {
    if (convert)
      expect(run(['check', path])).toMatchObject({ status: 1, said: expect.stringContaining('plyline convert') });
    const { status, stdout } = convert
      ? run(['check', '--json', '-'], run(['convert', path]).stdout)
      : run(['check', '--json', ...args, path]);
    const read = JSON.parse(stdout).games.map((game) => ({ ...game, fen: firstThreeFields(game.fen) }));
    expect([status, read]).toMatchObject([0, expected]);
  });

  test.each(positions)('$file', ({ path, fen }) => {
    const read = parsePositionText(readFileSync(path, 'utf8'));
    expect('error' in read ? read.error : firstThreeFields(makeFen(read.start))).toBe(fen);
  });

  test.each(commands)('$file', ({ path, args, status, says, never }) => {
    const result = run([...args, path]);
    expect(result).toMatchObject({ status, said: expect.stringMatching(new RegExp(says, 'i')) });
    if (never) expect(result.said).not.toMatch(new RegExp(never, 'i'));
  });
});

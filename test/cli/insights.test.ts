import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { gameText, HANGS, lostBy, times } from '../collection/insights/games';
import { plyline } from '../engines';

const root = mkdtempSync(join(tmpdir(), 'plyline-insights-'));
afterAll(() => rmSync(root, { recursive: true }));
const [cache, folder] = [join(root, 'cache'), join(root, 'games')];
for (const name of ['XDG_CACHE_HOME', 'LOCALAPPDATA', 'HOME']) vi.stubEnv(name, cache);

const MISSED_MATE = '[White "Ister, Vela"]\n[Black "Dovrik, Pell"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. d3 Nxh5 0-1\n';
const QUICKLY = ['--player', 'ister', '--nodes', '2000', '--jobs', '1'];
const games = join(folder, 'club.pgn');
mkdirSync(folder);
writeFileSync(games, MISSED_MATE);

const entries = () =>
  readdirSync(cache, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.parentPath.includes('reviews'))
    .map((entry) => join(entry.parentPath, entry.name));

test('insights opens with what costs the most, and starts no engine for annotated games', () => {
  const input = [
    ...times(7, () => gameText()),
    ...times(4, () => lostBy(HANGS)),
    lostBy(HANGS, { tags: { Date: '2030' } }),
  ];
  const filter = ['--player', 'vela ister', '--engine', join(root, 'no-engine')];
  const { status, out } = plyline(['insights', '-', ...filter], input.join(''));
  expect([status, out.split('\n')[0]]).toEqual([0, expect.stringMatching(/^Ister, Vela: 12 games.*7 of 12 points/)]);
  expect(out).toMatch(/Leaving pieces hanging: about 2\.4 points\n.*\n.*\n.*:\d+:4: 5\. Ba6\?\? hangs material\./);
  const since = plyline(['insights', '-', ...filter, '--since', '2030', '--json'], input.join(''));
  expect(JSON.parse(since.out).overall).toMatchObject({ games: 1, losses: 1 });
});

test('insights reviews other games once for each limit, and a damaged cache changes nothing', () => {
  const first = plyline(['insights', folder, '--json', ...QUICKLY]);
  expect(JSON.parse(first.out).moves[0]).toMatchObject({
    file: games,
    line: 4,
    column: MISSED_MATE.split('\n')[3].indexOf('d3') + 1,
    san: 'd3',
    best: 'Qxf7#',
  });
  const [entry, ...others] = entries();
  const stored = readFileSync(entry, 'utf8');
  writeFileSync(entry, stored.replace('"blunder"', '"mistake"'));
  expect(plyline(['insights', folder, '--json', ...QUICKLY])).toEqual(first);
  expect([readFileSync(entry, 'utf8'), others]).toEqual([stored, []]);
  plyline(['insights', folder, ...QUICKLY, '--nodes', '1000']);
  expect(entries()).toHaveLength(2);
});

test('insights names the players when it is given none, or an unknown one', () => {
  const names = expect.stringContaining('"Ister, Vela" (1 game)');
  expect(plyline(['insights', games])).toEqual({ status: 2, out: '', err: names });
  expect(plyline(['insights', games, '--player', 'Istre'])).toEqual({ status: 1, out: '', err: names });
});

test('puzzles replaces its own earlier output, and never the games', () => {
  const output = join(folder, 'puzzles.pgn');
  for (const _ of ['first', 'again']) {
    expect(plyline(['puzzles', folder, '-o', output, ...QUICKLY])).toEqual({
      status: 0,
      out: '',
      err: '1 puzzle from 1 game.\n',
    });
    expect(readFileSync(output, 'utf8').replace(/\s+/g, ' ')).toMatch(/mate in 1\..* 4\. Qxf7#/);
  }
  expect(plyline(['puzzles', folder, '-o', games, ...QUICKLY]).status).toBe(2);
  expect(readFileSync(games, 'utf8')).toBe(MISSED_MATE);
});

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { plyline } from '../../engines';

const folder = mkdtempSync(join(tmpdir(), 'plyline-repertoire-'));
const [white, games] = [join(folder, 'white.pgn'), join(folder, 'games.pgn')];
vi.stubEnv('XDG_CACHE_HOME', join(folder, '.cache'));
afterAll(() => rmSync(folder, { recursive: true }));

const game = (first: string, second: string, moves: string): string =>
  `[White "${first}"]\n[Black "${second}"]\n\n${moves}\n\n`;
const GAMES = [
  game('Ister', 'Orn', '1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0'),
  game('Dovrik', 'Orn', '1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0'),
  game('Ister', 'Dovrik', '1. e4 c6 0-1'),
].join('');
writeFileSync(games, GAMES);
writeFileSync(white, '\ufeff1. e4 e5 2. Nf3\r\n(2. Ba6) (2. Qg4? d5) *\r\n');

const check = (...args: string[]) => plyline(['repertoire', white, '--side', 'white', '--effort', 'quick', ...args]);

test("repertoire finds own mistakes, the player's gaps and departures, and the opponent's recurring errors", () => {
  const { status, out } = check('--games', folder, '--player', 'ister', '--opponent', 'orn', '--json');
  expect(status).toBe(0);
  expect(JSON.parse(out)).toMatchObject({
    games: 2,
    conflicts: [],
    errors: [{ san: 'Ba6', verdict: 'blunder', file: white, line: 2, column: 5, reason: { kind: 'hanging' } }],
    gaps: [{ fen: 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1', san: 'c6', games: 1 }],
    departures: [
      { san: 'Qh5', by: 'player', prepared: ['Nf3', 'Ba6'], latest: [{ file: games, line: 1, ply: 3 }] },
      { san: 'c6', by: 'opponent' },
    ],
    opponent: { lines: [{ san: 'e5', games: 2, white: 2 }], errors: [{ san: 'Nf6', games: 2, verdict: 'blunder' }] },
  });
});

test('each row of the text starts with its place, and nothing is claimed of an engine that was not asked', () => {
  const { out } = check('--games', games, '--no-errors');
  expect(out).toContain(`  ${white}:1:4: 1. e4 c6\n      1 game: +0 =0 -1, 0%. No answer.`);
  expect(out).not.toContain('Mistakes');
});

test('a filter needs games, and an illegal move is named', () => {
  expect(check('--since', '2024')).toMatchObject({ status: 2, err: expect.stringContaining('--games') });
  const { status, err } = plyline(['repertoire', '-', '--side', 'black', '--no-errors'], '1. e4 c5 2. Ke3 *');
  expect([status, err]).toEqual([1, expect.stringMatching(/^<stdin>:1:13: /)]);
});

test('merge does not replace the games with their tree, nor merge its own tree again', () => {
  expect(plyline(['merge', games, '-o', games]).status).toBe(2);
  expect(readFileSync(games, 'utf8')).toBe(GAMES);
  const run = () => plyline(['merge', folder, '--plies', '1', '-o', join(folder, 'tree.pgn')]).err;
  expect([run(), run()]).toEqual(['Merged 4 games into 1 move.\n', 'Merged 4 games into 1 move.\n']);
});

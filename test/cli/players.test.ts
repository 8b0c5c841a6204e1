import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { CLI_PATH, plyline } from '../engines';
import { describeShared, sharedPath } from '../shared-data';

const folder = mkdtempSync(join(tmpdir(), 'plyline-players-'));
vi.stubEnv('XDG_CACHE_HOME', join(folder, '.cache'));
afterAll(() => rmSync(folder, { recursive: true }));

const game = (white: string, black: string, moves: string, tags = '') =>
  `[White "${white}"]\n[Black "${black}"]\n${tags}\n${moves}\n\n`;

function saved(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const [LOSS, WIN] = [game('evil_bob', 'bob', '1. e4 e5 1-0'), game('bob', 'ann', '1. d4 d5 1-0')];

test('an exact name is that player alone, in a pipe as in a file', () => {
  const flags = ['--player', 'bob', '--result', 'win'];
  expect(plyline(['find', saved('bob.pgn', LOSS + WIN), ...flags]).out).toBe(WIN);
  const text = game('Bob Stone', 'ann', '1. c4 {[%eval 0.1]} c5 {[%eval 0.1]} 1-0') + WIN;
  const { out, err } = plyline(['report', '-', '--json', '--player', 'bob'], text);
  expect([JSON.parse(out).games.length, err]).toEqual([1, expect.stringContaining('left out: "Bob Stone"')]);
});

test('find gives a game once, and says what it left out', () => {
  const file = saved('twice.pgn', WIN + WIN + game('bob', 'cy', '1. c4 1-0', '[Date "6/7/2024"]\n'));
  expect(plyline(['find', file, '--position', 'd4'])).toMatchObject({
    out: WIN,
    err: expect.stringMatching(/copies.*1 game/),
  });
  expect(plyline(['find', file, '--position', 'd4', '--keep-copies']).out).toBe(WIN + WIN);
  expect(plyline(['find', file, '--since', '2024-06']).err).toMatch(/perhaps of that time: 3 games whose Date/);
});

test('find keeps a game of tags alone apart from one with none', () => {
  const { out } = plyline(['find', saved('a.pgn', '[White "ann"]\n'), saved('b.pgn', '1. e4 e5 *\n')]);
  expect(JSON.parse(plyline(['check', '--json', '-'], out).out).games).toHaveLength(2);
});

test('a board alone is found with any side to move and any rights', () => {
  const file = saved('board.pgn', game('ann', 'bob', '1. e4 Nf6 2. e5 d5 3. exd6 1-0'));
  const moves = (board: string) => JSON.parse(plyline(['explore', file, '--json', '--position', board]).out).moves;
  expect(moves('rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR')).toMatchObject([{ san: 'Nf6' }]);
  expect(moves('rnbqkb1r/ppp1pppp/5n2/3pP3/8/8/PPPP1PPP/RNBQKBNR w')).toMatchObject([{ san: 'exd6' }]);
  expect(moves('rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b - -')).toEqual([]);
});

test('analyze takes the moves that explore takes', () => {
  const { fen } = JSON.parse(plyline(['analyze', '1. e4 c5', '--nodes', '100', '--json']).out);
  expect(fen).toBe('rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2');
});

describeShared('the reported faults in who played, and which games', () => {
  const all = JSON.parse(readFileSync(sharedPath('open-cases', 'cases.json'), 'utf8'));
  const cases = all.filter(({ file }) => /^1(?:1[3-9]|2[0-2])-/.test(file));

  test('are all there', () => expect(cases).toHaveLength(10));

  test.each<{ file: string; args: string[]; status: number; says: string }>(cases)(
    '$file',
    ({ file, args, status, says }) => {
      const result = plyline([...args, sharedPath('open-cases', file)]);
      const said = (result.out + result.err).replace(/\s+/g, ' ');
      expect([result.status, said]).toEqual([status, expect.stringMatching(new RegExp(says, 'i'))]);
    },
  );
});

test('a pipe that stays open does not hold up the games that have come', async () => {
  const child = spawn(process.execPath, [CLI_PATH, 'report', '-', '--player', 'bob']);
  child.stdin.write(WIN.repeat(100));
  const [out] = await once(child.stdout, 'data');
  child.stdin.end();
  expect(`${out}`).toContain('Game 1, line 1: bob');
});

test('a game with too many moves is refused, and costs report no other game', () => {
  const text = game('a', 'b', `${'Nf3 Nf6 Ng1 Ng8\n'.repeat(50_001)}*`) + WIN;
  const refusal = expect.stringContaining('at most 200000 moves');
  expect(plyline(['report', '-'], text)).toMatchObject({
    status: 1,
    err: refusal,
    out: expect.stringMatching(/^Game 2/),
  });
  expect(plyline(['export', '-'], text)).toMatchObject({ status: 1, err: refusal, out: '' });
});

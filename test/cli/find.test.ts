import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { plyline } from '../engines';

const DIRECT = '[White "Ister, Vela"]\r\n[Result "1-0"]\r\n\r\n1. d4 Nf6 2. c4 {as   typed} e6 3. Nc3 1-0\r\n\r\n';
const OTHER = '[White "Dovrik, Pell"]\r\n\r\n1. e4 e5 *\r\n\r\n';
const TRANSPOSED = '[White "Dovrik, Pell"]\r\n[Result "0-1"]\r\n\r\n1. c4 e6 2. d4 Nf6 3. g3 0-1';
const IN_VARIATION = '[White "Ister, Vela"]\n\n1. d4 Nf6 2. Nf3 (2. c4 e6 3. Nc3) *\n';
const POSITION = ['--position', 'rnbqkb1r/pppp1ppp/4pn2/8/2PP4/8/PP2PPPP/RNBQKBNR w KQkq - 0 3'];

const folder = mkdtempSync(join(tmpdir(), 'plyline-find-'));
const [first, second] = [join(folder, 'a.pgn'), join(folder, 'b.pgn')];
vi.stubEnv('XDG_CACHE_HOME', join(folder, '.cache'));
afterAll(() => rmSync(folder, { recursive: true }));
writeFileSync(first, DIRECT + OTHER + TRANSPOSED);
writeFileSync(second, `\ufeff${IN_VARIATION}`);

test('find writes the games that reach a position as they are, with a blank line between files', () => {
  const { status, out, err } = plyline(['find', folder, ...POSITION]);
  expect([status, out, err]).toEqual([0, `${DIRECT}${TRANSPOSED}\r\n\r\n${IN_VARIATION}`, 'Found 3 of 4 games.\n']);
});

test('find --json gives the place, the ply and the tags', () => {
  expect(
    JSON.parse(plyline(['find', folder, '--position', 'd4 Nf6 c4 e6', '--player', 'ister', '--json']).out),
  ).toEqual({
    games: [
      { file: first, line: 1, ply: 4, tags: { White: 'Ister, Vela', Result: '1-0' } },
      { file: second, line: 1, ply: 4, inVariation: true, tags: { White: 'Ister, Vela' } },
    ],
  });
  expect(JSON.parse(plyline(['find', second, ...POSITION, '--main-line', '--json']).out)).toEqual({ games: [] });
});

test('explore counts main lines, by transposition too', () => {
  expect(JSON.parse(plyline(['explore', folder, ...POSITION, '--json']).out)).toEqual({
    games: 2,
    moves: [
      { san: 'Nc3', uci: 'b1c3', games: 1, white: 1, draws: 0, black: 0 },
      { san: 'g3', uci: 'g2g3', games: 1, white: 0, draws: 0, black: 1 },
    ],
  });
  expect(plyline(['explore', folder]).out).toMatch(/^1\. d4 +2 +1 +0 +0 +100%$/m);
});

test('standard input is searched as far as it is legal, and a missing file stops nothing else', () => {
  const faulty = '[White "Ister, Vela"]\n\n1. e4 e5 2. Ke3 *\n';
  const { status, out, err } = plyline(
    ['find', join(folder, 'none.pgn'), '-', '--position', '1. e4 e5'],
    DIRECT + faulty,
  );
  expect([status, out]).toEqual([1, faulty]);
  expect(err).toMatch(/no such file.*\n<stdin>:6: This game has an error/);
});

test.each([
  [['--side', 'white'], 2, 'needs --player'],
  [['--since', '2024-13'], 2, 'a year, a month or a day'],
  [['--opening', 'B99-B20'], 2, 'B20-B99'],
  [['--position', '1. e4 e4'], 1, 'In --position'],
])('%j is refused', (flags, status, message) => {
  expect(plyline(['explore', first, ...flags])).toMatchObject({
    status,
    out: '',
    err: expect.stringContaining(message),
  });
});

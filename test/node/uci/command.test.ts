import { copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { parseCommand } from '../../../src/node/uci/command';
import { UciEngine } from '../../../src/node/uci/engine';
import { FAKE_ENGINE, plyline } from '../../engines';

const folder = mkdtempSync(join(tmpdir(), 'plyline engines '));
const script = join(folder, 'my engine.cjs');
copyFileSync(FAKE_ENGINE, script);
afterAll(() => rmSync(folder, { recursive: true }));

it.each([
  ['stockfish', 'stockfish', []],
  ['node "my engines/a.js"  uci', 'node', ['my engines/a.js', 'uci']],
  [
    `lc0 --weights="C:\\my nets\\a" 'b c' o'clock $HOME;`,
    'lc0',
    ['--weights=C:\\my nets\\a', 'b c', "o'clock", '$HOME;'],
  ],
  ['node ~/a.js', 'node', [`${homedir()}/a.js`]],
  [script, script, []],
  [`"${script}" uci`, script, ['uci']],
  ['"./my engine.cjs" uci', script, ['uci']],
  [join(folder, 'not here'), join(folder, 'not here'), []],
])('reads the command %s', (command, path, args) => {
  expect(parseCommand(command, folder)).toEqual({ path, args });
});

it("looks for an engine's script in the folder given", async () => {
  const engine = new UciEngine({ path: `"${process.execPath}" "my engine.cjs" none`, folder });
  expect(await engine.identify().finally(() => engine.dispose())).toBe('Fake 1.0');
});

it('runs a suite on an engine that prints only its move, and logs the traffic', () => {
  const start = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -';
  const suite = ['bm e4;', 'bm d4;', 'am d4;', 'dm 2;'].map((goal) => `${start} ${goal}\n`).join('');
  const log = join(folder, 'uci.log');
  const engine = `"${process.execPath}" "${script}" scoreless`;
  const { status, out } = plyline(['epd', '-', '--engine', engine, '--engine-log', log, '--json'], suite);
  const { positions } = JSON.parse(out);
  expect(status).toBe(0);
  expect(positions.map(({ solved }: { solved: boolean }) => solved)).toEqual([true, false, true, false]);
  expect(positions[1]).toMatchObject({ found: '1. e4 (no score)', san: ['e4'], uci: ['e2e4'] });
  expect(positions[1]).not.toHaveProperty('score');
  const traffic = readFileSync(log, 'utf8');
  expect(traffic.match(/^[\d.]+ \d+ > uci$/gm)).toHaveLength(1);
  expect(traffic.match(/> go movetime 1000\n[\d.]+ \d+ < bestmove e2e4$/gm)).toHaveLength(4);
});

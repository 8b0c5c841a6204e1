import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { CLI_PATH, plyline, talkTo } from '../engines';

const MATE = '6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1';
const folder = mkdtempSync(join(tmpdir(), 'plyline-'));
afterAll(() => rmSync(folder, { recursive: true }));

const rows = (out: string) =>
  out
    .trimEnd()
    .split('\n')
    .map((line) => ({ ...JSON.parse(line), timeMs: 0 }));

it('gives a line for each position of a file, in order, whatever the number of jobs', () => {
  const file = join(folder, 'my positions.fen');
  writeFileSync(
    file,
    `\ufeff${['# openings', 'startpos moves e4', '', 'k7/8/8/8/8/8/8/8 w - -', MATE].join('\r\n')}`,
    'utf16le',
  );
  const [one, three] = ['1', '3'].map((jobs) =>
    plyline(['analyze', file, '--nodes', '5000', '--json', '--jobs', jobs]),
  );
  expect(rows(one.out)).toMatchObject([
    { line: 2, fen: expect.stringContaining('4P3') },
    { line: 4, error: expect.stringContaining('king') },
    { line: 5, lines: [{ score: { mate: 1 } }] },
  ]);
  expect(one).toMatchObject({ status: 1, err: expect.stringContaining('my positions.fen:4:1: ') });
  expect(rows(three.out)).toEqual(rows(one.out));
});

it('answers each line of a stream before the next one comes', async () => {
  const analyzer = talkTo(process.execPath, [CLI_PATH, 'analyze', '-', '--depth', '2', '--json']);
  for (const position of ['startpos', MATE]) {
    analyzer.send(position);
    expect(await analyzer.until(/"depth"/)).toHaveLength(1);
  }
  analyzer.kill();
});

it('scores the chosen move, or says why it cannot be played', () => {
  const [result] = rows(plyline(['analyze', MATE, '--move', 'Ra2', '--depth', '4', '--json']).out);
  expect(result.lines.map(({ uci }) => uci[0])).toEqual(['a1a2']);
  expect(plyline(['analyze', MATE, '--move', 'Rb2'])).toMatchObject({ status: 1, err: expect.stringContaining('Rb2') });
});

it('names a missing file without passing its escape sequences on', () => {
  const { status, err } = plyline(['analyze', 'a\x1b[2J.fen']);
  expect([status, err]).toEqual([1, 'plyline: Cannot read a\\u001b[2J.fen: there is no such file.\n']);
});

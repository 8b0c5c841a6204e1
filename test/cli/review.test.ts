import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Chess } from 'chess.js';
import { afterAll, expect, test } from 'vitest';
import { CLI_PATH, plyline } from '../engines';
import { describeShared, sharedPath } from '../shared-data';

const SCHOLAR = '[White "Ister, Vela"]\n[Black "Dovrik, Pell"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n';
const SET_UP = '[White "Dovrik, Pell"]\n[FEN "6k1/5ppp/8/8/8/2r5/5PPP/R5K1 b - - 0 1"]\n\n1... Rc2 2. Ra8+ Rc8 *\n\n';

const folder = mkdtempSync(join(tmpdir(), 'plyline-review-'));
afterAll(() => rmSync(folder, { recursive: true }));
mkdirSync(join(folder, 'more'));
writeFileSync(join(folder, 'a.pgn'), SCHOLAR);
writeFileSync(join(folder, 'more', 'b.pgn'), SET_UP);

interface Printed {
  moves: { san: string; score?: object; verdict?: string; fen: string; best?: string[]; reason?: { san: string[] } }[];
}

test('review gives each move of a folder its facts, with lines that can be played, and changes nothing', () => {
  const { status, out } = plyline(['review', folder, '--json']);
  const { games, totals } = JSON.parse(out);
  expect([status, readFileSync(join(folder, 'a.pgn'), 'utf8')]).toEqual([0, SCHOLAR]);
  expect(games[0]).toMatchObject({ tags: { White: 'Ister, Vela' }, black: { name: 'Dovrik, Pell' } });
  expect(games[0].moves[5]).toMatchObject({
    phase: 'opening',
    verdict: 'blunder',
    reason: { kind: 'mate', text: expect.stringContaining('Qxf7#'), san: ['Nf6', 'Qxf7#'] },
  });
  const lines = (games as Printed[])
    .flatMap(({ moves }) => moves)
    .flatMap(({ fen, best, reason }) => (best && reason ? [best, reason.san].map((line) => ({ fen, line })) : []));
  expect(lines.length).toBeGreaterThanOrEqual(4);
  for (const { fen, line } of lines) {
    const board = new Chess(fen);
    expect(line.map((san) => board.move(san).san)).toEqual(line);
  }
  expect(totals).toMatchObject({ games: 2, players: [{ name: 'Dovrik, Pell', games: 2 }, { games: 1 }] });
});

test('report on what annotate wrote says what review says, also of the first move of a set-up game', () => {
  const facts = (args: string[], input: string) =>
    JSON.parse(plyline([...args, '-', '--json'], input).out).games.map((game: Printed & Record<string, unknown>) => ({
      players: [game.white, game.black],
      moves: game.moves.map(({ san, score, verdict }) => ({ san, score, verdict })),
    }));
  const reviewed = facts(['review'], SCHOLAR + SET_UP);
  expect(reviewed[1].moves[0].verdict).toBe('blunder');
  expect(facts(['report'], plyline(['annotate', '-'], SCHOLAR + SET_UP).out)).toEqual(reviewed);
});

test('review judges what is legal, reports the fault, and goes on past a file that is missing', () => {
  const { status, out, err } = plyline(['review', join(folder, 'none.pgn'), '-'], '1. e4 e5 2. Ba6 Ke6 *');
  expect(out).toMatch(/2\. Ba6\?\? +-\d\.\d\d +Blunder\. .*bishop.* was best\./);
  expect([status, err]).toEqual([1, expect.stringMatching(/none\.pgn: there is no such file.*<stdin>:1:17: /s)]);
});

test("review --variations checks an author's lines and glyphs, at their places in an annotated file", () => {
  const { out: text } = plyline(
    ['annotate', '-'],
    '1. e4 e5\r\n2. Qh5 (2. Ba6 Nxa6 +-) Nc6 (2... Ke7?? 3. Qxe5#) 3. Bc4 Nf6! *',
  );
  const { status, out } = plyline(['review', '-', '--variations', '--json'], text);
  const rows = text.split('\r\n');
  const found = JSON.parse(out).games[0].objections.map(({ line, column, kind, san }) => [
    kind,
    san,
    rows[line - 1].slice(column - 1).split(/[ )]/)[0],
  ]);
  expect([status, ...found]).toEqual([0, ['variation', 'Ba6', 'Ba6'], ['glyph', 'Nxa6', '+-'], ['glyph', 'Nf6', '!']]);
  const printed = plyline(['review', '-', '--variations', '--side', 'white'], text).out;
  expect(printed.match(/<stdin>:.*/g)).toEqual([expect.stringMatching(/:\d+:\d+: 2\. Ba6: Blunder\. .*bishop/)]);
});

test.runIf(process.platform === 'linux')('review works in 2 GB of addresses, however many jobs are asked for', () => {
  const command = ['-c', 'ulimit -v 2000000; exec "$@"', 'sh', process.execPath, CLI_PATH, 'review', '-'];
  const flags = ['--jobs', '64', '--nodes', '100', '--no-cache'];
  const { status, stdout } = spawnSync('sh', [...command, ...flags], { input: SCHOLAR.repeat(20), encoding: 'utf8' });
  expect([status, stdout]).toEqual([0, expect.stringContaining('Totals: 20 games')]);
});

test("report --player takes that player's side of that player's games, and ends with the totals", () => {
  const game = (white: string, black: string) =>
    `[White "${white}"]\n[Black "${black}"]\n\n1. f3 {[%eval -0.6]} e5 {[%eval -0.6]} 2. g4 {[%eval #-1]} *\n\n`;
  const input = game('Ister, Vela', 'Oda') + game('Oda', 'Pell') + game('Pell', 'Ister, Vela');
  const { out } = plyline(['report', '-', '--player', 'vela ister'], input);
  expect(out.match(/(White|Black) \(.*?\)/g)).toEqual(['White (Ister, Vela)', 'Black (Ister, Vela)']);
  expect(out).toMatch(
    /\nTotals for Ister, Vela: 2 games, \d+% accuracy, \d+ ACPL, 1 inaccuracy, 0 mistakes, 1 blunder\.\n$/,
  );
  expect(plyline(['report', '-', '--player', 'nobody'], input).err).toContain('no game of "nobody"');
});

test('report names a score that it cannot read', () => {
  const { status, err } = plyline(['report', '-'], '1. e4 {[%eval good]} *');
  expect([status, err]).toEqual([0, expect.stringMatching(/^<stdin>:1:8: warning: .*\[%eval good\] cannot be read/)]);
});

describeShared("other programs' scores", () => {
  const cases: { file: string; args?: string[]; status: number; says: string; never?: string }[] = JSON.parse(
    readFileSync(sharedPath('more-cases', 'cases.json'), 'utf8'),
  );
  test.each(cases.filter(({ args }) => args?.[0] === 'report'))('$file', ({ file, args = [], status, says, never }) => {
    const result = plyline([...args, sharedPath('more-cases', file)]);
    expect([result.status, result.out]).toEqual([status, expect.stringMatching(new RegExp(says, 'i'))]);
    if (never) expect(result.out).not.toMatch(new RegExp(never, 'i'));
  });
});

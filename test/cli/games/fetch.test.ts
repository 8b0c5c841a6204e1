import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { CLI_PATH } from '../../engines';
import { pgnOf, StandInSites } from '../../stand-in-sites';

const GAMES = ['01-05', '02-10', '03-15', '04-20'].map((day, index) => ({
  id: `1000000${index}`,
  at: `2024-${day}T10:00:00`,
}));
const LATER = { id: '10000009', at: '2024-05-25T10:00:00' };

let [sites, address, folder, file]: [StandInSites?, string?, string?, string?] = [];
beforeEach(async () => {
  sites = Object.assign(new StandInSites(), { games: [...GAMES] });
  address = await sites.start();
  folder = mkdtempSync(join(tmpdir(), 'plyline-fetch-'));
  file = join(folder, 'games.pgn');
});
afterEach(() => {
  sites.close();
  rmSync(folder, { recursive: true });
});

function run(source: string, ...flags: string[]): Promise<{ status: unknown; err: string }> {
  const homes = { HOME: folder, XDG_CACHE_HOME: folder, LOCALAPPDATA: folder };
  const env = { ...process.env, ...homes, PLYLINE_LICHESS_URL: address, PLYLINE_CHESSCOM_URL: address };
  return new Promise((resolve) =>
    execFile(process.execPath, [CLI_PATH, 'fetch', source, '-o', file, ...flags], { env }, (error, _, err) =>
      resolve({ status: error?.code ?? 0, err }),
    ),
  );
}

const read = () => readFileSync(file, 'utf8');
const fileOf = (games = GAMES, site = 'lichess') => games.map((game) => pgnOf(game, site)).join('\n');

it('adds only what is new, a late correspondence game too, and keeps every byte of the rest', async () => {
  expect(await run('lichess:Ann_1')).toEqual({ status: 0, err: `Added 4 games to ${file}.\n` });
  expect(read()).toBe(fileOf());
  expect(sites.requests[0].url).toMatch(/clocks=true&evals=true/);
  expect(sites.requests[0].headers['user-agent']).toMatch(/^Plyline\//);

  const edit = (text: string) => text.replace('Bc4', 'Bc4 {Café}').replaceAll('\n', '\r\n');
  writeFileSync(file, edit(read()), 'latin1');
  const late = { id: '10000008', at: '2024-02-01T10:00:00', kind: 'correspondence' };
  Object.assign(sites, { games: [...GAMES, late, LATER], gamesSent: 0 });
  expect((await run('lichess:ann_1')).err).toContain('Added 2 games');
  expect(readFileSync(file, 'latin1')).toBe(edit(fileOf([GAMES[0], late, ...GAMES.slice(1), LATER])));
  expect(sites.gamesSent).toBe(3);
});

it.each(['chess960', 'threeCheck'])('adds a late game that the site files under %s', async (kind) => {
  await run('lichess:Ann_1');
  const late = { id: '10000008', at: '2024-02-01T10:00:00', kind };
  sites.games = [...GAMES, late];
  await run('lichess:Ann_1');
  expect(read()).toBe(fileOf([GAMES[0], late, ...GAMES.slice(1)]));
});

it.each(['lichess', 'chess.com'])('fills the gaps that dates have left on %s', async (site) => {
  await run(`${site}:Ann_1`, '--since', '2024-02', '--until', '2024-02-10');
  await run(`${site}:Ann_1`, '--since', '2024-04-20');
  expect(read()).toBe(fileOf([GAMES[1], GAMES[3]], site));
  await run(`${site}:Ann_1`);
  expect(read()).toBe(fileOf(GAMES, site));
  sites.gamesSent = 0;
  expect([(await run(`${site}:Ann_1`)).err, sites.gamesSent]).toEqual([`There is no new game for ${file}.\n`, 1]);
});

it('knows a game that has lost its address, and asks again for one that the file lacks', async () => {
  await run('lichess:Ann_1');
  const bare = pgnOf(GAMES[0]).replace(/\[Site.*\n/, '');
  writeFileSync(file, bare);
  await run('lichess:Ann_1');
  expect(read()).toBe(`${bare}\n${fileOf(GAMES.slice(1))}`);
});

const cutAt = (length: number) => (response, body: string) =>
  response.write(body.slice(0, length), () => response.destroy());
const tooMany = (response) => response.writeHead(429, { 'Retry-After': '0' }).end();
const page = (status: number) => (response) =>
  response.writeHead(status, { 'Content-Type': 'text/html' }).end('<html>1. e4</html>');

it('goes on after a cut and a 429', async () => {
  sites.faults = [cutAt(pgnOf(GAMES[0]).length * 2.9), tooMany];
  expect(await run('lichess:Ann_1')).toEqual({ status: 0, err: expect.stringMatching(/429.*\nAdded 4 games/) });
  expect(read()).toBe(fileOf());
});

it('keeps the whole games when the connection is cut for good', async () => {
  sites.faults = [cutAt(pgnOf(GAMES[0]).length * 1.9), cutAt(30), (response, body) => response.end(body.slice(0, 99))];
  expect(await run('lichess:Ann_1')).toEqual({ status: 1, err: expect.stringMatching(/was cut. Added 1 game /) });
  expect(read()).toBe(pgnOf(GAMES[0]));
});

it.each([
  ['lichess:Nobody', [], 'Lichess has no player named Nobody.'],
  ['chess.com:Nobody', [], 'chess.com has no player named Nobody.'],
  ['https://lichess.org/study/private1', [], 'no public study private1'],
  ['lichess:Ann_1', [page(200)], 'web page'],
  ['chess.com:Ann_1', [page(403)], 'web page in place of games (status 403)'],
  ['lichess:Ann_1', [tooMany, tooMany, tooMany], 'still limiting'],
])('writes nothing for %s, and says why (%#)', async (source, faults, message) => {
  sites.faults = faults;
  expect(await run(source)).toEqual({ status: 1, err: expect.stringContaining(message) });
  expect(existsSync(file)).toBe(false);
});

it("adds a study's new chapters in its own order", async () => {
  const chapter = (id: string, day: string) =>
    `[Event "Study"]\n[ChapterURL "https://lichess.org/study/abcd1234/${id}"]\n[UTCDate "2024.01.${day}"]\n\n1. e4 *\n`;
  const [one, two, three] = [chapter('chapter1', '20'), chapter('chapter2', '10'), chapter('chapter3', '01')];
  sites.study = `${one}\n\n${two}\n\n`;
  await run('https://lichess.org/study/abcd1234/chapter2#3');
  sites.study = `${one.replace('e4', 'd4')}\n\n${two}\n\n${three}\n\n`;
  expect((await run('lichess.org/study/abcd1234')).err).toContain('Added 1 chapter');
  expect(read()).toBe([one, two, three].join('\n'));
});

import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import iconv from 'iconv-lite';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Indexer } from '../../../src/collection/index/indexer';
import { type IndexOptions, stateOf } from '../../../src/node/collection/indexed-file';
import { selectGames } from '../../../src/node/collection/select';
import { Random } from '../../../tools/random';

const game = (white: string, round = 0) => `[Event "?"]\n[Round "${round}"]\n[White "${white}"]\n\n1. e4 e5 *\n\n`;
/** Enough for three segments. */
const MANY = Array.from({ length: 4200 }, (_, round) => game(round % 700 === 1 ? 'Ann' : 'Bob', round)).join('');
const ANNS = [1, 701, 1401, 2101, 2801, 3501].map((round) => game('Ann', round));

let folder: string;
let file: string;
const indexing = vi.spyOn(Indexer.prototype, 'finish');
const cacheFiles = () => {
  const cache = join(folder, 'cache');
  return fs
    .readdirSync(cache, { recursive: true, encoding: 'utf8' })
    .map((name) => join(cache, name))
    .filter((path) => fs.statSync(path).isFile());
};

async function save(content: string | Buffer) {
  fs.writeFileSync(file, content);
  while (stateOf(file)?.isFresh) await sleep(10);
}

async function gamesOf(player: string, options?: IndexOptions) {
  const texts: string[] = [];
  for await (const { text } of selectGames(file, { player }, options)) texts.push(text);
  return texts;
}

// Elsewhere no variable moves the cache out of the user's own folder.
const onLinux = test.runIf(process.platform === 'linux');

beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), 'plyline-index-'));
  file = join(folder, 'games.pgn');
  vi.stubEnv('XDG_CACHE_HOME', join(folder, 'cache'));
  indexing.mockClear();
});
afterEach(() => {
  vi.unstubAllEnvs();
  fs.rmSync(folder, { recursive: true });
});

onLinux('a file is indexed once, and nothing is written beside it', async () => {
  await save(MANY);
  expect([await gamesOf('Ann'), await gamesOf('Ann')]).toEqual([ANNS, ANNS]);
  expect([indexing.mock.calls.length, fs.readdirSync(folder).sort()]).toEqual([1, ['cache', 'games.pgn']]);
});

onLinux('a change is seen though the size and the time of the file are as before', async () => {
  const saveAtOneTime = async (text: string) => {
    fs.writeFileSync(file, text);
    fs.utimesSync(file, 1e9, 1e9);
    await sleep(40);
  };
  await saveAtOneTime(game('Ann') + game('Bob', 1));
  expect(await gamesOf('Ann')).toEqual([game('Ann')]);
  await saveAtOneTime(game('Bob') + game('Ann', 1));
  expect(await gamesOf('Ann')).toEqual([game('Ann', 1)]);
});

onLinux('a damaged index gives the right answer, and is mended', async () => {
  await save(MANY);
  await gamesOf('Ann');
  const [index = ''] = cacheFiles();
  const sound = fs.readFileSync(index);
  const random = new Random(3);
  const flipped = (at: number) => sound.map((byte, offset) => (offset === at ? byte ^ 64 : byte));
  const damages = [3, sound.length - 1, ...[0, 1, 2, 3].map(() => random.between(0, sound.length - 1))].map(flipped);
  for (const damaged of [...damages, sound.subarray(0, sound.length - 24), sound.subarray(0, sound.length >> 1), '']) {
    fs.writeFileSync(index, damaged);
    expect(await gamesOf('Ann')).toEqual(ANNS);
    expect(fs.readFileSync(index).equals(sound)).toBe(true);
  }
});

onLinux('runs at the same time, and one that stops early, leave one whole index', async () => {
  await save(MANY);
  for await (const _ of selectGames(file, {})) break;
  expect(cacheFiles()).toEqual([]);
  expect(await Promise.all([gamesOf('Ann'), gamesOf('Ann'), gamesOf('Ann')])).toEqual([ANNS, ANNS, ANNS]);
  indexing.mockClear();
  expect([await gamesOf('Ann'), indexing.mock.calls.length, cacheFiles().length]).toEqual([ANNS, 0, 1]);
});

onLinux('it works without a cache folder', async () => {
  fs.writeFileSync(join(folder, 'cache'), 'not a folder');
  await save(MANY);
  expect(await gamesOf('Ann')).toEqual(ANNS);
});

onLinux('a file that changes during a search is reported', async () => {
  await save(MANY);
  await gamesOf('Ann');
  const games = selectGames(file, { player: 'Ann' });
  await games.next();
  fs.writeFileSync(file, `\n${MANY}`);
  await expect(async () => {
    for await (const { text } of games) expect(ANNS).toContain(text);
  }).rejects.toThrow('changed meanwhile');
});

onLinux('each encoding has its own index, and games are found at their bytes', async () => {
  const text = [game('Müller'), game('Réti', 1), game('Müller', 2)];
  for (const encoding of ['utf-8', 'windows-1252', 'utf-16le']) {
    await save(iconv.encode(text.join(''), encoding));
    expect([await gamesOf('Reti'), await gamesOf('Muller')]).toEqual([[text[1]], [text[0], text[2]]]);
  }
  await save(iconv.encode(game('Таль'), 'windows-1251'));
  expect([
    await gamesOf('Таль', { encoding: 'windows-1252' }),
    await gamesOf('Таль', { encoding: 'windows-1251' }),
  ]).toEqual([[], [game('Таль')]]);
});

import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { openOutput } from '../../../src/node/files/output';

let path: string;
beforeEach(async () => {
  path = join(mkdtempSync(join(tmpdir(), 'plyline-')), 'out.pgn');
  const output = await openOutput(path, 'settings');
  for (const game of ['a', 'b', 'c']) await output.write(Buffer.from(game.repeat(3)), Buffer.from(game));
  await output.abandon();
});
afterEach(() => rmSync(join(path, '..'), { recursive: true }));

/** The finished file, in which the games that this run had to write are in capitals. */
async function resume(games: string, settings = 'settings'): Promise<string> {
  const output = await openOutput(path, settings);
  for (const game of games) {
    if (!(await output.recall?.(Buffer.from(game))))
      await output.write(Buffer.from(game.toUpperCase()), Buffer.from(game));
  }
  await output.finish();
  return readFileSync(path, 'utf8');
}

test.each([
  ['abcd', 'aaabbbcccD'],
  ['axc', 'aaaXC'],
  ['ab', 'aaabbb'],
])('for the games %s it keeps the finished ones that still lead the input', async (games, expected) => {
  expect(await resume(games)).toBe(expected);
});

test('other settings start afresh', async () => {
  expect(await resume('abc', 'deeper')).toBe('ABC');
});

test.each<[string, () => void]>([
  ['a partial file that was cut short', () => truncateSync(`${path}.plyline-partial`, 5)],
  ['a partial file that was damaged', () => writeFileSync(`${path}.plyline-partial`, 'aaab\0bccc')],
  ['a torn journal', () => truncateSync(`${path}.plyline-journal`, 30)],
])('of %s, only what is whole is kept', async (_, damage) => {
  damage();
  expect(await resume('abc')).toBe('aaaBC');
});

test('a run that fails before its first game leaves the earlier games for the next', async () => {
  await (await openOutput(path, 'settings')).abandon();
  expect(await resume('abc')).toBe('aaabbbccc');
});

test('a file that someone wrote during the run is not replaced', async () => {
  const output = await openOutput(path, 'settings');
  writeFileSync(path, 'theirs');
  await expect(output.finish()).rejects.toThrow('was changed during the run');
  expect(await output.abandon()).toBe(`${path}.plyline-partial`);
  expect(readFileSync(path, 'utf8')).toBe('theirs');
});

import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { openOutput } from '../../../src/node/files/output';

vi.mock('node:fs/promises', async (importOriginal) => {
  const original = await importOriginal<typeof import('node:fs/promises')>();
  return { ...original, rename: vi.fn(original.rename) };
});

let path: string;
beforeEach(() => {
  path = join(mkdtempSync(join(tmpdir(), 'plyline-')), 'out.pgn');
  writeFileSync(path, 'the old text');
});
afterEach(() => rmSync(join(path, '..'), { recursive: true }));

const contents = () => [readFileSync(path, 'utf8'), readdirSync(join(path, '..'))];

test.each([2, 6])('a rename that Windows refuses %d times still replaces the file', async (times) => {
  for (let count = 0; count < times; count++) {
    vi.mocked(rename).mockRejectedValueOnce(Object.assign(new Error('busy'), { code: 'EPERM' }));
  }
  const output = await openOutput(path);
  await output.write(Buffer.from('new'));
  await output.finish();
  expect(contents()).toEqual(['new', ['out.pgn']]);
});

test('runs that start together take turns', async () => {
  const append = async (letter: string): Promise<void> => {
    const output = await openOutput(path, letter);
    await output.write(Buffer.from(readFileSync(path, 'utf8') + letter));
    await output.finish();
  };
  await Promise.all([...'aaa'].map(append));
  expect(contents()).toEqual(['the old textaaa', ['out.pgn']]);
});

test('a run that was held up until it lost its lock harms nothing', async () => {
  const held = await openOutput(path, 'settings');
  await held.write(Buffer.from('held'));
  rmSync(`${path}.plyline-lock`, { recursive: true });
  const next = await openOutput(path, 'other settings');
  await next.write(Buffer.from('the next text'));
  await held.write(Buffer.from('up'));
  await expect(held.finish()).rejects.toThrow('Another run took over');
  await next.finish();
  await held.abandon();
  expect(contents()).toEqual(['the next text', ['out.pgn']]);
});

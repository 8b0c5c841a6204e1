import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { expect, it } from 'vitest';
import { findEngines, usualFolders } from '../../../src/node/uci/find-engines';

it.skipIf(process.platform === 'win32')('finds each runnable engine once, and nothing else', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'plyline-'));
  for (const name of ['Stockfish_17_x64', 'lc0', 'fruitsalad', 'ls'])
    writeFileSync(join(folder, name), '', { mode: 0o755 });
  writeFileSync(join(folder, 'stockfish.txt'), '');
  mkdirSync(join(folder, 'komodo'));
  symlinkSync('Stockfish_17_x64', join(folder, 'stockfish'));
  const found = await findEngines([join(folder, 'absent'), folder]);
  expect(found).toEqual([join(folder, 'Stockfish_17_x64'), join(folder, 'lc0')]);
  rmSync(folder, { recursive: true });
});

it('never looks in a folder that is relative to the working one', () => {
  const folders = usualFolders({ PATH: ['.', '', 'bin', tmpdir()].join(delimiter) });
  expect(folders[0]).toBe(tmpdir());
});

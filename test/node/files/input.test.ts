import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { expandWildcards } from '../../../src/node/files/input';

const folder = mkdtempSync(join(tmpdir(), 'plyline-'));
for (const name of ['Games (1) é.PGN', 'b.pgn', 'bxpgn']) writeFileSync(join(folder, name), '');
afterAll(() => rmSync(folder, { recursive: true }));

it.each([
  ['*.pgn', ['Games (1) é.PGN', 'b.pgn']],
  ['games (?) é*', ['Games (1) é.PGN']],
  ['*.fen', ['*.fen']],
])('expands %s as Windows leaves it to a program to do', async (pattern, names) => {
  expect((await expandWildcards(join(folder, pattern))).map((path) => basename(path))).toEqual(names);
});

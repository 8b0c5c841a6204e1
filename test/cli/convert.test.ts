import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { plyline } from '../engines';

const folder = mkdtempSync(join(tmpdir(), 'plyline-'));
const file = join(folder, 'games.pgn');
afterAll(() => rmSync(folder, { recursive: true }));

test.each([
  ['a line that it cannot read', '{"moves":"e4"}\n{"moves":"d', []],
  ['a guessed encoding', '1. e4 {R\xe9ti} *', []],
  ['the wrong encoding', '1. e4 {R\xe9ti} *', ['--encoding', 'utf-8']],
  ['a guess about the moves', '1. e4 e5 3. Nf3 *', []],
  ['a brace in a comment', '1. e4 {a {b} c} *', []],
])('a file with %s is not replaced', (_, text, flags) => {
  writeFileSync(file, text, 'latin1');
  const { status, err } = plyline(['convert', file, '-o', join(folder, '.', 'games.pgn'), ...flags]);
  expect([status, readFileSync(file, 'latin1'), readdirSync(folder)]).toEqual([1, text, ['games.pgn']]);
  expect(err).toContain('was not replaced');
});

test('a file is replaced where nothing is lost, and a game with an error is copied', () => {
  writeFileSync(file, '1. Sf3 {R\xe9ti} *\n\n1. e5 *\n', 'latin1');
  plyline(['convert', file, '-o', file, '--encoding', 'windows-1252']);
  expect(readFileSync(file, 'utf8')).toMatch(/\n1\. Nf3 \{Réti\} \*\n\n1\. e5 \*\n\n$/);
});

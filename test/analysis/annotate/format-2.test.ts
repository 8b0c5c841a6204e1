// Users' files hold this format for ever. Never regenerate these two fixtures: add a pair for a new version.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { strip } from './annotating';

const read = (name: string): string => readFileSync(join(__dirname, 'format-2', name), 'utf8');

test('games marked in the second version strip to their originals', () => {
  expect(strip(read('annotated.pgn'))).toBe(read('original.pgn'));
});

test('and so they do after a move is changed and another deleted', () => {
  const edit = (text: string): string => text.replace('1. e4', '1. e3').replace(/14\. Rd1 .*?(?=15\. Bxd7\+ )/s, '');
  expect(strip(edit(read('annotated.pgn')))).toBe(edit(read('original.pgn')));
});

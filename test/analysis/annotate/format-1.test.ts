// Users' files hold this format for ever. Never regenerate these two fixtures: add a pair for a new version.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withoutMark } from '../../../src/analysis/annotate/mark';
import { strip } from '../mock-engines';

const read = (name: string): string => readFileSync(join(__dirname, 'format-1', name), 'utf8');

test('a game marked in the first version strips to its original', () => {
  expect(strip(read('annotated.pgn'))).toBe(read('original.pgn'));
});

test.each(['[%pl 8pqx3z]', '[%pl rpqx3]', '[%pl2 8pqx3]'])('a mark of a later version, %s, is left alone', (mark) => {
  const withMark = (command: string): string => `1. e4 e5 {[%eval 0.20] ${command}} *`;
  expect(strip(withMark('[%pl 8pqx3]'))).toBe('1. e4 e5 *');
  expect(strip(withMark(mark))).toBe(withMark(mark));
});

test('a comment is shown without its mark', () => {
  expect(withoutMark('[%eval 2.51] [%pl\nbk9fq] Blunder.')).toBe('[%eval 2.51] Blunder.');
  expect(withoutMark(' [%pl 8pqx3] ')).toBe('');
});

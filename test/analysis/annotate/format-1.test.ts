// Users' files hold this format for ever. Never regenerate these two fixtures: add a pair for a new version.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { annotate, erratic, strip } from './annotating';

const read = (name: string): string => readFileSync(join(__dirname, 'format-1', name), 'utf8');

test('a game marked in the first version strips to its original', () => {
  expect(strip(read('annotated.pgn'))).toBe(read('original.pgn'));
});

test.each(['[%pl 8pqx3z]', '[%pl rpqx3]', '[%pl2 8pqx3]'])('a mark of a later version, %s, is left alone', (mark) => {
  const withMark = (command: string): string => `1. e4 e5 {[%eval 0.20] ${command}} *`;
  expect(strip(withMark('[%pl 8pqx3]'))).toBe('1. e4 e5 *');
  expect(strip(withMark(mark))).toBe(withMark(mark));
});

test('annotating again upgrades it', () => {
  expect(annotate(read('annotated.pgn'), erratic())).toBe(annotate(read('original.pgn'), erratic()));
});

test('a comment that the user changed stays through an upgrade', () => {
  const changed = read('annotated.pgn').replace('Inaccuracy. Bc4', 'Slow. Bc4');
  expect(strip(annotate(changed, erratic()))).toBe(strip(changed));
  expect(strip(changed)).toContain('3. a3?! {[%eval 0.70] [%pl 5syzs] Slow. Bc4 was best.}');
});

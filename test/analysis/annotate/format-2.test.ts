// Users' files hold this format for ever. Never regenerate these two fixtures: add a pair for a new version.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hashOfEvaluation } from '../../../src/analysis/annotate/earlier/mark-v2';
import { stripGame } from '../../../src/analysis/annotate/strip';
import { strip } from './annotating';

const read = (name: string): string => readFileSync(join(__dirname, 'format-2', name), 'utf8');

test('games marked in the second version strip to their originals', () => {
  expect(strip(read('annotated.pgn'))).toBe(read('original.pgn'));
});

test('and so they do after a move is changed and another deleted', () => {
  const edit = (text: string): string => text.replace('1. e4', '1. e3').replace(/14\. Rd1 .*?(?=15\. Bxd7\+ )/s, '');
  expect(strip(edit(read('annotated.pgn')))).toBe(edit(read('original.pgn')));
});

const opera = read('annotated.pgn').split('[Event "With')[0] ?? '';

test('and without their check marks', () => {
  const edit = (text: string): string => text.replace(/(\{[^}]*\})|[+#]/g, '$1');
  expect(strip(edit(read('annotated.pgn')))).toBe(edit(read('original.pgn')));
});

test('changed scores stay, though the few bits of some match by chance', () => {
  const scores = Array.from({ length: 2000 }, (_, n) => `[%eval ${10 + n}.25]`);
  const alike = scores.filter((score) => hashOfEvaluation(score) % 256 === hashOfEvaluation('[%eval 0.38]') % 256);
  expect(alike.length).toBeGreaterThan(3);
  for (const score of alike) {
    const edited = opera.replace('[%eval 0.46]', '[%eval 0.47]').replace('[%eval 0.38]', score);
    expect(strip(edited)).toContain(score);
  }
});

test("a score stays where a new variation has the same, as either may be the user's", () => {
  const edited = opera.replace('2... d6 {', '(2. Nc3 {[%eval 0.18]}) 2... d6 {');
  expect(strip(edited).match(/%eval [^\]]*/g)).toEqual(['%eval 0.18', '%eval 0.18']);
  expect(stripGame(edited).doubt).toBeDefined();
});

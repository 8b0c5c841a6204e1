import { expect, test } from 'vitest';
import { cursorAfter, formatGames } from '../../src/language/formatting';
import { applyEdits } from '../../src/text/edit';
import { finish } from '../../src/text/steps';
import { MemoryDocument } from './memory-document';

test.each([0, 2, 3])('a cursor %i characters into a move stays there through formatting', (into) => {
  const game = (move: string): string => `[Event "A"] 1.e4  e5 2.${move}\r\n Nc6 3.d3 *\r\n`;
  const text = game('Nf3').repeat(3) + game('Bc4') + game('Nf3');
  const document = new MemoryDocument(text);
  const { edits } = finish(formatGames(document, { start: 0, end: text.length }, { width: 80, lineEnd: '\r\n' }));
  const formatted = applyEdits(text, edits);
  expect(formatted.indexOf('Bc4')).not.toBe(text.indexOf('Bc4'));
  expect(cursorAfter(document, edits, text.indexOf('Bc4') + into)).toBe(formatted.indexOf('Bc4') + into);
});

test('very many games are formatted by a few edits that are too long for VS Code to compare', () => {
  const game = `[Event "${'A'.repeat(300)}"]\n\n1.e4  e5 *\n\n`;
  const text = game.repeat(1000);
  const range = { start: 0, end: text.length };
  const { edits } = finish(formatGames(new MemoryDocument(text), range, { width: 80, lineEnd: '\n' }));
  expect(edits.map(({ start, end }) => end - start > 100_000)).toEqual([true, true, true]);
  expect(applyEdits(text, edits)).toBe(text.replaceAll('1.e4  e5', '1. e4 e5').slice(0, -1));
});

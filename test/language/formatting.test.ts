import { expect, test } from 'vitest';
import { cursorAfter, formatGames, withoutStall } from '../../src/language/formatting';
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

test('a large file takes a small change as it is, and a large one as a rewrite to its end', () => {
  const untidy = `[Event "${'A'.repeat(900)}"]\n\n1.e4  e5 *\n\n`;
  const tidy = untidy.replace('1.e4  e5', '1. e4 e5');
  const endsOfEdits = (games: string[]) => {
    const document = new MemoryDocument(games.join(''));
    const range = { start: 0, end: document.length - tidy.length };
    const edits = withoutStall(document, finish(formatGames(document, range, { width: 80, lineEnd: '\n' })).edits);
    expect(applyEdits(document.text, edits)).toBe(tidy.repeat(games.length));
    return edits.map(({ end }) => Math.ceil(end / tidy.length));
  };
  expect(endsOfEdits([untidy, ...Array(1200).fill(tidy), untidy, tidy])).toEqual([1, 1202]);
  expect(endsOfEdits([...Array(1200).fill(untidy), tidy])).toEqual([1, 1201]);
});

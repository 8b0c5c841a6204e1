import { describe, expect, it } from 'vitest';
import { outlineOf } from '../../src/language/outline';
import { parseGame } from '../../src/pgn/read/parse';
import { searchTitles, titleOf } from '../../src/pgn/title';
import { finish } from '../../src/text/steps';

describe("a game's title", () => {
  it.each([
    [
      '[Event "Open"][Date "1999.??.??"][Round "4"][White "A"][Black "B"][Result "1-0"][ECO "B07"] 1-0',
      { name: 'A – B', detail: '1-0 · Open · round 4 · 1999 · B07' },
    ],
    ['[Event "Study"][Date "????.??.??"][White "?"][Black "?"][Result "*"] *', { name: 'Study', detail: '' }],
    ['[Black "B"] 0-1', { name: '? – B', detail: '0-1' }],
    ['1. e4 e5\n2. Nf3 Nc6 3. Bb5 a6 4. Ba4 *', { name: '1. e4 e5 2. Nf3 Nc6 3. Bb5 a6', detail: '' }],
    ['[Event " "] *', { name: 'Game without moves', detail: '' }],
  ])('for %s', (text, title) => expect(titleOf(parseGame(text))).toEqual(title));
});

describe("a game's outline", () => {
  it('lists the variations in the order of the text, and the comments of several lines', () => {
    const text = '\n1. e4 {a\nb} (1. d4 d5 (1... Nf6 {c})) (1. c4) () e5 (c5) *\n\n';
    const { body, variations, longComments } = finish(outlineOf(parseGame(text)));
    expect(text.slice(body.start, body.end)).toBe(text.trim());
    expect(variations.map(({ name, depth }) => `${depth}: ${name}`)).toEqual([
      '1: 1. d4',
      '2: 1... Nf6',
      '1: 1. c4',
      '1: 1... c5',
    ]);
    expect(longComments.map(({ start, end }) => text.slice(start, end))).toEqual(['{a\nb}']);
  });
});

describe('searching titles', () => {
  const titles = [
    { name: 'Réti – Capablanca', detail: '1-0 · New York · 1924' },
    { name: 'Capablanca – Lasker', detail: '0-1 · Moscow' },
  ];

  it.each([
    ['', [0, 1]],
    ['york RETI', [0]],
    ['capa 0-1', [1]],
    ['2', [1, 0]],
    ['Tal', []],
  ])('for %j', (query, found) => expect(searchTitles(titles, query).map(({ index }) => index)).toEqual(found));
});

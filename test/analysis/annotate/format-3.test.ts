// Users' files hold this format for ever. Never regenerate these two fixtures: add a pair for a new version.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readMarked } from '../../../src/analysis/annotate/notes';
import { stripGame } from '../../../src/analysis/annotate/strip';
import { unpackPoint } from '../../../src/analysis/explain/token';
import { makeStandardPgn } from '../../../src/pgn/convert/standard-pgn';
import { parseGame } from '../../../src/pgn/read/parse';
import { splitGames } from '../../../src/pgn/read/split';
import { finish } from '../../../src/text/steps';
import { strip } from './annotating';

const read = (name: string): string => readFileSync(join(__dirname, 'format-3', name), 'utf8');
const [annotated, original] = [read('annotated.pgn'), read('original.pgn')];
const gamesOf = (text: string): string[] => splitGames(text).map(({ start, end }) => text.slice(start, end));
const [opera = '', , , , german = ''] = gamesOf(annotated);
const doubts = (text: string): unknown[] => gamesOf(text).flatMap((game) => stripGame(game).doubt ?? []);

test('games marked in the third version strip to their originals', () => {
  expect(strip(annotated)).toBe(original);
  expect(doubts(annotated)).toEqual([]);
});

test('and so they do with the tags in another order', () => {
  const swapped = annotated.replace(/(\[Result.*\n)(\[Plyline .*\n)(\[PlylineB .*\n)/, '$3$1$2');
  expect(swapped).not.toBe(annotated);
  expect(strip(swapped)).toBe(original);
});

test('and without their check marks', () => {
  const edit = (text: string): string => text.replace(/(\{[^}]*\})|[+#]/g, '$1');
  expect(strip(edit(annotated))).toBe(edit(original));
  expect(doubts(edit(annotated))).toEqual([]);
});

test('and converted to English', () => {
  const game = parseGame(german);
  const converted = game.start ? finish(makeStandardPgn(game, game.start)) : '';
  expect(strip(converted).replace(/\s+/g, ' ')).toContain('"] 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0');
  expect(doubts(converted)).toEqual([]);
});

test('and after the last moves are deleted, however many', () => {
  for (const { index } of opera.matchAll(/^\d+\.+ \S+ \{/gm)) {
    const cut = `${opera.slice(0, index)}*`;
    expect(strip(cut)).not.toMatch(/Plyline|[{(?!]/);
    expect(doubts(cut)).toEqual([]);
  }
});

test('after a move is changed, its score alone stays, with a warning at that move', () => {
  const edited = opera.replace('3. d4', '3. d3');
  expect(strip(edited).match(/\{.*?\}|[(?!]/gs)).toEqual(['{[%eval 0.45]}']);
  expect(doubts(edited)).toEqual([{ offset: edited.indexOf('d3 {'), message: expect.stringContaining('may remain') }]);
});

test('a mark that has lost a tag removes nothing, and says so', () => {
  const { edits, doubt } = stripGame(opera.replace(/\[PlylineB.*\n/, ''));
  expect([edits, doubt?.message]).toEqual([[], expect.stringContaining('damaged')]);
});

test('reasons are read from the mark, whatever has become of their words', () => {
  const reasonOf = (text: string): unknown => {
    const game = parseGame(text);
    const node = game.mainLine.moves[29];
    const note = node && readMarked(game)?.notes.get(node);
    return note && { ...unpackPoint(node.before, note.token, ''), words: note.words };
  };
  const words = 'Blunder. Allows mate in 2: 16. Qb8+ Nxb8 17. Rd8#. Qxd7 was best.';
  const reason = { kind: expect.stringMatching(/^(?:mate|back-rank)$/), direction: 'allows' };
  expect(reasonOf(opera)).toMatchObject({ ...reason, words });
  expect(reasonOf(opera.replace('Allows mate in 2', 'Not a pin'))).toMatchObject({ ...reason, words: undefined });
  expect(reasonOf(opera.replace('1. e4 {', '1. e3 {').replace('2. Nf3 {', '2. e4 {'))).toBeUndefined();
});

test('the accuracies hold only while the main line is the same', () => {
  const { white, black } = readMarked(parseGame(opera))?.judged ?? {};
  expect([white, black].map((side) => Math.round(side?.accuracy ?? 0))).toEqual([97, 84]);
  expect(readMarked(parseGame(opera.replace('17. Rd8# 1-0', '17. a3 1-0')))?.judged).toBeUndefined();
});

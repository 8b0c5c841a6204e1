import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { type Anchor, followAnchors } from '../../src/language/anchors';
import type { Edit } from '../../src/text/edit';
import { describeShared, sharedPath } from '../shared-data';
import { MemoryDocument } from './memory-document';

const MOVES = '1. e4 e5 2. Nf3 Nc6 3. Bb5 a6\n4. Ba4 Nf6 5. O-O Be7 *';
const numbered = (index: number) => `[Event "Open"]\n[Round "${index}"]\n\n${MOVES}\n\n`;
const database = (game: (index: number) => string) => Array.from({ length: 300 }, (_, index) => game(index)).join('');

const offsetsOf = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(({ index }) => index);
const sound = (offsets: number[]): Anchor[] => offsets.map((offset) => ({ offset, lost: false }));

function anchored(text: string, pattern: RegExp) {
  const document = new MemoryDocument(text);
  const anchors = sound(offsetsOf(text, pattern));
  followAnchors(document, () => anchors);
  return { document, anchors };
}

const replaceAll = (text: string, pattern: RegExp, replace: (found: string) => string): Edit[] =>
  [...text.matchAll(pattern)].map(({ 0: old, index }) => ({
    start: index,
    end: index + old.length,
    text: replace(old),
  }));

describe('an anchor', () => {
  it('moves with the text before it, and is lost with its character', () => {
    const { document, anchors } = anchored('1. e4 e5 2. Nf3', /e5|Nf3/g);
    document.replace('e4', 'e4 {best}');
    document.replace('e5 ', '');
    expect(anchors).toEqual([
      { offset: 13, lost: true },
      { offset: 16, lost: false },
    ]);
  });

  it('stays on a move that a short replacement keeps', () => {
    const { document, anchors } = anchored('1. e4 e5 2. Nf3', /e5/g);
    document.replace('e4 e5 2.', 'e4 {best} 1... e5 {so} 2.');
    expect(anchors).toEqual(sound(offsetsOf(document.text, /e5/g)));
  });

  it('comes back with an undo, and goes with a game that is cut and pasted', () => {
    const { document, anchors } = anchored(numbered(1) + numbered(2), /\[Round "1"/g);
    for (const where of ['back', 'at the end']) {
      document.replace(numbered(1), '');
      expect(anchors[0].lost).toBe(true);
      const start = where === 'back' ? 0 : document.text.length;
      document.edit({ start, end: start, text: numbered(1) });
      expect(anchors).toEqual(sound(offsetsOf(document.text, /\[Round "1"/g)));
    }
  });

  it('outlasts thousands of keystrokes before a merged edit', () => {
    const { document, anchors } = anchored(database(numbered), /Bb5/g);
    for (let key = 0; key < 1500; key++) document.edit({ start: key * 9, end: key * 9, text: '' });
    document.edit(...replaceAll(document.text, /\d\. /g, (number) => number.trim()));
    expect(anchors).toEqual(sound(offsetsOf(document.text, /Bb5/g)));
  });
});

describe.each([
  ['numbered games', numbered],
  ['copies of one game', () => numbered(1)],
  ['games on one line', () => `[Event "Open"] ${MOVES.replace('\n', ' ')} `],
])('anchors in %s', (_, game) => {
  const WATCHED = /\[Event|Nf3(?! Nc3)|Be7/g;

  it.each([
    ['annotation', /\b[a-h][1-8]|N[cf][36]/g, (move: string) => `${move} {[%eval 0.2]}\n(9. Nf3 Nc3)`],
    ['Replace All in the tags and moves', /Open|\d\. /g, (old: string) => (old === 'Open' ? 'Cup' : old.trim())],
    ['new line ends', /\n| (?=\d)/g, () => '\r\n'],
  ])('survive %s, merged into one edit, and its undo', (_, pattern, replace) => {
    const before = database(game);
    const { document, anchors } = anchored(before, WATCHED);
    const edits = replaceAll(before, pattern, replace);
    expect(edits.length).toBeGreaterThanOrEqual(1000);
    document.edit(...edits);
    expect(anchors).toEqual(sound(offsetsOf(document.text, WATCHED)));
    document.edit({ start: 0, end: document.text.length, text: before });
    expect(anchors).toEqual(sound(offsetsOf(before, WATCHED)));
  });
});

it('loses only the anchor of the game that a reload from disk has dropped', () => {
  const { document, anchors } = anchored(database(numbered), /\[Round/g);
  const text = database((index) => (index === 150 ? '' : numbered(index))).replaceAll('Open', 'Cup');
  document.edit({ start: 0, end: document.text.length, text });
  expect(anchors.filter(({ lost }) => !lost)).toEqual(sound(offsetsOf(text, /\[Round/g)));
  expect(anchors[150].lost).toBe(true);
});

describeShared('anchors in a real database', () => {
  it('stay on each game when every comment is removed at once', () => {
    const text = readFileSync(sharedPath('corpus', 'pgn', 'annotated', 'linares_2002.pgn'), 'latin1');
    const { document, anchors } = anchored(text, /^\[Event /gm);
    const edits = replaceAll(text, /\{[^}]*\}|\$\d+|\r?\n(?=\w)/g, () => ' ');
    expect(Math.min(edits.length / 1000, anchors.length / 20)).toBeGreaterThan(1);
    document.edit(...edits);
    expect(anchors).toEqual(sound(offsetsOf(document.text, /^\[Event /gm)));
  });
});

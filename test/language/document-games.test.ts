import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { gamesOf } from '../../src/language/document-games';
import { outlineGames, type PlacedOutline } from '../../src/language/outline';
import { splitGames } from '../../src/pgn/read/split';
import type { Edit, Range } from '../../src/text/edit';
import { finish } from '../../src/text/steps';
import { MemoryDocument } from './memory-document';

const gameText = (index: number): string =>
  `[Event "Game ${index}"]\n[Result "*"]\n\n1. e4 {a remark} e5 (1... c5) 2. Nf3 Nc6 *\n\n`;

const database = (count: number): string => Array.from({ length: count }, (_, index) => gameText(index)).join('');

class Document extends MemoryDocument {
  charactersRead = 0;

  override slice(start: number, end: number): string {
    const part = super.slice(start, end);
    this.charactersRead += part.length;
    return part;
  }

  get games() {
    return gamesOf(this);
  }

  get spans(): Range[] {
    return Array.from({ length: this.games.count }, (_, index) => this.games.spanAt(index));
  }

  get texts(): string[] {
    return this.spans.map(({ start, end }) => this.text.slice(start, end).trim());
  }

  get outlines(): PlacedOutline[] {
    return finish(outlineGames(this.games));
  }
}

function countSteps(job: Iterator<unknown>): number {
  let steps = 0;
  while (!job.next().done) steps++;
  return steps;
}

const REPERTOIRE = `[Event "Repertoire"]\n\n1. e4 ${'(1. d4 d5 2. c4 e6) '.repeat(2000)}*\n\n`;

describe('one very long game', () => {
  it('is found, parsed and outlined in steps of under 1,000 tokens each', () => {
    const { games } = new Document(REPERTOIRE);
    const tokens = 2000 * 8;
    expect(countSteps(games.scanPast())).toBeGreaterThan(4);
    expect(countSteps(games.read(0))).toBeGreaterThan(tokens / 1000);
    expect(countSteps(outlineGames(games))).toBeGreaterThan(8000 / 1000);
  });

  it('is parsed once for readers that take turns, or cut in', () => {
    const { games } = new Document(REPERTOIRE);
    const [first, second] = [games.read(0), games.read(0)];
    for (const job of [first, second, first]) expect(job.next().done).toBe(false);
    const { game } = games.gameAt(0);
    expect(game.mainLine.moves[0]?.variations).toHaveLength(2000);
    expect(finish(first).game).toBe(game);
    expect(finish(second).game).toBe(game);
  });

  it('is found afresh after an edit that falls in the middle of a scan', () => {
    const document = new Document(REPERTOIRE + gameText(1));
    expect(document.games.scanPast().next().done).toBe(false);
    document.edit({ start: 0, end: 0, text: gameText(0) });
    expect(document.spans).toEqual(splitGames(document.text));
  });
});

const insertion = (at: number, text: string): Edit => ({ start: at, end: at, text });

describe('the games of a PGN document', () => {
  it('finds the game at an offset: the later one where two meet, and the last at the very end', () => {
    const { games, text } = new Document(database(3));
    const second = text.indexOf('[Event "Game 1"]');
    expect([0, second - 1, second, text.length].map((offset) => games.indexAt(offset))).toEqual([0, 0, 1, 2]);
    expect(games.gameAt(1).offset).toBe(second);
    expect(games.gameAt(1).game.text).toBe(gameText(1));
    expect(() => games.spanAt(3)).toThrow('There is no game 4.');
  });

  it('has no game when it is blank, and one once a move is typed', () => {
    const document = new Document('\n');
    expect(document.games.indexAt(0)).toBeUndefined();
    document.edit(insertion(0, '1. e4'));
    expect(document.texts).toEqual(['1. e4']);
  });

  it('reads only the start of a large file to find the first game', () => {
    const document = new Document(database(10_000));
    expect(document.games.gameAt(0).game.text).toBe(gameText(0));
    expect(document.charactersRead).toBeLessThan(20_000);
  });

  it('finds a game that is larger than the window that it scans', () => {
    const large = `[Event "Large"]\n\n1. e4 {${'word '.repeat(40_000)}} *`;
    expect(new Document(`${large}\n\n${gameText(1)}`).texts).toEqual([large, gameText(1).trim()]);
  });

  it('parses only the games that an edit touches, among 10,000', () => {
    const document = new Document(database(10_000));
    const before = document.outlines;
    document.charactersRead = 0;
    const inGame = (index: number): number => document.text.indexOf('Nc6', before[index]?.offset);
    document.edit(insertion(inGame(10), 'Ke3 '), insertion(inGame(9000), '{new} '));
    const after = document.outlines;
    expect(after.flatMap(({ outline }, index) => (outline === before[index]?.outline ? [] : [index]))).toEqual([
      10, 9000,
    ]);
    expect(after[10]?.outline.problems.map(({ code }) => code)).toEqual(['illegal-move']);
    expect(after[9999]?.offset).toBe(document.text.indexOf('[Event "Game 9999"]'));
    expect(document.charactersRead).toBeLessThan(60_000);
  });

  it('agrees with a fresh split after any edits, however far it had scanned', () => {
    const pieces = ['', '{', '}', '(', ')', '*', '\n', '\n\n', '[Event "New"]\n', '1. d4 ', 'Some words\n', '"', ';'];
    const edit = fc.tuple(fc.nat(30_000), fc.oneof(fc.constant(0), fc.nat(200)), fc.constantFrom(...pieces));
    const step = fc.tuple(fc.array(edit, { minLength: 1, maxLength: 3 }), fc.nat(30_000));
    const property = fc.property(fc.array(step, { maxLength: 12 }), (steps) => {
      const document = new Document(database(300));
      for (const [edits, scanTo] of steps) {
        document.games.indexAt(scanTo);
        let done = 0;
        const inOrder = edits.map(([gap, length, text]) => {
          const start = Math.min(document.text.length, done + (gap % (done ? 500 : 22_000)));
          done = Math.min(document.text.length, start + length);
          return { start, end: done, text };
        });
        document.edit(...inOrder);
      }
      expect(document.spans).toEqual(splitGames(document.text));
    });
    fc.assert(property, { seed: 4, numRuns: 120 });
  });
});

describe('the games of a Markdown document', () => {
  const textsIn = (text: string): string[] => new Document(text, 'markdown').texts;

  it('are those in pgn fences, of either kind, in any case, indented or not', () => {
    const text =
      '1. a4\n```pgn\n1. e4 *\n\n1. d4 *\n```\n```js\n1. b4\n```\n- ~~~ PGN title\r\n  1. c4\r\n  ~~~\r\nEnd';
    expect(textsIn(text)).toEqual(['1. e4 *', '1. d4 *', '1. c4']);
  });

  it('leave out a fence that is only quoted in a longer one, and an empty one', () => {
    expect(textsIn('````md\n```pgn\n1. e4\n```\n````\n```pgn\n```\n```pgn\n1. d4')).toEqual(['1. d4']);
  });

  it('follow an edit, and hold no offset between fences', () => {
    const document = new Document('```pgn\n1. e4\n```\nSome text\n```text\n1. d4\n```', 'markdown');
    expect(document.games.indexAt(document.text.indexOf('Some'))).toBeUndefined();
    const start = document.text.indexOf('text\n1');
    document.edit({ start, end: start + 4, text: 'pgn' });
    expect(document.texts).toEqual(['1. e4', '1. d4']);
  });
});

describe('the games pasted into plain text', () => {
  const textsIn = (text: string): string[] => new Document(text, 'plain').texts;

  it.each([
    ['I played 1. e4 e5 2. Nf3 and lost. Then 1.d4 d5 0-1 followed.', ['1. e4 e5 2. Nf3', '1.d4 d5 0-1']],
    ['Hello,\n[Event "A"]\n\n1. e4 {we won 1-0}\ne5\nWhat now?', ['[Event "A"]\n\n1. e4 {we won 1-0}\ne5']],
    ['1. e4 (1. d4 1-0) d5 2. e5 f5 3. exf6 e.p. Nxf6 *', ['1. e4 (1. d4 1-0) d5 2. e5 f5 3. exf6 e.p. Nxf6 *']],
    ['1. Ng1-f3 e5 2. g3 e4 3. Bg2 d5 4. O-O *', ['1. Ng1-f3 e5 2. g3 e4 3. Bg2 d5 4. O-O *']],
    ['[White "A [B]"]\n[Result "1-0"]\n1. e4 ?! 1-0', ['[White "A [B]"]\n[Result "1-0"]\n1. e4 ?! 1-0']],
    ['[Event "A"]\n[Site "B"]\n\n[Event "C"]\n\n1. e4 *', ['[Event "A"]\n[Site "B"]', '[Event "C"]\n\n1. e4 *']],
    ['Try 4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\r\n1. e4 Kd7 today', ['4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\r\n1. e4 Kd7']],
    ['4k3/8/8/8/8/8/8/4K3 b - -\nSolution: 31... Kd7', ['4k3/8/8/8/8/8/8/4K3 b - -\nSolution: 31... Kd7']],
    ['1. 4k3/8/8/8/8/8/8/4K3 b - -\n2. k7/8/8/8/8/8/8/4K3 b - -', []],
    ['Er zog 1. Sf3 d5 2. c4 und gewann.', ['1. Sf3 d5 2. c4']],
    ['1. Buy milk\n2. Call Bob at 11. e4 is version 2.1. a3\n[INFO] ready', []],
  ])('in %j', (text, games) => expect(textsIn(text)).toEqual(games));

  it('are the same as in a PGN file', () => {
    expect(textsIn(database(50))).toEqual(new Document(database(50)).texts);
  });
});

import { readdirSync } from 'node:fs';
import { parsePgn } from 'chessops/pgn';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readPgnFile } from '../../../src/node/files/pgn-file';
import { editsBetween, formatGame } from '../../../src/pgn/edit/format';
import type { Game } from '../../../src/pgn/game';
import { parseGame } from '../../../src/pgn/read/parse';
import { splitGames } from '../../../src/pgn/read/split';
import { allLines, hasErrors } from '../../../src/pgn/tree';
import { applyEdits } from '../../../src/text/edit';
import { finish } from '../../../src/text/steps';
import { annotate, erratic, strip } from '../../analysis/annotate/annotating';
import { describeShared, sharedPath } from '../../shared-data';
import { annotatedGame } from './annotated-games';

const format = (text: string, width = 80): string | undefined =>
  finish(formatGame(parseGame(text), { width, lineEnd: '\n', isLast: true }));

const squeeze = (text: string): string => text.replace(/\s/g, '');

/** Everything that a game says, with each comment and glyph at its own move. */
function contentOf(game: Game): string {
  const lines = allLines(game).map(({ parent, comments, moves }) => [
    parent?.index,
    comments.map(({ text }) => squeeze(text)),
    moves.map((node) => [node.move, node.glyphs.map(({ nag }) => nag), node.comments.map(({ text }) => squeeze(text))]),
  ]);
  return JSON.stringify([game.tags.map(({ name, value }) => [name, value]), lines, game.result?.value]);
}

describe('formatGame', () => {
  it('puts each tag on a line, and a blank line before the moves', () => {
    expect(format('\n\n[Event "A"] [Site "B"]\n\n\n[White "C"] 1.e4   e5\n2.Nf3 *  ')).toBe(
      '[Event "A"]\n[Site "B"]\n[White "C"]\n\n1. e4 e5 2. Nf3 *\n',
    );
  });

  it("numbers White's moves, and Black's after a comment or a variation", () => {
    expect(format('1. e4 {best} e5 ( c5 Nf3 ) 7. Nf3!? (f4) Nc6 $1 Bb5 3... a6 *')).toBe(
      '1. e4 {best} 1... e5 (1... c5 2. Nf3) 2. Nf3!? (2. f4) 2... Nc6 $1 3. Bb5 a6 *\n',
    );
  });

  it("keeps a book's numbering of a game from a FEN", () => {
    const tag = '[FEN "4k3/8/8/8/8/8/4P3/4K3 b - - 0 1"]\n\n';
    expect(format(`${tag}41...Kd7 e4 Ke6 *`)).toBe(`${tag}41... Kd7 42. e4 Ke6 *\n`);
  });

  it('puts no bracket straight after a blank line, where Lichess would cut the game in two', () => {
    expect(format('1. e4 {One.\n\n[%cal Ge2e4] Two.\n\n[Three]} *')).toBe(
      '1. e4 {One. [%cal Ge2e4]\n\nTwo.\n\n [Three]} *\n',
    );
  });

  it('wraps inside a comment, but never in or before a command, nor between a number and its move', () => {
    expect(format('1. e4 {one two three four five six [%clk\n0:03:00] seven} e5 2. Nf3 Nc6 3. Bb5 *', 40)).toBe(
      '1. e4 {one two three four five\nsix [%clk 0:03:00] seven} 1... e5 2. Nf3\nNc6 3. Bb5 *\n',
    );
  });

  it('keeps paragraphs, drawings, line comments, escapes and the text around a game', () => {
    const text = `My games

[Event "A"]

1. e4 {One.

Two.} 1... e5 {
r n b
p p p
. . .
} ; aside
2. Nf3
% private
2... Nc6 * {after}
`;
    expect(format(text)).toBe(text);
  });

  it("writes the file's line ends, and a blank line before the next game", () => {
    const game = parseGame('[Event "A"]\r\n1. e4 {a\r\n\r\nb} *');
    expect(finish(formatGame(game, { width: 80, lineEnd: '\r\n', isLast: false }))).toBe(
      '[Event "A"]\r\n\r\n1. e4 {a\r\n\r\nb} *\r\n\r\n',
    );
  });

  it.each([
    '1.e4  e5 2.Ke3 Nc6 *',
    '1.e4  {open e5 *',
    '1.e4  (1.d4 e5 *',
    '[FEN "8/8"]  1.e4 *',
    '[Variant "Atomic"]  1.e4 *',
    'Only  some words',
  ])('leaves %s alone', (text) => expect(format(text)).toBeUndefined());

  it('formats variations that are 1,000 deep', () => {
    const formatted = format(`1.e4 ${'(1.d4 '.repeat(1000)}${')'.repeat(1000)} *`) ?? '';
    expect(formatted.match(/\(1\. d4/g)).toHaveLength(1000);
  });

  it('loses nothing, and changes nothing the second time', () => {
    const property = fc.property(annotatedGame, fc.integer({ min: 40, max: 120 }), (text, width) => {
      const formatted = format(text, width) ?? '';
      expect(contentOf(parseGame(formatted))).toBe(contentOf(parseGame(text)));
      expect(format(formatted, width)).toBe(formatted);
      expect(applyEdits(text, editsBetween(text, formatted))).toBe(formatted);
      const seenByChessops = (pgn: string): string => JSON.stringify(parsePgn(pgn)[0]?.moves).replace(/\\[nt]| /g, '');
      // chessops takes a blank line for the end of a game, and needs a line break after the tags.
      const plain = text.replace('"A"]', '"A"]\n').replace(/\n\s*\n/g, '\n');
      expect(seenByChessops(formatted)).toBe(seenByChessops(plain));
    });
    fc.assert(property, { seed: 4, numRuns: 80 });
  });

  it("keeps annotate's text recognisable", () => {
    const property = fc.property(annotatedGame, (text) => {
      const annotated = annotate(text, erratic());
      expect(annotated).toContain('[Plyline ');
      const stripped = strip(format(annotated, 50) ?? '');
      expect(contentOf(parseGame(stripped))).toBe(contentOf(parseGame(text)));
    });
    fc.assert(property, { seed: 4, numRuns: 30 });
  });
});

describeShared('formatting the corpus', () => {
  const files = readdirSync(sharedPath('corpus'), { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.pgn'),
  );
  const GAMES_PER_FILE = 15;

  it('formats every sound game, loses nothing, keeps the games apart and is idempotent', async () => {
    const faults: string[] = [];
    let count = 0;
    for (const name of files) {
      const texts: string[] = [];
      for await (const { text, isGame, line } of readPgnFile(sharedPath('corpus', name))) {
        if (!isGame || texts.length === GAMES_PER_FILE) break;
        const options = { width: 80, lineEnd: '\n', isLast: false } as const;
        const game = parseGame(text);
        const formatted = finish(formatGame(game, options));
        texts.push(formatted ?? text);
        const fault = (what: string): number => faults.push(`${name}:${line} ${what}`);
        if (formatted === undefined) {
          const isSound = game.start && !hasErrors(game) && game.problems.every((p) => p.code !== 'brace-in-comment');
          if (isSound) fault('was left alone');
          continue;
        }
        count++;
        const again = parseGame(formatted);
        if (contentOf(again) !== contentOf(game)) fault('changed');
        if (finish(formatGame(again, options)) !== formatted) fault('changed the second time');
      }
      const whole = texts.join('');
      if (splitGames(whole).length !== texts.length) faults.push(`${name} splits differently`);
    }
    expect(faults).toEqual([]);
    expect(count).toBeGreaterThan(500);
  });
});

it('formats a game that only its named piece letters make clear', () => {
  const game = parseGame('1.e4 e5 2.Se2 d5 *', { letters: 'german' });
  expect(finish(formatGame(game, { width: 80, lineEnd: '\n', isLast: true }))).toBe('1. e4 e5 2. Se2 d5 *\n');
});

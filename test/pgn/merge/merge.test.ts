import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { mergeEdits } from '../../../src/analysis/annotate/merge';
import { stripEdits } from '../../../src/analysis/annotate/strip';
import { versionsIn } from '../../../src/pgn/merge/markers';
import { cutGame } from '../../../src/pgn/merge/pieces';
import { printGame } from '../../../src/pgn/merge/print';
import { parseGame } from '../../../src/pgn/read/parse';
import { splitGames } from '../../../src/pgn/read/split';
import { applyEdits } from '../../../src/text/edit';
import { finish } from '../../../src/text/steps';
import { Random } from '../../../tools/random';
import { NOTATIONS, randomLine, writeLine } from '../random-games';

function merge(base: string, ours: string, theirs: string) {
  const { text, messages } = finish(mergeEdits({ base, ours, theirs }));
  return { text, conflicts: messages.filter(({ isConflict }) => isConflict).length };
}

describe('two edits of a game', () => {
  it.each([
    [
      'variations on one move',
      '1. e4 e5 2. Nf3 *',
      '1. e4 e5 (1... c5) 2. Nf3 *',
      '1. e4 e5 (1... e6) 2. Nf3 *',
      '1. e4 e5 (1... c5) (1... e6) 2. Nf3 *',
    ],
    [
      'one new line, continued differently',
      '1. e4 e5 *',
      '1. e4 e5 (1... c5 2. Nf3) *',
      '1. e4 e5 (1... c5 2. c3) *',
      '1. e4 e5 (1... c5 2. Nf3 (2. c3)) *',
    ],
    ['a comment and a glyph', '1.e4  e5 *', '1.e4 {Best.}  e5 *', '1.e4!  e5 *', '1.e4! {Best.}  e5 *'],
    ['two new comments', '1. e4 *', '1. e4 ; one\n*', '1. e4 {two} *', '1. e4 ; one\n{two}\n*'],
    [
      'sentences of one comment',
      '1. e4 { [%clk 0:01:00] Old. } *',
      '1. e4 { [%clk 0:01:00] New. } *',
      '1. e4 { [%clk 0:01:00] Old. Why? } *',
      '1. e4 { [%clk 0:01:00] New. Why? } *',
    ],
    [
      'a promotion and a comment',
      '1. e4 e5 (1... c5 2. Nf3) 2. f4 *',
      '1. e4 c5 (1... e5 2. f4) 2. Nf3 *',
      '1. e4 e5 (1... c5 2. Nf3 {Open.}) 2. f4 *',
      '1. e4 c5 (1... e5 2. f4) 2. Nf3 {Open.} *',
    ],
    [
      'a deletion and a comment',
      '1. e4 (1. d4) 1... e5 *',
      '1. e4 e5 *',
      '1. e4 {Mine.} (1. d4) 1... e5 *',
      '1. e4 {Mine.} 1... e5 *',
    ],
    [
      'tags',
      '[Event "A"]\n\n1. e4 *',
      '[Event "B"]\n\n1. e4 *',
      '[Event "A"]\n[Site "C"]\n\n1. e4 *',
      '[Event "B"]\n[Site "C"]\n\n1. e4 *',
    ],
    ['new line ends', '1. e4\ne5 *\n', '1. e4\r\ne5 *\r\n', '1. e4\ne5 {a\nb} *\n', '1. e4\r\ne5 {a\r\nb} *\r\n'],
    ['other piece letters', '1. Sf3 Sf6 *', '1. Nf3 Nf6 *', '1. Sf3 Sf6 2. Sc3 *', '1. Nf3 Nf6 2. Nc3 *'],
    [
      'a game with an error',
      '1. e4 e5 2. Ke3 a6 *',
      '1. e4 {a} e5 2. Ke3 a6 *',
      '1. e4 e5 2. Ke3 a6 {b} *',
      '1. e4 {a} e5 2. Ke3 a6 {b} *',
    ],
    [
      'words with no full stop',
      '1. e4 {Best.} *',
      '1. e4 {Best. By test} *',
      '1. e4 {Best. Try it} *',
      '1. e4 {Best. By test} {Try it} *',
    ],
    [
      'sentences that end in a square',
      '1. e4 {Eyes d5. Or 1. d4} *',
      '1. e4 {Eyes f5. Or 1. d4} *',
      '1. e4 {Eyes d5. Or 1. c4} *',
      '1. e4 {Eyes f5. Or 1. c4} *',
    ],
    ['an emptied file', '1. e4 *\n', '', '1. e4 *\n\n1. d4 *\n', '1. d4 *\n'],
    ['new games', '1. e4 *\n', '1. e4 *\n\n1. d4 *\n', '1. e4 *\n\n1. c4 *', '1. e4 *\n\n1. d4 *\n\n1. c4 *'],
    [
      'a moved game',
      '1. e4 *\n\n1. d4 *\n',
      '1. d4 *\n\n1. e4 *\n',
      '1. e4 e5 *\n\n1. d4 *\n',
      '1. d4 *\n\n1. e4 e5 *\n',
    ],
  ])('merge cleanly: %s', (_, base, ours, theirs, text) => {
    expect(merge(base, ours, theirs)).toEqual({ text, conflicts: 0 });
  });

  it.each([
    ['1. e4 {Good.} *', '1. e4 {Very good.} *', '1. e4 {Not good.} *', /\{Very good.\} \{Not good.\} \{Merge conflict/],
    ['[Result "*"]\n\n1. e4 *', '[Result "1-0"]\n\n1. e4 1-0', '[Result "0-1"]\n\n1. e4 0-1', /"0-1".\} 1. e4 1-0/],
    ['1. e4 *', '1. e4! *', '1. e4? *', /e4! \$2 \{Merge conflict/],
    ['1. e4 (1. d4 d5) *', '1. e4 *', '1. e4 (1. d4 d5 2. c4) *', /\(1. d4 \{Merge conflict.*\} 1... d5 2. c4\)/],
    ['1. e4 e5 *', '1. e4 *', '1. e4 e5 (1... c5) *', /e5 \{Merge conflict.*\} \(1... c5\)/],
    ['1. e4 e5 *', '1. e4 c5 *', '1. e4 e6 *', /c5 \{Merge conflict.*\} \(1... e6\)/],
    ['[White "A"]\n\n1. e4 *', '[White "B"]\n\n1. e4 *', '[White "C"]\n\n1. e4 *', /"B"\]\n\n\{Merge conflict.*"C"/],
    ['1. e4 *\n\n1. d4 *', '1. e4 *', '1. e4 *\n\n1. d4 d5 *', /\{Merge conflict.*\} 1. d4 d5/],
    ['1. e4 Ke3 *', '1. e4 Ke4 *', '1. e4 Ke5 *', /Ke4 \*\n\n\{Merge conflict.*Ke5/],
  ])('conflict and keep both sides: %j, %j, %j', (base, ours, theirs, text) => {
    expect(merge(base, ours, theirs)).toEqual({ text: expect.stringMatching(text), conflicts: 1 });
  });
});

it('writes an untouched game back as it was, however it is laid out', () => {
  const random = new Random(1);
  for (let trial = 0; trial < 40; trial++) {
    const text = `[Event "?"]\n% aside\n\n${writeLine(randomLine(random, 8, 0.25), random.pick(NOTATIONS), random)}* {end}`;
    expect(printGame(cutGame(parseGame(text)), '\n')).toBe(text);
  }
});

describe('annotated games', () => {
  const file = readFileSync(join(__dirname, '../../analysis/annotate/format-3/annotated.pgn'), 'utf8');
  const annotated = file.slice(0, splitGames(file)[0]?.end);
  const strip = (text: string) => applyEdits(text, stripEdits(text));
  const bare = strip(annotated);
  const blunder = parseGame(annotated).mainLine.moves.find((node) => node.variations.length && node.glyphs.length);
  const own = parseGame(bare).mainLine.moves[blunder.index];
  const slice = ({ start, end }) => annotated.slice(start, end);
  const insert = (words: string) => bare.slice(0, own.end) + words + bare.slice(own.end);

  it.each([
    ['a comment', ' {Mine.}'],
    ['the very glyph that Plyline added', slice(blunder.glyphs[0])],
    ['the very line that Plyline added', ` ${slice(blunder.variations.at(-1))}`],
  ])('still strip to what the other side wrote: %s', (_, words) => {
    for (const { text, conflicts } of [merge(bare, annotated, insert(words)), merge(bare, insert(words), annotated)]) {
      expect([conflicts, text]).toEqual([0, expect.stringContaining('[%eval')]);
      // A move has room for one suffix, so the second glyph is written as a number.
      expect(strip(text).replace(' $6', '?!')).toBe(insert(words));
    }
  });

  it('stay stripped, but for what the other side wrote among the annotations', () => {
    const { end } = blunder.comments[0];
    const edited = `${annotated.slice(0, end - 1)} Mine.${annotated.slice(end - 1)}`;
    expect(merge(annotated, bare, edited)).toEqual({ text: strip(edited), conflicts: 0 });
  });
});

describe('conflict markers', () => {
  const text =
    '[Event "?"]\n\n<<<<<<< HEAD\n1. e4 e5 (1... c5)\n=======\n1. e4 e5 (1... e6)\n>>>>>>> pupil\n2. Nf3 *\n';

  it.each([text, '1. e4 {a\n<<<<<<< HEAD\nb\n=======\nc\n>>>>>>> pupil\n} *'])('are the one problem of %j', (game) => {
    expect(parseGame(game).problems).toMatchObject([{ code: 'conflict-marker', start: game.indexOf('<') }]);
  });

  it('merge by moves, and follow a deletion where they show the base', () => {
    const resolve = (marked: string) => finish(mergeEdits(versionsIn(marked))).text;
    expect(resolve(text)).toBe('[Event "?"]\n\n1. e4 e5 (1... c5) (1... e6)\n2. Nf3 *\n');
    expect(resolve(text.replace('=======', '||||||| base\n1. e4 e5 (1... c5)\n$&'))).not.toContain('c5');
  });

  it('keep apart two games that begin alike', () => {
    const [ours, theirs] = [
      '[Event "Italian"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 *\n',
      '[Event "Spanish"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 *\n',
    ];
    expect(merge('', ours, theirs)).toEqual({ text: `${ours}\n${theirs}`, conflicts: 0 });
  });

  it('are refused when one is missing', () => {
    expect(versionsIn(text.replace('>>>>>>> pupil\n', ''))).toEqual({ error: expect.stringContaining('line 3') });
  });
});

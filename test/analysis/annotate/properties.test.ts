import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Move } from '../../../src/chess/move';
import { makeMoveNumber, makeSan } from '../../../src/chess/notation/san';
import { Position } from '../../../src/chess/position';
import { parseGame } from '../../../src/pgn/read/parse';
import { splitGames } from '../../../src/pgn/read/split';
import { hasErrors } from '../../../src/pgn/tree';
import { Random } from '../../../tools/random';
import { annotate, erratic, type Options, strip } from './annotating';
import { expectHarmless } from './promises';

const settings = { seed: 5, numRuns: Number(process.env.PLYLINE_PROPERTY_RUNS ?? 50) };

const space = fc.constantFrom(' ', ' ', ' ', '\n', '\n', '  ', '\t', ' \n  ', '\u00a0');
const extra = fc.constantFrom(
  ...['!', '??', ' $2', ' $14', '$1', ' +-', ' {note}', '{ [%clk 0:01:00] }', ' {[%eval 0.1]}', ' {}'],
  ...[' ; aside\n', '\n% escaped\n', ' {two\nrows}', ' {é [%pl 00000]}', 'variation', 'variation'],
);
const ply = fc.record({ choice: fc.nat(), numbered: fc.boolean(), extras: fc.array(extra, { maxLength: 2 }), space });
type Ply = typeof ply extends fc.Arbitrary<infer Value> ? Value : never;

function writeLine(start: Position, plies: readonly Ply[], nested = false): string {
  let position = start;
  let text = '';
  for (const [index, { choice, numbered, extras, space }] of plies.entries()) {
    const legal = position.legalMoves();
    if (legal.length === 0) break;
    const move = legal[choice % legal.length] as Move;
    const isNumbered = position.turn === 'white' || numbered || index === 0;
    text += (isNumbered ? makeMoveNumber(position) + (choice % 3 ? ' ' : '') : '') + makeSan(position, move);
    for (const [place, part] of extras.entries()) {
      if (part !== 'variation') text += place > 0 && /^[!?]/.test(part) ? ` ${part}` : part;
      else if (!nested) text += ` (${writeLine(position, plies.toReversed().slice(0, 3), true).replace(/ $/, '')})`;
    }
    text += /[})]$/.test(text) && choice % 5 === 0 ? '' : space;
    position = position.play(move);
  }
  return text;
}

const games = fc
  .tuple(
    fc.array(ply, { minLength: 1, maxLength: 12 }),
    fc.constantFrom('*', '*\n\n', ''),
    fc.constantFrom('\n', '\r\n'),
  )
  .map(([plies, end, lineEnd]) =>
    `[Event "?"]\n\n${writeLine(Position.start(), plies)}${end}`.replaceAll('\n', lineEnd),
  );
const options = fc.record({ variations: fc.boolean(), evaluations: fc.constantFrom('all', 'mistakes') });

test('annotating only inserts, strips back to the same text, and is the same done twice', () => {
  const property = fc.property(games, options, (text, chosen) => {
    expect(hasErrors(parseGame(text))).toBe(false);
    expectHarmless(text, 2, chosen);
  });
  fc.assert(property, settings);
});

test('other settings replace the earlier annotations and nothing else', () => {
  const property = fc.property(games, options, options, (text, first, second) => {
    expect(annotate(annotate(text, erratic(1), first), erratic(3), second)).toBe(annotate(text, erratic(3), second));
  });
  fc.assert(property, settings);
});

const untidyGame = fc
  .tuple(
    fc.constantFrom(
      '',
      '',
      '',
      '[Event "a"]\n\n',
      '[White "b"] ',
      'Slav: ',
      'Round 2\n\n',
      '{Intro} ',
      '  ',
      '% note\n',
    ),
    fc.constantFrom(
      '1. e4 e5',
      '1. d4 d5 2. c4 c6',
      'd4 d5 c4 e6',
      '1. f3 e5 2. g4',
      '1.e4',
      '1. e4 e5 2. Ke3',
      '1. e5',
    ),
    fc.constantFrom(
      '',
      '',
      ' *',
      ' *',
      ' 1-0',
      ' resigns',
      ' {The end}',
      ' ; end\n',
      ' 1-0 {late}',
      ' (1. c4',
      ' {open',
    ),
    fc.constantFrom('\n', '\n', '\n\n', '\n\n', ' '),
  )
  // Of two games on a row that starts with a title, the reader takes the first for a part of the title.
  .filter(([title, , , gap]) => title !== 'Slav: ' || gap !== ' ')
  .map((parts) => parts.join(''));

function expectWholeFileKept(text: string, chosen: Options): void {
  const gamesOf = (file: string): number[][] =>
    splitGames(file).map(({ start, end }) => parseGame(file.slice(start, end)).mainLine.moves.map(({ move }) => move));
  const annotated = annotate(text, erratic(4), chosen);
  expect(gamesOf(annotated), annotated).toEqual(gamesOf(text));
  expect(strip(annotated), annotated).toBe(text);
}

test.each([
  '1. e4 e5\n1. d4 d5\n',
  'd4 d5 c4 e6 [Event "b"]\n\n1. e4 *',
  '1. f3 e5 2. g4 resigns\n\n[Event "a"]\n\n1. b3 e5 *',
  'Slav: 1. d4 d5 2. c4 c6 *',
  '1. e4 e5\n1. e5 d5\n',
  '1. e4 e5 1-0 Slav: 1. d4 d5 *',
  '[pgn]1. e4 e5[/pgn]\n[pgn]1.d4d52.c4c6[/pgn]',
  '6k1/5ppp/8/8/8/2r5/5PPP/R5K1 b - - 0 1\n1... Rc2 2. Ra8+\n',
])('the file %j keeps its games apart, and strips back', (text) => {
  expect(annotate(text, erratic(4))).toContain('%eval');
  expectWholeFileKept(text, {});
});

test('so does any untidy file', () => {
  const files = fc.array(untidyGame, { minLength: 1, maxLength: 4 }).map((parts) => parts.join(''));
  fc.assert(fc.property(files, options, expectWholeFileKept), { ...settings, numRuns: settings.numRuns * 2 });
});

/** A random game of full length, and the same annotated. */
function longGame(seed: number, plies: number, clock = '') {
  const random = new Random(seed);
  const moves: string[] = [];
  for (let position = Position.start(); moves.length < plies && position.legalMoves().length > 0; ) {
    const move = random.pick(position.legalMoves());
    moves.push(`${position.turn === 'white' ? `${makeMoveNumber(position)} ` : ''}${makeSan(position, move)}${clock}`);
    position = position.play(move);
  }
  const text = `[Event "?"]\n\n${moves.join(' ')} *\n`;
  return { text, annotated: annotate(text, erratic(8)) };
}

describe.each([
  ['a bare game', longGame(1, 80)],
  ['a game with clocks', longGame(2, 100, ' { [%clk 0:01:00] }')],
])('%s', (_, { text, annotated }) => {
  const fullMove = (number: number): RegExp =>
    new RegExp(`^${number}\\. \\S+ \\{[^]*?^(?=${number + 1}\\. \\S+ \\{)`, 'm');
  const bareMove = (number: number): RegExp => new RegExp(`\\b${number}\\. .*? (?=${number + 1}\\. )`);

  test('has its mark in tags that Scid keeps', () => {
    const lengths = parseGame(annotated).tags.map(({ value }) => value.length);
    expect(lengths.length).toBeGreaterThan(2);
    expect(Math.max(...lengths)).toBeLessThanOrEqual(232);
  });

  test('keeps whichever evaluation the user changes, and no other', () => {
    const evaluations = [...annotated.matchAll(/(?<=%eval )[^\]]*/g)];
    expect(evaluations.length).toBeGreaterThan(70);
    for (const { 0: old, index } of evaluations) {
      const changed = (Number(old) + 0.5).toFixed(2);
      const stripped = strip(annotated.slice(0, index) + changed + annotated.slice(index + old.length));
      expect(stripped.match(/(?<=%eval )[^\]]*/g)).toEqual([changed]);
    }
  });

  test('keeps whichever note the user changes', () => {
    const places = [...annotated.matchAll(/(?<=Loses\sa\s)rook/g)];
    expect(places.length).toBeGreaterThan(4);
    for (const { index } of places) {
      const stripped = strip(`${annotated.slice(0, index)}pawn${annotated.slice(index + 4)}`);
      expect(stripped.match(/pawn|rook|%eval|\(/g)).toEqual(['pawn']);
    }
  });

  test('strips after moves are deleted, wherever they stood', () => {
    for (let first = 1; first < 36; first += 2) {
      const numbers = [first, first + 1, first + 2].slice(0, 1 + (first % 3));
      const without = (whole: string, pattern: (number: number) => RegExp): string =>
        numbers.reduce((rest, number) => rest.replace(pattern(number), ''), whole);
      expect(strip(without(annotated, fullMove))).toBe(without(text, bareMove));
    }
  });

  test("keeps a new move's own evaluation, wherever it is put", () => {
    for (let number = 1; number < 40; number += 2) {
      const withMove = (whole: string, pattern: RegExp): string => whole.replace(pattern, '9. h3 {[%eval 7.77]} h6 $&');
      expect(strip(withMove(annotated, fullMove(number)))).toBe(withMove(text, bareMove(number)));
    }
  });

  test('keeps the evaluations of a program that has replaced them all', () => {
    const replaced = annotated.replace(/(?<=%eval )[^\]]*/g, (old) => (Number(old) + 0.07).toFixed(2));
    expect(strip(replaced).match(/%eval [^\]]*/g)).toEqual(replaced.match(/%eval [^\]]*/g));
  });
});

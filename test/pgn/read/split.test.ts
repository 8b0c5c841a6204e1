import { describe, expect, test } from 'vitest';
import { hasErrors } from '../../../src/pgn/tree';
import { outline, readGames } from './reading';

const tagged = (moves: string): string => `[Event "?"]\n[Site "?"]\n\n${moves}\n\n`;

describe('a game ends where the next begins', () => {
  test.each([
    ['on one line', ['[Event "?"] 1. e4 1-0 ', '[Event "?"] 1. d4 0-1', '[Event "?"] 1. c4 *']],
    ['with no tags', ['1. e4 e5 1-0 ', '1. d4 *\n', 'c4 c5 g3\n']],
    ['with no tags or results', ['1. e4 e5 2. Nf3\n', '1. d4 d5\n\n', '1. c4\n']],
    ['with one move each', ['1. e4\n\n', '1. d4\n\n', '1. c4\n']],
    [
      'once annotated',
      [`1. e4 {${'long '.repeat(99)}} 1... e5?? (1... c5)\n`, '1. d4 {a}\n\n', '1. c4 {b}\n', '1. Nf3'],
    ],
    ['with no moves', ['[Event "?"]\n[FEN "k7/8/8/8/8/8/8/K7 w"]\n\n', tagged('1. e4 *')]],
    ['with other tags', ['[White "?"]\n*\n', '[Round "2"]\n1. d4\n', '[White "?"]\n1. c4 *']],
    ['in joined files', [`\ufeff${tagged('1. e4 *')}`, `\x1a\ufeff${tagged('1. d4 *')}`]],
    ['with CR line ends', [tagged('1. e4 ; one').replaceAll('\n', '\r'), tagged('1. d4 *').replaceAll('\n', '\r')]],
    [
      'under headings',
      [
        `Round 1 (1-0)\n1. e4 openings\n${tagged('1. e4 *')}`,
        `* * *\nGame 2; "d4"\n${tagged('1. d4')}`,
        `Game 3\n-----\n${tagged('*')}The end.`,
      ],
    ],
    ['after labels', ['Game 1: 1. e4 e5 2. Nf3 1-0\n', 'Game 2: 1. d4 d5 0-1\n']],
    ['after a label, on one line', ['Slav: 1. e4 e5 * ', '1. d4 d5 1-0\n', "Fool's Mate: 1.f3e5 2.g4 Qh4# 0-1"]],
    ['at a forum marker', ['1. e4 e5\n\n', '[pgn]1. d4[/pgn] ', '[pgn]1. c4 *\n', '```pgn\n1. f4\n```']],
    ['with comments between', ['1. e4 1-0 {own}\n{own too}\n\n', '{next}\n1. d4 *']],
  ])('%s', (_, texts) => {
    const games = readGames(texts.join(''));
    expect(games.map(({ text }) => text)).toEqual(texts);
    expect(games.filter(hasErrors)).toEqual([]);
  });

  test.each([
    ["at Black's first move", '1. e4 {Best.}\n1... e5 (\n1... c5)\n2. Nf3'],
    ['at a variation on the first move', '1. e4 (\n1. d4 d5 2. c4) (\n1. c4) e5'],
    ['at move 1 after move 0', '[FEN "k7/8/8/8/8/8/8/K7 w - - 0 0"]\n0. Kb1 Kb8\n1. Ka1'],
    ["at Black's reply with one dot", '1. e4 {Best.}\n1. e5'],
    ['at a repeated tag', '[Event "?"]\n[Annotator "A"]\n\n[Annotator "B"]\n1. e4 *'],
    ['at a repeated result', '1. e4 1-0\n1-0\n'],
  ])('but not %s', (_, text) => {
    expect(readGames(text).map(hasErrors)).toEqual([false]);
  });

  test('a blank text has no game', () => {
    expect(readGames('\ufeff \r\n\x1a')).toEqual([]);
  });

  test('a title that quotes moves is no game', () => {
    const title = 'Ruy Lopez\nThe line 1. e4 e5 2. Nf3 is covered below.\nRuy Lopez: 1. e4 e5 2. Nf3 Nc6\n=====\n\n';
    expect(readGames(title + tagged('1. d4 *')).map((game) => outline(game.mainLine))).toEqual(['d4']);
  });
});

describe('a broken game costs no other', () => {
  const faults = [
    '1. e4 {open *',
    '{open 1. e4',
    '1. e4 (1. d4 1-0',
    '1. e4 ((( {',
    '1. e4 ) } ]',
    '1. e4 "',
    '1. e4 {see\n[Event "Quoted"]\nabove *',
    '1. e4 [%clk',
    '1. e9',
  ];
  const sequels = ['1. d4 d5 *', '1. d4 {remark} d5 *', '1. d4 {a {b} c} d5 *'];

  test.each(faults.flatMap((fault) => sequels.map((sequel) => [fault, sequel])))('%s before %s', (fault, sequel) => {
    for (const compact of [false, true]) {
      const text = ['1. c4 *', fault, sequel, '1. f4 *'].map(tagged).join('');
      const games = readGames(compact ? text.replaceAll('\n\n', '\n') : text);
      const read = games.map((game) => (hasErrors(game) ? 'broken' : outline(game.mainLine)));
      expect(read).toEqual(['c4', 'broken', 'd4 d5', 'f4']);
    }
  });

  test('a tag that is cut off does not go to the next game', () => {
    const games = readGames(`1. e4 *\n[FEN "8/8\n\n${tagged('1. d4 *')}`);
    expect(games.map((game) => hasErrors(game) || outline(game.mainLine))).toEqual(['e4', true, 'd4']);
  });

  test('an unclosed comment does not reach a stray brace games later', () => {
    const games = readGames(['1. e4 {open *', '1. d4 *', '1. c4 } *'].map(tagged).join(''));
    expect(games.map((game) => outline(game.mainLine))).toEqual(['e4', 'd4', 'c4']);
  });

  test.each(['1. e4 {open 1-0\n\n1. d4 d5 *', '1. e4 (1. c4 1-0\n\n1. d4 d5 *'])('nor without tags: %j', (text) => {
    expect(readGames(text).map((game) => hasErrors(game) || outline(game.mainLine))).toEqual([true, 'd4 d5']);
  });
});

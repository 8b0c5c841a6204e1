import { expect, test } from 'vitest';
import { commandsOf, makeEval, makeShapes, parseEval, shapesOf, timeOf, withoutCommands } from '../../src/pgn/commands';
import { glyphMeaning, glyphSymbol } from '../../src/pgn/glyphs';
import { parseGame } from '../../src/pgn/read/parse';
import { applyEdits } from '../../src/text/edit';

test.each([
  ['0.31', { score: { cp: 31 } }],
  ['-1.5', { score: { cp: -150 } }],
  ['−0.00', { score: { cp: 0 } }],
  ['+2', { score: { cp: 200 } }],
  ['0.28,18', { score: { cp: 28 }, depth: 18 }],
  ['-45,20', { score: { cp: -45 }, depth: 20 }],
  ['#-3', { score: { mate: -3 } }],
  ['#2,30', { score: { mate: 2 }, depth: 30 }],
  ['#0', {}],
  ['-M3', { score: { mate: -3 } }],
  ['high', undefined],
])('the evaluation %s', (value, expected) => {
  expect(parseEval(value)).toEqual(expected);
});

test('commands are found across comments and line breaks, and written back', () => {
  const game = parseGame('1. e4 {Good. [%clk\n1:04:58.7] [%csl Rf7]} {[%eval -0.30][%cal Gh5e5, Bd1h5]} *');
  const [move] = game.mainLine.moves;
  if (!move) throw new Error('The move was not read.');
  expect(commandsOf(move, 'eval').map(({ start, end }) => game.text.slice(start, end))).toEqual(['[%eval -0.30]']);
  expect([timeOf(move, 'clk'), timeOf(move, 'emt')]).toEqual([3898.7, undefined]);
  expect(makeShapes(shapesOf(move))).toBe('[%csl Rf7][%cal Gh5e5,Bd1h5]');
  expect([makeEval({ cp: -30 }), makeEval({ mate: -2 })]).toEqual(['[%eval -0.30]', '[%eval #-2]']);
  expect(move.comments.map(({ text }) => withoutCommands(text))).toEqual(['Good.', '']);
});

test.each([
  [6, '?!', 'Dubious move'],
  [23, '⨀', 'Black is in zugzwang'],
  [41, '→', 'Black has the attack'],
  [67, '$67', 'Black has a weak back rank'],
  [100, '$100', 'White has placed the queen well'],
  [133, '⇆', 'Black has moderate counterplay'],
  [139, '⨁', 'Black is in severe time trouble'],
  [199, '$199', undefined],
])('the glyph $%i', (nag, symbol, meaning) => {
  expect([glyphSymbol(nag), glyphMeaning(nag)]).toEqual([symbol, meaning]);
});

test('edits count from the unedited text, in any order, and may not overlap', () => {
  const insert = (at: number, text: string) => ({ start: at, end: at, text });
  expect(applyEdits('1. e4 e5', [{ start: 6, end: 8, text: 'c5' }, insert(5, '!'), insert(5, '?')])).toBe('1. e4!? c5');
  expect(() => applyEdits('1. e4', [{ start: 3, end: 5, text: '' }, insert(4, '!')])).toThrow('overlap');
});

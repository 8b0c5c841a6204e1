import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { commandsIn, parseShapes, type Shape, shapesOf } from '../../../src/pgn/commands';
import { setComment, setShapes, toggleShape, wordsOf } from '../../../src/pgn/edit/comments';
import { toggleGlyph } from '../../../src/pgn/edit/glyphs';
import type { Game, MoveNode } from '../../../src/pgn/game';
import { parseGame } from '../../../src/pgn/read/parse';
import { allMoves } from '../../../src/pgn/tree';
import { editedText, gameAndMove, moveIn, RUNS, readBack } from './read-back';

const OURS = '{[%eval 2.51] [%pl bk9fq] Blunder. d4 was best.}';

function notesOf(node: MoveNode) {
  const commands = node.comments.flatMap(commandsIn).filter(({ name }) => !['cal', 'csl'].includes(name));
  return {
    move: node.move,
    nags: node.glyphs.map(({ nag }) => nag).sort(),
    words: wordsOf(node),
    commands: commands.map(({ name, value }) => name + value),
    shapes: new Set(shapesOf(node)),
  };
}

/** All that the game says is as it was, but for `changes` to one move. */
function expectOnly(before: Game, after: Game, at: number, changes: Partial<ReturnType<typeof notesOf>>): void {
  const expected = allMoves(before).map((node, index) => ({ ...notesOf(node), ...(index === at && changes) }));
  expect(allMoves(after).map(notesOf), after.text).toEqual(expected);
}

describe('toggleGlyph', () => {
  it.each([
    ['1. e4 e5', 1, '1. e4! e5'],
    ['1. e4! e5', 1, '1. e4 e5'],
    ['1. e4!? e5', 4, '1. e4?? e5'],
    ['1. e4 $2 $17 e5', 1, '1. e4 $1 $17 e5'],
    ['1. e4! {c} e5', 14, '1. e4! $14 {c} e5'],
    ['1. e4 +- e5', 10, '1. e4 $10 e5'],
    ['1. e4!+- e5', 1, '1. e4 +- e5'],
    ['1. e4! e5', 7, '1. e4 $7 e5'],
  ])('turns %j with $%i', (text, nag, expected) => {
    const game = parseGame(text);
    expect(editedText(game, toggleGlyph(game, moveIn(game, 'e4'), nag))).toBe(expected);
  });

  it('changes the one glyph of the one move', () => {
    fc.assert(
      fc.property(gameAndMove, fc.constantFrom(1, 2, 3, 4, 5, 6, 7, 10, 14, 18), ({ game, node, at }, nag) => {
        const old = notesOf(node).nags;
        const unrelated = old.filter((other) => other < 10 !== nag < 10);
        const nags = old.includes(nag) ? unrelated : [...unrelated, nag].sort();
        expectOnly(game, readBack(game, toggleGlyph(game, node, nag)), at, { nags });
      }),
      RUNS,
    );
  });
});

describe('setComment', () => {
  it.each([
    ['1. e4 e5', 'Best', '1. e4 {Best} 1... e5'],
    ['1. e4 {Best} 1... e5', '', '1. e4 e5'],
    ['1. e4 { Good [%clk 0:01:00] } e5', 'Très bien', '1. e4 { Très bien [%clk 0:01:00] } e5'],
    ['1. e4 { [%clk 0:01:00] } e5', 'Fast', '1. e4 { [%clk 0:01:00] Fast } e5'],
    ['1. e4 {[%clk 0:01:00] Slow} e5', '', '1. e4 {[%clk 0:01:00]} e5'],
    ['1. e4 {One\nline.} {Two.} e5', 'One line. Three.', '1. e4 {One\nline.} {Three.} e5'],
    ['1. e4 {One.\r\n\r\nTwo.} e5', 'One.\n\nThree.', '1. e4 {One.\r\n\r\nThree.} e5'],
    ['1. e4 {One.\n\nTwo\nrows.} e5', 'One.\n\nTwo rows.', '1. e4 {One.\n\nTwo\nrows.} e5'],
    ['1. e4 ; old\ne5', 'new\nlines', '1. e4 ; new lines\ne5'],
    [`1. e4 ${OURS} 1... e5`, 'Blunder. d4 was best. I was tired.', `1. e4 ${OURS} {I was tired.} 1... e5`],
    [`1. e4 ${OURS} 1... e5`, 'Not so bad.', '1. e4 {[%eval 2.51] Not so bad.} 1... e5'],
  ])('turns %j with %j', (text, words, expected) => {
    const game = parseGame(text);
    expect(editedText(game, setComment(game, moveIn(game, 'e4'), words))).toBe(expected);
  });

  it('introduces a game', () => {
    const game = parseGame('[Event "?"]\n\n1. e4 *');
    expect(editedText(game, setComment(game, undefined, 'Hello'))).toBe('[Event "?"]\n\n{Hello} 1. e4 *');
  });

  it('introduces a game whose first move cannot be read', () => {
    const game = parseGame('[Event "?"]\n\n1. e5 e4 *');
    expect(editedText(game, setComment(game, undefined, 'Hello'))).toBe('[Event "?"]\n\n{Hello} 1. e5 e4 *');
  });

  it('refuses a brace, which would end the comment', () => {
    const game = parseGame('1. e4 *');
    expect(setComment(game, moveIn(game, 'e4'), 'a } b')).toEqual({ error: expect.stringContaining('{ or }') });
  });

  it('changes the words of the one move, and keeps its commands', () => {
    const words = fc.array(fc.constantFrom('Good.', '1-0', '(a)', ';', '😀', '"', '2. Nf3', '%'), { maxLength: 4 });
    fc.assert(
      fc.property(gameAndMove, words, ({ game, node, at }, chosen) => {
        const text = chosen.join(' ');
        expectOnly(game, readBack(game, setComment(game, node, text)), at, { words: text });
      }),
      RUNS,
    );
  });
});

describe('setShapes', () => {
  it.each([
    ['1. e4 e5', 'Ge2e4,Rd5', '1. e4 {[%csl Rd5][%cal Ge2e4]} 1... e5'],
    ['1. e4 {[%csl Rd5][%cal Ge2e4]} 1... e5', '', '1. e4 e5'],
    ['1. e4 { Hm [%cal Ge2e4] [%csl Rd5] } e5', 'Rd5', '1. e4 { Hm [%csl Rd5] } e5'],
    ['1. e4 {[%cal Ge2e4]} {[%cal Ba1a2]} e5', 'Ge2e4,Yh1h2', '1. e4 {[%cal Ge2e4,Yh1h2]} e5'],
    [`1. e4 ${OURS} 1... e5`, 'Gd4', `1. e4 ${OURS} {[%csl Gd4]} 1... e5`],
  ])('turns %j with %j', (text, shapes, expected) => {
    const game = parseGame(text);
    expect(editedText(game, setShapes(game, moveIn(game, 'e4'), parseShapes(shapes)))).toBe(expected);
  });

  it('reads back whatever is drawn, one shape after another', () => {
    const drawings = fc.array(fc.constantFrom(...parseShapes('Ge2e4,Re2e4,Ba1h8,Yd5,Gd5,Rc3')), { maxLength: 5 });
    fc.assert(
      fc.property(gameAndMove, drawings, ({ game, at }, drawn) => {
        let edited = game;
        let shapes: Shape[] = [];
        for (const shape of drawn) {
          shapes = toggleShape(shapes, shape);
          edited = readBack(edited, setShapes(edited, allMoves(edited)[at], shapes));
          expectOnly(game, edited, at, { shapes: new Set(shapes) });
        }
      }),
      RUNS,
    );
  });
});

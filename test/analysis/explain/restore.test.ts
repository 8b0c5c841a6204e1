import { expect, test } from 'vitest';
import { restorePraise, restoreReason } from '../../../src/analysis/explain/restore';
import { makeSanLine } from '../../../src/chess/notation/san';
import type { MoveNode } from '../../../src/pgn/game';
import { parseGame } from '../../../src/pgn/read/parse';
import { drawn } from './evidence';

function restored(board: string, movetext: string, letters?: 'german') {
  const game = parseGame(`[FEN "${board} w - - 0 1"]\n${movetext} *`, { letters });
  const node = game.mainLine.moves[0] as MoveNode;
  const reason = restoreReason(
    game,
    node,
    node.variations[0]?.moves.map(({ move }) => move),
  );
  return (
    reason && {
      kind: reason.kind,
      line: makeSanLine(node.before, reason.line).join(' '),
      shapes: drawn(reason.shapes).sort(),
    }
  );
}

test.each([
  [
    '1. Rc1?? {Blunder. Loses a rook to a knight fork of king and rook: 1... Ne2+ 2. Kf2\nNxc1. Kf2 was best.}',
    undefined,
  ],
  [
    '1. Tc1?? {Blunder. Loses a rook to a knight fork of king and rook: 1... Se2+ 2. Kf2 Sxc1. Kf2 was best.}',
    'german' as const,
  ],
])('the line and the shapes come back from the words: %s', (movetext, letters) => {
  expect(restored('6k1/p7/8/8/3n4/8/7P/R5K1', movetext, letters)).toEqual({
    kind: 'fork',
    line: 'Rc1 Ne2+ Kf2 Nxc1',
    shapes: ['red d4e2', 'red e2c1', 'red e2g1'],
  });
});

test('a missed line comes from the variation', () => {
  const words = 'Blunder. Misses a knight fork of king and rook, which wins a rook. Ne7+ was best.';
  expect(restored('2r3k1/8/8/3N4/8/8/P7/6K1', `1. Kf2 {${words}} (1. Ne7+ Kf7 2. Nxc8)`)).toEqual({
    kind: 'fork',
    line: 'Ne7+ Kf7 Nxc8',
    shapes: ['green d5e7', 'green e7c8', 'green e7g8'],
  });
});

test('the moves stop at the threat that follows them, which is drawn', () => {
  const words = 'Mistake. Misses 1. Rh3, which threatens mate with 2. Qxh7#. Rh3 was best.';
  expect(restored('r5k1/3nrpPp/pqp3p1/8/1p2P2Q/3P1R2/PP2N1PP/R6K', `1. a3 {${words}}`)).toMatchObject({
    line: 'Rh3',
    shapes: ['green f3h3', 'green g8', 'green h4h7'],
  });
});

test('words whose moves no longer fit the game draw nothing', () => {
  const words = 'Blunder. Hangs the rook on a4: 1... Bxa4. Kf2 was best.';
  expect(restored('6k1/p7/8/8/3n4/8/7P/R5K1', `1. Rb1 {${words}}`)).toBeUndefined();
});

test('praise comes back with its move', () => {
  const [node] = parseGame('1. e4! {The only move that wins. It wins a pawn: 1. e4.} *').mainLine.moves;
  expect(restorePraise(node as MoveNode)).toMatchObject({ kind: 'only-move', line: [node?.move] });
});

import { expect, test } from 'vitest';
import { describeError, ideaOf, praiseInComment, reasonInComment } from '../../../src/analysis/explain/comment';
import type { Reason } from '../../../src/analysis/explain/reason';
import type { Move } from '../../../src/chess/move';

const line = [1, 2, 3] as Move[];
const text = 'Misses a pawn breakthrough on g4: 41. g4 hxg4 42. h5. A win becomes a loss.';
const missed: Reason = { kind: 'breakthrough', direction: 'misses', text, line, shapes: [] };

test('a missed line is given once: as the variation, or else in the words', () => {
  expect(describeError('blunder', missed, 'g4', line)).toBe(
    'Blunder. Misses a pawn breakthrough on g4. A win becomes a loss. g4 was best.',
  );
  expect(describeError('blunder', missed, 'g4', line.slice(0, 1))).toBe(`Blunder. ${text} g4 was best.`);
});

test('a reason is found among other words, and after rewrapping', () => {
  const comment = `[%eval -3.1] Mistake. ${text.replaceAll(' ', '\r\n')} g4 was best. I was short of time.`;
  expect(reasonInComment(comment)).toEqual({ kind: 'breakthrough', direction: 'misses', text });
});

test.each([
  ['Blunder. Allows mate in 1: 1... Re1#. h3 was best.', 'mate'],
  ['Blunder. Leaves the rook on a4 hanging: 1... Bxa4. Kf2 was best.', 'hanging'],
  ['Blunder. Misses winning the knight on d5. Rxd5 was best.', 'hanging'],
  ['Mistake. Loses a knight to a pin: 1... Qxd4. Kf2 was best.', 'pin'],
  ['Mistake. Loses the exchange: 1... Bxd4 2. exd4. Kf2 was best.', 'material'],
  ['Mistake. Misses a fork that wins a rook. Ne7+ was best.', 'fork'],
  ['Mistake. The evaluation goes from +0.20 to -4.00. Kf2 was best.', 'evaluation'],
  ['Inaccuracy. Nf3 was best.', undefined],
  ['I missed the fork here.', undefined],
])('the kind in a comment of format 1, of Lichess or of an author: %s', (comment, kind) => {
  expect(reasonInComment(comment)?.kind).toBe(kind);
});

test.each([
  ['sacrifice', 'A sound sacrifice of the queen. Taking it with 18. Bxb6 allows mate in 1: 18... Re1#.'],
  [
    'only-move',
    'The only move that holds. The next best, 3... a6, hangs the rook on a8: 4. Qxa8. A draw becomes a loss.',
  ],
])('praise for a %s ends before the words that follow it', (kind, words) => {
  expect(praiseInComment(`[%clk 0:01:00] ${words} My best move. Ever.`)).toEqual({ kind, text: words });
});

test("an author's own praise is not taken for Plyline's", () => {
  expect(praiseInComment('The only move. A sound sacrifice, I thought.')).toBeUndefined();
});

test('a missed move is not named twice running', () => {
  const taking = { ...missed, text: 'Misses taking the rook on a1: 18... Qxa1+.', line: line.slice(0, 1) };
  expect(describeError('blunder', taking, 'Qxa1+')).toBe('Blunder. Misses taking the rook on a1. Qxa1+ was best.');
});

test.each([
  [text, 'misses a pawn breakthrough on g4'],
  ['Hangs the pawn on e5: 6. dxe5. A check to win it back is no better.', 'hangs the pawn on e5'],
  ['Allows 12... Nd4, which attacks the queen.', 'allows 12... Nd4, which attacks the queen'],
])('the idea leaves out the line and what follows it: %s', (given, idea) => {
  expect(ideaOf({ text: given })).toBe(idea);
});

import { expect, test } from 'vitest';
import { countContradictions } from '../../src/analysis/contradictions';
import { parseGame } from '../../src/pgn/read/parse';
import { storedReview } from './stored-review';

const withScores = (...scores: (number | undefined)[]) =>
  parseGame(
    ['1. e4', 'e5', '2. Ba6', 'Nxa6']
      .map((move, ply) => `${move} {${scores[ply] === undefined ? '' : `[%eval ${scores[ply]}]`}}`)
      .join(' '),
  );
const review = storedReview(withScores(0.2, 0.2, -5, -5));

test.each([
  ['none', [], 0],
  ['others that give the same verdicts', [0.3, 0.1, -3, -3.2], 0],
  ['ones that hide the blunder', [0.2, 0.2, 0.2, 0.2], 1],
  ['a single one that hides it', [undefined, undefined, 0.2], 1],
  ['ones that also blame another move', [0.2, 0.2, 0.2, 4], 2],
])('old evaluations: %s', (_, scores, count) => {
  expect(countContradictions(withScores(...scores), review)).toBe(count);
});

test('only the side that was judged counts', () => {
  expect(countContradictions(withScores(0.2, 0.2, 0.2, 4), review, 'black')).toBe(1);
});

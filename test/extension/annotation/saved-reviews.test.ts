import { expect, test } from 'vitest';
import { EFFORTS } from '../../../src/analysis/assess/effort';
import { findingsIn } from '../../../src/analysis/findings';
import { Reviewer } from '../../../src/analysis/reviewer/reviewer';
import { loadReview, makeSavedReviews, parseSavedReviews } from '../../../src/extension/annotation/saved-reviews';
import { parseGame } from '../../../src/pgn/read/parse';
import { erraticEngine, poolOf } from '../../analysis/mock-engines';
import { memoryFolder } from '../../analysis/reviewer/memory-folder';
import version1 from './saved-reviews-1.json';
import version2 from './saved-reviews-2.json';

const savedAgain = (reviews) => parseSavedReviews(JSON.parse(JSON.stringify(makeSavedReviews(reviews))));

test('a review that was saved in version 1 opens whole with an empty store, also once it is saved again', async () => {
  const game = parseGame('1. f3 e5 2. g4 Qh4# 0-1');
  for (const [saved] of [parseSavedReviews(version1), savedAgain(parseSavedReviews(version1))]) {
    const findings = findingsIn(game, await loadReview(saved, memoryFolder()));
    expect(findings.at(-1)?.message).toMatch(/^Blunder\. Allows mate in 1: 2\.\.\. Qh4#\. \S+ was best\.$/);
    expect(findings.at(-1)?.error.reason).toMatchObject({ kind: 'mate', direction: 'allows' });
  }
});

test('a new review is saved by its names, and comes back from the store while that has it', async () => {
  const folder = memoryFolder();
  const reviewer = new Reviewer(poolOf(erraticEngine(2)), { limits: EFFORTS.normal }, { folder });
  const { review } = await reviewer.review('1. f3 (1. h4 a5) e5 2. g4 *', { variations: true });
  const [saved] = savedAgain([{ uri: 'file:///a.pgn', offset: 7, review }]);
  expect(saved).toEqual({ uri: 'file:///a.pgn', offset: 7, review: review.entries });
  expect([await loadReview(saved, folder), await loadReview(saved, memoryFolder())]).toEqual([review, undefined]);
  expect(makeSavedReviews(parseSavedReviews(version2))).toEqual(version2);
});

test('only the latest reviews are saved, and anything else that is found there is dropped', () => {
  const many = Array.from({ length: 210 }, (_, offset) => ({ ...parseSavedReviews(version2)[0], offset }));
  expect(savedAgain(many)).toEqual(many.slice(10));
  expect([undefined, 3, { ...version1, version: 3 }].flatMap((saved) => parseSavedReviews(saved))).toEqual([]);
});

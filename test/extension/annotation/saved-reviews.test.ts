import { expect, test } from 'vitest';
import { findingsIn } from '../../../src/analysis/findings';
import { makeSavedReviews, parseSavedReviews } from '../../../src/extension/annotation/saved-reviews';
import { parseGame } from '../../../src/pgn/read/parse';
import frozen from './saved-reviews-1.json';

test('a review that was saved in version 1 still fits its game', () => {
  const game = parseGame('1. f3 e5 2. g4 Qh4# 0-1');
  const findings = parseSavedReviews(frozen).flatMap(({ review }) => findingsIn(game, review));
  expect(findings.at(-1)?.message).toMatch(/^Blunder\. Allows mate in 1: 2\.\.\. Qh4#\. \S+ was best\.$/);
});

test('only the latest reviews are saved, and anything else that is found there is dropped', () => {
  const many = Array.from({ length: 30 }, (_, offset) => parseSavedReviews(frozen).map((one) => ({ ...one, offset })));
  expect(parseSavedReviews(makeSavedReviews(many.flat()))).toEqual(many.flat().slice(10));
  expect([undefined, 3, { ...frozen, version: 2 }].flatMap((saved) => parseSavedReviews(saved))).toEqual([]);
});

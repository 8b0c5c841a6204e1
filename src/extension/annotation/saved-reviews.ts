// The reviews that come back after a window is reloaded. They can be made again, so any other version is dropped.

import type { GameReview } from '../../analysis/review';

export interface SavedReview {
  readonly uri: string;
  /** Of the game's first character. */
  readonly offset: number;
  readonly review: GameReview;
}

const VERSION = 1;

/** A review takes about 15 KB, and all are written whenever one moves. */
const MOST_SAVED = 20;

/** Keeps the last ones. */
export const makeSavedReviews = (reviews: readonly SavedReview[]): object => ({
  version: VERSION,
  reviews: reviews.slice(-MOST_SAVED),
});

export function parseSavedReviews(saved: unknown): SavedReview[] {
  const { version, reviews } = (saved ?? {}) as { version?: unknown; reviews?: SavedReview[] };
  return version === VERSION && Array.isArray(reviews) ? reviews : [];
}

// The reviews that come back after a window is reloaded: where each belongs, and its names in the store.

import { type GameReview, type MoveReview, reviewFromLines } from '../../analysis/review';
import { type Folder, recall } from '../../analysis/reviewer/store';

export interface SavedReview {
  readonly uri: string;
  /** Of the game's first character. */
  readonly offset: number;
  /** Version 1 saved the whole review, and such a one stays whole. */
  readonly review: GameReview | readonly string[];
}

const VERSION = 2;
const MOST_SAVED = 200;

/** Keeps the last ones. */
export const makeSavedReviews = (reviews: readonly SavedReview[]): object => ({
  version: VERSION,
  reviews: reviews
    .slice(-MOST_SAVED)
    .map((saved) => ({ ...saved, review: ('moves' in saved.review && saved.review.entries) || saved.review })),
});

export function parseSavedReviews(saved: unknown): SavedReview[] {
  const { version, reviews } = (saved ?? {}) as { version?: unknown; reviews?: SavedReview[] };
  if (!Array.isArray(reviews)) return [];
  // Version 1 called a reason's direction its way. Inside a string the quotes would be escaped.
  if (version === 1) return JSON.parse(JSON.stringify(reviews).replaceAll('"way":', '"direction":'));
  return version === VERSION ? reviews : [];
}

/** Absent where the store no longer has it, as after an update of Plyline. */
export async function loadReview({ review }: SavedReview, folder: Folder): Promise<GameReview | undefined> {
  if ('moves' in review) return review;
  const lines = await Promise.all(review.map((name) => recall<MoveReview[]>(folder, name)));
  return lines.every((line) => line !== undefined) ? reviewFromLines(lines, [...review]) : undefined;
}

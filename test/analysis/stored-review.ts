import { readReview } from '../../src/analysis/read-review';
import { type GameReview, keyOf } from '../../src/analysis/review';
import type { Game } from '../../src/pgn/game';

/** What a game's comments say, in the form in which a search would give it. */
export function storedReview(game: Game): GameReview {
  const review = readReview(game);
  const moves = review.moves.map(
    ({ node, color, phase, before, score, rivalScore, verdict, better, reason, praise }) => {
      return { key: keyOf(node), color, phase, before, score, rivalScore, verdict, better, reason, praise };
    },
  );
  return { ...review, moves, variations: [] };
}

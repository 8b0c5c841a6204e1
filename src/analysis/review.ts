// A game is judged once, into a review. Annotation, hints, squiggles, the board and reports only show that data, so
// they cannot disagree. It holds no object of the game's, and comes back whole from JSON.

import type { Move } from '../chess/move';
import type { Color } from '../chess/piece';
import type { Score } from '../chess/score';
import type { MoveNode } from '../pgn/game';
import type { Praise, Reason } from './explain/reason';
import type { Phase } from './phase';
import type { Verdict } from './verdict';

/** What is known of one move. Scores are from White's side. */
export interface MoveReview {
  /** The position and the move, so that a review outlives any edit that leaves the move in place. */
  readonly key: string;
  readonly color: Color;
  /** Of the position in which the move was played. */
  readonly phase: Phase;
  /** With best play instead of the move. */
  readonly before?: Score;
  /** After the move. A mating move has none. */
  readonly score?: Score;
  /** In an engine match `score` is the mover's own opinion. This is the other engine's, as `before` is. */
  readonly rivalScore?: Score;
  /** Whether it is the engine's own first choice. */
  readonly isBest?: boolean;
  /** From a search it comes with both scores, a better line and a reason. */
  readonly verdict?: Verdict;
  /** What to play instead of a move with a verdict, up to where its point is made. Never empty. */
  readonly better?: readonly Move[];
  readonly reason?: Reason;
  readonly praise?: Praise;
  /** Why the move is worse than the one that its comment calls best, where that gives no reason. */
  readonly citedReason?: Reason;
}

export interface GameReview {
  /** Whether an engine judged the game, or the scores in its comments did. */
  readonly source: 'search' | 'text';
  /** Whether each score is that of the engine which made the move. */
  readonly isEngineMatch?: boolean;
  /** The score before the first move. */
  readonly start?: Score;
  /** One for each move of the main line, in order, as far as it is legal. */
  readonly moves: readonly MoveReview[];
  /** The moves of the variations, where those were reviewed too. */
  readonly variations: readonly MoveReview[];
  /** The names of its lines in the store, the main line's first. */
  readonly entries?: readonly string[];
}

/** From the reviews of a game's lines, the main line's first. */
export function reviewFromLines(
  [moves = [], ...variations]: (readonly MoveReview[])[],
  entries?: string[],
): GameReview {
  return { source: 'search', start: moves[0]?.before, moves, variations: variations.flat(), entries };
}

/** Leaves the other side's moves only their scores. It is for writing or printing, and never to be kept. */
export function forSide(review: GameReview, side: Color | undefined): GameReview {
  const shown = (move: MoveReview): MoveReview => {
    const { verdict, better, reason, praise, citedReason, ...scored } = move;
    return move.color === side ? move : scored;
  };
  return side ? { ...review, moves: review.moves.map(shown), variations: review.variations.map(shown) } : review;
}

export const keyOf = ({ before, move }: MoveNode): string => `${before.key} ${before.fullmoves} ${move}`;

const byKey = new WeakMap<GameReview, Map<string, MoveReview>>();

/** O(1). Absent for a move that the review has not seen, such as one that was typed since. */
export function reviewOf(review: GameReview, node: MoveNode): MoveReview | undefined {
  let moves = byKey.get(review);
  if (!moves) {
    // Where a variation transposes into the main line, the main line's review comes last and stands.
    moves = new Map([...review.variations, ...review.moves].map((move) => [move.key, move]));
    byKey.set(review, moves);
  }
  return moves.get(keyOf(node));
}

/**
 * A two-player, zero-sum game of perfect information, seen from a current position that `make` and `retract` move.
 * Costs are in terms of b, the number of legal moves; docs/internals/algorithms.md derives the searches' costs.
 */
export interface Game<Move> {
  /** Whether the player to move wants the value high. O(1). */
  isMaximising(): boolean;
  /** Whether the game has ended. If it has not, there is a legal move. O(b). */
  isOver(): boolean;
  /** The legal moves. O(b). */
  moves(): readonly Move[];
  /** Plays a legal move. Amortised O(1): it pushes on a stack that grows by doubling. */
  make(move: Move): void;
  /** Takes back the last move made. O(1). */
  retract(): void;
  /** The maximiser's result if the game is over, else an estimate of it without any search. O(b). */
  evaluate(): number;
  /** How promising a legal move looks. It affects only the speed of a search. O(1). */
  priority(move: Move): number;
}

/** A value, from the maximiser's side, and the moves that lead to the position that has it. */
export interface Variation<Move> {
  readonly value: number;
  readonly line: readonly Move[];
}

import { alphaBeta, orderedMoves } from './alpha-beta';
import type { Game, Variation } from './game';
import { minimax } from './minimax';

export type TextbookAlgorithm = 'minimax' | 'alphabeta';

export interface RootSearch<Move> {
  readonly algorithm: TextbookAlgorithm;
  /** At least 1. */
  readonly depth: number;
  readonly lineCount: number;
  /** Considers only these moves. */
  readonly only?: readonly Move[];
}

/** The first ply of either search, keeping the several best moves where the textbook keeps one. Best first. */
export function bestLines<Move>(game: Game<Move>, search: RootSearch<Move>): Variation<Move>[] {
  const { algorithm, depth, lineCount, only } = search;
  const sign = game.isMaximising() ? 1 : -1;
  let best: Variation<Move>[] = [];
  for (const move of orderedMoves(game)) {
    if (only && !only.includes(move)) continue;
    // A move needs an exact value only if it beats the last of the lines kept.
    const toBeat = best[lineCount - 1]?.value ?? -sign * Infinity;
    game.make(move);
    const reply =
      algorithm === 'minimax'
        ? minimax(game, depth - 1)
        : alphaBeta(game, depth - 1, { window: sign > 0 ? [toBeat, Infinity] : [-Infinity, toBeat] });
    game.retract();
    best.push({ value: reply.value, line: [move, ...reply.line] });
    best = best.sort((a, b) => sign * (b.value - a.value)).slice(0, lineCount);
  }
  return best;
}

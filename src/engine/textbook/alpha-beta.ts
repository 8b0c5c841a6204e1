import type { Game, Variation } from './game';
import { byPriority } from './move-queue';

/** How a returned value relates to the true one: `lower` means that the true value is at least as high. */
export type Bound = 'exact' | 'lower' | 'upper';

export interface AlphaBetaOptions {
  /** Only values strictly between these matter. Outside them the result is a bound. From the maximiser's side. */
  readonly window?: readonly [low: number, high: number];
  /** Called as the search leaves each position, with what it passes up, from the maximiser's side. */
  readonly onReturn?: (value: number, bound: Bound) => void;
}

/** The value that `minimax` finds, without visiting the positions that cannot affect it. */
export function alphaBeta<Move>(game: Game<Move>, depth: number, options: AlphaBetaOptions = {}): Variation<Move> {
  const { window: [low, high] = [-Infinity, Infinity], onReturn } = options;

  /** Values are the mover's here: `alpha` is what the mover is already sure of, `beta` what the opponent allows. */
  function negamax(depthLeft: number, alpha: number, beta: number, sign: number): Variation<Move> {
    if (depthLeft === 0 || game.isOver()) {
      const value = game.evaluate();
      onReturn?.(value, 'exact');
      return { value: sign * value, line: [] };
    }
    let best: Variation<Move> = { value: -Infinity, line: [] };
    for (const move of orderedMoves(game)) {
      game.make(move);
      const reply = negamax(depthLeft - 1, -beta, -Math.max(alpha, best.value), -sign);
      game.retract();
      if (-reply.value > best.value) best = { value: -reply.value, line: [move, ...reply.line] };
      // The opponent has a better choice earlier on, so the remaining moves do not matter.
      if (best.value >= beta) break;
    }
    onReturn?.(sign * best.value, boundOf(best.value, alpha, beta, sign));
    return best;
  }

  const sign = game.isMaximising() ? 1 : -1;
  const { value, line } = sign > 0 ? negamax(depth, low, high, sign) : negamax(depth, -high, -low, sign);
  return { value: sign * value, line };
}

/** The sooner the best move is tried, the more is cut off. */
export const orderedMoves = <Move>(game: Game<Move>): Iterable<Move> =>
  byPriority(game.moves(), (move) => game.priority(move));

function boundOf(value: number, alpha: number, beta: number, sign: number): Bound {
  if (value > alpha && value < beta) return 'exact';
  return value >= beta === sign > 0 ? 'lower' : 'upper';
}

import type { Position } from '../chess/position';
import type { Algorithm } from './engine';

/** Round figures for one core of a laptop. The estimate is good to a factor of a few, enough for a warning. */
const NODES_PER_SECOND: Record<Algorithm, number> = { minimax: 400_000, alphabeta: 300_000, selective: 1_500_000 };

/** Plies that are counted exactly. Beyond them the tree is taken to go on growing as it did. */
const COUNTED_PLIES = 3;

/** With fair move ordering alpha-beta visits about N^(3/4) of minimax's N positions. */
const ALPHA_BETA_EXPONENT = 0.75;

/** Pruning and reductions leave the selective search less than a doubling for each ply. */
const SELECTIVE_GROWTH = 1.6;
const SELECTIVE_FIRST_PLY = 200;

/** Roughly how long a search to `depth` takes on one thread. */
export function estimateSeconds(position: Position, algorithm: Algorithm, depth: number): number {
  return estimateNodes(position, algorithm, depth) / NODES_PER_SECOND[algorithm];
}

export function estimateNodes(position: Position, algorithm: Algorithm, depth: number): number {
  if (algorithm === 'selective') return SELECTIVE_FIRST_PLY * SELECTIVE_GROWTH ** depth;
  const counts = [1];
  for (let ply = 1; ply <= depth; ply++) {
    // Taken over two plies, since each side has its own number of moves.
    const last = counts.at(-1) ?? 0;
    const growth = Math.sqrt(last / (counts.at(-3) || 1));
    counts.push(ply <= COUNTED_PLIES ? position.perft(ply) : last * growth);
  }
  const nodes = counts.reduce((sum, count) => sum + count);
  return algorithm === 'minimax' ? nodes : nodes ** ALPHA_BETA_EXPONENT;
}

import type { Position } from '../chess/position';
import { counted } from '../text/words';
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

/** A search that is expected to take this long deserves a warning first. */
export const SLOW_SECONDS = 60;

const UNITS: readonly (readonly [name: string, seconds: number])[] = [
  ['year', 31_557_600],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
];

/** `about 3 minutes`. */
export function describeSeconds(seconds: number): string {
  const [unit, size] = UNITS.find(([, size]) => seconds >= size) ?? ['second', 1];
  const count = Math.max(1, Math.round(seconds / size));
  return count > 1000 ? 'more than a thousand years' : `about ${counted(count, unit)}`;
}

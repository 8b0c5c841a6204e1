import type { Algorithm, Limits } from '../../engine/engine';

/** Limits in nodes, so that a game's review is the same on every machine. */
export const EFFORTS = {
  quick: { nodes: 10_000 },
  normal: { nodes: 40_000 },
  deep: { nodes: 500_000 },
} as const satisfies Record<string, Limits>;

export type Effort = keyof typeof EFFORTS;

// How hard a position is searched: each one once, again around a move that looks bad, and longer where the game, the
// book or a moving score gives cause to doubt the engine.
export const FIRST_SEARCH = 0;
export const SECOND_SEARCH = 1;
export const LONG_SEARCH = 2;
export const LONGEST_SEARCH = 3;

const FACTOR_PER_LEVEL = 4;

/** The limits at one of those levels, from those of the first search. */
export function limitsAt(level: number, limits: Limits, algorithm: Algorithm = 'selective'): Limits {
  const { depth, nodes, movetimeMs } = limits;
  const factor = FACTOR_PER_LEVEL ** level;
  // Three selective plies cost about that factor. One full-width ply already costs more.
  const extraDepth = algorithm === 'selective' ? 3 * level : Math.min(level, 1);
  return {
    ...(depth !== undefined && { depth: depth + extraDepth }),
    ...(nodes !== undefined && { nodes: nodes * factor }),
    ...(movetimeMs !== undefined && { movetimeMs: movetimeMs * factor }),
  };
}

/** The limits for a small extra search, which would have `nodes` at the normal effort. */
export function probeLimits(nodes: number, limits: Limits): Limits {
  if (limits.nodes === undefined) return { ...limits, nodes };
  return { ...limits, nodes: Math.ceil((nodes * limits.nodes) / EFFORTS.normal.nodes) };
}

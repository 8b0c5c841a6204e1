import type { Algorithm, Limits } from '../../engine/engine';

/** Limits in nodes, so that a game's annotation is the same on every machine. */
export const EFFORTS = {
  quick: { nodes: 10_000 },
  normal: { nodes: 32_000 },
  deep: { nodes: 500_000 },
} as const satisfies Record<string, Limits>;

export type Effort = keyof typeof EFFORTS;

const SECOND_LOOK_FACTOR = 8;

/** The limits for the positions on either side of a move that looks bad. */
export function secondLookLimits({ depth, nodes, movetimeMs }: Limits, algorithm: Algorithm = 'selective'): Limits {
  // Three selective plies cost about the same factor. One full-width ply already costs more.
  const extraDepth = algorithm === 'selective' ? 3 : 1;
  return {
    ...(depth !== undefined && { depth: depth + extraDepth }),
    ...(nodes !== undefined && { nodes: nodes * SECOND_LOOK_FACTOR }),
    ...(movetimeMs !== undefined && { movetimeMs: movetimeMs * SECOND_LOOK_FACTOR }),
  };
}

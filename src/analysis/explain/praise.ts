import type { Evidence, Praise, Probe } from './reason';

/**
 * The praise for each of a line's consecutive moves. A move is `eligible` when it is judged and has no verdict.
 * The probes are made one after another.
 */
export async function findPraise(
  moves: readonly (Evidence & { readonly eligible: boolean })[],
  _probe: Probe,
): Promise<(Praise | undefined)[]> {
  return moves.map(() => undefined);
}

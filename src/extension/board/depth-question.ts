import { MAX_DEPTH } from '../../engine/bounds';
import { describeSeconds, SLOW_SECONDS } from '../../engine/cost';
import type { Algorithm } from '../../engine/engine';

export function parseDepth(text: string): number | undefined {
  return /^\d{1,3}$/.test(text.trim()) && Number(text) <= MAX_DEPTH ? Number(text) : undefined;
}

/** Nothing for a search that should end soon. */
export function slowSearchWarning(algorithm: Algorithm, depth: number, seconds: number): string | undefined {
  if (seconds < SLOW_SECONDS) return undefined;
  return `Depth ${depth} would take ${algorithm} ${describeSeconds(seconds)} in this position.`;
}

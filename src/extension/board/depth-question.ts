import { MAX_DEPTH } from '../../engine/bounds';
import type { Algorithm } from '../../engine/engine';

const UNITS: readonly (readonly [name: string, seconds: number])[] = [
  ['year', 31_557_600],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
];

export function parseDepth(text: string): number | undefined {
  return /^\d{1,3}$/.test(text.trim()) && Number(text) <= MAX_DEPTH ? Number(text) : undefined;
}

/** Nothing for a search that should end within a minute. */
export function slowSearchWarning(algorithm: Algorithm, depth: number, seconds: number): string | undefined {
  const [unit, length] = UNITS.find(([, each]) => seconds >= each) ?? [];
  if (!length) return undefined;
  const count = Math.round(seconds / length);
  const time = count > 100 && unit === 'year' ? 'centuries' : `about ${count} ${unit}${count === 1 ? '' : 's'}`;
  return `Depth ${depth} would take ${algorithm} ${time} in this position.`;
}

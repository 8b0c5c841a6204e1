/** 32-bit FNV-1a, for tables in memory and in caches. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

/** Adds a number to a hash. */
export const mixed = (hash: number, value: number): number => Math.imul(hash ^ (hash >>> 15) ^ value, 0x2c1b3c6d);

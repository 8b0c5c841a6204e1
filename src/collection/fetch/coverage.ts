// Remembers how far a player's games were fetched, so that the next run asks only for the rest. A file cannot tell:
// a gap in it may be a holiday, or dates that were never asked for. This is a cache, and without it all is asked again.

import type { Folder } from '../../analysis/reviewer/store';
import { hashOf } from '../../text/hash';
import type { HeldGames } from './held';

/** In milliseconds, with `to` excluded. */
export interface Period {
  readonly from: number;
  readonly to: number;
}

/** A period, and all the games that the site had for it. */
export interface Coverage extends Period {
  readonly ids: readonly string[];
}

const SUBFOLDER = 'fetched-1';

const nameOf = (address: string): string => (hashOf(address) >>> 0).toString(16);

/** Absent unless the file still has all of those games. */
export async function recallCoverage(folder: Folder, address: string, held: HeldGames): Promise<Coverage | undefined> {
  try {
    const stored = JSON.parse(new TextDecoder().decode(await folder.read(SUBFOLDER, nameOf(address))));
    const { from, to, ids }: Coverage = stored;
    return stored.address === address && from < to && ids.every((id) => held.has(id)) ? { from, to, ids } : undefined;
  } catch {
    return undefined;
  }
}

export async function keepCoverage(folder: Folder, address: string, coverage: Coverage): Promise<void> {
  const bytes = new TextEncoder().encode(JSON.stringify({ address, ...coverage }));
  await folder.write(SUBFOLDER, nameOf(address), bytes).catch(() => undefined);
}

/** Both as one where they meet, or else the newer. */
export function joinCoverage(old: Coverage | undefined, fresh: Coverage): Coverage {
  if (!old || fresh.from > old.to) return fresh.to > fresh.from || !old ? fresh : old;
  if (fresh.to < old.from) return old;
  const ids = [...new Set([...old.ids, ...fresh.ids])];
  return { from: Math.min(old.from, fresh.from), to: Math.max(old.to, fresh.to), ids };
}

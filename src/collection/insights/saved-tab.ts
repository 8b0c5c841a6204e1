// What the editor keeps for the insights' tab across a reload. The figures are made again, from the store of reviews.

import type { Whose } from '../../analysis/players';

/** Every version must stay readable for ever. The page adds where it was scrolled to. */
export interface SavedTab extends Whose {
  readonly version: 1;
  /** The URI of the one file that was looked at. Absent for the workspace. */
  readonly file?: string;
}

export const makeSavedTab = ({ player, names, file }: Omit<SavedTab, 'version'>): SavedTab => ({
  version: 1,
  player,
  names,
  file,
});

export function parseSavedTab(value: unknown): SavedTab | undefined {
  const { version, player, names, file } = (value ?? {}) as Record<string, unknown>;
  if (version !== 1 || typeof player !== 'string') return undefined;
  const known = Array.isArray(names) ? names.map(String) : undefined;
  return makeSavedTab({ player, names: known, file: typeof file === 'string' ? file : undefined });
}

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../script';

/** A file of the test data that lies beside the checkout. Throws if it is not there. */
export function corpusFile(...parts: string[]): string {
  const path = join(ROOT, '..', 'shared', 'corpus', ...parts);
  if (!existsSync(path)) throw new Error(`This benchmark needs ${path}.`);
  return path;
}

/** 1,110 tournament games, from one issue of The Week in Chess. */
export const tournamentGames = (): string => corpusFile('pgn', 'twic', 'twic1599.pgn');

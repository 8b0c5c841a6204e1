import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';
import type { CacheStore } from '../collection/insights/review-cache';

/** In the user's cache folder. `programs` are the paths of the running bundles. */
export function userCacheStore(programs: readonly string[]): CacheStore {
  const root = join(envPaths('plyline', { suffix: '' }).cache, 'reviews');
  return {
    programs: () => Promise.all(programs.map((path) => readFile(path))),
    read: (folder, name) => readFile(join(root, folder, name)),
    async write(folder, name, bytes) {
      await mkdir(join(root, folder), { recursive: true });
      await writeFile(join(root, folder, name), bytes);
    },
    folders: () => readdir(root),
    remove: (folder) => rm(join(root, folder), { recursive: true }),
  };
}

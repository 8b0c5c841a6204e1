import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';
import type { ProgressFiles } from '../collection/practice/stored';

/** In the user's data folder, which outlasts the editor's profile and the extension itself. */
export function progressFiles(root = join(envPaths('plyline', { suffix: '' }).data, 'practice')): ProgressFiles {
  return {
    read: (name) =>
      readFile(join(root, name), 'utf8').catch((error: NodeJS.ErrnoException) =>
        error.code === 'ENOENT' ? undefined : Promise.reject(error),
      ),
    async write(name, text) {
      const next = join(root, `${name}.${process.pid}.tmp`);
      await mkdir(root, { recursive: true, mode: 0o700 });
      await writeFile(next, text, { flush: true });
      await rename(next, join(root, name));
    },
  };
}

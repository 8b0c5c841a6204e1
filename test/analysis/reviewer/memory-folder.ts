import type { Folder } from '../../../src/analysis/reviewer/store';

/** A file's time is its place in `files`. */
export function memoryFolder(files = new Map<string, Uint8Array>()): Folder {
  const read = async (subfolder: string, name: string) =>
    files.get(`${subfolder}/${name}`) ?? Promise.reject(new Error('No such file.'));
  return {
    read,
    write: async (subfolder, name, bytes) => void files.set(`${subfolder}/${name}`, bytes),
    list: async (subfolder) => [...files.keys()].flatMap((path) => (path.startsWith(subfolder) ? path.slice(3) : [])),
    stat: async (subfolder, name) => ({
      size: (await read(subfolder, name)).length,
      mtime: [...files.keys()].indexOf(`${subfolder}/${name}`),
    }),
    remove: async (subfolder, name) => void files.delete(`${subfolder}/${name}`),
  };
}

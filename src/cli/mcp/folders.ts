import { realpath, stat } from 'node:fs/promises';
import { extname, isAbsolute, relative, resolve, sep } from 'node:path';
import { FileError, listFiles } from '../../node/files/input';
import { InputError } from '../terminal/exit';

/** A folder as it was given, and where it really is. */
interface Root {
  readonly given: string;
  readonly real: string;
}

function isUnder(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep)[0] !== '..';
}

/** The only way from a model's words to a file. It gives real paths, so a link counts as what it leads to. */
export class Folders {
  private constructor(private readonly roots: readonly Root[]) {}

  static async open(paths: readonly string[]): Promise<Folders> {
    const rootOf = async (path: string): Promise<Root> => {
      if (!(await stat(path).catch(() => undefined))?.isDirectory()) throw new InputError(`${path} is not a folder.`);
      return { given: resolve(path), real: await realpath(path) };
    };
    return new Folders(await Promise.all(paths.map(rootOf)));
  }

  async file(path: string): Promise<string> {
    for (const place of await this.placesOf(path)) if (await this.isPgnFile(place)) return place;
    throw this.refusal(`${path} is not a PGN file`);
  }

  /** Those at or below `path`, or else all. `notes` says which folders could not be listed. */
  async files(path?: string): Promise<{ files: string[]; notes: string[] }> {
    const [files, notes] = [new Set<string>(), [] as string[]];
    for (const place of path === undefined ? this.roots.map(({ real }) => real) : await this.placesOf(path)) {
      const listed = await listFiles([place]).catch((error) => {
        if (!(error instanceof FileError)) throw error;
        notes.push(error.message);
        return [];
      });
      for (const file of listed)
        for (const real of await this.placesOf(file)) if (await this.isPgnFile(real)) files.add(real);
    }
    if (files.size > 0) return { files: [...files], notes };
    throw notes[0] ? new InputError(notes[0]) : this.refusal(`There is no PGN file${path ? ` at ${path}` : ''}`);
  }

  /** As short as will still lead back to the file. */
  nameOf(file: string): string {
    const [only, other] = this.roots;
    return only && !other ? relative(only.real, file) : file;
  }

  /** What a path may mean inside the folders. One that is spelt as outside them is never even looked up. */
  private async placesOf(path: string): Promise<string[]> {
    const spelt = new Set(this.roots.map(({ given }) => resolve(given, path)));
    const inside = [...spelt].filter((each) =>
      this.roots.some(({ given, real }) => isUnder(given, each) || isUnder(real, each)),
    );
    const found = await Promise.all(inside.map((each) => realpath(each).catch(() => [])));
    return found.flat().filter((each) => this.roots.some(({ real }) => isUnder(real, each)));
  }

  /** A pipe or a device would never end. */
  private async isPgnFile(real: string): Promise<boolean> {
    return extname(real).toLowerCase() === '.pgn' && (await stat(real).catch(() => undefined))?.isFile() === true;
  }

  /** The same for what is missing and what is outside, so that it tells nothing of the rest of the disk. */
  private refusal(what: string): InputError {
    const folders = this.roots.map(({ given }) => given).join(', ');
    return new InputError(
      folders
        ? `${what} under ${folders}. Nothing else can be read, even through a link.`
        : 'No file can be read, as the server was given no folder. Open one in the editor, or start `plyline mcp FOLDER`.',
    );
  }
}

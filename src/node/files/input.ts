import { EventEmitter } from 'node:events';
import { type FileHandle, open, readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { excerpt } from '../../text/words';
import { isSameFile, isUnchanged, statIfFile } from './atomic-file';
import { type Block, decodeChunks, textOf } from './decode';

/** The file as a whole can't be read. Its message is written for the user. */
export class FileError extends Error {}

export interface FileOptions {
  /** A name that `isEncoding` accepts. Without it, a library names the encoding. */
  readonly encoding?: string;
}

const CHUNK_BYTES = 256 * 1024;
const MAX_LINE_LENGTH = 1e6;

const NOT_TEXT: readonly (readonly [signature: string, what: string])[] = [
  ['PK\x03\x04', 'a zip archive or an Office document. Unpack it, or save it as plain text'],
  ['7z\xbc\xaf', 'a 7z archive. Unpack it first'],
  ['Rar!\x1a', 'a RAR archive. Unpack it first'],
  ['%PDF-', 'a PDF document. Copy its games into a text file'],
  ['{\\rtf', 'in Rich Text Format. Save it as plain text'],
  ['\xd0\xcf\x11\xe0', 'an Office document. Save it as plain text'],
  ['\xff\xfe\0\0', 'in UTF-32. Save it as UTF-8'],
  ['\0\0\xfe\xff', 'in UTF-32. Save it as UTF-8'],
];

/** A Lichess dump starts with one of zstd's skippable frames. */
const COMPRESSED: readonly (readonly [signature: RegExp, program: string])[] = [
  [/^(?:28b52ffd|5.2a4d18)/, 'zstd'],
  [/^1f8b/, 'gzip'],
  [/^425a683[1-9]/, 'bzip2'],
  [/^fd377a585a/, 'xz'],
];

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission to read it was denied',
};

/** How messages name a file argument. */
export const displayName = (path: string): string => (path === '-' ? '<stdin>' : path);

function cannotRead(path: string, error: unknown): FileError {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new FileError(`Cannot read ${displayName(path)}: ${CAUSES[code] ?? message}.`);
}

/** What a file that starts with `head` is and what to do with it, if it is not text. */
function describeNotText(head: Buffer, path: string): string | undefined {
  const program = COMPRESSED.find(([signature]) => signature.test(head.toString('hex')))?.[1];
  if (!program) return NOT_TEXT.find(([signature]) => head.toString('latin1').startsWith(signature))?.[1];
  const name = path === '-' ? 'FILE' : /^[\w./:-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
  return `compressed with ${program}. Pipe it in, as \`${program} -dc ${name} | plyline check -\` does`;
}

/** Whether a file argument reads the file at `path`: by any of its names, or as redirected standard input. */
export async function readsFrom(argument: string, path: string): Promise<boolean> {
  const statOf = (name: string) => stat(name).catch(() => undefined);
  const target = await statOf(path);
  if (argument === '-') return isSameFile(statIfFile(0), target);
  // Some file systems give their files no numbers, and then only the names can tell.
  return target !== undefined && (resolve(argument) === resolve(path) || isSameFile(await statOf(argument), target));
}

/** The bytes of a file, or of standard input for `-`. Throws a `FileError` if it cannot be read or is not text. */
async function* chunksOf(path: string): AsyncGenerator<Buffer> {
  let file: FileHandle | undefined;
  try {
    file = path === '-' ? undefined : await open(path);
    const descriptor = file?.fd ?? 0;
    const opened = statIfFile(descriptor);
    if (opened?.size && isSameFile(opened, statIfFile(1))) throw new Error('the output is being added to it');
    // Saving a file in place cuts it short under its reader, which would pass for its end.
    const expectUnchanged = (): void => {
      if (!isUnchanged(opened, statIfFile(descriptor))) throw new Error('it was changed meanwhile');
    };
    let length = 0;
    for await (const chunk of file?.createReadStream({ highWaterMark: CHUNK_BYTES, autoClose: false }) ??
      process.stdin) {
      const format = length === 0 && describeNotText((chunk as Buffer).subarray(0, 8), path);
      if (format) throw new Error(`it is ${format}`);
      expectUnchanged();
      length += chunk.length;
      yield chunk;
      if (length === opened?.size) return;
    }
    expectUnchanged();
  } catch (error) {
    throw cannotRead(path, error);
  } finally {
    await file?.close();
  }
}

/** Tells a front of each file and code page that the library had to guess, with a message for the user. */
export const guesses = new EventEmitter<{ guess: [key: string, message: string] }>();

/** Letters that differ between code pages show best whether the guess is right. */
const TELLING_WORD = /\p{L}{0,20}[^\0-\x7fáäçéëíîóôöúüýßšž]\p{L}{0,20}/iu;
const ACCENTED_WORD = /\p{L}{0,20}[^\0-\x7f]\p{L}{0,20}/u;

export function tellOfGuess(path: string, blocks: readonly Block[]): void {
  const block = blocks.find(({ isGuess }) => isGuess);
  if (!block) return;
  const word = (TELLING_WORD.exec(block.text) ?? ACCENTED_WORD.exec(block.text))?.[0] ?? '';
  const message =
    `${displayName(path)} is not all UTF-8. It was read as ${block.encoding}, which gives "${excerpt(word)}". ` +
    'If that is wrong, name the encoding with --encoding.';
  guesses.emit('guess', `${block.encoding} ${path}`, message);
}

/** The streams that were peeked at, each from its start again. */
const peeked = new Map<string, AsyncGenerator<Block[]>>();

/** A pipe can be read only once, so its start is held in memory. A slow one must not keep its reader waiting. */
const PEEK = { length: 32e6, ms: 2000 };

/** The start of a pipe, or all of it. Its next reader still gets everything, and any error. */
export async function peekAt(path: string, options: FileOptions): Promise<{ text: string; isWhole: boolean }> {
  const [stream, held] = [blocksOf(path, options), [] as Promise<IteratorResult<Block[]>>[]];
  async function* again(): AsyncGenerator<Block[]> {
    for (let next = await held.shift(); next && !next.done; next = await held.shift()) yield next.value;
    yield* stream;
  }
  let [text, isWhole] = ['', false];
  for (let waited = 0; !isWhole && text.length < PEEK.length && waited < PEEK.ms; ) {
    const [began, coming] = [performance.now(), stream.next()];
    held.push(coming);
    const late = text ? [setTimeout(PEEK.ms - waited, undefined, { ref: false })] : [];
    const next = await Promise.race([coming, ...late]).catch(() => undefined);
    if (!next) break;
    if (text) waited += performance.now() - began;
    if (next.done) isWhole = true;
    else text += textOf(next.value);
  }
  peeked.set(path, again());
  return { text, isWhole };
}

/** The decoded blocks of each chunk of a file, or of standard input for `-`. */
export async function* blocksOf(path: string, { encoding }: FileOptions = {}): AsyncGenerator<Block[]> {
  const begun = peeked.get(path);
  if (peeked.delete(path) && begun) return yield* begun;
  for await (const blocks of decodeChunks(chunksOf(path), encoding)) {
    tellOfGuess(path, blocks);
    yield blocks;
  }
}

/** The lines of a file, or of standard input for `-`, each as soon as it has arrived. */
export async function* linesOf(path: string): AsyncGenerator<string> {
  let unfinished = '';
  let endsInReturn = false;
  for await (const blocks of blocksOf(path)) {
    const text = textOf(blocks);
    const lines = (unfinished + (endsInReturn ? text.replace(/^\n/, '') : text)).split(/\r\n?|\n/);
    endsInReturn = text.endsWith('\r');
    unfinished = lines.at(-1) ?? '';
    for (const [index, line] of lines.entries()) {
      if (line.length > MAX_LINE_LENGTH) throw cannotRead(path, new Error('it has a line of over 1 MB'));
      if (index < lines.length - 1) yield line;
    }
  }
  if (unfinished) yield unfinished;
}

/** A whole file, or standard input for `-`. */
export async function readText(path: string, maxLength: number, options?: FileOptions): Promise<string> {
  let whole = '';
  for await (const blocks of blocksOf(path, options)) {
    whole += textOf(blocks);
    if (whole.length > maxLength) throw cannotRead(path, new Error(`it is over ${maxLength / 1e6} MB`));
  }
  return whole;
}

/**
 * Expands the arguments `FILE...`, and names each file once. A folder stands for the files below it that have one of
 * the extensions, by name, apart from hidden ones and node_modules. A missing file is left for its reader to report.
 */
export async function listFiles(paths: readonly string[], extensions: readonly string[] = ['.pgn']): Promise<string[]> {
  const files = new Map<string, string>();
  for (const path of process.platform === 'win32' ? (await Promise.all(paths.map(expandWildcards))).flat() : paths) {
    const isFolder = path !== '-' && (await stat(path).catch(() => undefined))?.isDirectory();
    const found = isFolder ? await filesBelow(path, extensions) : [path];
    if (found.length === 0) throw new FileError(`There is no ${extensions.join(' or ')} file in ${path}.`);
    for (const file of found) {
      const key = file === '-' ? file : await realpath(file).catch(() => file);
      if (!files.has(key)) files.set(key, file);
    }
  }
  return [...files.values()];
}

/** The shells of Windows leave `*.pgn` to the program. With no match it stays as it is, to be reported. */
export async function expandWildcards(path: string): Promise<string[]> {
  if (!/[*?]/.test(basename(path))) return [path];
  // Only these two are wild there, where a glob library would also take the brackets of "Games (1)*.pgn".
  const source = basename(path).replace(/\W/g, (char) => ({ '*': '.*', '?': '.' })[char] ?? `\\${char}`);
  const pattern = new RegExp(`^${source}$`, 'i');
  const names = (await readdir(dirname(path)).catch(() => [])).filter((name) => pattern.test(name));
  return names.length > 0 ? names.sort().map((name) => join(dirname(path), name)) : [path];
}

/** Links to folders are not followed, as they can form a circle. */
async function filesBelow(folder: string, extensions: readonly string[]): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error) =>
    Promise.reject(cannotRead(folder, error)),
  );
  const files: string[][] = [];
  for (const entry of entries.sort((one, other) => (one.name < other.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    if (entry.isDirectory()) files.push(await filesBelow(path, extensions));
    else if (extensions.includes(extname(path).toLowerCase()) && !entry.isFIFO()) files.push([path]);
  }
  return files.flat();
}

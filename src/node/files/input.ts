import { createReadStream } from 'node:fs';
import { Decoder } from './decoder';

/** The file as a whole can't be read. Its message is written for the user. */
export class FileError extends Error {}

const CHUNK_BYTES = 256 * 1024;

const NOT_TEXT: readonly (readonly [signature: string, what: string])[] = [
  ['PK\x03\x04', 'a zip archive or an Office document. Unpack it, or save it as plain text'],
  ['\x1f\x8b', 'compressed with gzip. Unpack it first'],
  ['\x28\xb5\x2f\xfd', 'compressed with zstd. Unpack it first'],
  ['BZh9', 'compressed with bzip2. Unpack it first'],
  ['\xfd7zXZ', 'compressed with xz. Unpack it first'],
  ['7z\xbc\xaf', 'a 7z archive. Unpack it first'],
  ['Rar!\x1a', 'a RAR archive. Unpack it first'],
  ['%PDF-', 'a PDF document. Copy its games into a text file'],
  ['{\\rtf', 'in Rich Text Format. Save it as plain text'],
  ['\xd0\xcf\x11\xe0', 'an Office document. Save it as plain text'],
  ['\xff\xfe\0\0', 'in UTF-32. Save it as UTF-8'],
  ['\0\0\xfe\xff', 'in UTF-32. Save it as UTF-8'],
];

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission to read it was denied',
};

/** How messages name a file argument. */
export const displayName = (path: string): string => (path === '-' ? '<stdin>' : path);

/** The bytes of a file, or of standard input for `-`. Throws a `FileError` if it cannot be read or is not text. */
export async function* chunksOf(path: string): AsyncGenerator<Buffer> {
  let head = '';
  try {
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES })) {
      head ||= (chunk as Buffer).toString('latin1', 0, 8);
      const format = NOT_TEXT.find(([signature]) => head.startsWith(signature));
      if (format) throw new Error(`it is ${format[1]}`);
      yield chunk;
    }
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new FileError(`Cannot read ${displayName(path)}: ${CAUSES[code] ?? message}.`);
  }
}

/** A whole file, or standard input for `-`, in whatever encoding it has. */
export async function readText(path: string, maxBytes: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunksOf(path)) {
    size += chunk.length;
    if (size > maxBytes) throw new FileError(`Cannot read ${displayName(path)}: it is over ${maxBytes / 1e6} MB.`);
    chunks.push(chunk);
  }
  return new Decoder()
    .push(Buffer.concat(chunks), true)
    .map(({ text }) => text)
    .join('');
}

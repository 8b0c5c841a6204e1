import { Decoder } from './decoder';
import { chunksOf, displayName, FileError } from './pgn-file';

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

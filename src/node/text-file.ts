import { displayName, FileError, readPgnFile } from './pgn-file';

/** A whole file, or standard input for `-`, in whatever encoding it has. */
export async function readText(path: string, maxLength: number): Promise<string> {
  let text = '';
  for await (const piece of readPgnFile(path)) {
    text += piece.text;
    if (text.length > maxLength) throw new FileError(`${displayName(path)} is larger than ${maxLength / 1e6} MB.`);
  }
  return text;
}

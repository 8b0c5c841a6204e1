import { isAscii } from 'node:buffer';
import iconv from 'iconv-lite';
import { mergeEdits } from '../../analysis/annotate/merge';
import type { ReadOptions } from '../../pgn/game';
import { versionsIn } from '../../pgn/merge/markers';
import { mapVersions, pick, type Versions } from '../../pgn/merge/three-way';
import { locatorFor, originOf } from '../../text/line-column';
import { finish } from '../../text/steps';
import { type Block, decode, textOf } from '../files/decode';
import { blocksOf, displayName, FileError, type FileOptions } from '../files/input';

export interface MergedBytes {
  readonly bytes: Buffer;
  /** Each as `name:line:column: message`. */
  readonly messages: string[];
  readonly hasConflict: boolean;
}

interface Source {
  readonly bytes: Buffer;
  readonly text: string;
  /** Absent for ASCII, which is any of them. */
  readonly encoding?: string;
  readonly isGuess: boolean;
}

/** The three versions are held in memory. */
const MAX_BYTES = 200 * 2 ** 20;

async function readSource(path: string, options: FileOptions): Promise<Source> {
  const blocks: Block[] = [];
  let size = 0;
  for await (const some of blocksOf(path, options)) {
    for (const block of some) {
      blocks.push(block);
      size += block.bytes.length;
    }
    if (size > MAX_BYTES) throw new FileError(`${displayName(path)} is over 200 MB, which is the limit of a merge.`);
  }
  const [bytes, text] = [Buffer.concat(blocks.map((block) => block.bytes)), textOf(blocks)];
  const telling = blocks.find(({ isGuess }) => isGuess) ?? blocks[0];
  const isPlain = isAscii(bytes) && bytes.length === text.length;
  return { bytes, text, encoding: isPlain ? undefined : telling?.encoding, isGuess: telling?.isGuess ?? false };
}

/** The texts, and the encoding in which what neither side changed keeps its bytes. */
function decoded(sources: Versions<Source>): { texts: Versions<string>; encoding: string } {
  const all = Object.values(sources) as Source[];
  // A file of several encodings, or with bad bytes, is merged byte for byte.
  if (all.some(({ bytes, text, encoding = 'utf-8' }) => !iconv.encode(text, encoding).equals(bytes))) {
    return { texts: mapVersions(sources, ({ bytes }) => decode(bytes, 'latin1')), encoding: 'latin1' };
  }
  // One more word can change a guess, and would then make every accent look edited.
  const guess = all.find(({ isGuess }) => isGuess)?.encoding ?? '';
  return {
    texts: mapVersions(sources, ({ bytes, text, isGuess }) => (isGuess ? decode(bytes, guess) : text)),
    encoding: pick(mapVersions(sources, ({ isGuess, encoding }) => (isGuess ? guess : encoding))) ?? 'utf-8',
  };
}

function merged(texts: Versions<string>, encoding: string, name: string, options: ReadOptions): MergedBytes {
  const { text, messages } = finish(mergeEdits(texts, options));
  const locate = locatorFor(text, originOf(text));
  const lines = messages.map(({ offset, message }) => {
    const { line, column } = locate(offset);
    return `${name}:${line}:${column}: ${message}`;
  });
  const bytes = iconv.encode(text, encoding);
  const fits = decode(bytes, encoding) === text;
  if (!fits) lines.push(`${name} is now in UTF-8, as ${encoding} lacks some of its letters.`);
  return { bytes: fits ? bytes : Buffer.from(text), messages: lines, hasConflict: messages.some((m) => m.isConflict) };
}

/** `name` is what the messages call the result. */
export async function mergeFiles(
  paths: Versions<string>,
  name: string,
  options: FileOptions & ReadOptions = {},
): Promise<MergedBytes> {
  const read = (side: keyof typeof paths): Promise<Source> => readSource(paths[side], options);
  const { texts, encoding } = decoded({
    base: await read('base'),
    ours: await read('ours'),
    theirs: await read('theirs'),
  });
  return merged(texts, encoding, name, options);
}

/** Merges the two sides of a file in which git has left conflict markers. */
export async function resolveFile(
  path: string,
  name: string,
  options: FileOptions & ReadOptions,
): Promise<MergedBytes> {
  const source = await readSource(path, options);
  const { texts, encoding } = decoded({ base: source, ours: source, theirs: source });
  const versions = versionsIn(texts.ours);
  if ('error' in versions) throw new FileError(`${displayName(path)}: ${versions.error}`);
  return merged(versions, encoding, name, options);
}

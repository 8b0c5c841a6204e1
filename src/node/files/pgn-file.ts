import { isAscii, isUtf8 } from 'node:buffer';
import { parseTags } from '../../pgn/read/parse';
import { GameSplitter, type TextPart } from '../../pgn/read/split-stream';
import { findTag } from '../../pgn/tree';
import { type Edit, sortEdits } from '../../text/edit';
import { advance, type LineColumn, originOf } from '../../text/line-column';
import { BlockQueue, bytesOf, encodingOf, type Span } from './block-queue';
import { type Block, decodeChunks, isWide, textOf } from './decode';
import { blocksOf, type FileOptions } from './input';

/** One game of a file, at the line and column where its text starts. The bytes of all of them add up to the file. */
export class FileGame implements LineColumn {
  constructor(
    readonly text: string,
    /** False for a blank file, and for the later parts of a game that is too large to hold. */
    readonly isGame: boolean,
    readonly line: number,
    readonly column: number,
    private readonly spans: readonly Span[],
  ) {}

  /** As given, or as the library named it, in lower case. */
  get encoding(): string {
    return encodingOf(this.spans).toLowerCase();
  }

  /** Why the text may not be what the bytes stand for. */
  encodingDoubt(): string | undefined {
    const { encoding, text, spans } = this;
    if (spans.some(({ block }) => block.isGuess)) return `its encoding, ${encoding}, is a guess`;
    if (/^utf.?8$/.test(encoding)) return isUtf8(this.toBytes()) ? undefined : `it is not valid ${encoding}`;
    const bytes = this.toBytes();
    if (text.includes('\ufffd') || (bytes.length > 0 && !text)) return `it is not valid ${encoding}`;
    return !isWide(encoding) && !isAscii(bytes) && isUtf8(bytes)
      ? `some of it is UTF-8, and not ${encoding}`
      : undefined;
  }

  toBytes(): Buffer {
    return Buffer.concat(bytesOf(this.spans));
  }

  /**
   * The game's bytes after the edits. All that they do not touch is copied. Absent if the encoding cannot take them.
   */
  edit(edits: readonly Edit[]): Buffer | undefined {
    if (edits.length === 0) return this.toBytes();
    const sorted = sortEdits(edits);
    let passed = 0;
    const parts = this.spans.map(({ block, start, end }, index) => {
      const [from, to, isLast] = [passed, passed + end - start, index === this.spans.length - 1];
      passed = to;
      const inside: Edit[] = [];
      for (const edit of sorted) {
        if ((edit.start >= to && !isLast) || (edit.start < from && edit.end <= from)) continue;
        const text = edit.start < from ? '' : edit.text;
        inside.push({ start: Math.max(edit.start, from) - from, end: Math.min(edit.end, to) - from, text });
      }
      return block.edit(start, end, inside);
    });
    return parts.every((part) => part !== undefined) ? Buffer.concat(parts) : undefined;
  }
}

/** Memory holds one chunk and one game. */
async function* gamesIn(chunks: AsyncIterable<Block[]>): AsyncGenerator<FileGame> {
  const splitter = new GameSplitter();
  /** The text that the splitter still holds. */
  const queue = new BlockQueue();
  let place: LineColumn | undefined;
  const locate = ({ text, isGame }: TextPart): FileGame => {
    const { line, column } = place ?? originOf(text);
    place = advance({ line, column }, text);
    return new FileGame(text, isGame, line, column, queue.take(text.length));
  };
  for await (const blocks of chunks) {
    queue.push(blocks);
    for (const part of splitter.push(textOf(blocks))) yield locate(part);
  }
  for (const part of splitter.finish()) yield locate(part);
  // Half a character of UTF-16 at the end of a file has bytes, but no text.
  const rest = queue.rest.map((block) => ({ block, start: 0, end: 0 }));
  if (rest.length > 0) yield new FileGame('', false, place?.line ?? 1, 1, rest);
}

/** The games in a stream of bytes. */
export const readPgnBytes = (
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  { encoding }: FileOptions = {},
): AsyncGenerator<FileGame> => gamesIn(decodeChunks(chunks, encoding));

/** The games of a file, or of standard input for `-`. Throws a `FileError` if it can't be read at all. */
export const readPgnFile = (path: string, options?: FileOptions): AsyncGenerator<FileGame> =>
  gamesIn(blocksOf(path, options));

/** Whether a file holds a game without this tag. */
export async function holdsGameWithout(tag: string, path: string, options?: FileOptions): Promise<boolean> {
  for await (const { text, isGame } of readPgnFile(path, options)) {
    if (isGame && !findTag(parseTags(text), tag)) return true;
  }
  return false;
}

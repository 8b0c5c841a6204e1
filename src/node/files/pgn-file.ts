import { GameSplitter } from '../../pgn/read/split-stream';
import { type Edit, sortEdits } from '../../text/edit';
import { advance, type LineColumn } from '../../text/line-column';
import { type Block, decodeChunks } from './decode';
import { chunksOf, type FileOptions } from './input';

/** A range of a block's text. */
interface Span {
  readonly block: Block;
  readonly start: number;
  readonly end: number;
}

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
    const longest = this.spans.toSorted((one, other) => other.end - other.start - (one.end - one.start))[0];
    return longest?.block.encoding.toLowerCase() ?? 'utf-8';
  }

  toBytes(): Buffer {
    return Buffer.concat(this.spans.map(({ block, start, end }) => block.slice(start, end)));
  }

  /**
   * The game's bytes after the edits. All that they do not touch is copied. Absent if the encoding cannot take them.
   */
  edit(edits: readonly Edit[]): Buffer | undefined {
    if (edits.length === 0) return this.toBytes();
    const sorted = sortEdits(edits);
    let passed = 0;
    const parts = this.spans.map(({ block, start, end }, index) => {
      const [shift, isLast] = [start - passed, index === this.spans.length - 1];
      passed += end - start;
      const inside = sorted
        .map((edit) => ({ start: edit.start + shift, end: edit.end + shift, text: edit.text }))
        .filter((edit) => (edit.start < end || isLast) && (edit.start >= start || edit.end > start))
        .map((edit) => ({ ...(edit.start < start ? { start, text: '' } : edit), end: Math.min(edit.end, end) }));
      return block.edit(start, end, inside);
    });
    return parts.every((part) => part !== undefined) ? Buffer.concat(parts) : undefined;
  }
}

/** Turns blocks of text into games. */
class GameReader {
  private readonly splitter = new GameSplitter();
  /** Those whose text the splitter still holds, from `offset` in the one at `index` on. */
  private blocks: Block[] = [];
  private index = 0;
  private offset = 0;
  private place: LineColumn | undefined;

  push(blocks: readonly Block[]): FileGame[] {
    [this.blocks, this.index] = [this.blocks.slice(this.index).concat(blocks), 0];
    return this.splitter.push(blocks.map(({ text }) => text).join('')).map((part) => this.locate(part));
  }

  finish(): FileGame[] {
    const games = this.splitter.finish().map((part) => this.locate(part));
    // Half a character of UTF-16 at the end of a file has bytes, but no text.
    const rest = this.blocks.slice(this.index).map((block) => ({ block, start: 0, end: 0 }));
    return rest.length > 0 ? [...games, new FileGame('', false, this.place?.line ?? 1, 1, rest)] : games;
  }

  private locate({ text, isGame }: Pick<FileGame, 'text' | 'isGame'>): FileGame {
    // Editors do not count a file's byte order mark as a column.
    const { line, column } = this.place ?? { line: 1, column: text.startsWith('\ufeff') ? 0 : 1 };
    this.place = advance({ line, column }, text);
    return new FileGame(text, isGame, line, column, this.takeSpans(text.length));
  }

  private takeSpans(length: number): Span[] {
    const spans: Span[] = [];
    for (let left = length, block = this.blocks[this.index]; block && left > 0; block = this.blocks[this.index]) {
      const end = Math.min(block.text.length, this.offset + left);
      spans.push({ block, start: this.offset, end });
      left -= end - this.offset;
      this.offset = end;
      if (end === block.text.length) [this.index, this.offset] = [this.index + 1, 0];
    }
    return spans;
  }
}

/** The games in a stream of bytes. Memory holds one chunk and one game. */
export async function* readPgnBytes(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  { encoding }: FileOptions = {},
): AsyncGenerator<FileGame> {
  const reader = new GameReader();
  for await (const blocks of decodeChunks(chunks, encoding, 'game')) for (const game of reader.push(blocks)) yield game;
  for (const game of reader.finish()) yield game;
}

/** The games of a file, or of standard input for `-`. Throws a `FileError` if it can't be read at all. */
export const readPgnFile = (path: string, options?: FileOptions): AsyncGenerator<FileGame> =>
  readPgnBytes(chunksOf(path), options);

import { GameSplitter, type Piece } from '../../pgn/read/split-stream';
import { type Edit, sortEdits } from '../../text/edit';
import { advance, type LineColumn } from '../../text/line-column';
import { Decoder, type Run } from './decoder';
import { type Encoding, encode } from './encodings';
import { chunksOf } from './input';

/** One game of a file, at the line and column where its text starts. The bytes of all of them add up to the file. */
export interface FileGame extends Piece, LineColumn {
  /** The game's bytes after the edits. All that they do not touch stays as it was in the file, byte for byte. */
  toBytes(edits?: readonly Edit[]): Buffer;
}

/** The encoding of a game's text up to an offset. */
interface Span {
  readonly end: number;
  readonly encoding: Encoding;
}

function encodeEdited(text: string, spans: readonly Span[], edits: readonly Edit[]): Buffer {
  const parts: Buffer[] = [];
  let [done, index] = [0, 0];
  const encodingHere = (): Encoding => spans[index]?.encoding ?? 'utf8';
  const advanceTo = (offset: number, keep: boolean): void => {
    while (done < offset) {
      while ((spans[index]?.end ?? offset) <= done) index++;
      const end = Math.min(offset, spans[index]?.end ?? offset);
      if (keep) parts.push(encode(text.slice(done, end), encodingHere()));
      done = end;
    }
  };
  for (const edit of sortEdits(edits)) {
    advanceTo(edit.start, true);
    parts.push(encode(edit.text, encodingHere()));
    advanceTo(edit.end, false);
  }
  advanceTo(text.length, true);
  return Buffer.concat(parts);
}

/** Turns chunks of bytes into games. */
class GameReader {
  private readonly decoder = new Decoder();
  private readonly splitter = new GameSplitter();
  /** The encodings of the text that the splitter still holds, from `firstRun` on. */
  private runs: { length: number; readonly encoding: Encoding }[] = [];
  private firstRun = 0;
  private place: LineColumn | undefined;

  push(chunk: Buffer, isLast: boolean): FileGame[] {
    const runs: Run[] = this.decoder.push(chunk, isLast).filter(({ text }) => text);
    if (this.firstRun > 0) [this.runs, this.firstRun] = [this.runs.slice(this.firstRun), 0];
    for (const { text, encoding } of runs) this.runs.push({ length: text.length, encoding });
    const pieces = this.splitter.push(runs.map(({ text }) => text).join(''));
    return (isLast ? pieces.concat(this.splitter.finish()) : pieces).map((piece) => this.locate(piece));
  }

  private locate({ text, isGame }: Piece): FileGame {
    // Editors do not count a file's byte order mark as a column.
    const { line, column } = this.place ?? { line: 1, column: text.startsWith('\ufeff') ? 0 : 1 };
    this.place = advance({ line, column }, text);
    const spans = this.takeSpans(text.length);
    return { text, isGame, line, column, toBytes: (edits = []) => encodeEdited(text, spans, edits) };
  }

  private takeSpans(length: number): Span[] {
    const spans: Span[] = [];
    for (let end = 0, run = this.runs[this.firstRun]; run && end < length; run = this.runs[this.firstRun]) {
      const taken = Math.min(run.length, length - end);
      end += taken;
      run.length -= taken;
      if (run.length === 0) this.firstRun++;
      // A surrogate pair may lie across two runs of one encoding, and must be encoded whole.
      if (spans.at(-1)?.encoding === run.encoding) spans.pop();
      spans.push({ end, encoding: run.encoding });
    }
    return spans;
  }
}

/** The games in a stream of bytes. Memory holds one chunk and one game. */
export async function* readPgnBytes(chunks: AsyncIterable<Buffer> | Iterable<Buffer>): AsyncGenerator<FileGame> {
  const reader = new GameReader();
  for await (const chunk of chunks) for (const game of reader.push(chunk, false)) yield game;
  for (const game of reader.push(Buffer.alloc(0), true)) yield game;
}

/** The games of a file, or of standard input for `-`. Throws a `FileError` if it can't be read at all. */
export const readPgnFile = (path: string): AsyncGenerator<FileGame> => readPgnBytes(chunksOf(path));

import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { detect } from 'jschardet';
import { LRUCache } from 'lru-cache';
import { applyEdits, type Edit } from '../../text/edit';

/** jschardet takes short Western names for Cyrillic or Japanese, so those are left to `--encoding`. */
const NARROW = ['utf-8', 'windows-1252'];
const WIDE = ['utf-16', 'utf-16-le', 'utf-16-be'];
const HEAD_BYTES = 512;
/** A longer stretch with no `Event` tag is cut at white space. */
const BLOCK_BYTES = 1024 * 1024;
const GAME_START = /(?<=\n\r?\n)(?=\[)|(?=\xef\xbb\xbf\[)|(?<!\xbf)(?=\[Event ")/;

export const isWide = (encoding: string): boolean => /^(?:utf.?16|ucs.?2)/i.test(encoding);

/** Whether `--encoding` takes this name: UTF-16, or any that iconv-lite knows and that extends ASCII. */
export const isEncoding = (name: string): boolean =>
  iconv.encodingExists(name) && (isWide(name) || iconv.encode('[e4+&]\n', name).toString() === '[e4+&]\n');

const decode = (bytes: Buffer, encoding: string): string => iconv.decode(bytes, encoding, { stripBOM: false });

/** A stretch of a file in one encoding, with the bytes that it came from. */
export class Block {
  readonly text: string;
  private cursor = { offset: 0, byte: 0 };
  private hasBadBytes: boolean | undefined;

  constructor(
    readonly bytes: Buffer,
    readonly encoding: string,
  ) {
    this.text = decode(bytes, encoding);
  }

  /** The bytes of a range of the text. Those of ranges that add up to the text add up to the block. */
  slice(start: number, end: number): Buffer {
    return this.bytes.subarray(start && this.byteAt(start), this.byteAt(end));
  }

  /** The same after sorted edits inside the range. Absent if the bytes would not read back as the edited text. */
  edit(start: number, end: number, edits: readonly Edit[]): Buffer | undefined {
    const parts: Buffer[] = [];
    let done = start;
    for (const edit of edits) {
      parts.push(this.slice(done, edit.start), iconv.encode(edit.text, this.encoding));
      done = edit.end;
    }
    const bytes = Buffer.concat([...parts, this.slice(done, end)]);
    const shifted = edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
    return decode(bytes, this.encoding) === applyEdits(this.text.slice(start, end), shifted) ? bytes : undefined;
  }

  /** Asked in rising order, it reads the text once. */
  private byteAt(offset: number): number {
    const { text, bytes, encoding } = this;
    if (offset === text.length) return bytes.length;
    if (offset === 0 || text.length === bytes.length) return offset;
    if ((text.codePointAt(offset - 1) ?? 0) > 0xffff) return this.byteAt(offset - 1);
    this.hasBadBytes ??= text.includes('\ufffd') && iconv.encode(text, encoding).length !== bytes.length;
    const passed = text.slice(Math.min(offset, this.cursor.offset), Math.max(offset, this.cursor.offset));
    // Most replacement characters stand for one byte. Where one does not, `edit` finds out.
    const { length } = iconv.encode(this.hasBadBytes ? passed.replaceAll('\ufffd', '?') : passed, encoding);
    this.cursor = { offset, byte: this.cursor.byte + Math.sign(offset - this.cursor.offset) * length };
    return this.cursor.byte;
  }
}

/** A call takes as long as checking ten games, and the same accents come again and again. */
const named = new LRUCache<string, string>({ max: 5000, memoMethod: (sample) => nameAmong(NARROW, sample) });

function nameAmong(candidates: string[], sample: string | Buffer): string {
  return detect(sample, { detectEncodings: candidates }).encoding ?? 'windows-1252';
}

/** The byte order of a file in UTF-16. Any text in it has zeros, so other files spare the library its start-up. */
function wideEncodingOf(head: Buffer): string | undefined {
  const name = head.includes(0) ? nameAmong([...NARROW, ...WIDE], head) : '';
  if (name === 'UTF-16') return head[0] === 0xfe ? 'utf-16-be' : 'utf-16-le';
  return isWide(name) ? name : undefined;
}

/** Of bytes seen as Latin-1: each run that is not ASCII, once. The rest says nothing about the encoding. */
const sampleOf = (view: string): string[] => [...new Set(view.match(/[\x80-\xff]+/g))];

/** Databases are made by joining files, so where only a part is UTF-8, each game is named by itself. */
function toBlocks(bytes: Buffer, encoding: string | undefined): Block[] {
  if (encoding ? isWide(encoding) : isUtf8(bytes)) return [new Block(bytes, encoding ?? 'utf-8')];
  const view = bytes.toString('latin1');
  const name = (sample: string[]): string => named.memo(` ${sample.join(' ').slice(0, 2000)} `);
  const sample = encoding ? undefined : sampleOf(view);
  if (sample && !sample.some((run) => isUtf8(Buffer.from(run, 'latin1')))) return [new Block(bytes, name(sample))];
  let end = 0;
  return view.split(GAME_START).map((game) => {
    end += game.length;
    return new Block(bytes.subarray(end - game.length, end), encoding ?? name(sampleOf(game)));
  });
}

/** What is decoded at once: a game tells more about its encoding, and a line keeps no one waiting. */
type Unit = 'game' | 'line';

const linesEnd = (bytes: Buffer): number => Math.max(bytes.lastIndexOf('\n'), bytes.lastIndexOf('\r')) + 1;

/** How many of the bytes can be decoded now, with no character or unit cut in two. */
function wholeLength(bytes: Buffer, encoding: string | undefined, unit: Unit): number {
  if (encoding && isWide(encoding)) return bytes.length - (bytes.length % 2);
  const tag = unit === 'game' ? bytes.lastIndexOf('[Event "') : linesEnd(bytes);
  // A byte order mark belongs to the file that it starts.
  const end = Math.max(0, unit === 'game' && bytes[tag - 1] === 0xbf ? tag - 3 : tag);
  if (bytes.length - end < BLOCK_BYTES) return end;
  return Math.max(linesEnd(bytes), bytes.lastIndexOf(' ') + 1) || bytes.length;
}

/** The blocks of each chunk. jschardet names their encodings unless one is given, and iconv-lite decodes them. */
export async function* decodeChunks(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  given: string | undefined,
  unit: Unit,
): AsyncGenerator<Block[]> {
  let pending = Buffer.alloc(0);
  let file: { encoding?: string } | undefined;
  const encodingOfFile = (): string | undefined => {
    // Plain "UTF-16" leaves the byte order open.
    const isOpen = given === undefined || /^utf.?16$/i.test(given);
    file ??= { encoding: isOpen ? wideEncodingOf(pending.subarray(0, HEAD_BYTES)) : given };
    return file.encoding;
  };
  for await (const chunk of chunks) {
    pending = Buffer.concat([pending, chunk]);
    if (!file && pending.length < HEAD_BYTES && !(unit === 'line' && linesEnd(pending))) continue;
    const length = wholeLength(pending, encodingOfFile(), unit);
    if (length > 0) yield toBlocks(pending.subarray(0, length), encodingOfFile());
    pending = pending.subarray(length);
  }
  if (pending.length > 0) yield toBlocks(pending, encodingOfFile());
}

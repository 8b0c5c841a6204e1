import { isAscii, isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { detect, detectAll } from 'jschardet';
import { applyEdits, type Edit } from '../../text/edit';

/** jschardet takes short Western names for Arabic or Japanese, so other encodings are left to `--encoding`. */
const CODE_PAGES = ['windows-1252', 'windows-1250', 'windows-1251'];
/** By how much a code page must beat the usual one. On a name or two the library's scores are close and say little. */
const CLEAR_LEAD = 2;
const WIDE = ['utf-8', 'windows-1252', 'utf-16', 'utf-16-le', 'utf-16-be'];
const HEAD_BYTES = 512;
const SAMPLE_BYTES = 20_000;
/** A longer line is cut at a space. */
const BLOCK_BYTES = 1024 * 1024;
/** A tag's value, a line of a comment or a run of moves, unless it is all ASCII. The bytes are seen as Latin-1. */
const PHRASE = /(?<![^\r\n"{}])[^\r\n"{}\x80-\xff]*[\x80-\xff][^\r\n"{}]*/g;

export const isWide = (encoding: string): boolean => /^(?:utf.?16|ucs.?2)/i.test(encoding);

/** Whether `--encoding` takes this name: UTF-16, or any that iconv-lite knows and that extends ASCII. */
export const isEncoding = (name: string): boolean =>
  iconv.encodingExists(name) && (isWide(name) || iconv.encode('[e4+&]\n', name).toString() === '[e4+&]\n');

export const decode = (bytes: Buffer, encoding: string): string => iconv.decode(bytes, encoding, { stripBOM: false });

/** A stretch of a file in one encoding, with the bytes that it came from. */
export class Block {
  readonly text: string;
  private cursor = { offset: 0, byte: 0 };
  private hasBadBytes: boolean | undefined;

  constructor(
    readonly bytes: Buffer,
    readonly encoding: string,
    /** The library chose the encoding among code pages, which no bytes can prove. */
    readonly isGuess = false,
  ) {
    this.text = decode(bytes, encoding);
  }

  /** The bytes of a range of the text. Those of ranges that add up to the text add up to the block. */
  slice(start: number, end: number): Buffer {
    return this.bytes.subarray(start && this.byteAt(start), this.byteAt(end));
  }

  /** The same after sorted edits, which count from `start`. Absent if the bytes would not read back as the edited text. */
  edit(start: number, end: number, edits: readonly Edit[]): Buffer | undefined {
    const [text, old] = [this.text.slice(start, end), this.slice(start, end)];
    const edited = applyEdits(text, edits);
    // Where the text gives back its bytes, one call does for all the edits.
    const isFaithful = iconv.encode(text, this.encoding).equals(old);
    const bytes = isFaithful ? iconv.encode(edited, this.encoding) : this.splice(start, end, edits);
    return decode(bytes, this.encoding) === edited ? bytes : undefined;
  }

  private splice(start: number, end: number, edits: readonly Edit[]): Buffer {
    const parts: Buffer[] = [];
    let done = start;
    for (const edit of edits) {
      parts.push(this.slice(done, start + edit.start), iconv.encode(edit.text, this.encoding));
      done = start + edit.end;
    }
    return Buffer.concat([...parts, this.slice(done, end)]);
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

export const textOf = (blocks: readonly Block[]): string => blocks.map(({ text }) => text).join('');

/** The byte order of a file in UTF-16. Any text in it has zeros, so other files spare the library its start-up. */
function wideEncodingOf(head: Buffer): string | undefined {
  const name = (head.includes(0) && detect(head, { detectEncodings: WIDE }).encoding) || '';
  if (name === 'UTF-16') return head[0] === 0xfe ? 'utf-16-be' : 'utf-16-le';
  return isWide(name) ? name : undefined;
}

const isUtf8Phrase = (phrase: string): boolean => isUtf8(Buffer.from(phrase, 'latin1'));

/** The library's choice for the phrases that are not UTF-8. */
function codePageOf(bytes: Buffer, usual = 'windows-1252'): string {
  const phrases = [...new Set(bytes.toString('latin1').match(PHRASE))].filter((phrase) => !isUtf8Phrase(phrase));
  const scores = detectAll(phrases.join('\n').slice(0, SAMPLE_BYTES), {
    detectEncodings: CODE_PAGES,
    minimumThreshold: 0,
  }).map(({ encoding, confidence }) => ({ name: encoding?.toLowerCase() ?? usual, confidence }));
  const toBeat = CLEAR_LEAD * (scores.find(({ name }) => name === usual)?.confidence ?? 0);
  return scores.find(({ confidence }) => confidence > toBeat)?.name ?? usual;
}

/** Files are joined, and edited by several programs, so a phrase that is UTF-8 stays so amid a guessed code page. */
function guessedBlocks(bytes: Buffer, codePage: string): Block[] {
  const runs: { start: number; isGuess: boolean }[] = [];
  for (const { 0: phrase, index } of bytes.toString('latin1').matchAll(PHRASE)) {
    const isGuess = !isUtf8Phrase(phrase);
    if (isGuess !== runs.at(-1)?.isGuess) runs.push({ start: runs.length > 0 ? index : 0, isGuess });
  }
  return runs.map(
    ({ start, isGuess }, at) =>
      new Block(bytes.subarray(start, runs[at + 1]?.start), isGuess ? codePage : 'utf-8', isGuess),
  );
}

/** A stretch that `decodeChunks` has read before, in the encoding that it had then. */
export function blocksAgain(bytes: Buffer, encoding: string, given: string | undefined): Block[] {
  if (given || isWide(encoding)) return [new Block(bytes, encoding)];
  return isUtf8(bytes) ? [new Block(bytes, 'utf-8')] : guessedBlocks(bytes, encoding);
}

/** Bytes that an encoding lacks put the offsets after them out of step, which must cost no other game. */
function knownBlocks(bytes: Buffer, encoding: string): Block[] {
  const whole = new Block(bytes, encoding);
  if (isWide(encoding) || !whole.text.includes('\ufffd')) return [whole];
  const games = bytes.toString('latin1').split(/(?<=\n\r?\n)(?=\[)|(?=\[Event ")/);
  return games.map((game) => new Block(Buffer.from(game, 'latin1'), encoding));
}

const linesEnd = (bytes: Buffer): number => Math.max(bytes.lastIndexOf('\n'), bytes.lastIndexOf('\r')) + 1;

/** How many of the bytes can be decoded now, with no character or phrase cut in two. */
function wholeLength(bytes: Buffer, encoding: string | undefined): number {
  if (encoding && isWide(encoding)) return bytes.length - (bytes.length % 2);
  const end = linesEnd(bytes);
  return bytes.length - end < BLOCK_BYTES ? end : bytes.lastIndexOf(' ') + 1 || bytes.length;
}

/** The blocks of each chunk. jschardet names their encodings unless one is given, and iconv-lite decodes them. */
export async function* decodeChunks(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  given: string | undefined,
): AsyncGenerator<Block[]> {
  let pending = Buffer.alloc(0);
  let file: { encoding?: string } | undefined;
  let codePage: string | undefined;
  const encodingOfFile = (): string | undefined => {
    // Plain "UTF-16" leaves the byte order open.
    const isOpen = given === undefined || /^utf.?16$/i.test(given);
    file ??= { encoding: isOpen ? wideEncodingOf(pending.subarray(0, HEAD_BYTES)) : given };
    return file.encoding;
  };
  const blocksOf = (bytes: Buffer): Block[] => {
    // What an edit adds to the ASCII rest of a game must be in the code page of its start.
    if (codePage && isAscii(bytes)) return [new Block(bytes, codePage)];
    const known = encodingOfFile() ?? (isUtf8(bytes) ? 'utf-8' : undefined);
    if (known) return knownBlocks(bytes, known);
    codePage = codePageOf(bytes, codePage);
    return guessedBlocks(bytes, codePage);
  };
  for await (const chunk of chunks) {
    pending = Buffer.concat([pending, chunk]);
    if (!file && pending.length < HEAD_BYTES && (!linesEnd(pending) || pending.includes(0))) continue;
    const length = wholeLength(pending, encodingOfFile());
    if (length > 0) yield blocksOf(pending.subarray(0, length));
    pending = pending.subarray(length);
  }
  if (pending.length > 0) yield blocksOf(pending);
}

import { isUtf8 } from 'node:buffer';
import { type CodePage, decode, type Encoding } from './encodings';

/** A stretch of a file that is in one encoding. */
export interface Run {
  readonly text: string;
  readonly encoding: Encoding;
}

type Wide = 'utf16le' | 'utf16be';

// These patterns run on bytes, seen as Latin-1.
const UTF8_CHARACTER =
  /[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|[\xe1-\xec\xee\xef][\x80-\xbf]|\xed[\x80-\x9f])[\x80-\xbf]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]{2}/;
const HIGH_UNIT = new RegExp(`${UTF8_CHARACTER.source}|[\\x80-\\xff]`, 'g');
/** `ß“` and `é »` in Windows-1252 happen to be valid UTF-8, for characters that no game has. */
const UTF8_BY_CHANCE = /^(?:\xdf.|[\xe0-\xe9](?:\xa0[\xbb\x96\x97]|\x85[\xa0\xbb\x94]))$/s;
const WIDE_START = /\xff\xfe|\xfe\xff|(?:[\t\n\r -~]\0){4}/;
/** At an even offset, the start of a file in the other byte order; or at any offset, a tag in 8-bit text. */
const wideEnd = (otherOrder: string): RegExp =>
  new RegExp(`^(?:..)*?(?:(?=(${otherOrder}))|.??(?=(?:\\xef\\xbb\\xbf)?\\[[A-Z][A-Za-z]{2,20} "))`, 's');
const WIDE_ENDS: Record<Wide, RegExp> = {
  utf16le: wideEnd('\\xfe\\xff|\\0\\[\\0E\\0v'),
  utf16be: wideEnd('\\xff\\xfe|\\[\\0E\\0v\\0'),
};
const CYRILLIC_WORD = /([\xc0-\xff])(?!\1)[\xc0-\xff]{3}/;
/** Accented letters stand among plain ones. Cyrillic letters do so only as a piece before its square. */
const LATIN_WORD = /[A-Za-z][\xc0-\xff]|[\xc0-\xff](?![a-hx:]{0,2}[1-8])[a-z]/;

/** Held back from each chunk, so that a change of encoding is seen whole. */
const MARGIN = 32;
/** How much of a file's start decides whether it is UTF-16 with no byte order mark. */
const SAMPLE = 512;

/** Text in UTF-16 has a zero in every other byte wherever it is ASCII, as tags and moves are. */
function wideEncodingOf(bytes: Buffer): Wide | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf16be';
  const sample = bytes.toString('latin1', 0, SAMPLE);
  const ascii = /(?:[\t\n\r -~]\0){2}/.exec(sample)?.index;
  // A title in another script has no zeros, but neither has it whole words of 8-bit text.
  if (ascii === undefined || /[\r\n -~]{12}/.test(sample.slice(0, ascii))) return undefined;
  return ascii % 2 === 0 ? 'utf16le' : 'utf16be';
}

/**
 * Decodes a stream of unknown encoding without losing a byte. Databases are made by joining files, so the encoding
 * may change along the way: each line is UTF-8 if it can be, and in a Windows code page if not.
 */
export class Decoder {
  private pending: Buffer = Buffer.alloc(0);
  private hasBegun = false;
  private wide: Wide | undefined;
  private codePage: CodePage = 'windows-1252';

  push(chunk: Buffer, isLast = false): Run[] {
    this.pending = this.pending.length > 0 ? Buffer.concat([this.pending, chunk]) : chunk;
    if (!this.hasBegun) {
      if (this.pending.length < SAMPLE && !isLast) return [];
      this.hasBegun = true;
      this.wide = wideEncodingOf(this.pending);
    }
    const runs: Run[] = [];
    let switched = true;
    while (switched) switched = this.wide ? this.takeWide(this.wide, runs, isLast) : this.takeNarrow(runs, isLast);
    return runs;
  }

  private take(length: number): Buffer {
    const bytes = this.pending.subarray(0, length);
    this.pending = this.pending.subarray(bytes.length);
    return bytes;
  }

  /** Where UTF-16 of one byte order ends. Looks a little at a time, since that may be very near. */
  private findWideEnd(encoding: Wide): { at: number; next?: Wide } | undefined {
    for (let start = 0; start < this.pending.length; start += SAMPLE) {
      const match = WIDE_ENDS[encoding].exec(this.pending.toString('latin1', start, start + SAMPLE + MARGIN));
      const other = encoding === 'utf16le' ? 'utf16be' : 'utf16le';
      if (match) return { at: start + match[0].length, next: match[1] ? other : undefined };
    }
    return undefined;
  }

  /** True if the encoding changes before the end of the pending bytes. */
  private takeWide(encoding: Wide, runs: Run[], isLast: boolean): boolean {
    const change = this.findWideEnd(encoding);
    const end = change?.at ?? Math.max(0, this.pending.length - (isLast ? 0 : MARGIN));
    runs.push({ text: decode(this.take(end - (end % 2)), encoding), encoding });
    if (!change && !isLast) return false;
    this.wide = change?.next;
    // Taking the first bytes now keeps them from being seen as the start of UTF-16 again.
    if (!this.wide) this.decodeNarrow(this.take((end % 2) + 3), runs);
    return true;
  }

  private takeNarrow(runs: Run[], isLast: boolean): boolean {
    const wideAt = this.findWideStart();
    if (wideAt !== undefined) {
      this.decodeNarrow(this.take(wideAt), runs);
      this.wide = this.pending[0] === 0 || this.pending[0] === 0xfe ? 'utf16be' : 'utf16le';
      return true;
    }
    this.decodeNarrow(this.take(isLast ? this.pending.length : this.safeCut()), runs);
    return false;
  }

  private findWideStart(): number | undefined {
    const { pending } = this;
    for (let zero = pending.indexOf(0); zero >= 0; zero = pending.indexOf(0, zero + MARGIN / 2)) {
      const from = Math.max(0, zero - MARGIN / 2);
      const window = pending.toString('latin1', from, zero + MARGIN);
      const index = window.search(WIDE_START);
      if (index < 0) continue;
      // Without a mark, a line break and then a zero is the end of 8-bit text and the start of big-endian.
      return from + index + (/^[\r\n]\0[^\n]/.test(window.slice(index)) ? 1 : 0);
    }
    return undefined;
  }

  /** After a line, or failing that between two characters. */
  private safeCut(): number {
    const limit = this.pending.length - MARGIN;
    if (limit <= 0) return 0;
    const lineEnd = Math.max(this.pending.lastIndexOf(10, limit), this.pending.lastIndexOf(13, limit)) + 1;
    if (lineEnd > 0 || limit < 8 * SAMPLE) return lineEnd;
    let cut = limit;
    while (cut > limit - 3 && ((this.pending[cut] ?? 0) & 0xc0) === 0x80) cut--;
    return cut;
  }

  private decodeNarrow(bytes: Buffer, runs: Run[]): void {
    if (isUtf8(bytes)) {
      runs.push({ text: decode(bytes, 'utf8'), encoding: 'utf8' });
      return;
    }
    const view = bytes.toString('latin1');
    let done = 0;
    let encoding: Encoding = this.codePage;
    const switchTo = (next: Encoding | undefined, at: number): void => {
      if (next === encoding) return;
      if (at > done) runs.push({ text: decode(bytes.subarray(done, at), encoding), encoding });
      [done, encoding] = [at, next ?? encoding];
    };
    for (const { 0: line, index } of view.matchAll(/[^\r\n]+/g)) {
      const units = [...line.matchAll(HIGH_UNIT)];
      if (units.length === 0) continue;
      const valid = units.filter(([unit]) => unit.length > 1 && !UTF8_BY_CHANCE.test(unit)).length;
      if (valid * 2 >= units.length) {
        for (const unit of units) switchTo(unit[0].length > 1 ? 'utf8' : 'windows-1252', index + unit.index);
        continue;
      }
      if (CYRILLIC_WORD.test(line)) this.codePage = 'windows-1251';
      else if (LATIN_WORD.test(line)) this.codePage = 'windows-1252';
      switchTo(this.codePage, index);
    }
    switchTo(undefined, bytes.length);
  }
}

import { isAscii, isUtf8 } from 'node:buffer';
import { Decoder } from './decoder';

/** An encoding by VS Code's id, and its name for people. */
export interface Encoding {
  readonly id: string;
  readonly name: string;
}

const UTF_8: Encoding = { id: 'utf8', name: 'UTF-8' };
const LATIN_1: Encoding = { id: 'iso88591', name: 'ISO 8859-1' };
const WINDOWS_1251 = { id: 'windows1251', name: 'Windows-1251', gaps: [0x98] };
const WINDOWS_1252 = { id: 'windows1252', name: 'Windows-1252', gaps: [0x81, 0x8d, 0x8f, 0x90, 0x9d] };

const SAMPLE_BYTES = 128 * 1024;

export interface Misreading {
  /** Whether saving the text would destroy bytes of the file. */
  readonly lossy: boolean;
  /** An encoding in which every byte survives. */
  readonly better: Encoding;
}

/** What is wrong with showing a file's bytes as the text that an editor decoded from them in `encodingId`. */
export function findMisreading(bytes: Uint8Array, encodingId: string, text: () => string): Misreading | undefined {
  if (encodingId.startsWith('utf16') || isAscii(bytes)) return undefined;
  const valid = isUtf8(bytes);
  if (valid && encodingId.startsWith('utf8')) return undefined;
  const lossy = text().includes('\uFFFD');
  if (valid) return { lossy, better: UTF_8 };
  if (!lossy) return undefined;
  return { lossy, better: codePageFor(bytes) };
}

/** The command line's guess, unless that code page has a gap at one of the file's bytes. */
function codePageFor(bytes: Uint8Array): Encoding {
  const runs = new Decoder().push(Buffer.from(bytes.subarray(0, SAMPLE_BYTES)), true);
  const guess = runs.some(({ encoding }) => encoding === 'windows-1251') ? WINDOWS_1251 : WINDOWS_1252;
  return guess.gaps.some((byte) => bytes.includes(byte)) ? LATIN_1 : guess;
}

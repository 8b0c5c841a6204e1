/** An encoding by VS Code's id, and its name for people. */
export interface Encoding {
  readonly id: string;
  readonly name: string;
}

const UTF_8: Encoding = { id: 'utf8', name: 'UTF-8' };
const LATIN_1: Encoding = { id: 'iso88591', name: 'ISO 8859-1' };
const WINDOWS_1252: Encoding = { id: 'windows1252', name: 'Windows-1252' };
/** The bytes to which Windows-1252 gives no character. */
const GAPS = [0x81, 0x8d, 0x8f, 0x90, 0x9d];

const SAMPLE_REACH = 24;

export interface Misreading {
  /** Whether saving the text would destroy bytes of the file. */
  readonly lossy: boolean;
  /** An encoding in which every byte survives. */
  readonly better: Encoding;
  /** The first word with an accent, by which the user can tell whether that encoding is the right one. */
  readonly sample: Uint8Array;
}

/** What is wrong with showing a file's bytes as the text that an editor decoded from them in `encodingId`. */
export function findMisreading(bytes: Uint8Array, encodingId: string, text: () => string): Misreading | undefined {
  if (encodingId.startsWith('utf16')) return undefined;
  const length = lengthAsUtf8(bytes);
  const isAscii = length === bytes.length;
  if (isAscii || (length !== undefined && encodingId.startsWith('utf8'))) return undefined;
  const lossy = text().includes('\uFFFD');
  if (length === undefined && !lossy) return undefined;
  const codePage = GAPS.some((byte) => bytes.includes(byte)) ? LATIN_1 : WINDOWS_1252;
  return { lossy, better: length === undefined ? codePage : UTF_8, sample: firstAccentedWord(bytes) };
}

const isLetter = (byte = 0): boolean => byte > 0x7f || /[a-z]/i.test(String.fromCharCode(byte));

function firstAccentedWord(bytes: Uint8Array): Uint8Array {
  const first = bytes.findIndex((byte) => byte > 0x7f);
  let [start, end] = [first, first];
  while (first - start < SAMPLE_REACH && isLetter(bytes[start - 1])) start--;
  while (end - first < SAMPLE_REACH && isLetter(bytes[end])) end++;
  return bytes.slice(start, end);
}

function lengthAsUtf8(bytes: Uint8Array): number | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes).length;
  } catch {
    return undefined;
  }
}

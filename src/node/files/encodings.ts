/** Each turns any bytes that it is given into text that it turns back into the same bytes. */
export type Encoding = 'utf8' | 'utf16le' | 'utf16be' | CodePage;
export type CodePage = 'windows-1252' | 'windows-1251';

const codesFrom = (first: number): number[] => Array.from({ length: 256 - first }, (_, index) => first + index);

/** The characters of bytes 0x80 to 0xFF. Node 20's own decoder gets Windows-1252 wrong below 0xA0. */
const HIGH_HALVES: Record<CodePage, string> = {
  'windows-1252': `€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ${String.fromCharCode(...codesFrom(0xa0))}`,
  'windows-1251': new TextDecoder('windows-1251').decode(Uint8Array.from(codesFrom(0x80))),
};

export function decode(bytes: Buffer, encoding: Encoding): string {
  if (encoding === 'utf8' || encoding === 'utf16le') return bytes.toString(encoding);
  if (encoding === 'utf16be') return Buffer.from(bytes).swap16().toString('utf16le');
  const high = HIGH_HALVES[encoding];
  return bytes.toString('latin1').replace(/[\x80-\xff]/g, (char) => high.charAt(char.charCodeAt(0) - 0x80));
}

/** Throws on a character that the code page lacks, which would otherwise be lost. */
export function encode(text: string, encoding: Encoding): Buffer {
  if (encoding === 'utf8' || encoding === 'utf16le') return Buffer.from(text, encoding);
  if (encoding === 'utf16be') return Buffer.from(text, 'utf16le').swap16();
  const asLatin1 = text.replace(/[\x80-\uffff]/g, (char) => {
    const index = HIGH_HALVES[encoding].indexOf(char);
    if (index < 0) throw new RangeError(`"${char}" cannot be written in this file's encoding, ${encoding}.`);
    return String.fromCharCode(0x80 + index);
  });
  return Buffer.from(asLatin1, 'latin1');
}

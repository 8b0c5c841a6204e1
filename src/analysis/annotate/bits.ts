// The codes and hashes that marks are made of. Files hold them, so nothing here may change its meaning.

import { isSpace } from './entries';

export const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
const DIGIT_VALUES = Uint8Array.from({ length: 128 }, (_, code) => DIGITS.indexOf(String.fromCharCode(code)));

/** A mixed 32-bit FNV-1a. White space is left out, so that rewrapping changes nothing. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (!isSpace(code)) hash = Math.imul(hash ^ code, 0x01000193);
  }
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

// Bits are written as strings of 0 and 1, with the highest bit of a number first.

export const fixed = (value: number, bits: number): string => (2 ** bits + (value % 2 ** bits)).toString(2).slice(1);

/** Elias's gamma code, for numbers from 1 on. */
export const gamma = (value: number): string => '0'.repeat(value.toString(2).length - 1) + value.toString(2);

/** The exponential Golomb code, for numbers from 0 on that mostly fit in `bits`. */
export const golomb = (value: number, bits: number): string =>
  gamma(Math.floor(value / 2 ** bits) + 1) + fixed(value, bits);

/** The first value, the number of runs, and the length of each but the last. */
export function runs(values: readonly boolean[]): string {
  const found = values.map(Number).join('').match(/0+|1+/g) ?? [];
  const lengths = found.slice(0, -1).map(({ length }) => gamma(length));
  return Number(values[0]) + gamma(found.length) + lengths.join('');
}

const toDigits = (binary: string): string =>
  binary.replace(/.{1,6}/g, (six) => DIGITS.charAt(Number.parseInt(six.padEnd(6, '0'), 2)));

const checkDigits = (digits: string, count: number): string => toDigits(fixed(hashOf(digits), 6 * count));

/** The bits in base64url, followed by `checks` digits of their hash. */
export function seal(binary: string, checks: number): string {
  const digits = toDigits(binary);
  return digits + checkDigits(digits, checks);
}

/** The digits less their checks. Absent where those do not fit. */
export function unseal(written: string, checks: number): string | undefined {
  const digits = written.slice(0, -checks);
  return written.slice(-checks) === checkDigits(digits, checks) ? digits : undefined;
}

/** Reads on past the end as zeros, and then `isWhole` is false. */
export class BitReader {
  constructor(
    private readonly digits: string,
    private at = 0,
  ) {}

  get isWhole(): boolean {
    return this.at <= 6 * this.digits.length;
  }

  /** A second reader at the same place. */
  fork(): BitReader {
    return new BitReader(this.digits, this.at);
  }

  flag(): boolean {
    return this.fixed(1) === 1;
  }

  /** `leading` is the value of the bits before these. It takes all that it needs of a digit at once. */
  fixed(bits: number, leading = 0): number {
    let value = leading;
    for (const end = this.at + bits; this.at < end; ) {
      const left = 6 - (this.at % 6);
      const taken = Math.min(left, end - this.at);
      value = value * (1 << taken) + (this.restOfDigit() >> (left - taken));
      this.at += taken;
    }
    return value;
  }

  gamma(): number {
    const start = this.at;
    while (this.isWhole && this.restOfDigit() === 0) this.at += 6 - (this.at % 6);
    // Up to the first one, which leads the number.
    this.at += Math.clz32(this.restOfDigit()) - 26 - (this.at % 6);
    return this.fixed(this.at++ - start, 1);
  }

  golomb(bits: number): number {
    return this.fixed(bits, this.gamma() - 1);
  }

  runs(count: number): boolean[] {
    let value = this.flag();
    const values = Array<boolean>(count);
    for (let left = this.gamma(), done = 0; left > 0 && done < count && this.isWhole; left--, value = !value) {
      const end = left > 1 ? Math.min(count, done + this.gamma()) : count;
      while (done < end) values[done++] = value;
    }
    return values;
  }

  /** As many items as were said, or fewer where the bits run out. */
  list<Item>(count: number, read: () => Item): Item[] {
    const items: Item[] = [];
    while (items.length < count && this.isWhole) items.push(read());
    return items;
  }

  private restOfDigit(): number {
    const index = (this.at / 6) | 0;
    const digit = index < this.digits.length ? (DIGIT_VALUES[this.digits.charCodeAt(index)] as number) : 0;
    return digit & (63 >> (this.at % 6));
  }
}

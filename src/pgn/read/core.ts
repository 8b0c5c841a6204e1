import readerWasm from '#core/reader';
import type { Move } from '../../chess/move';
import { PACKED_WORDS } from '../../chess/packed';
import { Position } from '../../chess/position';
import { decodeBase64 } from '../../text/base64';

/** What core/reader.ts exports. */
interface Exports {
  readonly memory: WebAssembly.Memory;
  readonly PACKED: WebAssembly.Global;
  readonly TEXT: WebAssembly.Global;
  readonly MAX_TEXT_LENGTH: WebAssembly.Global;
  readonly TOKENS: WebAssembly.Global;
  readonly FREE: WebAssembly.Global;
  readonly tokensEnd: WebAssembly.Global;
  readonly hasVariations: WebAssembly.Global;
  readonly hasStandardSan: WebAssembly.Global;
  prepare(): void;
  readTokens(isSetUp: boolean, plies: number): number;
  beginLine(at: number, game: number, variation: number, firstPly: number, isSetUp: boolean): void;
  appendMove(line: number, move: Move): void;
  appendTokens(line: number): void;
  endOfLine(line: number): number;
  findVisits(start: number, end: number, withVariations: boolean, results: number): number;
  namePosition(name: number): void;
  lastNameIn(line: number, plies: number): number;
}

/** core/read/tokens.ts gives the layout. */
export const TOKEN_WORDS = 6 + PACKED_WORDS;
const PAGE_BYTES = 65_536;

/** The core's reader, with views of its memory. */
class Reader {
  readonly core = new WebAssembly.Instance(new WebAssembly.Module(decodeBase64(readerWasm)))
    .exports as unknown as Exports;
  readonly textAddress: number = this.core.TEXT.value;
  readonly maxTextLength: number = this.core.MAX_TEXT_LENGTH.value;
  private readonly tokensAddress: number = this.core.TOKENS.value;
  private readonly encoder = new TextEncoder();
  bytes = new Uint8Array(this.core.memory.buffer);
  tokens = new Int32Array(this.bytes.buffer, this.tokensAddress);
  private text = this.bytes.subarray(this.textAddress, this.textAddress + this.maxTextLength);
  /** A game is mostly parsed straight after its end was found. */
  private last: { readonly movetext: string; readonly start: Position; readonly end?: number } | undefined;

  constructor() {
    this.setPosition(Position.start());
    this.core.prepare();
  }

  get tokenCount(): number {
    return (this.core.tokensEnd.value - this.tokensAddress) / (4 * TOKEN_WORDS);
  }

  /** Fills `tokens`. Gives the offset where the result should be, or nothing if the moves are not plain. */
  read(movetext: string, start: Position): number | undefined {
    if (movetext.length > this.maxTextLength) return undefined;
    if (start !== this.last?.start || movetext !== this.last.movetext) {
      this.last = { movetext, start, end: this.readAnew(movetext, start) };
    }
    return this.last.end;
  }

  private readAnew(movetext: string, start: Position): number | undefined {
    const { read, written } = this.encoder.encodeInto(movetext, this.text);
    // Offsets must stay those of the text, and no character outside ASCII means anything in plain movetext.
    if (read !== movetext.length || written !== read) {
      this.encoder.encodeInto(movetext.replace(/[^\0-\x7f]/g, '_'), this.text);
    }
    this.bytes[this.textAddress + movetext.length] = 0;
    const isSetUp = start !== Position.start();
    if (isSetUp) this.setPosition(start);
    const end = this.core.readTokens(isSetUp, 2 * start.fullmoves - (start.turn === 'white' ? 2 : 1));
    return end === 0 ? undefined : end - this.textAddress;
  }

  setPosition({ packed }: Position): void {
    new Int32Array(this.bytes.buffer, this.core.PACKED.value, packed.length).set(packed);
  }

  growTo(size: number): void {
    if (size <= this.bytes.length) return;
    this.core.memory.grow(Math.ceil((size - this.bytes.length) / PAGE_BYTES));
    this.bytes = new Uint8Array(this.core.memory.buffer);
    this.tokens = new Int32Array(this.bytes.buffer, this.tokensAddress);
    this.text = this.bytes.subarray(this.textAddress, this.textAddress + this.maxTextLength);
  }
}

let instance: Reader | undefined;

/** Made on first use. */
export function reader(): Reader {
  instance ??= new Reader();
  return instance;
}

// Takes the network out of Stockfish 19's WebAssembly, and lays it out as kernel/teacher.ts wants it.
// All numbers are little-endian.

import { readFileSync } from 'node:fs';
import { installStockfish } from '../match/peers';

/** Where the teacher's part of a kernel's memory ends, as in kernel/shard.ts. */
export const TEACHER_END_MB = 216;

const VERSION = 0x6a448afa;
/** The file begins with its version, a hash of its shape, and the length of a description that starts like this. */
const DESCRIPTION = 'Network trained';
const DESCRIPTION_OFFSET = 12;
const NEURONS = 1024;
const THREATS = 59_808;
const PAWN_PAIRS = 4560;
const PIECES = 32 * 704;
const STACKS = 8;
const BLOCK_OUTPUTS = 16;
const PACKED_HEADING = 'COMPRESSED_LEB128';

/** The network lies in the module's data, so an instance's memory holds it. None of the module's functions is called. */
export function extractNetwork(): Buffer {
  const module = new WebAssembly.Module(readFileSync(installStockfish('stockfish-19-single.wasm')));
  const imports: WebAssembly.Imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    imports[from] = { ...imports[from], [name]: () => 0 };
  }
  const { exports } = new WebAssembly.Instance(module, imports);
  const memory = Object.values(exports).find((each) => each instanceof WebAssembly.Memory);
  const bytes = Buffer.from(memory?.buffer ?? new ArrayBuffer(0));
  return bytes.subarray(bytes.indexOf(DESCRIPTION) - DESCRIPTION_OFFSET);
}

class Reader {
  private at = 0;

  constructor(private readonly file: Buffer) {}

  bytes(count: number): Buffer {
    if (this.at + count > this.file.length) throw new Error("The teacher's network is cut short.");
    this.at += count;
    return this.file.subarray(this.at - count, this.at);
  }

  word(): number {
    return this.bytes(4).readUInt32LE();
  }

  signedBytes(count: number): Int8Array {
    const { buffer, byteOffset } = this.bytes(count);
    return new Int8Array(buffer, byteOffset, count);
  }

  /** Signed LEB128: seven bits a byte, the lowest first. The top bit says that more follow. */
  packed(count: number): Int32Array {
    this.bytes(PACKED_HEADING.length);
    const bytes = this.bytes(this.word());
    let at = 0;
    return new Int32Array(count).map(() => {
      for (let value = 0, bits = 7; ; bits += 7) {
        const byte = bytes[at++] ?? 0;
        value |= (byte & 0x7f) << (bits - 7);
        if (byte < 0x80) return bits < 32 ? (value << (32 - bits)) >> (32 - bits) : value;
      }
    });
  }
}

/** A layer is its biases, then a row of 8-bit weights for each output. Returns the end of its blocks. */
function placeLayer(reader: Reader, to: Buffer, start: number, inputs: number, outputs: number): number {
  const biases = reader.bytes(outputs * 4);
  const weights = reader.bytes(outputs * inputs);
  const lineSize = BLOCK_OUTPUTS * 4;
  const blockSize = lineSize * (1 + inputs / 2);
  for (let output = 0; output < outputs; output++) {
    const column = start + Math.floor(output / BLOCK_OUTPUTS) * blockSize + (output % BLOCK_OUTPUTS) * 4;
    to.writeInt32LE(biases.readInt32LE(output * 4), column);
    for (let input = 0; input < inputs; input++) {
      const place = column + (1 + (input >> 1)) * lineSize + (input & 1) * 2;
      to.writeInt16LE(weights.readInt8(output * inputs + input), place);
    }
  }
  return start + Math.ceil(outputs / BLOCK_OUTPUTS) * blockSize;
}

export function placeTeacher(file: Buffer, to: Buffer, rowSize: number): void {
  const reader = new Reader(file);
  if (reader.word() !== VERSION) throw new Error("The teacher's network has another shape than Stockfish 19's.");
  // The shape's hash and the description come first, and each part begins with a hash of its own.
  reader.word();
  reader.bytes(reader.word());
  reader.word();

  let end = 0;
  const placeRows = (weights: Int8Array | Int32Array, material = new Int32Array() as Int32Array): void => {
    for (let row = 0; row < weights.length / NEURONS; row++, end += rowSize) {
      const start = to.byteOffset + end;
      new Int16Array(to.buffer, start).set(weights.subarray(row * NEURONS, (row + 1) * NEURONS));
      new Int32Array(to.buffer, start + NEURONS * 2).set(material.subarray(row * STACKS, (row + 1) * STACKS));
    }
  };
  placeRows(reader.packed(NEURONS));
  for (const rows of [THREATS, PAWN_PAIRS]) placeRows(reader.signedBytes(rows * NEURONS), reader.packed(rows * STACKS));
  placeRows(reader.packed(PIECES * NEURONS), reader.packed(PIECES * STACKS));

  for (let stack = 0; stack < STACKS; stack++) {
    reader.word();
    end = placeLayer(reader, to, end, NEURONS, 32);
    end = placeLayer(reader, to, end, 64, 32);
    end = placeLayer(reader, to, end, 128, 1);
  }
}

// Reads the network that Stockfish 15.1 writes with `export_net`, and lays it out as kernel/teacher.ts wants it.
// The format is described in the documentation of nnue-pytorch, Stockfish's trainer. All numbers are little-endian.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const VERSION = 0x7af32f20;
/** The hash of the layers' kinds and sizes. */
const SHAPE = 0x1c102ef2;
const NEURONS = 1024;
const INPUTS = 32 * 704;
const STACKS = 8;
const BLOCK_OUTPUTS = 16;

/** Has the program write its network, and returns the bytes. */
export function exportNetwork(stockfish: string): Buffer {
  const folder = mkdtempSync(join(tmpdir(), 'plyline-teacher-'));
  try {
    execFileSync(stockfish, { cwd: folder, input: 'export_net teacher.nnue\nquit\n' });
    return readFileSync(join(folder, 'teacher.nnue'));
  } finally {
    rmSync(folder, { recursive: true });
  }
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
  if (reader.word() !== VERSION || reader.word() !== SHAPE) {
    throw new Error(
      "The teacher's network has another shape than Stockfish 15.1's. Use that version, as in Debian 12.",
    );
  }
  // A description comes first, and each part begins with a hash of its own.
  reader.bytes(reader.word());
  reader.word();
  for (let row = 0; row <= INPUTS; row++) to.set(reader.bytes(NEURONS * 2), row * rowSize);
  for (let row = 1; row <= INPUTS; row++) to.set(reader.bytes(STACKS * 4), row * rowSize + NEURONS * 2);

  let end = (INPUTS + 1) * rowSize;
  for (let stack = 0; stack < STACKS; stack++) {
    reader.word();
    end = placeLayer(reader, to, end, NEURONS, 16);
    end = placeLayer(reader, to, end, 32, 32);
    end = placeLayer(reader, to, end, 32, 1);
  }
}

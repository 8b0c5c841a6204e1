import { createHash } from 'node:crypto';
import { type FileHandle, rm } from 'node:fs/promises';
import { type AtomicFile, openSideFile, readAt, writeAt } from './atomic-file';

/** The file holds a length and a digest for each game. */
const LENGTH_BYTES = 4;
const DIGEST_BYTES = 16;
const RECORD_BYTES = LENGTH_BYTES + DIGEST_BYTES;

/**
 * Lets a run take up a partial file where an interrupted one left it. A game's digest covers the settings, its input
 * and its output, so nothing is reused that this run would not have written, even after a torn write.
 */
export class Journal {
  private games = 0;
  private recalling = true;

  private constructor(
    private readonly path: string,
    private readonly file: FileHandle,
    private readonly partial: AtomicFile,
    private readonly settings: string,
  ) {}

  static async open(partial: AtomicFile, settings: string): Promise<Journal> {
    const path = `${partial.target}.plyline-journal`;
    return new Journal(path, await openSideFile(path), partial, settings);
  }

  /** Whether it holds no game, from this run or an earlier one. */
  async isEmpty(): Promise<boolean> {
    return (await this.file.stat()).size < RECORD_BYTES;
  }

  /** Whether the partial file holds the next game's output, which it then keeps. After one miss, it holds no more. */
  async recall(input: Uint8Array): Promise<boolean> {
    if (!this.recalling) return false;
    const record = await readAt(this.file, RECORD_BYTES, this.games * RECORD_BYTES);
    const output = record.length === RECORD_BYTES ? await this.partial.peek(record.readUInt32LE()) : undefined;
    this.recalling = output !== undefined && record.equals(this.makeRecord(input, output));
    if (!output || !this.recalling) return false;
    this.partial.length += output.length;
    this.games++;
    return true;
  }

  async append(input: Uint8Array, output: Uint8Array): Promise<void> {
    await this.partial.append(output);
    await writeAt(this.file, this.makeRecord(input, output), this.games++ * RECORD_BYTES);
  }

  /** Leaves the file for a later run. */
  close(): Promise<void> {
    return this.file.close();
  }

  async discard(): Promise<void> {
    await this.close();
    await rm(this.path, { force: true });
  }

  private makeRecord(input: Uint8Array, output: Uint8Array): Buffer {
    const hash = createHash('sha256').update(this.settings).update(uint32(input.length)).update(input).update(output);
    return Buffer.concat([uint32(output.length), hash.digest().subarray(0, DIGEST_BYTES)]);
  }
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

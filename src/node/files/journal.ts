import { createHash } from 'node:crypto';
import { type FileHandle, rm } from 'node:fs/promises';
import { type Draft, OutputError, openSideFile, readAt, writeAt } from './atomic-file';

/** The file holds the id of the process that is writing it, or 0, and then a length and a digest for each game. */
const OWNER_BYTES = 4;
const LENGTH_BYTES = 4;
const DIGEST_BYTES = 16;
const RECORD_BYTES = LENGTH_BYTES + DIGEST_BYTES;

/**
 * Lets a run take up a draft where an interrupted one left it. A game's digest covers the settings, its input and
 * its output, so nothing is reused that this run would not have written, even after a torn write.
 */
export class Journal {
  private games = 0;
  private recalling = true;

  private constructor(
    private readonly path: string,
    private readonly file: FileHandle,
    private readonly draft: Draft,
    private readonly settings: string,
  ) {}

  static async open(draft: Draft, settings: string): Promise<Journal> {
    const path = `${draft.target}.plyline-journal`;
    const journal = new Journal(path, await openSideFile(path), draft, settings);
    const header = await readAt(journal.file, OWNER_BYTES, 0);
    const owner = header.length === OWNER_BYTES ? header.readUInt32LE() : 0;
    if (owner !== 0 && owner !== process.pid && isRunning(owner)) {
      await journal.file.close();
      throw new OutputError(`Process ${owner} is already writing ${draft.target}. If it is not, delete ${path}.`);
    }
    await journal.setOwner(process.pid);
    return journal;
  }

  /** Whether it holds no game, from this run or an earlier one. */
  async isEmpty(): Promise<boolean> {
    return (await this.file.stat()).size < OWNER_BYTES + RECORD_BYTES;
  }

  /** Whether the draft already holds the next game's output, which it then keeps. After one miss, it holds no more. */
  async recall(input: Uint8Array): Promise<boolean> {
    if (!this.recalling) return false;
    const record = await readAt(this.file, RECORD_BYTES, this.position);
    const output = record.length === RECORD_BYTES ? await this.draft.peek(record.readUInt32LE()) : undefined;
    this.recalling = output !== undefined && record.equals(this.makeRecord(input, output));
    if (!output || !this.recalling) return false;
    this.draft.length += output.length;
    this.games++;
    return true;
  }

  async append(input: Uint8Array, output: Uint8Array): Promise<void> {
    await this.draft.append(output);
    await writeAt(this.file, this.makeRecord(input, output), this.position);
    this.games++;
  }

  /** Leaves the file for a later run. */
  async close(): Promise<void> {
    await this.setOwner(0).finally(() => this.file.close());
  }

  async discard(): Promise<void> {
    await this.file.close();
    await rm(this.path, { force: true });
  }

  private get position(): number {
    return OWNER_BYTES + this.games * RECORD_BYTES;
  }

  private setOwner(pid: number): Promise<void> {
    return writeAt(this.file, uint32(pid), 0);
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

function isRunning(pid: number): boolean {
  try {
    // Signal 0 is never delivered: it only asks whether the process exists.
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

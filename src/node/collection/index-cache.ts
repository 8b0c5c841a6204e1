// Keeps the segments of PGN files in the user's cache folder. A cache file is a row of frames: a length, a checksum
// and a segment, with an empty frame at the end. Each checksum also covers the frame's number and a stamp of all that
// shaped the index, so one test finds a file that is stale, damaged or of another version. A file is written under a
// name of its own and renamed when whole, so runs need no lock. Without a usable cache, everything is only slower.

import { createHash, randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { DAY_MS } from '../../collection/date';

const CHECKSUM_BYTES = 20;
const FRAME_HEAD_BYTES = 4 + CHECKSUM_BYTES;
const UNUSED_DAYS = { index: 60, draft: 1 };

const cacheFolder = (): string => join(envPaths('plyline', { suffix: '' }).cache, 'positions');

const checksum = (stamp: string, frame: number, bytes: Uint8Array): Buffer =>
  createHash('sha1').update(`${stamp} ${frame} `).update(bytes).digest();

/** Undefined where the file system refuses. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Error && 'syscall' in error) return undefined;
    throw error;
  }
}

let hasPruned = false;

/** Deletes the indexes that nothing has used for long, and what killed runs have left. */
function prune(folder: string): void {
  hasPruned = true;
  for (const name of fs.readdirSync(folder)) {
    const path = join(folder, name);
    const days = name.endsWith('.index') ? UNUSED_DAYS.index : UNUSED_DAYS.draft;
    attempt(() => Date.now() - fs.statSync(path).mtimeMs > days * DAY_MS && fs.unlinkSync(path));
  }
}

/** The cached index of one file. `name` says which, and `stamp` in what state. */
export class IndexCache {
  private readonly folder = cacheFolder();
  private readonly path: string;

  constructor(
    name: string,
    private readonly stamp: string,
  ) {
    this.path = join(this.folder, `${createHash('sha256').update(name).digest('hex').slice(0, 32)}.index`);
  }

  /** Yields segments as long as they are sound. Returns whether that was all of them. */
  *read(): Generator<Uint8Array, boolean> {
    const file = attempt(() => fs.openSync(this.path, 'r'));
    if (file === undefined) return false;
    try {
      const { size } = fs.fstatSync(file);
      const next = (length: number): Buffer | undefined => {
        const bytes = length <= size ? Buffer.allocUnsafeSlow(length) : undefined;
        return bytes && attempt(() => fs.readSync(file, bytes)) === length ? bytes : undefined;
      };
      for (let frame = 0; ; frame++) {
        const head = next(FRAME_HEAD_BYTES);
        const bytes = head && next(head.readUInt32LE());
        if (!head || !bytes || !checksum(this.stamp, frame, bytes).equals(head.subarray(4))) return false;
        if (bytes.length === 0) break;
        yield bytes;
      }
      attempt(() => fs.utimesSync(this.path, new Date(), new Date()));
      return true;
    } finally {
      fs.closeSync(file);
    }
  }

  /** Passes the segments on, and keeps them once the last has come. */
  async *store<Item extends { readonly bytes: Uint8Array }>(segments: AsyncIterable<Item>): AsyncGenerator<Item> {
    const draft = `${this.path}.${randomUUID()}`;
    let file = attempt(() => {
      fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      if (!hasPruned) prune(this.folder);
      return fs.openSync(draft, 'wx', 0o600);
    });
    const close = (): void => {
      attempt(() => file !== undefined && fs.closeSync(file));
      file = undefined;
    };
    const discard = (): void => {
      close();
      attempt(() => fs.rmSync(draft, { force: true }));
    };
    let frame = 0;
    const write = (bytes: Uint8Array): void => {
      const framed = Buffer.concat([Buffer.alloc(4), checksum(this.stamp, frame++, bytes), bytes]);
      framed.writeUInt32LE(bytes.length);
      if (attempt(() => file !== undefined && fs.writeFileSync(file, framed) === undefined) !== true) discard();
    };
    // A reader such as `head` ends the process in the middle.
    process.once('exit', discard);
    try {
      for await (const segment of segments) {
        write(segment.bytes);
        yield segment;
      }
      write(new Uint8Array());
      close();
      attempt(() => fs.renameSync(draft, this.path));
    } finally {
      process.off('exit', discard);
      discard();
    }
  }
}

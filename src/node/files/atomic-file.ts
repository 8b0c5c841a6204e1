import { constants, type Stats } from 'node:fs';
import { access, type FileHandle, open, realpath, rename, rm, stat } from 'node:fs/promises';

/** Its message is written for the user. */
export class OutputError extends Error {}

/** Opens a side file as it is, or creates it. A link that someone has left in its place is not followed. */
export const openSideFile = (path: string, mode = 0o666): Promise<FileHandle> =>
  open(path, constants.O_RDWR | constants.O_CREAT | (constants.O_NOFOLLOW ?? 0), mode);

/** A single `write` may take only a part, and reports a full disk only when it can take nothing. */
export async function writeAt(file: FileHandle, bytes: Uint8Array, position: number): Promise<void> {
  for (let done = 0; done < bytes.length; ) {
    done += (await file.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
  }
}

/** Fewer bytes than asked for where the file ends. */
export async function readAt(file: FileHandle, length: number, position: number): Promise<Buffer> {
  const available = Math.max(0, Math.min(length, (await file.stat()).size - position));
  const { buffer, bytesRead } = await file.read(Buffer.alloc(available), 0, available, position);
  return buffer.subarray(0, bytesRead);
}

export const statIfPresent = (path: string): Promise<Stats | undefined> =>
  stat(path).catch((error: NodeJS.ErrnoException) => (error.code === 'ENOENT' ? undefined : Promise.reject(error)));

/** The next contents of a file, gathered beside it and renamed over it: a kill or a full disk leaves the old whole. */
export class Draft {
  /** The bytes that count. The file may hold more, from an earlier run. */
  length = 0;

  private constructor(
    readonly target: string,
    readonly path: string,
    private readonly file: FileHandle,
    private readonly original: Stats | undefined,
  ) {}

  /** A symbolic link stays a link: the file that it names is replaced. */
  static async open(name: string, suffix: string): Promise<Draft> {
    const original = await statIfPresent(name);
    const target = original ? await realpath(name) : name;
    if (original) await access(target, constants.W_OK);
    return new Draft(target, target + suffix, await openSideFile(target + suffix, original?.mode), original);
  }

  /** What an earlier run left next. Add to `length` to keep it. */
  peek(length: number): Promise<Buffer> {
    return readAt(this.file, length, this.length);
  }

  async append(bytes: Uint8Array): Promise<void> {
    await writeAt(this.file, bytes, this.length);
    this.length += bytes.length;
  }

  async commit(): Promise<void> {
    await this.file.truncate(this.length);
    if (this.original) {
      // Only a privileged user may give a file away, and some file systems have no owners or modes.
      await this.file.chown(this.original.uid, this.original.gid).catch(() => undefined);
      await this.file.chmod(this.original.mode).catch(() => undefined);
    }
    await this.file.sync();
    await this.file.close();
    const current = await statIfPresent(this.target);
    if (current?.mtimeMs !== this.original?.mtimeMs || current?.size !== this.original?.size) {
      throw new OutputError(`${this.target} was changed during the run, so it has not been replaced. Run this again.`);
    }
    await rename(this.path, this.target);
  }

  close(): Promise<void> {
    return this.file.close();
  }

  async discard(): Promise<void> {
    await this.close();
    await rm(this.path, { force: true });
  }
}

import { constants, fstatSync, type Stats } from 'node:fs';
import { access, copyFile, type FileHandle, lstat, open, realpath, rename, rm, stat } from 'node:fs/promises';
import pRetry from 'p-retry';

/** Its message is written for the user. */
export class OutputError extends Error {}

/** The lock of a run that was killed is taken over after this long. A live run renews its own. */
const STALE_MS = 3000;
const COPY_BYTES = 1024 * 1024;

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

/** Of a descriptor that is open on a regular file. Windows may refuse to say what a console is. */
export function statIfFile(descriptor: number): Stats | undefined {
  try {
    const stats = fstatSync(descriptor);
    return stats.isFile() ? stats : undefined;
  } catch {
    return undefined;
  }
}

export const isSameFile = (one: Stats | undefined, other: Stats | undefined): boolean =>
  one !== undefined && one.ino !== 0 && one.dev === other?.dev && one.ino === other.ino;

export const isUnchanged = (one: Stats | undefined, other: Stats | undefined): boolean =>
  one?.mtimeMs === other?.mtimeMs && one?.size === other?.size;

/** Resolves with the way to release it. */
async function lock(target: string): Promise<() => Promise<void>> {
  // The library listens for signals from the moment it is loaded, which no other subcommand should pay for.
  const lockfile = await import('proper-lockfile');
  const retries = { retries: 18, factor: 1, minTimeout: STALE_MS / 12 };
  // A run that has lost its lock finds out before it replaces anything.
  const options = { lockfilePath: `${target}.plyline-lock`, realpath: false, onCompromised: () => undefined };
  const take = (more: object) => lockfile.lock(target, { ...options, stale: STALE_MS, update: 1000, ...more });
  const isLocked = ({ code }: NodeJS.ErrnoException): boolean => code === 'ELOCKED';
  const release = await take({})
    .catch((error) => (isLocked(error) ? take({ retries }) : Promise.reject(error)))
    .catch((error) => Promise.reject(isLocked(error) ? new OutputError(`Another run is writing ${target}.`) : error));
  return () => release().catch(() => undefined);
}

/** The next contents of a file, gathered beside it under a lock: a kill or a full disk leaves the old ones whole. */
export class AtomicFile {
  /** The bytes that count. The file may hold more, from an earlier run. */
  length = 0;
  /** Another run has put its own side file in this one's place. */
  private isTakenOver = false;

  private constructor(
    readonly target: string,
    readonly path: string,
    private readonly file: FileHandle,
    private readonly original: Stats | undefined,
    readonly unlock: () => Promise<void>,
  ) {}

  /** A symbolic link stays a link: the file that it names is replaced. */
  static async open(name: string, suffix: string): Promise<AtomicFile> {
    const target = (await statIfPresent(name)) ? await realpath(name) : name;
    const unlock = await lock(target);
    try {
      const [path, original] = [target + suffix, await statIfPresent(target)];
      if (original) await access(target, constants.W_OK);
      // A run that was only suspended still holds the old side file open, and must not write into this run's.
      if ((await lstat(path).catch(() => undefined))?.isFile()) {
        await rm(`${path}-copy`, { force: true });
        await copyFile(path, `${path}-copy`, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
        await rename(`${path}-copy`, path);
      }
      return new AtomicFile(target, path, await openSideFile(path, original?.mode), original, unlock);
    } catch (error) {
      await unlock();
      throw error;
    }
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
    const { file, original, target, path } = this;
    await file.truncate(this.length);
    // Only a privileged user may give a file away, and some file systems have no owners or modes.
    if (original) await file.chown(original.uid, original.gid).catch(() => undefined);
    if (original) await file.chmod(original.mode).catch(() => undefined);
    await file.sync();
    const own = await file.stat();
    this.isTakenOver = own.ino !== (await statIfPresent(path))?.ino;
    await file.close();
    if (this.isTakenOver) throw new OutputError(`Another run took over ${target} while this one was held up.`);
    if (!isUnchanged(await statIfPresent(target), original)) {
      throw new OutputError(`${target} was changed during the run, so it has not been replaced. Run this again.`);
    }
    // A rename would part the file from its other names, or from its owner.
    const mayRename = !original || (original.nlink === 1 && own.uid === original.uid && own.gid === original.gid);
    if (!mayRename || !(await this.renamed())) await this.overwrite(original?.size ?? 0);
  }

  close(): Promise<void> {
    return this.file.close();
  }

  async discard(): Promise<void> {
    await this.close();
    if (!this.isTakenOver) await rm(this.path, { force: true });
  }

  /** Windows refuses while a virus scanner, an indexer or a chess program has the file open. */
  private async renamed(): Promise<boolean> {
    const isBusy = ({ code = '' }: NodeJS.ErrnoException): boolean => ['EPERM', 'EBUSY', 'EACCES'].includes(code);
    const options = { retries: 5, minTimeout: 50, shouldRetry: ({ error }: { error: Error }) => isBusy(error) };
    return pRetry(() => rename(this.path, this.target), options).then(
      () => true,
      (error) => (isBusy(error) && this.original ? false : Promise.reject(error)),
    );
  }

  /** The new end is written first, so that a full disk shows while the old contents are whole. */
  private async overwrite(oldSize: number): Promise<void> {
    const spare = `${this.target}.plyline-complete`;
    const [source, target] = [await open(this.path), await open(this.target, 'r+')];
    const copy = async (start: number, end: number): Promise<void> => {
      for (let at = start; at < end; at += COPY_BYTES) {
        await writeAt(target, await readAt(source, Math.min(COPY_BYTES, end - at), at), at);
      }
    };
    try {
      await copy(oldSize, this.length).catch((error) => target.truncate(oldSize).then(() => Promise.reject(error)));
      // No later run touches this name, so a power cut from here on leaves one whole copy.
      await rename(this.path, spare);
      await copy(0, Math.min(oldSize, this.length))
        .then(() => target.truncate(this.length))
        .then(() => target.sync())
        .catch(() => Promise.reject(new OutputError(`${this.target} is half written. Copy ${spare} over it.`)));
    } finally {
      await Promise.all([source.close(), target.close()]);
    }
    await rm(spare);
  }
}

import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { devNull } from 'node:os';
import { resolve } from 'node:path';
import { isatty } from 'node:tty';
import { AtomicFile, isSameFile, statIfFile, statIfPresent } from './atomic-file';
import { Journal } from './journal';

/** Where the games of a rewritten file go, one at a time and in order. */
export interface Output {
  /** Whether it must be abandoned before the process may end. */
  readonly hasSideFiles?: true;
  /** Whether an earlier run has already written the next game, which is then not to be written again. */
  recall?(input: Uint8Array): Promise<boolean>;
  /** `input` is what `recall` will know the game by. */
  write(output: Uint8Array, input?: Uint8Array): Promise<void>;
  finish(): Promise<void>;
  /** After a failure. Resolves with the file that holds the finished games, if they are kept. */
  abandon(): Promise<string | undefined>;
}

/** A file that the shell has opened, perhaps to append to it. */
const DESCRIPTOR = /^\/(?:dev\/std(?:out|err)|(?:dev|proc\/[^/]+)\/fd\/\d+)$/;

/** Standard output when there is no `path`. With `settings`, which name all that shapes the output, it can resume. */
export async function openOutput(path: string | undefined, settings?: string): Promise<Output> {
  if (process.platform === 'win32' && path?.toUpperCase() === 'NUL') return deviceOutput(devNull);
  const existing = path === undefined ? undefined : await statIfPresent(path);
  if (path === undefined || /^\/dev\/(?:stdout|fd\/1)$/.test(path) || isSameFile(statIfFile(1), existing)) {
    const output = { write: writeStandardOutput, finish: async () => undefined, abandon: async () => undefined };
    // A terminal shows messages too, each beside its game.
    return isatty(1) ? output : batched(output);
  }
  if (existing && (!existing.isFile() || DESCRIPTOR.test(resolve(path)))) return batched(await deviceOutput(path));
  return settings === undefined ? batched(await atomicOutput(path)) : resumableOutput(path, settings);
}

/** A write costs as much as the work on a game. So all that comes before the next wait, for input or an engine, is one. */
function batched(output: Output): Output {
  const pending: Uint8Array[] = [];
  let written = Promise.resolve();
  const flush = (): Promise<void> => {
    const bytes = Buffer.concat(pending.splice(0));
    if (bytes.length > 0) written = written.then(() => output.write(bytes));
    return written;
  };
  // The next write, or the end, tells of a failure.
  const tryToFlush = (): Promise<void> => flush().catch(() => undefined);
  return {
    ...output,
    write(bytes) {
      if (pending.push(bytes) === 1) setImmediate(tryToFlush);
      return written;
    },
    finish: () => flush().then(output.finish),
    abandon: () => tryToFlush().then(output.abandon),
  };
}

let isRedirectedToFile: boolean | undefined;

/** Waits for a slow reader. Node's own stream takes a short write to a file for a whole one. */
export async function writeStandardOutput(output: Uint8Array | string): Promise<void> {
  isRedirectedToFile ??= statIfFile(1) !== undefined;
  if (isRedirectedToFile) writeFileSync(1, output);
  else if (!process.stdout.write(output)) await once(process.stdout, 'drain');
}

/** Such as a pipe or the null device, which a rename would destroy. */
async function deviceOutput(path: string): Promise<Output> {
  const device = await open(path, 'a');
  return {
    write: (output) => device.writeFile(output),
    finish: () => device.close(),
    abandon: () => device.close().then(() => undefined),
  };
}

async function atomicOutput(path: string): Promise<Output> {
  const file = await AtomicFile.open(path, '.plyline-new');
  return {
    hasSideFiles: true,
    write: (output) => file.append(output),
    finish: () => file.commit().then(file.unlock),
    async abandon() {
      await file.discard().finally(file.unlock);
      return undefined;
    },
  };
}

async function resumableOutput(path: string, settings: string): Promise<Output> {
  const partial = await AtomicFile.open(path, '.plyline-partial');
  const journal = await Journal.open(partial, settings).catch(async (error) => {
    await partial.close().finally(partial.unlock);
    throw error;
  });
  return {
    hasSideFiles: true,
    recall: (input) => journal.recall(input),
    write: (output, input = output) => journal.append(input, output),
    async finish() {
      await partial.commit();
      await journal.discard();
      await partial.unlock();
    },
    async abandon() {
      // A mistyped command must not cost the games of an earlier run.
      const isEmpty = await journal.isEmpty();
      await Promise.allSettled(isEmpty ? [partial.discard(), journal.discard()] : [partial.close(), journal.close()]);
      await partial.unlock();
      return (await statIfPresent(partial.path)) && partial.path;
    },
  };
}

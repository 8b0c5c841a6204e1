import { once } from 'node:events';
import { open } from 'node:fs/promises';
import { Draft, statIfPresent } from './atomic-file';
import { Journal } from './journal';

/** Where the games of a rewritten file go, one at a time and in order. */
export interface Output {
  /** Whether an earlier run has already written the next game, which is then not to be written again. */
  recall?(input: Uint8Array): Promise<boolean>;
  /** `input` is what `recall` will know the game by. */
  write(output: Uint8Array, input?: Uint8Array): Promise<void>;
  finish(): Promise<void>;
  /** After a failure. Resolves with the file that holds the finished games, if they are kept. */
  abandon(): Promise<string | undefined>;
}

/** Standard output when there is no `path`. With `settings`, which name all that shapes the output, it can resume. */
export async function openOutput(path: string | undefined, settings?: string): Promise<Output> {
  if (path === undefined) return standardOutput();
  const existing = await statIfPresent(path);
  if (existing && !existing.isFile()) return deviceOutput(path);
  return settings === undefined ? atomicOutput(path) : resumableOutput(path, settings);
}

function standardOutput(): Output {
  return {
    async write(output) {
      if (!process.stdout.write(output)) await once(process.stdout, 'drain');
    },
    finish: async () => undefined,
    abandon: async () => undefined,
  };
}

/** Such as a pipe or the null device, which a rename would destroy. */
async function deviceOutput(path: string): Promise<Output> {
  const device = await open(path, 'w');
  return {
    write: (output) => device.writeFile(output),
    finish: () => device.close(),
    abandon: () => device.close().then(() => undefined),
  };
}

async function atomicOutput(path: string): Promise<Output> {
  const draft = await Draft.open(path, `.plyline-${process.pid}`);
  return {
    write: (output) => draft.append(output),
    finish: () => draft.commit(),
    abandon: () => draft.discard().then(() => undefined),
  };
}

async function resumableOutput(path: string, settings: string): Promise<Output> {
  const draft = await Draft.open(path, '.plyline-partial');
  const journal = await Journal.open(draft, settings).catch(async (error) => {
    await draft.close();
    throw error;
  });
  return {
    recall: (input) => journal.recall(input),
    write: (output, input = output) => journal.append(input, output),
    async finish() {
      await draft.commit();
      await journal.discard();
    },
    async abandon() {
      // A mistyped command must not cost the games of an earlier run.
      const isEmpty = await journal.isEmpty();
      await Promise.allSettled(isEmpty ? [draft.discard(), journal.discard()] : [draft.close(), journal.close()]);
      return isEmpty ? undefined : draft.path;
    },
  };
}

// The one store of what the engines have found: the reviews of lines, and the answers to puzzles. An entry is named
// after all that shaped it, and opens with a checksum. So one that is stale, cut short, altered or misplaced is computed
// again, and writers need no lock. A folder that fails only costs time.

import pLimit from 'p-limit';
import SOURCE_DIGEST from '#core/source-digest';

/** Where a front keeps the entries, each in a subfolder. Any of these may fail. */
export interface Folder {
  read(subfolder: string, name: string): Promise<Uint8Array>;
  write(subfolder: string, name: string, bytes: Uint8Array): Promise<void>;
  list(subfolder: string): Promise<string[]>;
  stat(subfolder: string, name: string): Promise<{ readonly size: number; readonly mtime: Date | number }>;
  remove(subfolder: string, name: string): Promise<void>;
}

/** Each of 256 subfolders has its share of 512 MB, so that a write need not look at the others. */
const SUBFOLDER_BYTES = 2 * 1024 * 1024;
const DISK_BLOCK_BYTES = 4096;

/** A repertoire has thousands of lines, and a process may open only so many files. */
const inTurn = pLimit(16);

const subfolderOf = (name: string): string => name.slice(0, 2);

async function digest(text: string): Promise<string> {
  const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text)), 0, 16);
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

const checksumOf = (name: string, json: string): Promise<string> => digest(SOURCE_DIGEST + name + json);

/** Absent unless this build of Plyline wrote the entry, and it is whole. */
export async function recall<Answer>(folder: Folder, name: string): Promise<Answer | undefined> {
  const bytes = await inTurn(() => folder.read(subfolderOf(name), name)).catch(() => undefined);
  const [checksum, json = ''] = new TextDecoder().decode(bytes).split('\n');
  return checksum === (await checksumOf(name, json)) ? JSON.parse(json) : undefined;
}

/** Writes an entry, and deletes the oldest that leave it no room. */
async function keep(folder: Folder, name: string, json: string): Promise<void> {
  const subfolder = subfolderOf(name);
  await folder.write(subfolder, name, new TextEncoder().encode(`${await checksumOf(name, json)}\n${json}`));
  const names = await folder.list(subfolder);
  const stats = await Promise.allSettled(
    names.map(async (each) => ({ each, stat: await folder.stat(subfolder, each) })),
  );
  const entries = stats.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
  let bytes = 0;
  for (const { each, stat } of entries.sort((one, other) => Number(other.stat.mtime) - Number(one.stat.mtime))) {
    bytes += Math.max(1, Math.ceil(stat.size / DISK_BLOCK_BYTES)) * DISK_BLOCK_BYTES;
    if (bytes > SUBFOLDER_BYTES) await folder.remove(subfolder, each).catch(() => undefined);
  }
}

export class ReviewStore {
  private described?: Promise<string>;
  /** So that two copies of a game in one batch are searched once. */
  private readonly pending = new Map<string, Promise<unknown>>();

  /** `describe` gives the engine and its limits as plain data. It is called once, when it is first needed. */
  constructor(
    private readonly folder: Folder | undefined,
    private readonly describe: () => Promise<unknown>,
  ) {}

  /** Differs whenever a result could: with Plyline's code or network, the engine, or its limits. */
  fingerprint(): Promise<string> {
    this.described ??= this.describe().then((settings) => digest(SOURCE_DIGEST + JSON.stringify(settings)));
    return this.described;
  }

  /** The answer to `question`, from an earlier run or else from `compute`, and the name to `recall` it by. */
  async remember<Answer>(
    question: unknown,
    compute: () => Promise<Answer>,
  ): Promise<{ answer: Answer; name?: string }> {
    const { folder, pending } = this;
    if (!folder) return { answer: await compute() };
    const name = await digest((await this.fingerprint()) + JSON.stringify(question));
    const find = async (): Promise<Answer> => {
      const stored = await recall<Answer>(folder, name);
      if (stored !== undefined) return stored;
      const answer = await compute();
      await inTurn(() => keep(folder, name, JSON.stringify(answer))).catch(() => undefined);
      return answer;
    };
    const answer = pending.get(name) ?? find().finally(() => pending.delete(name));
    pending.set(name, answer);
    return { answer: (await answer) as Answer, name };
  }
}

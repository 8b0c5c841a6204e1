// The form in which the progress of drills is stored. Every version must stay readable for ever.
// Version 1 was one value, `{version, cards}`, in the editor's own state. Version 2 is that object cut into files, one
// for each square that an answer goes to, so that an answer rewrites only a small part of it.

import pLimit from 'p-limit';
import { makeSquare } from '../../chess/square';

/** What FSRS knows of one card. Times are in milliseconds since 1970. */
export interface Memory {
  readonly due: number;
  readonly reviewed: number;
  readonly stability: number;
  readonly difficulty: number;
  readonly reps: number;
  readonly lapses: number;
  /** 1 while it is first learnt, 2 once it is known, and 3 while it is learnt again. */
  readonly state: number;
}

export interface ProgressFiles {
  /** Absent if there is no such file. */
  read(name: string): Promise<string | undefined>;
  /** The whole text or nothing. */
  write(name: string, text: string): Promise<void>;
}

export interface ProgressStore {
  readonly files: ProgressFiles;
  readonly versionOne: { load(): unknown; remove(): PromiseLike<void> };
}

/** By `Card.key`. */
type Entries = readonly (readonly [string, Memory])[];

const VERSION = 2;
const FIELDS = ['due', 'reviewed', 'stability', 'difficulty', 'reps', 'lapses', 'state'] as const;
const FILES = Array.from({ length: 64 }, (_, square) => `${makeSquare(square)}.json`);

/** So that a file is not read while its last change is under way. */
const inTurn = pLimit(1);

/** A key ends with its answer, in UCI. */
const fileOf = (key: string): string => `${/([a-h][1-8])[a-z]?$/.exec(key)?.[1] ?? 'a1'}.json`;

function isMemory(entry: [string, unknown]): entry is [string, Memory] {
  const memory = entry[1] as Memory | null | undefined;
  if (!memory || !FIELDS.every((field) => Number.isFinite(memory[field]) && memory[field] >= 0)) return false;
  return [1, 2, 3].includes(memory.state) && memory.stability >= 0.001 && memory.difficulty >= 1;
}

/** A damaged card counts as new. */
function entriesOf(stored: unknown): Entries {
  const { version, cards } = (stored ?? {}) as { version?: number; cards?: object };
  if (Number(version) > VERSION)
    throw new Error('Your progress was saved by a newer Plyline. Update Plyline to drill again.');
  return Object.entries(cards ?? {}).filter(isMemory);
}

/** A file that is not JSON is copied aside, since the next answer replaces it. */
async function readFile(files: ProgressFiles, name: string): Promise<Entries> {
  const text = await files.read(name);
  try {
    return text === undefined ? [] : entriesOf(JSON.parse(text.trim()));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    await files.write(`${name}.damaged`, text ?? '');
    return [];
  }
}

/** Each file is read anew, as another window may be drilling too. Of two memories of a card, the later stands. */
export function saveMemories({ files }: ProgressStore, entries: Entries): Promise<void> {
  return inTurn(async () => {
    const changed = new Map<string, Map<string, Memory>>();
    for (const [key, memory] of entries) {
      const name = fileOf(key);
      const cards = changed.get(name) ?? new Map(await readFile(files, name));
      changed.set(name, cards);
      if (memory.reviewed >= (cards.get(key)?.reviewed ?? 0)) cards.set(key, memory);
    }
    for (const [name, cards] of changed)
      await files.write(name, `${JSON.stringify({ version: VERSION, cards: Object.fromEntries(cards) })}\n`);
  });
}

/** Version 1 is moved into the files whenever it is met, since each browser has its own. */
export async function loadMemories(store: ProgressStore): Promise<Map<string, Memory>> {
  const { files, versionOne } = store;
  const earlier = versionOne.load();
  if (earlier !== undefined) {
    await saveMemories(store, entriesOf(earlier));
    await versionOne.remove();
  }
  return new Map((await inTurn(() => Promise.all(FILES.map((name) => readFile(files, name))))).flat());
}

// Keeps what the engines found, so that a second look at the same games needs no search.

import { Position } from '../../chess/position';
import type { EnginePool } from '../../engine/pool';

/** Where a front keeps the cache. Each release of Plyline has a folder of its own. Any of these may fail. */
export interface CacheStore {
  /** The bundles that are running, which hold the review's rules, the built-in engine and its network. */
  programs(): Promise<Uint8Array[]>;
  read(folder: string, name: string): Promise<Uint8Array>;
  write(folder: string, name: string, bytes: Uint8Array): Promise<void>;
  folders(): Promise<string[]>;
  remove(folder: string): Promise<void>;
}

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

async function digest(bytes: Uint8Array): Promise<string> {
  const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', new Uint8Array(bytes)), 0, 16);
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/**
 * An entry is named after all that shaped it, and opens with a checksum of that name and of its contents. So one that is
 * cut short, altered or misplaced is computed again, and writers need no lock. A store that fails only costs time.
 */
export class ReviewCache {
  private folder?: Promise<string | undefined>;
  private settings?: Promise<string>;

  /** `describe` gives the engine and its settings as plain data. It is called once, at the first question. */
  constructor(
    private readonly store: CacheStore,
    private readonly describe: () => Promise<unknown>,
  ) {}

  /** The answer to `question`, from an earlier run or else from `compute`. Both must survive JSON. */
  async remember<Answer>(
    question: unknown,
    compute: () => Promise<Answer>,
    isWorthKeeping: (answer: Answer) => boolean = () => true,
  ): Promise<Answer> {
    this.folder ??= this.openFolder().catch(() => undefined);
    this.settings ??= this.describe().then((settings) => JSON.stringify(settings));
    const [folder, settings] = await Promise.all([this.folder, this.settings]);
    if (folder === undefined) return compute();
    const name = await digest(encode(settings + JSON.stringify(question)));
    const checksumOf = (json: string): Promise<string> => digest(encode(folder + name + json));

    const stored = await this.store.read(folder, name).catch(() => undefined);
    const [checksum, storedJson = ''] = new TextDecoder().decode(stored).split('\n');
    if (checksum === (await checksumOf(storedJson))) return JSON.parse(storedJson);

    const answer = await compute();
    if (isWorthKeeping(answer)) {
      const json = JSON.stringify(answer);
      await this.store.write(folder, name, encode(`${await checksumOf(json)}\n${json}`)).catch(() => undefined);
    }
    return answer;
  }

  /** The entries of other releases can never be read again, so they go. */
  private async openFolder(): Promise<string> {
    const digests = await Promise.all((await this.store.programs()).map(digest));
    const folder = await digest(encode(digests.join()));
    const others = (await this.store.folders().catch(() => [])).filter((other) => other !== folder);
    await Promise.allSettled(others.map((other) => this.store.remove(other)));
    return folder;
  }
}

const SIGNATURE_NODES = 2000;
const SIGNATURE_POSITIONS = 4;

/** Tells one engine from another by its play: a program or its network can be replaced under the same name. */
export function engineSignature(pool: EnginePool): Promise<unknown> {
  const [start, limits] = [Position.start(), { nodes: SIGNATURE_NODES }];
  const firstMoves = start.legalMoves().slice(0, SIGNATURE_POSITIONS);
  return Promise.all(
    firstMoves.map(async (move) => (await pool.search({ start, moves: [move], limits, fresh: true })).lines),
  );
}

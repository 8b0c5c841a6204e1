import { closeSync, openSync, readSync, realpathSync, statSync } from 'node:fs';
import { version } from '../../../package.json';
import { Indexer } from '../../collection/index/indexer';
import { type Extent, INDEX_VERSION, Segment } from '../../collection/index/segment';
import type { ReadOptions } from '../../pgn/game';
import { sumOf } from '../../text/aggregate';
import { BlockQueue, bytesOf, encodingOf } from '../files/block-queue';
import { blocksAgain, textOf } from '../files/decode';
import { blocksOf, FileError, type FileOptions, tellOfGuess } from '../files/input';
import { IndexCache } from './index-cache';

export type IndexOptions = ReadOptions & FileOptions;

/** What the system says of a regular file. Any write changes it, and no program can set `ctime` back. */
export interface FileState {
  readonly stamp: string;
  readonly size: number;
  /** It changed so lately that the file system's clock could give another change the same time. */
  readonly isFresh: boolean;
}

const TICK_MS = { fine: 20, wholeSeconds: 2500 };

export function stateOf(path: string): FileState | undefined {
  try {
    const stats = statSync(path, { bigint: true });
    const { dev, ino, size, mtimeNs, ctimeNs } = stats;
    const isFresh = [mtimeNs, ctimeNs].some((time) => {
      const tick = time % 1_000_000_000n === 0n ? TICK_MS.wholeSeconds : TICK_MS.fine;
      return Math.abs(Date.now() - Number(time / 1_000_000n)) < tick;
    });
    const stamp = [dev, ino, size, mtimeNs, ctimeNs].join(' ');
    return stats.isFile() ? { stamp, size: Number(size), isFresh } : undefined;
  } catch {
    // Reading it will say what is wrong.
    return undefined;
  }
}

/** Reading a whole segment's games at once is quicker than reading more than this share of them one by one. */
const DENSE_SHARE = 1 / 8;

/** A PGN file, a pipe or standard input, with its index. It throws a `FileError` if it is unreadable, or changes. */
export class IndexedFile {
  readonly state: FileState | undefined;
  /** A stream cannot be read again, so its games are held, from the first of the latest segment on. */
  private readonly held: Buffer[] = [];

  constructor(
    private readonly path: string,
    private readonly options: IndexOptions,
  ) {
    this.state = path === '-' ? undefined : stateOf(path);
  }

  /** From the cache as far as that is sound, and otherwise from the file. Memory holds one at a time. */
  async *segments(): AsyncGenerator<Segment> {
    const { path, state, options } = this;
    if (!state || state.isFresh) return yield* this.build();
    const name = JSON.stringify([realpathSync(path), options.encoding, options.letters]);
    const cache = new IndexCache(name, `${INDEX_VERSION} ${version} ${name} ${state.stamp}`);
    const cached = cache.read();
    let segment: Segment | undefined;
    let sound = 0;
    try {
      for (let next = cached.next(); next.value !== false; next = cached.next(), sound++) {
        if (next.done) return;
        segment = new Segment(next.value, segment);
        yield segment;
      }
    } finally {
      cached.return(false);
    }
    for await (const built of cache.store(this.build())) if (sound-- <= 0) yield built;
  }

  /** Games of a segment, as they are stored. For a stream, it must be the latest segment. */
  read(segment: Segment, games: readonly number[]): Buffer[] {
    if (!this.state) return games.map((game) => this.held[game] as Buffer);
    if (games.length === 0) return [];
    const file = openSync(this.path, 'r');
    try {
      const readRange = ({ start, end }: { start: number; end: number }): Buffer => {
        const bytes = Buffer.allocUnsafe(end - start);
        readSync(file, bytes, 0, bytes.length, start);
        return bytes;
      };
      const whole = games.length > DENSE_SHARE * segment.count ? readRange(segment) : undefined;
      const found = games
        .map((game) => segment.rangeOf(game))
        .map((range) => whole?.subarray(range.start - segment.start, range.end - segment.start) ?? readRange(range));
      this.expectUnchanged();
      return found;
    } finally {
      closeSync(file);
    }
  }

  readTexts(segment: Segment, games: readonly number[]): string[] {
    return this.read(segment, games).map((bytes, index) => {
      const blocks = blocksAgain(bytes, segment.encodingOf(games[index] ?? 0), this.options.encoding);
      tellOfGuess(this.path, blocks);
      return textOf(blocks);
    });
  }

  private async *build(): AsyncGenerator<Segment> {
    const queue = new BlockQueue();
    const indexer = new Indexer(this.options, (characters): Extent => {
      const spans = queue.take(characters);
      const parts = bytesOf(spans);
      if (!this.state) this.held.push(Buffer.concat(parts));
      return { length: sumOf(parts, ({ length }) => length), encoding: encodingOf(spans) };
    });
    for await (const blocks of blocksOf(this.path, this.options)) {
      queue.push(blocks);
      yield* this.release(indexer.push(textOf(blocks)));
    }
    yield* this.release(indexer.finish());
    if (this.state) this.expectUnchanged();
  }

  private *release(segments: readonly Segment[]): Generator<Segment> {
    for (const segment of segments) {
      yield segment;
      this.held.splice(0, segment.count);
    }
  }

  private expectUnchanged(): void {
    if (stateOf(this.path)?.stamp === this.state?.stamp) return;
    throw new FileError(`Cannot read ${this.path}: it was changed meanwhile.`);
  }
}

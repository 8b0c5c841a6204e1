import { readFileSync } from 'node:fs';
import type { Position } from '../../src/chess/position';
import { COMMITTED_NETWORK, type Constants, loadKernel } from './kernel';
import { SAMPLE_SIZE, SHARD_SAMPLES } from './shards';
import { startsOf } from './starts';
import { placeTeacher, TEACHER_END_MB } from './teacher';

/** What kernel/labeller.ts exports. */
interface Kernel extends Constants<'NETWORK' | 'PACKED' | 'SHARD' | 'TEACHER' | 'TEACHER_ROW_SIZE' | 'sampleCount'> {
  setUp(): void;
  beginShard(seed: number, samples: number): void;
  playGame(plies: number, scoreLimit: number): void;
  shuffleShard(): void;
  evaluate(): number;
}

const MEMORY_MB = TEACHER_END_MB + (SHARD_SAMPLES * SAMPLE_SIZE) / 2 ** 20;

/** Plays games with the committed network, and labels their positions with the teacher's. */
export class Labeller {
  private readonly packed: Int32Array;

  private constructor(private readonly kernel: Kernel) {
    this.packed = new Int32Array(kernel.memory.buffer, kernel.PACKED.value);
  }

  static async create(teacher: Buffer): Promise<Labeller> {
    const kernel = await loadKernel<Kernel>('labeller', MEMORY_MB);
    const memory = Buffer.from(kernel.memory.buffer);
    memory.set(readFileSync(COMMITTED_NETWORK), kernel.NETWORK.value);
    placeTeacher(teacher, memory.subarray(kernel.TEACHER.value), kernel.TEACHER_ROW_SIZE.value);
    kernel.setUp();
    return new Labeller(kernel);
  }

  /** The teacher's score in its own units, for the side to move. */
  evaluate(position: Position): number {
    this.packed.set(position.packed);
    return this.kernel.evaluate();
  }

  /** Most games branch off the `real` ones. The samples are shuffled, and are valid until the next call. */
  makeShard(seed: number, real: readonly string[], size = SHARD_SAMPLES): { samples: Uint8Array; games: number } {
    const { kernel } = this;
    const starts = startsOf(seed, real);
    let games = 0;
    for (kernel.beginShard(seed, size); kernel.sampleCount.value < size; games++) {
      const { position, plies, scoreLimit } = starts.next().value;
      this.packed.set(position.packed);
      kernel.playGame(plies, scoreLimit);
    }
    kernel.shuffleShard();
    return { samples: new Uint8Array(kernel.memory.buffer, kernel.SHARD.value, size * SAMPLE_SIZE), games };
  }
}

import { join } from 'node:path';
import { compileWasm } from '../compile-wasm';
import { Random } from '../random';
import { SAMPLE_WORDS } from './samples';

export const BATCH = 16384;

const INITIAL_WEIGHT = 0.05;
/** Shards are shuffled, so a batch may take this many neighbours at once, which spares waits for memory. */
const RUN = 16;

/** What kernel/kernel.ts exports. */
interface Kernel extends Record<'NETWORK' | 'NETWORK_SIZE' | 'SAMPLES' | 'VALUES' | 'ARRAY_SIZE', WebAssembly.Global> {
  readonly memory: WebAssembly.Memory;
  runBatch(count: number, learns: boolean): number;
  descendGradient(rate: number): void;
  quantize(): void;
}

/** A network in training. */
export class Trainer {
  /** The weights and the optimiser's averages: all that a checkpoint needs. */
  readonly state: Float32Array;
  /** The weights in the engine's format. */
  readonly network: Uint8Array;
  private readonly batch: Int32Array;

  private constructor(private readonly kernel: Kernel) {
    const { buffer } = kernel.memory;
    this.state = new Float32Array(buffer, kernel.VALUES.value, (3 * kernel.ARRAY_SIZE.value) / 4);
    this.network = new Uint8Array(buffer, kernel.NETWORK.value, kernel.NETWORK_SIZE.value);
    this.batch = new Int32Array(buffer, kernel.SAMPLES.value, BATCH * SAMPLE_WORDS);
  }

  static async create(seed: number): Promise<Trainer> {
    const bytes = await compileWasm({
      entry: join(__dirname, 'kernel', 'kernel.ts'),
      imports: [join(__dirname, '..', '..', 'src', 'core')],
      flags: ['--initialMemory', '640'],
    });
    const trainer = new Trainer((await WebAssembly.instantiate(bytes)).instance.exports as unknown as Kernel);
    const random = new Random(seed);
    const weights = trainer.state.length / 3;
    trainer.restore(trainer.state.map((_, index) => (index < weights ? (2 * random.next() - 1) * INITIAL_WEIGHT : 0)));
    return trainer;
  }

  restore(state: Float32Array): void {
    this.state.set(state);
    this.kernel.quantize();
  }

  /** One step on a batch drawn at random. Returns its mean loss. */
  learn(samples: Int32Array, random: Random, rate: number): number {
    const lastStart = samples.length / SAMPLE_WORDS - RUN;
    for (let to = 0; to < this.batch.length; to += RUN * SAMPLE_WORDS) {
      const from = random.between(0, lastStart) * SAMPLE_WORDS;
      this.batch.set(samples.subarray(from, from + RUN * SAMPLE_WORDS), to);
    }
    const loss = this.kernel.runBatch(BATCH, true);
    this.kernel.descendGradient(rate);
    this.kernel.quantize();
    return loss / BATCH;
  }

  /** The mean squared error in the expected result. */
  loss(samples: Int32Array): number {
    let total = 0;
    for (let from = 0; from < samples.length; from += this.batch.length) {
      const words = samples.subarray(from, from + this.batch.length);
      this.batch.set(words);
      total += this.kernel.runBatch(words.length / SAMPLE_WORDS, false);
    }
    return total / (samples.length / SAMPLE_WORDS);
  }
}

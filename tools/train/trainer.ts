import { type Constants, loadKernel } from './kernel';
import { neuronsOf } from './network-file';
import { SAMPLE_SIZE } from './shards';

/** As in kernel/layout.ts. */
export const BATCH = 16384;
const MEMORY_MB = 107;

/** What kernel/trainer.ts exports. */
interface Kernel extends Constants<'FILE' | 'PARAMETERS' | 'SAMPLES' | 'VARIANCE_RATE'> {
  loadNetwork(neurons: number): number;
  saveNetwork(): void;
  quantize(): void;
  runForward(samples: number): number;
  runBackward(rate: number, seed: number): void;
}

/** A network in training. */
export class Trainer {
  /** The weights and the optimiser's averages: all that a checkpoint needs. */
  readonly state: Uint8Array;
  /** The samples for the next step go here. */
  readonly batch: Uint8Array;
  private readonly file: Uint8Array;

  private constructor(
    private readonly kernel: Kernel,
    network: Uint8Array,
  ) {
    const { buffer } = kernel.memory;
    this.batch = new Uint8Array(buffer, kernel.SAMPLES.value, BATCH * SAMPLE_SIZE);
    this.file = new Uint8Array(buffer, kernel.FILE.value, network.length);
    this.file.set(network);
    this.state = new Uint8Array(buffer, kernel.PARAMETERS.value, kernel.loadNetwork(neuronsOf(network)));
  }

  /** `network` is in the engine's format, with as many neurons as `widen` allows. */
  static async create(network: Uint8Array): Promise<Trainer> {
    return new Trainer(await loadKernel<Kernel>('trainer', MEMORY_MB), network);
  }

  /** The weights in the engine's format. */
  network(): Uint8Array {
    this.kernel.saveNetwork();
    return this.file.slice();
  }

  restore(state: Uint8Array): void {
    if (state.length !== this.state.length) throw new Error('The checkpoint is from a network of another width.');
    this.state.set(state);
    this.kernel.quantize();
  }

  /** Learns from `batch`, and returns its mean loss. Steps count from 0. */
  learn(step: number, rate: number): number {
    const loss = this.kernel.runForward(BATCH);
    // The mean of the squared gradients starts at zero, which would make the first steps too long.
    this.kernel.runBackward(rate * Math.sqrt(1 - (1 - this.kernel.VARIANCE_RATE.value) ** (step + 1)), step);
    return loss / BATCH;
  }

  /** The mean squared error in the expected result. */
  loss(samples: Uint8Array): number {
    let total = 0;
    for (let from = 0; from < samples.length; from += this.batch.length) {
      const part = samples.subarray(from, from + this.batch.length);
      this.batch.set(part);
      total += this.kernel.runForward(part.length / SAMPLE_SIZE);
    }
    return total / (samples.length / SAMPLE_SIZE);
  }
}

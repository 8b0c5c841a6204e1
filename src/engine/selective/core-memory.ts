/** What the threads of one engine share. It can be posted to a worker. */
export interface CoreMemory {
  readonly memory: WebAssembly.Memory;
  /** The stop flag, the number of searches so far, and each thread's node count. */
  readonly signals: ArrayBufferLike;
  readonly threads: number;
  readonly hashMb: number;
}

/** As in core/layout.ts. */
const TABLES_MB = 12;
const THREAD_MB = 6;
const PAGES_PER_MB = 16;

export function createCoreMemory({ threads, hashMb }: { threads: number; hashMb: number }): CoreMemory {
  const pages = (TABLES_MB + threads * THREAD_MB + hashMb) * PAGES_PER_MB;
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
  // A browser page may have no shared buffers, and then runs one thread.
  const signals = new (globalThis.SharedArrayBuffer ?? ArrayBuffer)(8 + 8 * threads);
  return { memory, signals, threads, hashMb };
}

/** Any thread stores 1 at index 0 to stop the search. Whoever starts the next one clears it. */
export const stopFlag = ({ signals }: CoreMemory): Int32Array => new Int32Array(signals, 0, 1);

export const searchCount = ({ signals }: CoreMemory): Int32Array => new Int32Array(signals, 4, 1);

export const nodeCounts = ({ signals }: CoreMemory): Float64Array => new Float64Array(signals, 8);

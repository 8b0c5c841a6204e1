import rulesWasm from '#core/rules';
import { decodeBase64 } from '../text/base64';
import type { Move } from './move';
import { PACKED_WORDS, type Packed, packedAt } from './packed';
import type { Square } from './square';

/** What core/rules.ts exports. */
interface Exports {
  readonly memory: WebAssembly.Memory;
  readonly PACKED: WebAssembly.Global;
  readonly RESULTS: WebAssembly.Global;
  readonly MAX_PERFT_DEPTH: WebAssembly.Global;
  fillTables(): void;
  loadBoard(): void;
  playMove(move: Move): void;
  listMoves(): number;
  listMovesTo(role: number, to: Square): number;
  listAttackers(square: Square, color: number): number;
  listAttacks(square: Square): number;
  isDead(): number;
  perft(depth: number): number;
}

/** The core's one board. It remembers what it holds, so playing through a game loads nothing. */
class Rules {
  private readonly core: Exports;
  private readonly packed: Int32Array;
  private readonly results: Int32Array;
  private loaded: Packed | undefined;

  constructor() {
    const module = new WebAssembly.Module(decodeBase64(rulesWasm));
    this.core = new WebAssembly.Instance(module).exports as unknown as Exports;
    this.core.fillTables();
    this.packed = new Int32Array(this.core.memory.buffer, this.core.PACKED.value, PACKED_WORDS);
    this.results = new Int32Array(this.core.memory.buffer, this.core.RESULTS.value);
  }

  /** The core, with this position on its board. */
  on(position: Packed): Exports {
    if (position !== this.loaded) {
      this.packed.set(position);
      this.core.loadBoard();
      this.loaded = position;
    }
    return this.core;
  }

  /** The position that is on the board now. */
  read(): Packed {
    this.loaded = packedAt(this.packed, 0);
    return this.loaded;
  }

  /** What one of the core's `list` functions found, given the count that it returned. */
  list(count: number): number[] {
    // Several times faster than `Array.from` on a subarray.
    const values = new Array<number>(count);
    for (let index = 0; index < count; index++) values[index] = this.results[index] ?? 0;
    return values;
  }
}

let instance: Rules | undefined;

/** Made on first use, which keeps activation cheap. */
export function rules(): Rules {
  instance ??= new Rules();
  return instance;
}

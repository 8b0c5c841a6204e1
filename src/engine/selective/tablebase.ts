// The endgame tables as the host sees them: results from the stored tables, and distances that are worked out on demand.

import { LRUCache } from 'lru-cache';
import tables from '#core/tables';
import { COLORS, type Color } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { decodeBase64 } from '../../text/base64';

/** What core/endings/root.ts exports. */
export interface TablebaseExports {
  rootResult(): number;
  isRootFortress(strong: number): number;
  solveRoot(countsToClockReset: boolean): number;
  distancesAddress(): number;
  rootEnding(): number;
  rootOffset(): number;
}

/** For the side to move: a win, a draw or a loss. */
export type Wdl = 1 | 0 | -1;

/** What a distance counts the plies to, if mate does not come first. A capture or a pawn's move resets the clock. */
export type Goal = 'promotion' | 'clock reset';

/** By the core's `Result`. */
const WDL: Readonly<Record<number, Wdl>> = { 1: -1, 2: 0, 4: 1 };
/** Two of the largest endings, and the small ones that they turn into. */
const KEPT_BYTES = 8 * 2 ** 20;

/** What a module that holds core/endings/tables.ts imports as `tables`. */
export const tableImports = (memory: WebAssembly.Memory): WebAssembly.ModuleImports => ({
  loadTables: (address: number): void => new Uint8Array(memory.buffer).set(decodeBase64(tables), address),
});

/** Each question leaves the core on another root. Only one thread of an engine may ask for distances. */
export class Tablebase {
  private readonly solved = new LRUCache<string, Uint8Array>({
    maxSize: KEPT_BYTES,
    sizeCalculation: (distances) => distances.length,
  });

  constructor(
    private readonly wasm: TablebaseExports,
    private readonly memory: WebAssembly.Memory,
    private readonly load: (position: Position) => void,
  ) {}

  /** With a fresh fifty-move clock. Absent with more than four men, or with a castling right. */
  wdl(position: Position): Wdl | undefined {
    this.load(position);
    return WDL[this.wasm.rootResult()];
  }

  /** Whether the position is one of the books' fortresses against this side. */
  isFortress(position: Position, strong: Color): boolean {
    this.load(position);
    return this.wasm.isRootFortress(COLORS.indexOf(strong)) !== 0;
  }

  /** How many plies a lost position holds out. The first question about an ending solves all of it. */
  distance(lost: Position, goal: Goal): number {
    this.load(lost);
    const key = `${this.wasm.rootEnding()} ${goal}`;
    let distances = this.solved.get(key);
    if (!distances) {
      const size = this.wasm.solveRoot(goal === 'clock reset');
      distances = new Uint8Array(this.memory.buffer, this.wasm.distancesAddress(), size).slice();
      this.solved.set(key, distances);
    }
    return (distances[this.wasm.rootOffset()] ?? 0) - 1;
  }
}

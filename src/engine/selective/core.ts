import network from '#core/network';
import searcherWasm from '#core/searcher';
import type { History } from '../../chess/history';
import { type Move, NULL_MOVE } from '../../chess/move';
import type { Position } from '../../chess/position';
import { decodeBase64 } from '../../text/base64';
import type { CoreMemory } from './core-memory';
import { Tablebase, type TablebaseExports, tableImports } from './tablebase';

/** What core/searcher.ts exports. Scores are in the core's units, for the side to move. */
export interface CoreExports extends TablebaseExports {
  attach(thread: number, threads: number, tableBytes: number): void;
  fillTables(): void;
  networkAddress(): number;
  packedAddress(): number;
  loadBoard(): void;
  playMove(move: Move): void;
  prepare(): void;
  forget(): void;
  fadeHistory(): void;
  forgetProofs(): void;
  clearTable(): void;
  setAge(searches: number): void;
  allowRootMove(move: Move, isAllowed: boolean): void;
  descendFrom(ply: number, move: Move): void;
  staticEval(ply: number): number;
  canRepeat(ply: number): number;
  isMaterialThreatened(): number;
  searchRoot(alpha: number, beta: number, depth: number, hint: Move, nodeLimit: number): number;
  searchRootMove(move: Move, depth: number, nodeLimit: number): void;
  proveMate(moves: number, freedom: number, nodeLimit: number): Move;
  lineMove(index: number): Move;
  lineScore(): number;
  nodesSpentOn(move: Move): number;
  wasStopped(): number;
  resetNodes(): void;
  nodeCount(): number;
}

export interface RawLine {
  /** In the core's units, for the side to move. */
  readonly score: number;
  readonly moves: readonly Move[];
}

/** One thread's instance of the searching core. */
export class Core {
  readonly wasm: CoreExports;
  readonly tablebase: Tablebase;
  /** Asked about every thousand nodes. */
  mustStop: (nodes: number) => boolean = () => false;
  private readonly packed: Int32Array;

  /** Thread 0 fills the shared tables, so it must be made first. An experiment brings a `binary` of its own. */
  constructor({ memory, threads, hashMb }: CoreMemory, thread: number, binary = decodeBase64(searcherWasm)) {
    const imports = {
      env: { memory },
      tables: tableImports(memory),
      budget: { mustStop: (nodes: number): boolean => this.mustStop(nodes) },
    };
    const module = new WebAssembly.Module(binary);
    this.wasm = new WebAssembly.Instance(module, imports).exports as unknown as CoreExports;
    this.tablebase = new Tablebase(this.wasm, memory, (position) => this.load(position));
    this.wasm.attach(thread, threads, hashMb * 2 ** 20);
    this.packed = new Int32Array(memory.buffer, this.wasm.packedAddress());
    if (thread === 0) {
      this.wasm.fillTables();
      new Uint8Array(memory.buffer).set(decodeBase64(network), this.wasm.networkAddress());
    }
  }

  evaluate(position: Position): number {
    this.load(position);
    return this.wasm.staticEval(0);
  }

  /** Readies a search of these moves. The root comes from `recentHistory`, and may have a short line added. */
  setRoot(root: History, allowed: readonly Move[]): void {
    this.load(root.start);
    for (const move of root.moves) this.wasm.playMove(move);
    this.wasm.prepare();
    for (const move of allowed) this.wasm.allowRootMove(move, true);
  }

  /** The best line that the last `searchRoot` found above its alpha, even if it was stopped. */
  line(): RawLine | undefined {
    const moves: Move[] = [];
    for (let move = this.wasm.lineMove(0); move !== NULL_MOVE; move = this.wasm.lineMove(moves.length))
      moves.push(move);
    return moves.length > 0 ? { score: this.wasm.lineScore(), moves } : undefined;
  }

  private load(position: Position): void {
    this.packed.set(position.packed);
    this.wasm.loadBoard();
  }
}

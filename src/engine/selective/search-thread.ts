import { currentPosition, type History, recentHistory } from '../../chess/history';
import type { Move } from '../../chess/move';
import type { Position } from '../../chess/position';
import { type Analysis, finishedAnalysis, type SearchOptions, type SearchRequest } from '../engine';
import { MAX_DEPTH } from '../limits';
import { Core } from './core';
import { type CoreMemory, nodeCounts, searchCount, stopFlag } from './core-memory';
import { IterativeDeepening } from './iterative-deepening';
import { toCentipawns } from './scale';
import { SelectiveSearch } from './selective-search';

function rootMovesOf(root: History, wanted: readonly Move[] = []): Move[] {
  const legal = currentPosition(root).legalMoves();
  const chosen = legal.filter((move) => wanted.includes(move));
  return chosen.length > 0 ? chosen : legal;
}

/** The selective search for one thread. Its calls block, so it belongs in a worker. Make thread 0 first. */
export class SearchThread {
  private readonly stop: Int32Array;
  private readonly searches: Int32Array;
  private readonly nodes: Float64Array;

  /** An experiment brings a `core` of its own. */
  constructor(
    memory: CoreMemory,
    private readonly thread: number,
    private readonly core = new Core(memory, thread),
  ) {
    this.stop = stopFlag(memory);
    this.searches = searchCount(memory);
    this.nodes = nodeCounts(memory);
  }

  /** The static score, in centipawns from White's side. */
  evaluate(position: Position): number {
    return toCentipawns(this.core.evaluate(position) * (position.turn === 'white' ? 1 : -1));
  }

  /** For thread 0. It sets the stop flag when it ends, which ends the helpers. */
  search(request: SearchRequest, options: SearchOptions = {}): Analysis {
    try {
      return this.searchPosition(request, options);
    } finally {
      Atomics.store(this.stop, 0, 1);
    }
  }

  /** For the other threads. Lazy SMP: each searches the same root, and helps only through the shared table. */
  help(request: SearchRequest): void {
    const { wasm } = this.core;
    const root = recentHistory(request);
    const rootMoves = rootMovesOf(root, request.searchMoves);
    if (rootMoves.length === 0) return;
    if (request.fresh) wasm.forget();
    wasm.resetNodes();
    this.core.mustStop = (nodes) => {
      this.nodes[this.thread] = nodes;
      wasm.setAge(Atomics.load(this.searches, 0));
      return this.isStopped();
    };
    this.core.setRoot(root, rootMoves);
    const lineCount = Math.min(request.lines ?? 1, rootMoves.length);
    const deepening = new IterativeDeepening(this.core, lineCount);
    while (deepening.depth < MAX_DEPTH && deepening.deepen(Infinity));
  }

  private isStopped(): boolean {
    return Atomics.load(this.stop, 0) !== 0;
  }

  private searchPosition(request: SearchRequest, options: SearchOptions): Analysis {
    const root = recentHistory(request);
    const position = currentPosition(root);
    if (position.legalMoves().length === 0) return finishedAnalysis(position, 'selective');
    if (request.limits.depth === 0) {
      const score = { cp: this.evaluate(position) };
      return { algorithm: 'selective', depth: 0, nodes: 1, timeMs: 0, lines: [{ score, moves: [] }] };
    }
    const { wasm } = this.core;
    if (request.fresh) {
      wasm.clearTable();
      wasm.forget();
    }
    Atomics.store(this.searches, 0, request.fresh ? 0 : Atomics.load(this.searches, 0) + 1);
    wasm.setAge(Atomics.load(this.searches, 0));
    wasm.resetNodes();
    this.nodes.fill(0);
    const team = {
      isStopped: (): boolean => this.isStopped(),
      helperNodes: (): number => this.nodes.reduce((sum, nodes) => sum + nodes),
    };
    return new SelectiveSearch(this.core, team, root, rootMovesOf(root, request.searchMoves), request, options).run();
  }
}

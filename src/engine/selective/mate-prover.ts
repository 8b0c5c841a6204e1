import type { History } from '../../chess/history';
import { type Move, NULL_MOVE } from '../../chess/move';
import type { Core, RawLine } from './core';
import { MATE } from './scale';

/** What to try, cheapest first: a mate within so many moves, of which so many need not be forcing. */
const ATTEMPTS: readonly (readonly [moves: number, freedom: number])[] = [
  [1, 0],
  [2, 1],
  [3, 2],
  [4, 0],
  [5, 0],
  [4, 1],
  [4, 3],
  [5, 1],
  [6, 0],
  [5, 2],
  [5, 4],
];

/** In moves. Every attack this short is tried in one or two thousand nodes. */
export const SHORT_MATE = 3;

const mateIn = (moves: number): number => MATE - (2 * moves - 1);

/** Runs the core's mate prover in slices between the depths of the main search, one root move at a time. */
export class MateProver {
  /** The mates found. */
  private readonly lines: RawLine[] = [];
  /** The nodes that it has used. */
  spent = 0;
  private attempt = 0;
  private moveIndex = 0;

  constructor(
    private readonly core: Core,
    private readonly root: History,
    private readonly rootMoves: readonly Move[],
  ) {}

  /**
   * Looks for a mate of at most `longest` moves that would improve on the lines `shown`. It leaves the core on another
   * root, and says so by returning true.
   */
  run(slice: number, shown: readonly RawLine[], longest: number): boolean {
    const attempts = ATTEMPTS.slice(this.attempt).filter(([moves]) => moves <= longest);
    if (slice < 1 || attempts.length === 0) return false;
    const { wasm } = this.core;
    const before = wasm.nodeCount();
    if (this.spent === 0) wasm.forgetProofs();
    this.core.setRoot(this.root, []);
    this.tryAttempts(attempts, before + slice, shown);
    this.spent += wasm.nodeCount() - before;
    return true;
  }

  /** The main search's lines, as many as before, with the proved mates wherever they are better. */
  merge(searched: readonly RawLine[]): RawLine[] {
    const all = [...searched, ...this.lines].sort((a, b) => b.score - a.score);
    const distinct = all.filter((line) => all.find((other) => other.moves[0] === line.moves[0]) === line);
    return distinct.slice(0, searched.length);
  }

  /** Goes on from the move where the last slice ran out. The core remembers what failed, so little is done twice. */
  private tryAttempts(attempts: typeof ATTEMPTS, nodeLimit: number, shown: readonly RawLine[]): void {
    for (const [moves, freedom] of attempts) {
      for (const move of this.rootMoves.slice(this.moveIndex)) {
        const lines = this.lines.length > 0 ? this.merge(shown) : shown;
        const rival = lines.find((line) => line.moves[0] === move) ?? lines.at(-1);
        if (mateIn(moves) > (rival?.score ?? 0) && !this.tryMove(move, moves, freedom, nodeLimit)) return;
        this.moveIndex++;
      }
      this.attempt++;
      this.moveIndex = 0;
    }
  }

  /** Returns false if the nodes ran out first. */
  private tryMove(move: Move, moves: number, freedom: number, nodeLimit: number): boolean {
    const { wasm } = this.core;
    wasm.allowRootMove(move, true);
    const mates = wasm.proveMate(moves, freedom, nodeLimit) !== NULL_MOVE;
    wasm.allowRootMove(move, false);
    if (wasm.wasStopped()) return false;
    return !mates || this.keep(move, moves, freedom, nodeLimit);
  }

  /** Completes the line with the replies that hold out longest. */
  private keep(first: Move, moves: number, freedom: number, nodeLimit: number): boolean {
    const line = [first];
    for (let left = moves - 1; left > 0; left--) {
      let longest: { reply: Move; answer: Move; moves: number } | undefined;
      for (const reply of this.movesAfter(line)) {
        const mate = this.quickestMate([...line, reply], left, freedom, nodeLimit);
        if (!mate) return false;
        if (mate.moves > (longest?.moves ?? 0)) longest = { reply, ...mate };
        if (mate.moves === left) break;
      }
      if (!longest) break;
      line.push(longest.reply, longest.answer);
    }
    this.lines.push({ score: mateIn(moves), moves: line });
    this.core.setRoot(this.root, []);
    return true;
  }

  private movesAfter(line: readonly Move[]): Move[] {
    return this.root.start.playAll([...this.root.moves, ...line]).legalMoves();
  }

  private quickestMate(
    line: readonly Move[],
    most: number,
    freedom: number,
    nodeLimit: number,
  ): { answer: Move; moves: number } | undefined {
    this.core.setRoot({ start: this.root.start, moves: [...this.root.moves, ...line] }, this.movesAfter(line));
    for (let moves = 1; moves <= most; moves++) {
      const answer = this.core.wasm.proveMate(moves, freedom, nodeLimit);
      if (this.core.wasm.wasStopped()) return undefined;
      if (answer !== NULL_MOVE) return { answer, moves };
    }
    return undefined;
  }
}

import { type Move, NULL_MOVE } from '../chess/move';
import { MATE } from './scale';
import type { RawLine, Root, Searcher } from './searcher';

/** What to try, cheapest first: a mate within so many moves, of which so many need not be checks. */
const ATTEMPTS: readonly (readonly [moves: number, freedom: number])[] = [
  [1, 0],
  [2, 1],
  [3, 2],
  [4, 1],
  [5, 1],
  [4, 2],
  [4, 3],
  [5, 2],
  [6, 1],
  [5, 3],
  [5, 4],
];

const mateIn = (moves: number): number => MATE - (2 * moves - 1);

/** Runs the core's mate prover in slices between the depths of the main search, one root move at a time. */
export class MateProver {
  /** The shortest mate found. */
  line: RawLine | undefined;
  /** The nodes that it has used. */
  spent = 0;
  private attempt = 0;
  private moveIndex = 0;
  /** A slice that ran out is tried again only with twice the nodes. */
  private leastSlice = 1;

  constructor(
    private readonly searcher: Searcher,
    private readonly root: Root,
    private readonly rootMoves: readonly Move[],
  ) {}

  /** Looks for a mate that beats `known`. It leaves the searcher on another root, and says so by returning true. */
  run(slice: number, known: number): boolean {
    if (slice < this.leastSlice || this.attempt >= ATTEMPTS.length) return false;
    const { core } = this.searcher;
    const before = core.nodeCount();
    this.searcher.setRoot(this.root, []);
    const isFinished = this.tryAttempts(before + slice, known);
    const used = core.nodeCount() - before;
    this.spent += used;
    this.leastSlice = isFinished ? 1 : 2 * used;
    return true;
  }

  private tryAttempts(nodeLimit: number, known: number): boolean {
    const { core } = this.searcher;
    for (const [moves, freedom] of ATTEMPTS.slice(this.attempt)) {
      const isWanted = mateIn(moves) > Math.max(known, this.line?.score ?? known);
      for (const move of isWanted ? this.rootMoves.slice(this.moveIndex) : []) {
        core.allowRootMove(move, true);
        const mates = core.proveMate(moves, freedom, nodeLimit) !== NULL_MOVE;
        core.allowRootMove(move, false);
        if (core.wasStopped()) return false;
        if (mates) return this.keep(move, moves, freedom, nodeLimit);
        this.moveIndex++;
      }
      this.attempt++;
      this.moveIndex = 0;
    }
    return true;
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
    this.line = { score: mateIn(moves), moves: line };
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
    this.searcher.setRoot({ start: this.root.start, moves: [...this.root.moves, ...line] }, this.movesAfter(line));
    for (let moves = 1; moves <= most; moves++) {
      const answer = this.searcher.core.proveMate(moves, freedom, nodeLimit);
      if (this.searcher.core.wasStopped()) return undefined;
      if (answer !== NULL_MOVE) return { answer, moves };
    }
    return undefined;
  }
}

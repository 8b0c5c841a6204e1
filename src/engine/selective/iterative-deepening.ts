import { type Move, NULL_MOVE } from '../../chess/move';
import type { Core, RawLine } from './core';
import { isMateScore, MATE } from './scale';

const INFINITE = MATE + 1;
const ASPIRATION_DEPTH = 4;
const ASPIRATION_WINDOW = 13;
const WINDOW_GROWTH = 1.5;
/** A lopsided score swings more, so its window starts wider. */
const SCORE_SQUARED_PER_UNIT = 12000;
const MAX_FAIL_HIGH_REDUCTION = 3;

/** Iterative deepening of the core's root: each depth orders the moves and narrows the window for the next. */
export class IterativeDeepening {
  /** The deepest finished depth. */
  depth = 0;
  /** Best first. */
  lines: readonly RawLine[] = [];

  constructor(
    private readonly core: Core,
    private readonly lineCount: number,
  ) {
    core.wasm.fadeHistory();
  }

  /** Searches one ply deeper, and returns false if it was stopped first. */
  deepen(nodeLimit: number): boolean {
    const { wasm } = this.core;
    const found: RawLine[] = [];
    const firstMove = (line: RawLine): Move => line.moves[0] ?? NULL_MOVE;
    // Each further line is the best without the first moves of the lines before it.
    while (found.length < this.lineCount) {
      const expected = this.lines.find((old) => found.every((line) => firstMove(line) !== firstMove(old)));
      const line = this.aspire(expected, nodeLimit);
      if (!line) break;
      found.push(line);
      if (found.length < this.lineCount) wasm.allowRootMove(firstMove(line), false);
    }
    for (const line of found) wasm.allowRootMove(firstMove(line), true);
    if (found.length < this.lineCount) return false;
    this.lines = found.sort((a, b) => b.score - a.score);
    this.depth++;
    return true;
  }

  /** Aspiration windows: expects a score near the last depth's, and widens the window each time that is wrong. */
  private aspire(expected: RawLine | undefined, nodeLimit: number): RawLine | undefined {
    const { wasm } = this.core;
    const depth = this.depth + 1;
    const centre = expected?.score ?? 0;
    const isSettled = depth >= ASPIRATION_DEPTH && expected !== undefined;
    let window = isSettled ? ASPIRATION_WINDOW + Math.floor(centre ** 2 / SCORE_SQUARED_PER_UNIT) : 2 * INFINITE;
    if (isSettled && isMateScore(centre)) window = ASPIRATION_WINDOW;
    let alpha = Math.max(centre - window, -INFINITE);
    let beta = Math.min(centre + window, INFINITE);
    let hint = expected?.moves[0] ?? NULL_MOVE;
    let reduction = 0;

    for (;;) {
      const score = wasm.searchRoot(alpha, beta, Math.max(1, depth - reduction), hint, nodeLimit);
      const line = this.core.line();
      if (line) this.adoptIfBetter(line, line.score >= beta, nodeLimit);
      if (wasm.wasStopped()) return undefined;
      if (score > alpha && score < beta) return line;

      window = Math.ceil(window * WINDOW_GROWTH);
      if (score <= alpha) {
        // Two apart at least, since the core takes a null window for a node off the principal variation.
        beta = Math.ceil((alpha + beta) / 2) + 1;
        alpha = Math.max(score - window, -INFINITE);
        reduction = 0;
      } else {
        beta = Math.min(score + window, INFINITE);
        hint = line?.moves[0] ?? hint;
        if (!isMateScore(score)) reduction = Math.min(reduction + 1, MAX_FAIL_HIGH_REDUCTION);
      }
    }
  }

  /** A move that has beaten the last depth's best is kept, even if this depth is never finished. */
  private adoptIfBetter(line: RawLine, failedHigh: boolean, nodeLimit: number): void {
    const [move = NULL_MOVE] = line.moves;
    if (this.lineCount > 1 || move === this.lines[0]?.moves[0]) return;
    if (!failedHigh) this.lines = [line];
    else if (!isMateScore(line.score)) {
      // It has no line yet, and a reader needs one. A search of that move alone, half as deep, costs next to nothing.
      this.core.wasm.searchRootMove(move, Math.ceil(this.depth / 2), nodeLimit);
      const sketch = this.core.line();
      if (sketch) this.lines = [{ score: line.score, moves: sketch.moves }];
    }
  }
}

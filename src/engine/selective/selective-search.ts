// One search by the main thread: deepens until a limit is reached, with the mate prover running between depths.

import type { History } from '../../chess/history';
import { currentPosition } from '../../chess/history';
import type { Move } from '../../chess/move';
import { scoreFor } from '../../chess/score';
import type { Analysis, SearchOptions, SearchRequest } from '../engine';
import { MAX_DEPTH } from '../limits';
import type { Core, RawLine } from './core';
import { exactLines, withSearchedMates } from './exact-lines';
import { Fading } from './fading';
import { IterativeDeepening } from './iterative-deepening';
import { MateProver, SHORT_MATE } from './mate-prover';
import { toScore } from './scale';
import { TimeBudget } from './time-budget';

const PROGRESS_INTERVAL_MS = 250;
/** Depth 1 may use this many nodes past any limit. Only a board full of hanging pieces needs more. */
const FIRST_DEPTH_NODES = 20_000;
/** The mate prover's nodes for each of the main search's. A side that is this far ahead more likely has a mate. */
const PROVER_SHARE = 0.1;
const PROVER_SHARE_WHEN_WINNING = 1;
const WINNING = 1200;
/** Nearer to a draw than this, a mate is rare and depth decides the game, so only the shortest mates are looked for. */
const LOPSIDED = 500;
/** The prover evaluates nothing, so its nodes are quick. Where time is the limit, it gets so many times as many. */
const PROVER_FACTOR_ON_TIME = 4;

/** The main thread's view of the others. */
export interface Team {
  isStopped(): boolean;
  helperNodes(): number;
}

export class SelectiveSearch {
  private readonly started = performance.now();
  private readonly deepening: IterativeDeepening;
  private readonly prover: MateProver;
  private readonly budget: TimeBudget | undefined;
  private readonly lineCount: number;
  private readonly fading: Fading;
  private readonly exact: readonly RawLine[];
  private readonly deadlineMs: number;
  private lastProgressMs = 0;

  constructor(
    private readonly core: Core,
    private readonly team: Team,
    private readonly root: History,
    private readonly rootMoves: readonly Move[],
    private readonly request: SearchRequest,
    private readonly options: SearchOptions,
  ) {
    const { clock, movetimeMs = Infinity } = request.limits;
    this.lineCount = Math.min(request.lines ?? 1, rootMoves.length);
    this.fading = new Fading(core.tablebase, currentPosition(root), rootMoves);
    this.exact = exactLines(core.tablebase, root, rootMoves, this.lineCount);
    this.deepening = new IterativeDeepening(core, this.lineCount);
    this.prover = new MateProver(core, root, rootMoves);
    this.budget = clock && new TimeBudget(clock);
    this.deadlineMs = Math.min(movetimeMs, this.budget?.deadlineMs ?? Infinity);
  }

  run(): Analysis {
    const { depth = MAX_DEPTH, nodes = Infinity } = this.request.limits;
    this.core.mustStop = (own) => (this.deepening.depth > 0 || own > FIRST_DEPTH_NODES) && this.mustStop();
    this.core.setRoot(this.root, this.rootMoves);
    while (this.deepening.depth < Math.min(depth, MAX_DEPTH)) {
      if (!this.deepening.deepen(this.deepening.depth > 0 ? nodes : Infinity)) break;
      const hasTime = this.hasTimeForAnotherDepth();
      this.lookForMate(nodes);
      this.options.onDepth?.(this.analysis());
      if (!hasTime) break;
    }
    return this.analysis();
  }

  private get elapsedMs(): number {
    return performance.now() - this.started;
  }

  private get nodes(): number {
    return this.core.wasm.nodeCount() + this.team.helperNodes();
  }

  private mustStop(): boolean {
    const { elapsedMs: timeMs, nodes } = this;
    if (timeMs - this.lastProgressMs >= PROGRESS_INTERVAL_MS) {
      this.lastProgressMs = timeMs;
      this.options.onProgress?.({ depth: this.deepening.depth + 1, nodes, timeMs: Math.round(timeMs) });
    }
    return this.team.isStopped() || timeMs >= this.deadlineMs || nodes >= (this.request.limits.nodes ?? Infinity);
  }

  private hasTimeForAnotherDepth(): boolean {
    const [best] = this.deepening.lines;
    if (!this.budget || best?.moves[0] === undefined) return true;
    if (this.rootMoves.length === 1) return false;
    const { wasm } = this.core;
    return this.budget.allowsAnotherDepth(this.elapsedMs, best, wasm.nodesSpentOn(best.moves[0]) / wasm.nodeCount());
  }

  private lookForMate(nodeLimit: number): void {
    const known = this.deepening.lines[0]?.score ?? 0;
    const nodes = this.core.wasm.nodeCount();
    const share = known >= WINNING ? PROVER_SHARE_WHEN_WINNING : PROVER_SHARE;
    const factor = this.request.limits.movetimeMs === undefined ? 1 : PROVER_FACTOR_ON_TIME;
    const earned = (nodes - this.prover.spent) * share * factor;
    const slice = Math.min(Math.floor(earned) - this.prover.spent, nodeLimit - nodes);
    const longest = Math.abs(known) >= LOPSIDED ? Infinity : SHORT_MATE;
    if (this.prover.run(slice, this.deepening.lines, longest)) this.core.setRoot(this.root, this.rootMoves);
  }

  /** For a search that was stopped within depth 1: each move by the static score after it. */
  private staticLines(): RawLine[] {
    const position = currentPosition(this.root);
    const lines = this.rootMoves.map((move) => ({
      score: -this.core.evaluate(position.play(move)),
      moves: [move],
    }));
    return lines.sort((a, b) => b.score - a.score).slice(0, this.lineCount);
  }

  private analysis(): Analysis {
    const { turn } = currentPosition(this.root);
    const searched = this.deepening.lines.length > 0 ? this.prover.merge(this.deepening.lines) : this.staticLines();
    const lines =
      this.exact.length > 0
        ? withSearchedMates(this.exact, searched)
        : this.fading.apply(searched, this.deepening.depth);
    return {
      algorithm: 'selective',
      depth: Math.max(1, this.deepening.depth),
      nodes: this.nodes,
      timeMs: Math.round(this.elapsedMs),
      lines: lines.map(({ score, moves }) => ({ score: scoreFor(turn, toScore(score)), moves })),
      ...(this.exact.length > 0 && { exact: true }),
    };
  }
}

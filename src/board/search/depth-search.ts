import { describeOutcome } from '../../chess/outcome';
import type { Position } from '../../chess/position';
import { describeSeconds, SLOW_SECONDS } from '../../engine/cost';
import type { Algorithm, Analysis, Progress } from '../../engine/engine';
import { MAX_DEPTH } from '../../engine/limits';
import { historyOf, type Place, positionOf } from '../place';
import type { DepthRow, DepthsView } from '../protocol';
import { lineView, makeDuration } from '../view/notation';
import type { BoardEngine } from './live-analysis';

const NAMES: Readonly<Record<Algorithm, string>> = {
  selective: 'Selective',
  alphabeta: 'Alpha-beta',
  minimax: 'Minimax',
};

/** One run of "Search to Depth...". It goes on while the board is hidden or elsewhere, since it was asked for. */
export class DepthSearch {
  /** Settles when the search ends, however it does. */
  readonly finished: Promise<void>;
  running = true;
  deepest?: Analysis;
  private readonly controller = new AbortController();
  private readonly position: Position;
  private readonly algorithm: Algorithm;
  private readonly rows: DepthRow[] = [];
  private progress?: Progress;
  private error?: string;

  constructor(
    engines: BoardEngine,
    readonly place: Place,
    readonly depth: number,
    private readonly onChange: () => void,
  ) {
    this.position = positionOf(place);
    this.algorithm = engines.algorithm();
    this.finished = this.run(engines);
  }

  stop(): void {
    this.controller.abort();
  }

  /** `positionId` is the board's, if it shows the position that was searched. */
  view(positionId: number | undefined): DepthsView {
    return {
      positionId,
      running: this.running,
      status: this.status(),
      rows: positionId === undefined ? [] : [...this.rows],
    };
  }

  private status(): string {
    const search = `${NAMES[this.algorithm]} search to depth ${this.depth}`;
    if (this.error) return this.error;
    if (this.deepest?.outcome) return `There is nothing to search. ${describeOutcome(this.deepest.outcome)}`;
    if (!this.running) {
      const reached = this.deepest?.depth ?? 0;
      if (reached >= this.depth) return `${search}: finished`;
      return `${search}: ${this.controller.signal.aborted ? 'stopped' : 'ended'} after depth ${reached}`;
    }
    if (!this.progress || this.progress.depth <= (this.deepest?.depth ?? 0)) return `${search}…`;
    const { depth, nodes, timeMs } = this.progress;
    return `${search}: at depth ${depth}, ${nodes.toLocaleString('en')} nodes, ${makeDuration(timeMs)}`;
  }

  private record(analysis: Analysis): void {
    const { depth, nodes, timeMs, lines } = analysis;
    this.deepest = analysis;
    if (lines[0] && depth !== this.rows.at(-1)?.depth) {
      this.rows.push({
        depth,
        nodes,
        time: makeDuration(timeMs),
        line: lineView(this.position, lines[0], this.place.game?.letters),
      });
    }
    this.onChange();
  }

  private async run(engines: BoardEngine): Promise<void> {
    const request = { ...historyOf(this.place), limits: { depth: this.depth }, algorithm: this.algorithm, fresh: true };
    try {
      const deepest = await engines.board.search(request, {
        signal: this.controller.signal,
        onDepth: (analysis) => this.record(analysis),
        onProgress: (progress) => {
          this.progress = progress;
          this.onChange();
        },
      });
      this.record(deepest);
    } catch (error) {
      this.error = (error as Error).message;
    }
    this.running = false;
    this.onChange();
  }
}

export function parseDepth(text: string): number | undefined {
  return /^\d{1,3}$/.test(text.trim()) && Number(text) <= MAX_DEPTH ? Number(text) : undefined;
}

/** Nothing for a search that should end soon. */
export function slowSearchWarning(algorithm: Algorithm, depth: number, seconds: number): string | undefined {
  if (seconds < SLOW_SECONDS) return undefined;
  return `Depth ${depth} would take ${algorithm} ${describeSeconds(seconds)} in this position.`;
}

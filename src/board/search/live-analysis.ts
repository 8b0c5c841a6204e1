import type { History } from '../../chess/history';
import { type Move, NULL_MOVE } from '../../chess/move';
import type { Letters } from '../../chess/notation/letters';
import type { Algorithm, Analysis, Engine, Limits } from '../../engine/engine';
import type { Steps } from '../../text/steps';
import type { EngineView, LineView } from '../protocol';
import { lineView, makeSpeed } from '../view/notation';

/** The position on the board, with the moves that count towards a repetition. */
export interface BoardHistory extends History {
  readonly id: number;
  /** Of its game, for writing the moves that are found. */
  readonly letters?: Letters;
}

export interface BoardEngine {
  readonly board: Engine;
  readonly name: string;
  algorithm(): Algorithm;
}

export interface LiveRequest {
  readonly history: BoardHistory;
  readonly lines: number;
  readonly threat: boolean;
  /** Absent while the engine should rest. What it has found stays. */
  readonly limits?: Limits;
}

/** Keeps the engine on the position that the board shows, and holds only what it found there. */
export class LiveAnalysis {
  private wanted?: LiveRequest;
  private running?: AbortController;
  /** The limits that were searched to their end, as JSON. */
  private done?: string;
  private analysis?: Analysis;
  private speed?: string;
  private error?: string;

  constructor(
    private readonly engines: BoardEngine,
    private readonly onChange: () => void,
  ) {}

  /** Cheap to repeat: it starts a search only where the request differs from the last. */
  follow(wanted: LiveRequest): void {
    const old = this.wanted;
    const moved = old?.history.id !== wanted.history.id || old.threat !== wanted.threat;
    if (moved) this.forget();
    if (old?.lines !== wanted.lines) this.done = undefined;
    const limits = JSON.stringify(wanted.limits);
    if (!moved && old.lines === wanted.lines && JSON.stringify(old.limits) === limits) return;
    this.stop();
    this.wanted = wanted;
    if (wanted.limits && limits !== this.done) void this.search(wanted, wanted.limits);
  }

  /** The last word on the position, once the search has run to its end. */
  get finished(): Analysis | undefined {
    return this.done && !this.wanted?.threat ? this.analysis : undefined;
  }

  /** Takes a result from another search of the same position. */
  offer(analysis: Analysis): void {
    this.analysis = analysis;
    this.speed = makeSpeed(analysis.nodes, analysis.timeMs);
  }

  forget(): void {
    this.stop();
    this.wanted = this.done = this.analysis = this.speed = this.error = undefined;
  }

  *view(): Steps<EngineView | null> {
    if (!this.wanted) return null;
    const { history, threat } = this.wanted;
    const algorithm = this.analysis?.algorithm ?? this.engines.algorithm();
    const position = history.start.playAll(movesOf(this.wanted));
    const lines: LineView[] = [];
    const view: EngineView = {
      positionId: history.id,
      name: algorithm === 'selective' ? this.engines.name : `${this.engines.name} · ${algorithm}`,
      status: this.running ? 'searching' : 'finished',
      threat,
      depth: this.analysis?.depth,
      speed: this.speed,
      lines,
      error: this.error,
    };
    for (const line of this.analysis?.lines ?? []) {
      lines.push(lineView(position, line, history.letters));
      yield;
    }
    return view;
  }

  private stop(): void {
    this.running?.abort();
    this.running = undefined;
  }

  private async search(wanted: LiveRequest, limits: Limits): Promise<void> {
    const running = new AbortController();
    this.running = running;
    this.error = undefined;
    // A stopped search still reports, and by then the board may show another position.
    const report = (change: () => void): void => {
      if (running.signal.aborted) return;
      change();
      this.onChange();
    };
    const onDepth = (analysis: Analysis): void =>
      report(() => {
        // A resumed search starts from depth 1 again.
        const shown = this.analysis;
        if (!shown || analysis.depth >= shown.depth || analysis.lines.length > shown.lines.length) this.offer(analysis);
      });
    try {
      const { start } = wanted.history;
      const request = {
        start,
        moves: movesOf(wanted),
        limits,
        lines: wanted.lines,
        algorithm: this.engines.algorithm(),
      };
      const deepest = await this.engines.board.search(request, {
        signal: running.signal,
        onDepth,
        onProgress: ({ nodes, timeMs }) =>
          report(() => {
            this.speed = makeSpeed(nodes, timeMs);
          }),
      });
      onDepth(deepest);
    } catch (error) {
      report(() => {
        this.error = (error as Error).message;
      });
    }
    report(() => {
      this.running = undefined;
      this.done = this.error ? undefined : JSON.stringify(limits);
    });
  }
}

/** The threat is what the opponent would play if the mover passed. */
const movesOf = ({ history, threat }: LiveRequest): readonly Move[] =>
  threat ? [...history.moves, NULL_MOVE] : history.moves;

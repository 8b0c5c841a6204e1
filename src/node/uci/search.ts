import { makeFen } from '../../chess/fen/fen';
import { type Move, parseUci } from '../../chess/move';
import type { Position } from '../../chess/position';
import { type Analysis, type Limits, onAbort, type SearchOptions } from '../../engine/engine';
import { parseInfo } from '../../engine/uci/info';
import { LineCollector } from '../../engine/uci/line-collector';
import { MoveWithoutScore } from '../../engine/uci/move-without-score';
import { wordsOf } from '../../engine/uci/option';
import { excerpt } from '../../text/words';
import type { UciSession } from './session';

const WATCH_INTERVAL_MS = 100;

/** An engine that has been searching for some time may take this many times as long over its next depth. */
const QUIET_FACTOR = 10;

export interface Go {
  readonly command: string;
  readonly position: Position;
  readonly limits: Limits;
  readonly lineCount: number;
}

/** One `go`, up to its `bestmove`. It enforces the limits that the engine ignores, and notices when it hangs. */
export class UciSearch {
  private readonly collector: LineCollector;
  private lastHeardMs = 0;
  private stopWanted = false;
  private stopSentMs: number | undefined;
  /** The first depth to reach a limit. Where the engine runs on, keeping it makes the result independent of `stop`. */
  private atLimit: Analysis | undefined;

  constructor(
    private readonly session: UciSession,
    private readonly go: Go,
    private readonly options: SearchOptions,
  ) {
    this.collector = new LineCollector(go.position, go.lineCount, (analysis) => this.onDepth(analysis));
  }

  async run(): Promise<Analysis | MoveWithoutScore> {
    this.session.process.send(this.go.command);
    const watch = setInterval(() => this.watch(), WATCH_INTERVAL_MS);
    const stopListening = onAbort(this.options.signal, () => this.stop());
    try {
      return await this.session.read((line) => this.onLine(line));
    } finally {
      clearInterval(watch);
      stopListening();
    }
  }

  private onLine(line: string): Analysis | MoveWithoutScore | undefined {
    const info = parseInfo(line);
    if (info) {
      const { depth, nodes } = this.collector;
      const isNews = (info.depth ?? 0) > depth || (info.nodes ?? 0) > nodes || (info.score && !this.collector.latest);
      if (isNews) this.lastHeardMs = this.collector.timeMs;
      if (info.score && info.pv?.[0]) this.requireLegal(info.pv[0]);
      this.collector.add(info);
      if (this.stopWanted || this.collector.nodes >= (this.go.limits.nodes ?? Infinity)) this.stop();
      return undefined;
    }
    const [command, move = ''] = wordsOf(line);
    if (command !== 'bestmove') return undefined;
    const chosen = this.requireLegal(move);
    const last = this.collector.finish(chosen);
    this.session.hasSearched = true;
    this.session.isTaciturn = !last;
    if (!last) return new MoveWithoutScore(this.session.process.name, chosen);
    return this.atLimit && this.collector.depth > this.atLimit.depth ? this.atLimit : last;
  }

  private onDepth(analysis: Analysis): void {
    if (this.atLimit) return;
    const { depth = Infinity, nodes = Infinity } = this.go.limits;
    if (analysis.depth >= depth || analysis.nodes >= nodes) {
      this.atLimit = analysis;
      this.stop();
    }
    this.options.onDepth?.(analysis);
  }

  private requireLegal(word: string): Move {
    const move = parseUci(this.go.position.legalMoves(), word);
    if (move !== undefined) return move;
    throw this.session.process.fail(`gave the illegal move "${excerpt(word)}" in ${makeFen(this.go.position)}.`);
  }

  /** Waits for a first result, but not for long: some engines print nothing in their first moments. */
  private stop(): void {
    this.stopWanted = true;
    const hasHadItsChance = this.collector.latest || this.collector.timeMs > this.session.patienceMs / 10;
    if (this.stopSentMs !== undefined || !hasHadItsChance) return;
    this.stopSentMs = this.collector.timeMs;
    this.session.process.send('stop');
  }

  private watch(): void {
    const { depth, nodes, timeMs } = this.collector;
    const { limits } = this.go;
    const { process } = this.session;
    const patienceMs = this.collector.latest ? this.session.patienceMs : this.session.searchPatienceMs;
    if (this.stopWanted || timeMs >= (limits.movetimeMs ?? limits.clock?.remainingMs ?? Infinity)) this.stop();

    // Without a limit, an engine that has solved the position waits in silence for `stop`.
    // One that prints only its move may think for all of its time.
    const mayBeSilent = this.collector.latest
      ? (limits.depth ?? limits.nodes) === undefined
      : this.session.isTaciturn || (!this.session.hasSearched && limits.movetimeMs !== undefined);
    const silenceMs = timeMs - this.lastHeardMs;
    if (this.stopSentMs !== undefined && timeMs - this.stopSentMs > patienceMs) {
      process.fail(`did not answer "stop" within ${patienceMs / 1000} s.${process.lastWords}`);
    } else if (!mayBeSilent && silenceMs > patienceMs + this.lastHeardMs * QUIET_FACTOR) {
      process.fail(`has made no progress for ${Math.round(silenceMs / 1000)} s of its search.${process.lastWords}`);
    } else this.options.onProgress?.({ depth, nodes, timeMs });
  }
}

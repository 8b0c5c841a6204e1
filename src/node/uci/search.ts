import { makeFen } from '../../chess/fen/fen';
import { parseUci } from '../../chess/move';
import type { Position } from '../../chess/position';
import { type Analysis, type Limits, onAbort, type SearchOptions } from '../../engine/engine';
import { parseInfo } from '../../engine/uci/info';
import { LineCollector } from '../../engine/uci/line-collector';
import { wordsOf } from '../../engine/uci/option';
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
  /** The first depth to reach a limit. Keeping it makes the result independent of when `stop` arrives. */
  private atLimit: Analysis | undefined;

  constructor(
    private readonly session: UciSession,
    private readonly go: Go,
    private readonly options: SearchOptions,
  ) {
    this.collector = new LineCollector(go.position, go.lineCount, (analysis) => this.onDepth(analysis));
  }

  async run(): Promise<Analysis> {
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

  private onLine(line: string): Analysis | undefined {
    const info = parseInfo(line);
    if (info) {
      this.lastHeardMs = this.collector.timeMs;
      if (info.score && info.pv?.[0]) this.requireLegal(info.pv[0]);
      this.collector.add(info);
      if (this.stopWanted || this.collector.nodes >= (this.go.limits.nodes ?? Infinity)) this.stop();
      return undefined;
    }
    const [command, move = ''] = wordsOf(line);
    if (command !== 'bestmove') return undefined;
    this.requireLegal(move);
    const last = this.collector.finish();
    if (!last) throw this.session.process.fail('moved without giving a score, so it cannot analyse.');
    return this.atLimit ?? last;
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

  private requireLegal(move: string): void {
    if (parseUci(this.go.position.legalMoves(), move) !== undefined) return;
    throw this.session.process.fail(`gave the illegal move "${move.slice(0, 20)}" in ${makeFen(this.go.position)}.`);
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
    const { patienceMs, process } = this.session;
    if (this.stopWanted || timeMs >= (limits.movetimeMs ?? limits.clock?.remainingMs ?? Infinity)) this.stop();

    // Without a limit, an engine that has solved the position waits in silence for `stop`.
    const mayBeSilent = this.collector.latest && (limits.depth ?? limits.nodes) === undefined;
    const silenceMs = timeMs - this.lastHeardMs;
    if (this.stopSentMs !== undefined && timeMs - this.stopSentMs > patienceMs) {
      process.fail(`did not answer "stop" within ${patienceMs / 1000} s.`);
    } else if (!mayBeSilent && silenceMs > patienceMs + this.lastHeardMs * QUIET_FACTOR) {
      process.fail(`has said nothing for ${Math.round(silenceMs / 1000)} s of its search.`);
    } else this.options.onProgress?.({ depth, nodes, timeMs });
  }
}

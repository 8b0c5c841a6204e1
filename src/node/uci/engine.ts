import { recentHistory } from '../../chess/history';
import {
  type Analysis,
  type Engine,
  EngineError,
  finishedAnalysis,
  onAbort,
  type SearchOptions,
  type SearchRequest,
} from '../../engine/engine';
import { TaskQueue } from '../../engine/queue';
import { makeGo, makePosition } from '../../engine/uci/commands';
import { searchEachMove } from '../../engine/uci/each-move';
import type { OptionValues } from '../../engine/uci/option';
import { UciSearch } from './search';
import { type UciProgram, UciSession } from './session';

export interface UciEngineSettings extends UciProgram {
  /** They win over `threads` and `hashMb`. */
  readonly options?: OptionValues;
  readonly threads?: number;
  readonly hashMb?: number;
}

/** Any UCI program, behind the same interface as the built-in engine. */
export class UciEngine implements Engine {
  private readonly queue = new TaskQueue();
  private session: UciSession | undefined;
  private ignoresSearchMoves = false;

  constructor(private readonly settings: UciEngineSettings) {}

  /** Starts the engine, sets its options, and resolves with the name that it gives itself. */
  identify(): Promise<string> {
    return this.queue.run(async () => {
      const session = await this.started();
      await session.synchronize();
      return session.name;
    });
  }

  search(request: SearchRequest, options: SearchOptions = {}): Promise<Analysis> {
    return this.queue.run(async () => {
      try {
        return await this.searchWithin(request, options);
      } catch (error) {
        await this.session?.process.close();
        throw error;
      }
    });
  }

  async dispose(): Promise<void> {
    this.queue.close();
    await this.session?.process.close();
  }

  /** Honours `searchMoves` whether or not the engine does. */
  private async searchWithin(request: SearchRequest, options: SearchOptions): Promise<Analysis> {
    const { searchMoves } = request;
    if (!searchMoves?.length) return this.go(request, options);
    if (!this.ignoresSearchMoves) {
      const controller = new AbortController();
      const stopListening = onAbort(options.signal, () => controller.abort());
      const onDepth = (analysis: Analysis): void => {
        this.ignoresSearchMoves ||= analysis.lines.some(({ moves: [move] }) => move && !searchMoves.includes(move));
        if (this.ignoresSearchMoves) controller.abort();
        else options.onDepth?.(analysis);
      };
      const analysis = await this.go(request, { ...options, onDepth, signal: controller.signal }).finally(
        stopListening,
      );
      if (!this.ignoresSearchMoves) return analysis;
    }
    const analysis = await searchEachMove(request, searchMoves, (each) => this.go(each, { signal: options.signal }));
    options.onDepth?.(analysis);
    return analysis;
  }

  private async go(request: SearchRequest, options: SearchOptions): Promise<Analysis> {
    const { limits, algorithm = 'selective' } = request;
    if (algorithm !== 'selective') throw new EngineError(`Only the built-in engine can search with ${algorithm}.`);
    const history = recentHistory(request);
    const position = history.start.playAll(history.moves);
    const moveCount = request.searchMoves?.length || position.legalMoves().length;
    if (moveCount === 0) return finishedAnalysis(position, algorithm);
    if (limits.depth === 0) throw new EngineError('Only the built-in engine can give a static score (depth 0).');

    const session = await this.started();
    const chess960 = history.start.isChess960;
    if (chess960 && !session.option('UCI_Chess960')) throw session.process.fail('does not play Chess960.');
    const mostLines = session.option('MultiPV') ? (session.option('MultiPV')?.max ?? Infinity) : 1;
    const lineCount = Math.min(request.lines ?? 1, moveCount, mostLines);
    session.prefer('UCI_Chess960', chess960);
    session.prefer('MultiPV', lineCount);
    if (request.fresh) session.process.send('ucinewgame');
    // Whatever is left of the last search, such as a second `bestmove`, comes before this answer.
    await session.synchronize();
    session.process.send(makePosition(history, chess960));
    return new UciSearch(session, { command: makeGo(request, chess960), position, limits, lineCount }, options).run();
  }

  private async started(): Promise<UciSession> {
    if (this.session && !this.session.process.failure) return this.session;
    const { threads, hashMb, options = {} } = this.settings;
    const session = new UciSession(this.settings);
    this.session = session;
    await session.greet();
    // A book move comes without a score.
    session.prefer('OwnBook', false);
    session.prefer('UCI_AnalyseMode', true);
    if (threads) session.prefer('Threads', threads);
    if (hashMb) session.prefer('Hash', hashMb);
    for (const [name, value] of Object.entries(options)) session.set(name, value);
    return session;
  }
}

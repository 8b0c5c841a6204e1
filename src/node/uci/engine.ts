import { currentPosition, type History, historyFrom, recentHistory } from '../../chess/history';
import { Position } from '../../chess/position';
import {
  type Analysis,
  type Engine,
  EngineError,
  finishedAnalysis,
  onAbort,
  PositionRefused,
  type SearchOptions,
  type SearchRequest,
} from '../../engine/engine';
import { TaskQueue } from '../../engine/queue';
import { makeGo, makePosition } from '../../engine/uci/commands';
import { searchEachMove } from '../../engine/uci/each-move';
import { MoveWithoutScore } from '../../engine/uci/move-without-score';
import type { OptionValues } from '../../engine/uci/option';
import { type Divide, totalOf } from '../../engine/uci/perft';
import { UciSearch } from './search';
import { type UciProgram, UciSession } from './session';

export interface UciEngineSettings extends UciProgram {
  /** They win over `threads` and `hashMb`. */
  readonly options?: OptionValues;
  readonly threads?: number;
  readonly hashMb?: number;
  /** Node limits are Plyline's own measure of effort and not the user's, so Leela gets their equal in its nodes. */
  readonly convertsNodes?: boolean;
}

/** Leela is about as strong as an alpha-beta engine that visits this many times as many nodes. */
const NODES_FOR_ONE_OF_LEELAS = 500;

/** Leela and its kin run a deep network, mostly on the graphics card, which one process fills. */
const isLikeLeela = (session: UciSession): boolean =>
  /^(lc0|leela|ceres)/i.test(session.name) || session.option('WeightsFile') !== undefined;

/** Any UCI program, behind the same interface as the built-in engine. */
export class UciEngine implements Engine {
  private readonly queue = new TaskQueue();
  private session: UciSession | undefined;
  private ignoresSearchMoves = false;
  private knowsPerft = false;
  private kinship: Promise<boolean> | undefined;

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
        if (error instanceof MoveWithoutScore) throw error;
        const hadPosition = this.session?.isSearching && this.session.process.hasExited;
        await this.session?.process.close();
        if (hadPosition && (await this.searchesTheStart())) throw new PositionRefused((error as Error).message);
        throw error;
      }
    });
  }

  isLikeLeela(): Promise<boolean> {
    this.kinship ??= this.queue.run(async () => isLikeLeela(await this.started()));
    return this.kinship;
  }

  /** The engine's own perft counts, for each first move. */
  divide(history: History, depth: number): Promise<Divide> {
    return this.queue.run(async () => {
      const session = await this.started();
      await this.setPosition(session, history);
      // Only a count that is due at once can tell a slow engine from one that ignores the command.
      if (!this.knowsPerft && depth > 1) await session.divide(1).then(() => this.setPosition(session, history));
      const counts = await session.divide(depth);
      this.knowsPerft = true;
      return counts;
    });
  }

  /** Resolves with nothing if `signal` stops it, which ends the process: engines do not hear `stop` in a count. */
  async perft(position: Position, depth: number, signal?: AbortSignal): Promise<number | undefined> {
    if (signal?.aborted) return undefined;
    const stopListening = onAbort(signal, () => void this.session?.process.close());
    try {
      return depth === 0 ? 1 : totalOf(await this.divide(historyFrom(position), depth));
    } catch (error) {
      if (signal?.aborted) return undefined;
      throw error;
    } finally {
      stopListening();
    }
  }

  async dispose(): Promise<void> {
    this.queue.close();
    await this.session?.process.close();
  }

  /** Tells an engine that ended over one position, as Stockfish does when it finds one impossible, from a broken one. */
  private searchesTheStart(): Promise<boolean> {
    if (this.queue.isClosed) return Promise.resolve(false);
    return this.go({ ...historyFrom(Position.start()), limits: { depth: 1 } }, {}).then(Boolean, () => false);
  }

  private async setPosition(session: UciSession, history: History): Promise<void> {
    const chess960 = history.start.isChess960;
    if (chess960 && !session.option('UCI_Chess960')) {
      throw new PositionRefused(`The engine ${session.process.name} does not play Chess960.`);
    }
    session.prefer('UCI_Chess960', chess960);
    // Whatever is left of the last search, such as a second `bestmove`, comes before this answer.
    await session.synchronize();
    session.process.send(makePosition(history, chess960));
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
    const { algorithm = 'selective' } = request;
    if (algorithm !== 'selective') throw new EngineError(`Only the built-in engine can search with ${algorithm}.`);
    const history = recentHistory(request);
    const position = currentPosition(history);
    const moveCount = request.searchMoves?.length || position.legalMoves().length;
    if (moveCount === 0) return finishedAnalysis(position, algorithm);
    if (request.limits.depth === 0)
      throw new EngineError('Only the built-in engine can give a static score (depth 0).');

    const session = await this.started();
    const mostLines = session.option('MultiPV') ? (session.option('MultiPV')?.max ?? Infinity) : 1;
    const lineCount = Math.min(request.lines ?? 1, moveCount, mostLines);
    session.prefer('MultiPV', lineCount);
    if (request.fresh) session.process.send('ucinewgame');
    await this.setPosition(session, history);
    const divisor = this.settings.convertsNodes && isLikeLeela(session) ? NODES_FOR_ONE_OF_LEELAS : 1;
    const limits = { ...request.limits, nodes: request.limits.nodes && Math.ceil(request.limits.nodes / divisor) };
    const command = makeGo({ ...request, limits }, history.start.isChess960);
    session.isSearching = true;
    const analysis = await new UciSearch(session, { command, position, limits, lineCount }, options).run();
    session.isSearching = false;
    if (analysis instanceof MoveWithoutScore) throw analysis;
    return analysis;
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
    if (threads && !isLikeLeela(session)) session.prefer('Threads', threads);
    if (hashMb) session.prefer('Hash', hashMb);
    for (const [name, value] of Object.entries(options)) session.set(name, value);
    return session;
  }
}

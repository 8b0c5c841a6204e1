import pLimit, { type LimitFunction } from 'p-limit';
import { type Analysis, type Engine, PositionRefused, type SearchOptions, type SearchRequest } from './engine';

/** An engine for a borrower, who may not end it. */
export type LentEngine = Pick<Engine, 'search'>;

/** Shares up to `size` engines, which start as they are needed. First come, first served. */
export class EnginePool implements Pick<Engine, 'search' | 'dispose'> {
  private readonly limit: LimitFunction;
  private readonly engines: Engine[] = [];
  private readonly idle: Engine[] = [];
  private readonly running = new Set<(cause: unknown) => void>();
  private ended?: { readonly cause: unknown };

  constructor(
    readonly size: number,
    private readonly createEngine: () => Engine,
  ) {
    this.limit = pLimit(size);
  }

  /**
   * Gives `work` one engine to itself, so that its searches share a table and nobody else's come between them.
   * A failure of an engine fails every search, now and later: a batch on a broken engine must not grind on.
   */
  lend<Result>(work: (engine: LentEngine) => Promise<Result>): Promise<Result> {
    return this.limit(async () => {
      this.throwIfEnded();
      const engine = this.idle.pop() ?? this.startEngine();
      try {
        return await work({ search: (request, options) => this.searchOn(engine, request, options) });
      } finally {
        this.idle.push(engine);
      }
    });
  }

  search(request: SearchRequest, options?: SearchOptions): Promise<Analysis> {
    return this.lend((engine) => engine.search(request, options));
  }

  get isEnded(): boolean {
    return this.ended !== undefined;
  }

  throwIfEnded(): void {
    if (this.ended) throw this.ended.cause;
  }

  /** Rejects the unfinished searches at once, so a search that was cut short is never taken for a result. */
  async dispose(): Promise<void> {
    this.end(new Error('The analysis was stopped.'));
    await Promise.all(this.engines.splice(0).map((engine) => engine.dispose()));
  }

  private startEngine(): Engine {
    const engine = this.createEngine();
    this.engines.push(engine);
    return engine;
  }

  private searchOn(engine: Engine, request: SearchRequest, options?: SearchOptions): Promise<Analysis> {
    if (this.ended) return Promise.reject(this.ended.cause);
    return new Promise((resolve, reject) => {
      this.running.add(reject);
      engine
        .search(request, options)
        .then(resolve, (error) => (error instanceof PositionRefused ? reject(error) : this.end(error)))
        .finally(() => this.running.delete(reject));
    });
  }

  private end(cause: unknown): void {
    this.ended ??= { cause };
    for (const reject of this.running) reject(this.ended.cause);
  }
}

import type { Analysis, Engine, SearchRequest } from './engine';

interface Waiting {
  readonly request: SearchRequest;
  readonly resolve: (analysis: Analysis) => void;
  readonly reject: (error: unknown) => void;
  next?: Waiting;
}

/** Shares searches among up to `size` engines, which start as they are needed. First come, first served. */
export class EnginePool implements Pick<Engine, 'search' | 'dispose'> {
  private readonly engines: Engine[] = [];
  private readonly idle: Engine[] = [];
  private readonly running = new Set<Waiting>();
  private first?: Waiting;
  private last?: Waiting;
  private ended?: { readonly cause: unknown };

  constructor(
    readonly size: number,
    private readonly createEngine: () => Engine,
  ) {}

  /** One failure fails every search, now and later: a batch on a broken engine must not grind on. */
  search(request: SearchRequest): Promise<Analysis> {
    if (this.ended) return Promise.reject(this.ended.cause);
    return new Promise((resolve, reject) => {
      const waiting = { request, resolve, reject };
      if (this.first && this.last) this.last.next = waiting;
      else this.first = waiting;
      this.last = waiting;
      const engine = this.idle.pop() ?? this.startEngine();
      if (engine) void this.work(engine);
    });
  }

  /** Rejects the unfinished searches at once, so a search that was cut short is never taken for a result. */
  async dispose(): Promise<void> {
    this.end(new Error('The analysis was stopped.'));
    await Promise.all(this.engines.splice(0).map((engine) => engine.dispose()));
  }

  private startEngine(): Engine | undefined {
    if (this.engines.length >= this.size) return undefined;
    const engine = this.createEngine();
    this.engines.push(engine);
    return engine;
  }

  private async work(engine: Engine): Promise<void> {
    for (let waiting = this.first; waiting; waiting = this.first) {
      this.first = waiting.next;
      this.running.add(waiting);
      await engine.search(waiting.request).then(waiting.resolve, (error) => this.end(error));
      this.running.delete(waiting);
    }
    this.idle.push(engine);
  }

  private end(cause: unknown): void {
    this.ended ??= { cause };
    for (const waiting of this.running) waiting.reject(cause);
    for (; this.first; this.first = this.first.next) this.first.reject(cause);
  }
}

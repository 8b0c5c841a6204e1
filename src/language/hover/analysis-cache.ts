import { LRUCache } from 'lru-cache';
import { historyAfterPass } from '../../analysis/explain/position/explanation/evidence';
import { currentPosition, type History, recentHistory } from '../../chess/history';
import type { Move } from '../../chess/move';
import type { Position } from '../../chess/position';
import type { Algorithm, Analysis, Engine, EngineLine, Limits } from '../../engine/engine';
import { delay } from '../../text/steps';

/** VS Code asks for a hover 150 ms before it shows one, and the answer still has to be explained, drawn and sent. */
const FREE_TIME_MS = 95;

/** Where starting the engine has used up the free time, the search still gets this much. */
const LEAST_SEARCH_MS = 30;

/** How long the search goes on behind the first, the second and every later hover of a position. */
const SEARCH_TIMES_MS = [1000, 2000, 4000];

/** For the threat: a glance before the search, which shows any short one, and a proper look after it. */
const GLANCE = { nodes: 6000, movetimeMs: 15 };
const LOOK = { nodes: 80_000, movetimeMs: 300 };

/** A search that was cut off before this depth can name a small threat and miss a mate in two. */
const LEAST_PASS_DEPTH = 5;

/** An engine that takes longer over the glance, so many times running, is spared it from then on. */
const SLOWEST_PASS_MS = 40;
const MOST_SLOW_GLANCES = 2;

const KEPT_POSITIONS = 2000;

export interface HoverAnalysis extends Analysis {
  /** What the opponent would play after a pass, if there has been time to look. */
  readonly afterPass?: EngineLine;
}

interface CachedAnalysis {
  best?: Analysis;
  afterPass?: EngineLine;
  shownDepth: number;
  finishedSearches: number;
}

interface RunningSearch {
  readonly known: CachedAnalysis;
  /** Settles when the engine first reports, which after a cold start is much later than the request. */
  readonly underWay: Promise<void>;
  readonly ended: Promise<void>;
}

/**
 * Quick analyses for the hover. A hover cannot change once it is shown, so a search answers after `FREE_TIME_MS`
 * and then carries on for a moment, which leaves a deeper result in the cache for the next hover.
 */
export class AnalysisCache {
  private readonly cache = new LRUCache<string, CachedAnalysis>({ max: KEPT_POSITIONS });
  private running: RunningSearch | undefined;
  /** Stops the last search, and the look for the threat that follows it. */
  private stop: AbortController | undefined;
  private slowGlances = 0;

  constructor(
    private readonly engine: Engine,
    private readonly algorithm: () => Algorithm,
  ) {}

  /** Never without a result, however long the engine takes to start. Rejects when the engine fails. */
  async analyse(start: Position, moves: readonly Move[]): Promise<HoverAnalysis> {
    // Without the earlier moves, transpositions share a result.
    const history = recentHistory({ start, moves });
    const known = this.recall(`${history.start.key} ${history.start.halfmoves} ${history.moves}`);
    const cached = known.best;
    const search = this.running?.known === known ? this.running : this.search(known, history);
    if (!cached || cached.depth <= known.shownDepth) {
      const searched = cached ?? search.underWay.then(() => delay(LEAST_SEARCH_MS));
      await Promise.race([search.ended, Promise.all([delay(FREE_TIME_MS), searched])]);
    }
    const best = known.best as Analysis;
    known.shownDepth = best.depth;
    return { ...best, afterPass: known.afterPass };
  }

  /** Drops every result, and stops the search. */
  clear(): void {
    this.stop?.abort();
    this.running = undefined;
    this.slowGlances = 0;
    this.cache.clear();
  }

  private recall(key: string): CachedAnalysis {
    const known = this.cache.get(key) ?? { shownDepth: -1, finishedSearches: 0 };
    this.cache.set(key, known);
    return known;
  }

  private search(known: CachedAnalysis, { start, moves }: History): RunningSearch {
    this.stop?.abort();
    const stop = new AbortController();
    this.stop = stop;
    let reported = (): void => {};
    const underWay = new Promise<void>((resolve) => {
      reported = resolve;
    });
    const keep = (analysis: Analysis): void => {
      if (analysis.depth >= (known.best?.depth ?? 0)) known.best = analysis;
      reported();
    };
    const movetimeMs = SEARCH_TIMES_MS[known.finishedSearches] ?? SEARCH_TIMES_MS.at(-1);
    if (this.slowGlances < MOST_SLOW_GLANCES && !known.afterPass)
      this.searchPass(known, { start, moves }, GLANCE, stop.signal);
    const ended = this.engine
      .search(
        { start, moves, limits: { movetimeMs }, algorithm: this.algorithm() },
        { signal: stop.signal, onDepth: keep },
      )
      .then((analysis) => {
        keep(analysis);
        if (stop.signal.aborted) return;
        if (known.finishedSearches++ === 0) this.searchPass(known, { start, moves }, LOOK, stop.signal);
      })
      .finally(() => {
        if (this.stop === stop) this.running = undefined;
      });
    // A failure after the hover has been shown has no one to tell; the next hover starts the engine afresh.
    ended.catch(() => {});
    this.running = { known, underWay, ended };
    return this.running;
  }

  private searchPass(known: CachedAnalysis, history: History, limits: Limits, signal: AbortSignal): void {
    const turned = historyAfterPass(currentPosition(history));
    if (!turned) return;
    this.engine.search({ ...turned, limits }, { signal }).then(
      ({ lines: [line], depth, timeMs }) => {
        if (limits === GLANCE) this.slowGlances = timeMs > SLOWEST_PASS_MS ? this.slowGlances + 1 : 0;
        const isSure = depth >= LEAST_PASS_DEPTH || limits === LOOK || (line && 'mate' in line.score);
        if (isSure && !signal.aborted) known.afterPass = line;
      },
      // The main search reports the engine's failure.
      () => {},
    );
  }
}

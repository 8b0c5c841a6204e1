// The one way to a review, for the editor, the command line and the library alike.
//
//   for await (const outcome of reviewer.reviewAll(games, { player: 'Tal' })) {
//     if (outcome.notice) tell(outcome.source, outcome.notice);
//     if (outcome.kind === 'reviewed') show(outcome.job.bare, outcome.review);
//   }

import { PositionRefused } from '../../engine/engine';
import type { EnginePool } from '../../engine/pool';
import { withCitedReasons } from '../assess/cited-verdicts';
import { reviewGame } from '../assess/review-game';
import type { SearchSettings } from '../assess/searches';
import type { GameReview } from '../review';
import { type Run, runGames } from '../run-games';
import { type Job, type JobOptions, type Notice, prepareGame, refuse, type Skipped } from './job';
import { type Folder, ReviewStore } from './store';

export interface Reviewed {
  readonly kind: 'reviewed';
  readonly job: Job;
  /** Of both sides, whichever was asked about. `forSide` leaves the other's verdicts out. */
  readonly review: GameReview;
  readonly notice?: Notice;
}

export type Outcome = Reviewed | Skipped;

export interface Storage {
  /** With none, nothing is kept. */
  readonly folder?: Folder;
  /** What sets the engine apart from the built-in one with its defaults, as plain data. */
  readonly describeEngine?: () => Promise<unknown>;
}

export class Reviewer {
  readonly store: ReviewStore;

  constructor(
    readonly pool: EnginePool,
    readonly settings: SearchSettings,
    { folder, describeEngine }: Storage = {},
  ) {
    const { limits, algorithm = 'selective' } = settings;
    this.store = new ReviewStore(folder, async () => [limits, algorithm, await describeEngine?.()]);
  }

  /** Keeps every engine busy, and yields in order. Memory does not grow with the input. */
  reviewAll<Source extends { readonly text: string }>(
    games: AsyncIterable<Source> | Iterable<Source>,
    options: JobOptions,
    progress?: Pick<Run<Source, never>, 'meter' | 'weightOf'>,
  ): AsyncIterable<Outcome & { readonly source: Source }> {
    return runGames(games, {
      ...progress,
      pool: this.pool,
      work: async (source, onProgress) => ({ ...(await this.review(source.text, options, onProgress)), source }),
    });
  }

  /** Searches only the lines that the store lacks. A position that another engine refuses costs this game alone. */
  async review(text: string, options: JobOptions, onProgress?: (share: number) => void): Promise<Outcome> {
    const job = prepareGame(text, options);
    if (job.kind === 'skipped') return job;
    try {
      const how = { ...this.settings, variations: options.variations, store: this.store };
      const own = await reviewGame(job.bare, this.pool, how, onProgress);
      const review = options.citedReasons ? await withCitedReasons(job.bare, own, this) : own;
      return { kind: 'reviewed', job, review, notice: job.notice };
    } catch (error) {
      if (error instanceof PositionRefused) return refuse(job, error.message);
      throw error;
    }
  }
}

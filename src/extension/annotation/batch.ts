// What every command that reviews games shares: the engines, a notification with progress, and the ways to stop.

import { EFFORTS, type Effort } from '../../analysis/assess/effort';
import type { Reviewer } from '../../analysis/reviewer/reviewer';
import { Meter } from '../../analysis/run-games';
import { EngineError } from '../../engine/engine';
import { sumOf } from '../../text/aggregate';
import { delay } from '../../text/steps';
import { withActivity } from '../activity';
import type { Engines } from '../engines/service';
import { showError } from '../notify';

export type Ending = 'done' | 'stopped' | 'failed';

export interface Batch {
  readonly reviewer: Reviewer;
  /** For games of these weights. It moves the notification's bar. */
  meter(weights: readonly number[], noun?: string): Meter;
  stop(): void;
  isStopped(): boolean;
}

export interface BatchPlan {
  /** Such as "Annotating". */
  readonly label: string;
  readonly effort: Effort;
  work(batch: Batch): Promise<void>;
  /** Runs however the searches ended, with `message` in the notification. */
  readonly last?: { readonly message: string; run(): Promise<void> };
}

export function runBatch(engines: Engines, { label, effort, work, last }: BatchPlan): Promise<Ending> {
  const reviewer = engines.createReviewer(EFFORTS[effort]);
  return withActivity(label, async (controller, show) => {
    const { signal } = controller;
    signal.addEventListener('abort', () => void reviewer.pool.dispose());
    const meter = (weights: readonly number[], noun?: string): Meter =>
      new Meter({ weight: sumOf(weights, Number), games: weights.length, noun }, ({ share, words }) =>
        show(words, share),
      );
    try {
      await work({ reviewer, meter, stop: () => controller.abort(), isStopped: () => signal.aborted });
      return signal.aborted ? 'stopped' : 'done';
    } catch (error) {
      if (signal.aborted) return 'stopped';
      if (!(error instanceof EngineError)) throw error;
      void showError(error.message);
      return 'failed';
    } finally {
      await reviewer.pool.dispose();
      if (last) show(last.message);
      await last?.run();
    }
  });
}

const LONGEST_TURN_MS = 10;

/** Games that need no search would otherwise hold the editor's thread for as long as they follow one another. */
export async function* inTurns<Item>(games: Iterable<Item>): AsyncGenerator<Item> {
  let turnStart = performance.now();
  for (const game of games) {
    yield game;
    if (performance.now() - turnStart < LONGEST_TURN_MS) continue;
    await delay();
    turnStart = performance.now();
  }
}

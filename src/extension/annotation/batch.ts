// What every command that reviews games shares: the engines, a notification with progress, and the ways to stop.

import * as vscode from 'vscode';
import { EFFORTS, type Effort } from '../../analysis/assess/effort';
import type { Reviewer } from '../../analysis/reviewer/reviewer';
import { Meter } from '../../analysis/run-games';
import { EngineError } from '../../engine/engine';
import { delay } from '../../text/steps';
import { trackActivity } from '../activity';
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

export async function runBatch(engines: Engines, { label, effort, work, last }: BatchPlan): Promise<Ending> {
  const reviewer = engines.createReviewer(EFFORTS[effort]);
  let ending: Ending = 'done';
  const stop = (): void => {
    ending = 'stopped';
    void reviewer.pool.dispose();
  };
  const activity = trackActivity(label, stop);
  const look = { location: vscode.ProgressLocation.Notification, title: label, cancellable: true };
  await vscode.window.withProgress(look, async (progress, cancellation) => {
    cancellation.onCancellationRequested(stop);
    let shown = 0;
    const meter = (weights: readonly number[], noun?: string): Meter =>
      new Meter(
        { weight: weights.reduce((sum, each) => sum + each, 0), games: weights.length, noun },
        ({ share, words }) => {
          progress.report({ message: words, increment: 100 * (share - shown) });
          shown = share;
        },
      );
    try {
      await work({ reviewer, meter, stop, isStopped: () => ending === 'stopped' });
    } catch (error) {
      if (ending !== 'done') return;
      if (!(error instanceof EngineError)) throw error;
      ending = 'failed';
      void showError(error.message);
    } finally {
      activity.dispose();
      await reviewer.pool.dispose();
      if (last) progress.report({ message: last.message });
      await last?.run();
    }
  });
  return ending;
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

import { setImmediate } from 'node:timers/promises';
import * as vscode from 'vscode';
import { describeTimeLeft, mapInOrder } from '../../analysis/run-games';
import { type Engine, EngineError } from '../../engine/engine';
import { createBatchEngines, type EngineSpec } from '../../node/create-engine';
import { trackActivity } from '../activity';
import { type Anchor, followAnchors } from '../documents/anchors';
import { gamesOf } from '../documents/games';
import { showError } from '../notify';
import type { Target } from './targets';

/** A game of a batch. The user may be typing, so it is found again by its first character whenever it is needed. */
export interface BatchGame extends Anchor {
  /** Its length when the batch began, as a measure of the work. */
  readonly weight: number;
}

export interface Batch {
  /** Such as "Annotating". */
  readonly label: string;
  readonly spec: EngineSpec;
  /** False calls the batch off. */
  begin?(): Promise<boolean>;
  analyse(game: BatchGame, engine: Pick<Engine, 'search'>, onProgress: (share: number) => void): Promise<void>;
  /** Runs however the batch ended, while its games are still being followed. */
  finish?(): Promise<void>;
}

export type Ending = 'done' | 'stopped' | 'failed';

/** The place and the current text of a game that an anchor is in. */
export function findGame(document: vscode.TextDocument, anchor: Anchor): { offset: number; text: string } | undefined {
  const games = gamesOf(document);
  const index = games.indexAt(anchor.offset);
  if (index === undefined) return undefined;
  const { start, end } = games.spanAt(index);
  return {
    offset: start,
    text: document.getText(new vscode.Range(document.positionAt(start), document.positionAt(end))),
  };
}

/** Analyses games on every core, with progress, until they are done, the user cancels or the file is closed. */
export async function runBatch({ document, indexes }: Target, batch: Batch): Promise<Ending> {
  const games = indexes.map((index): BatchGame => {
    const { start, end } = gamesOf(document).spanAt(index);
    return { offset: start, lost: false, weight: end - start };
  });
  const pool = createBatchEngines(batch.spec);
  let ending: Ending = 'done';
  const stop = (): void => {
    ending = 'stopped';
    void pool.dispose();
  };
  const watchers = vscode.Disposable.from(
    followAnchors(document, () => games),
    trackActivity(batch.label, stop),
    vscode.workspace.onDidCloseTextDocument((closed) => closed === document && document.isClosed && stop()),
  );
  const options = { location: vscode.ProgressLocation.Notification, title: batch.label, cancellable: true };
  try {
    if ((await batch.begin?.()) === false) return 'failed';
    await vscode.window.withProgress(options, async (progress, cancellation) => {
      cancellation.onCancellationRequested(stop);
      const meter = new Meter(games, progress);
      const analyse = async (game: BatchGame): Promise<void> => {
        const onProgress = meter.follow(game);
        await batch.analyse(game, pool, onProgress);
        onProgress(1);
      };
      for await (const _ of mapInOrder(games, pool.size + 1, analyse)) {
        meter.countGame();
        // Games that need no search would otherwise hold the thread for as long as they follow one another.
        await setImmediate();
        if (ending !== 'done') break;
      }
    });
  } catch (error) {
    if (ending === 'done') {
      if (!(error instanceof EngineError)) throw error;
      ending = 'failed';
      void showError(error.message);
    }
  } finally {
    await pool.dispose();
    await Promise.resolve(batch.finish?.()).finally(() => watchers.dispose());
  }
  return ending;
}

/** Shows the games done and the time left. */
class Meter {
  private readonly startedAt = performance.now();
  private readonly totalWeight: number;
  private share = 0;
  private gamesDone = 0;

  constructor(
    private readonly games: readonly BatchGame[],
    private readonly progress: vscode.Progress<{ message: string; increment: number }>,
  ) {
    this.totalWeight = games.reduce((sum, { weight }) => sum + weight, 0);
    this.show(0);
  }

  follow({ weight }: BatchGame): (share: number) => void {
    let reported = 0;
    return (share) => {
      this.show(((share - reported) * weight) / this.totalWeight);
      reported = share;
    };
  }

  countGame(): void {
    this.gamesDone++;
  }

  private show(step: number): void {
    this.share += step;
    const count = this.games.length > 1 ? `${this.gamesDone} of ${this.games.length} games` : '';
    const timeLeft = describeTimeLeft(this.share, performance.now() - this.startedAt);
    this.progress.report({ message: [count, timeLeft].filter(Boolean).join(', '), increment: 100 * step });
  }
}

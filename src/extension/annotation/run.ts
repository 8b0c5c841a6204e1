// The one path of Review and Annotate: games are reviewed on every core, and each command does its own with the results.

import * as vscode from 'vscode';
import { type AnnotateOptions, type Job, noticeOf, prepareGame, reviewJob } from '../../analysis/annotate/annotate';
import { EFFORTS } from '../../analysis/assess/effort';
import type { GameReview } from '../../analysis/review';
import { Meter, runGames } from '../../analysis/run-games';
import { EngineError } from '../../engine/engine';
import { type Anchor, followAnchors } from '../../language/anchors';
import { gamesOf } from '../../language/document-games';
import { delay } from '../../text/steps';
import { trackActivity } from '../activity';
import type { EditorDocument } from '../documents/document';
import type { Engines } from '../engines/service';
import { firstNote, showError, showWarning } from '../notify';
import type { Choices } from './settings';
import type { Target } from './targets';

/** The user may be typing, so a game is found again by its first character whenever it is needed. */
export interface ReviewedGame {
  readonly anchor: Anchor;
  readonly job: Job;
  readonly review: GameReview;
}

export interface Listener {
  /** Such as "Annotating". */
  readonly label: string;
  /** False calls the run off. */
  begin?(): Promise<boolean>;
  onReviewed(game: ReviewedGame): void;
  /** Runs however the searches ended, while the games are still being followed. */
  finish?(): Promise<void>;
}

/** A game with its length when the run began, as a measure of the work. */
type WeighedAnchor = Anchor & { readonly weight: number };

export type Ending = 'done' | 'stopped' | 'failed';

/** Games that need no search would otherwise hold the editor's thread for as long as they follow one another. */
const LONGEST_TURN_MS = 10;

export class ReviewRun {
  readonly options: AnnotateOptions;
  private readonly notes: string[] = [];

  constructor(
    readonly target: Target,
    private readonly engines: Engines,
    { effort, ...choices }: Choices,
  ) {
    const { letters } = target.document;
    // VS Code turns any line end into the document's own.
    this.options = { ...choices, letters, lineEnd: '\n', limits: EFFORTS[effort], algorithm: engines.algorithm() };
  }

  /** Goes on until the games are done, the user cancels or the file is closed. */
  async run(listener: Listener): Promise<Ending> {
    const { document, indexes } = this.target;
    const games = indexes.map((index) => {
      const { start, end } = gamesOf(document).spanAt(index);
      return { offset: start, lost: false, weight: end - start };
    });
    const following = followAnchors(document, () => games);
    try {
      return (await listener.begin?.()) === false ? 'failed' : await this.review(games, listener);
    } finally {
      following.dispose();
    }
  }

  private async review(games: readonly WeighedAnchor[], listener: Listener): Promise<Ending> {
    const { document } = this.target;
    const pool = this.engines.createPool();
    let ending: Ending = 'done';
    const stop = (): void => {
      ending = 'stopped';
      void pool.dispose();
    };
    const watchers = vscode.Disposable.from(
      trackActivity(listener.label, stop),
      vscode.workspace.onDidCloseTextDocument(() => document.isClosed && stop()),
    );
    const work = async (anchor: Anchor, onProgress: (share: number) => void): Promise<void> => {
      const { offset, text } = gameAtAnchor(document, anchor);
      const job = prepareGame(text, this.options);
      const review = job.kind === 'job' ? await reviewJob(job, pool, this.options, onProgress) : job;
      const notice = noticeOf('kind' in review ? review : job);
      if (notice) this.note(notice.message, offset + notice.offset);
      if (job.kind === 'job' && !('kind' in review)) listener.onReviewed({ anchor, job, review });
    };
    const look = { location: vscode.ProgressLocation.Notification, title: listener.label, cancellable: true };
    await vscode.window.withProgress(look, async (progress, cancellation) => {
      cancellation.onCancellationRequested(stop);
      try {
        let turnStart = performance.now();
        const meter = meterFor(
          games.map(({ weight }) => weight),
          progress,
        );
        for await (const _ of runGames(games, { pool, meter, weightOf: ({ weight }) => weight, work })) {
          if (ending !== 'done') break;
          if (performance.now() - turnStart < LONGEST_TURN_MS) continue;
          await delay();
          turnStart = performance.now();
        }
      } catch (error) {
        if (ending !== 'done') return;
        if (!(error instanceof EngineError)) throw error;
        ending = 'failed';
        void showError(error.message);
      } finally {
        watchers.dispose();
        await pool.dispose();
        if (listener.finish) progress.report({ message: 'writing at the next pause in typing' });
        await listener.finish?.();
      }
    });
    return ending;
  }

  /** Something to tell the user at the end. */
  note(message: string, offset?: number): void {
    const line = offset === undefined ? '' : `Line ${this.target.document.textDocument.positionAt(offset).line + 1}: `;
    this.notes.push(line + message);
  }

  /** Shows the first note, after `count` if there were several games, and logs the rest. False if there is none. */
  tellNotes(count: string): boolean {
    const note = firstNote(this.notes.splice(0));
    if (!note) return false;
    void showWarning(this.target.indexes.length > 1 ? `${count} ${note}` : note);
    return true;
  }
}

/** The place and the current text of the game that an anchor is in. The text is empty if no game is left. */
export function gameAtAnchor(document: EditorDocument, anchor: Anchor): { offset: number; text: string } {
  const games = gamesOf(document);
  const index = games.indexAt(anchor.offset);
  if (index === undefined) return { offset: 0, text: '' };
  const { start, end } = games.spanAt(index);
  return { offset: start, text: document.slice(start, end) };
}

export function meterFor(
  weights: readonly number[],
  progress: vscode.Progress<{ message: string; increment: number }>,
): Meter {
  let shown = 0;
  const weight = weights.reduce((sum, each) => sum + each, 0);
  return new Meter({ weight, games: weights.length }, ({ share, words }) => {
    progress.report({ message: words, increment: 100 * (share - shown) });
    shown = share;
  });
}

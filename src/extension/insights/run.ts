// Reviews a player's games for insights or puzzles, with progress and a cache in the extension's storage.

import * as vscode from 'vscode';
import { EFFORTS } from '../../analysis/assess/effort';
import { runGames } from '../../analysis/run-games';
import { type CacheStore, engineSignature, ReviewCache } from '../../collection/insights/review-cache';
import {
  type Choice,
  chooseGames,
  type Fault,
  type ReviewedGame,
  type Reviewer,
  reviewChosen,
  weightOf,
} from '../../collection/insights/reviews';
import { EngineError } from '../../engine/engine';
import type { EnginePool } from '../../engine/pool';
import { delay, runInSlices } from '../../text/steps';
import { trackActivity } from '../activity';
import { meterFor } from '../annotation/run';
import { readEffort } from '../annotation/settings';
import { lettersFor, nameOf } from '../documents/document';
import type { Engines } from '../engines/service';
import { firstNote, showError, showInfo, showWarning } from '../notify';
import type { Subject } from './choose';

export interface Services {
  readonly context: vscode.ExtensionContext;
  readonly engines: Engines;
}

function cacheStore({ context, engines }: Services): CacheStore {
  const { fs } = vscode.workspace;
  const at = (...path: string[]): vscode.Uri => vscode.Uri.joinPath(context.globalStorageUri, 'reviews', ...path);
  const bundles = [engines.platform.programs ? 'extension.js' : 'browser.js', 'engine-worker.js'];
  return {
    programs: () =>
      Promise.all(bundles.map((name) => fs.readFile(vscode.Uri.joinPath(context.extensionUri, 'dist', name)))),
    read: async (folder, name) => fs.readFile(at(folder, name)),
    write: async (folder, name, bytes) => fs.writeFile(at(folder, name), bytes),
    folders: async () => (await fs.readDirectory(at())).map(([name]) => name),
    remove: async (folder) => fs.delete(at(folder), { recursive: true }),
  };
}

function reviewerOf(services: Services, pool: EnginePool): Reviewer {
  const { enginePath, options } = services.engines.settings;
  const settings = { limits: EFFORTS[readEffort()], algorithm: services.engines.algorithm() };
  const describe = async (): Promise<unknown> => [
    settings,
    enginePath && [enginePath, options, await engineSignature(pool)],
  ];
  return { ...settings, pool, cache: new ReviewCache(cacheStore(services), describe), letters: lettersFor() };
}

function tell(faults: readonly Fault[]): void {
  const notes = faults.map(({ file, line, message }) => `${nameOf(vscode.Uri.parse(file))}, line ${line}: ${message}`);
  if (notes.length > 0) void showWarning(firstNote(notes));
}

/** The results of `work` on each game's review, in order. Absent if there is no game, or the run was stopped or failed. */
export async function reviewEach<Result>(
  services: Services,
  subject: Subject,
  label: string,
  work: (reviewed: ReviewedGame, reviewer: Reviewer) => Promise<Result>,
): Promise<{ readonly choice: Choice; readonly results: Result[] } | undefined> {
  const pool = services.engines.createPool();
  const reviewer = reviewerOf(services, pool);
  let isStopped = false;
  const stop = (): void => {
    isStopped = true;
    void pool.dispose();
  };
  const activity = trackActivity(label, stop);
  const look = { location: vscode.ProgressLocation.Notification, title: label, cancellable: true };
  return vscode.window.withProgress(look, async (progress, cancellation) => {
    cancellation.onCancellationRequested(stop);
    try {
      const options = { player: subject.player, letters: reviewer.letters };
      const choice = await runInSlices(chooseGames(await subject.games(), options), () => isStopped);
      if (!choice) return undefined;
      const [results, faults] = [[] as Result[], [...choice.faults]];
      const done = runGames(choice.games, {
        ...{ pool, weightOf, meter: meterFor(choice.games.map(weightOf), progress) },
        async work(game, onProgress) {
          // Games that need no search would otherwise hold the editor's thread for as long as they follow one another.
          await delay();
          const reviewed = await reviewChosen(game, reviewer, onProgress);
          return 'report' in reviewed ? { result: await work(reviewed, reviewer) } : reviewed;
        },
      });
      for await (const each of done) {
        if (isStopped) return undefined;
        if ('result' in each) results.push(each.result);
        else faults.push(each);
      }
      tell(faults);
      if (results.length > 0) return { choice, results };
      void showInfo('There is no game with moves to look at.');
    } catch (error) {
      if (isStopped) return undefined;
      if (!(error instanceof EngineError)) throw error;
      void showError(error.message);
    } finally {
      activity.dispose();
      await pool.dispose();
    }
  });
}

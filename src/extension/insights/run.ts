// Reviews a player's games for insights or puzzles.

import * as vscode from 'vscode';
import { type Choice, chooseGames } from '../../collection/insights/choose';
import { type Fault, reviewEach, type Work, weightOf } from '../../collection/insights/reviews';
import { runInSlices } from '../../text/steps';
import { inTurns, runBatch } from '../annotation/batch';
import { readEffort } from '../annotation/settings';
import { lettersFor, nameOf } from '../documents/document';
import { firstNote, showInfo, showWarning } from '../notify';
import type { Services } from '../services';
import type { Subject } from './choose';

function tell(faults: readonly Fault[]): void {
  const notes = faults.map(({ file, line, message }) => `${nameOf(vscode.Uri.parse(file))}, line ${line}: ${message}`);
  if (notes.length > 0) void showWarning(firstNote(notes));
}

/** The results of `work` on each game's review, in order. Absent if there is no game, or the run was stopped or failed. */
export async function workOnGames<Result>(
  services: Services,
  subject: Subject,
  label: string,
  work: Work<Result>,
): Promise<{ readonly choice: Choice; readonly results: Result[] } | undefined> {
  const [letters, results] = [lettersFor(), [] as Result[]];
  let choice: Choice | undefined;
  const ending = await runBatch(services.engines, {
    label,
    effort: readEffort(),
    async work({ reviewer, meter, isStopped }) {
      choice = await runInSlices(chooseGames(await subject.games(), { ...subject, letters }), isStopped);
      if (!choice) return;
      const faults = [...choice.faults];
      const how = { letters, work, meter: meter(choice.games.map(weightOf)), onFault: faults.push.bind(faults) };
      for await (const result of reviewEach(inTurns(choice.games), reviewer, how)) results.push(result);
      tell(faults);
    },
  });
  if (ending !== 'done' || !choice) return undefined;
  if (results.length > 0) return { choice, results };
  void showInfo('There is no game with moves to look at.');
  return undefined;
}

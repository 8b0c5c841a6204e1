import { prepareGame } from '../../analysis/annotate/annotate';
import { EFFORTS } from '../../analysis/assess/effort';
import { reviewGame } from '../../analysis/findings';
import { reportAssessments } from '../../analysis/report';
import { summaryOf } from '../../analysis/summary';
import type { Engines } from '../engines/service';
import { showInfo, showWarning } from '../notify';
import { findGame, runBatch } from './batch';
import { addReview } from './reviews';
import { readChoices } from './settings';
import { tellSummary } from './summary';
import type { Target } from './targets';

/** Analyses games and keeps the results in memory, for the views to show. The file is not changed. */
export async function reviewGames(target: Target, engines: Engines): Promise<void> {
  const { document, indexes } = target;
  const settings = { limits: EFFORTS[readChoices(document).effort], algorithm: engines.algorithm() };
  const summaries: string[] = [];
  const notes: string[] = [];
  const ending = await runBatch(target, {
    label: 'Reviewing',
    spec: engines.batchSpec(),
    async analyse(game, engine, onProgress) {
      const found = findGame(document, game);
      const job = found && prepareGame(found.text, {});
      if (!job || job.kind === 'nothing') return;
      if (job.kind !== 'job') {
        notes.push(`Line ${document.positionAt(found.offset + job.offset).line + 1}: ${job.message}`);
        return;
      }
      const assessments = await reviewGame(job.bare, engine, settings, onProgress);
      if (document.isClosed) return;
      addReview(document, game.offset, assessments);
      summaries.push(summaryOf(job.bare, reportAssessments(job.bare, assessments)).join(' '));
    },
  });
  if (ending !== 'done') return;
  const count = `Reviewed ${summaries.length} of ${indexes.length} games.`;
  if (notes[0]) void showWarning(indexes.length > 1 ? `${count} ${notes[0]}` : notes[0]);
  else if (summaries[0]) void tellSummary(indexes.length > 1 ? count : summaries[0]);
  else void showInfo('There are no moves to review.');
}

import { reportGame } from '../../analysis/report';
import { overviewOf } from '../../analysis/summary';
import type { Engines } from '../engines/service';
import { showInfo } from '../notify';
import { addReview } from './reviews';
import { ReviewRun } from './run';
import { readChoices } from './settings';
import { tellOverview } from './summary';
import type { Target } from './targets';

/** Keeps the games' reviews for the views to show. The file is not changed. */
export async function reviewGames(target: Target, engines: Engines): Promise<void> {
  const { document, indexes } = target;
  const run = new ReviewRun(target, engines, { effort: readChoices(document).effort, variations: true });
  let reviewed = 0;
  let overview = '';
  const ending = await run.run({
    label: 'Reviewing',
    onReviewed(anchor, { job: { bare }, review }) {
      addReview(document, anchor, review);
      reviewed++;
      if (indexes.length === 1) overview = overviewOf(bare, reportGame(bare, review)).join(' ');
    },
  });
  const count = `Reviewed ${reviewed} of ${indexes.length} games.`;
  if (ending !== 'done' || run.tellNotes(count)) return;
  if (reviewed > 0) tellOverview(indexes.length > 1 ? count : overview, target);
  else void showInfo('There are no moves to review.');
}

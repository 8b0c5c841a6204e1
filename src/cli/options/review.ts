import { type Command, Option } from 'commander';
import { EFFORTS, type Effort } from '../../analysis/assess/effort';
import type { Reviewer } from '../../analysis/reviewer/reviewer';
import { COLORS } from '../../chess/piece';
import { limitsFrom } from '../../engine/engine';
import { createReviewer, useReviewer } from '../../node/create-reviewer';
import { ProgressBar } from '../terminal/progress';
import { addPlayerOption } from './player';
import { addSearchOptions, readEngineSpec, type SearchFlags } from './search';

/** `--side` and `--player`, which make a `Whose`. */
export function addWhoseOptions(command: Command): Command {
  command.addOption(new Option('--side <SIDE>', "judge only this side's moves").choices(COLORS));
  return addPlayerOption(command, "judge only this player's moves, and pass over other games");
}

export interface ReviewFlags extends SearchFlags {
  readonly effort: Effort;
  readonly cache: boolean;
}

export function addReviewOptions(command: Command): Command {
  const effort = new Option('--effort <LEVEL>', 'how hard to look, unless a limit is given');
  command
    .addOption(effort.choices(Object.keys(EFFORTS)).default('normal'))
    .option('--no-cache', 'search every game again, and keep no review');
  return addSearchOptions(command, { jobs: true });
}

/** Gives `work` the reviewer that the flags ask for, and a progress bar. Both end with it. */
export async function withReviewer(
  flags: ReviewFlags,
  totalWeight: number | undefined,
  work: (reviewer: Reviewer, bar: ProgressBar) => Promise<void>,
): Promise<void> {
  const settings = { limits: limitsFrom(flags, EFFORTS[flags.effort]), algorithm: flags.algorithm };
  const reviewer = createReviewer(readEngineSpec(flags), settings, flags);
  const bar = new ProgressBar(totalWeight);
  await useReviewer(reviewer, undefined, () => work(reviewer, bar).finally(() => bar.stop()));
}

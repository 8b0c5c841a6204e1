import type { Command } from 'commander';
import { noticeOf, prepareGame, reviewJob } from '../analysis/annotate/annotate';
import { EFFORTS, type Effort } from '../analysis/assess/effort';
import { sidesOf, type Whose } from '../analysis/players';
import { reportGame } from '../analysis/report';
import { runGames } from '../analysis/run-games';
import { limitsFrom } from '../engine/engine';
import { createBatchEngines } from '../node/create-engine';
import { statIfPresent } from '../node/files/atomic-file';
import { displayName, listFiles } from '../node/files/input';
import { advance } from '../text/line-column';
import { rewrite } from './options/output';
import { addReadingOptions, type ReadingFlags } from './options/reading';
import { addEffortOption, addWhoseOptions } from './options/review';
import { addSearchOptions, readEngineSpec, type SearchFlags } from './options/search';
import { gamesIn, type NumberedGame } from './report';
import { EXIT_BAD_INPUT } from './terminal/exit';
import { ProgressBar } from './terminal/progress';
import { ReportPrinter } from './terminal/report-printer';

interface Flags extends SearchFlags, ReadingFlags, Whose {
  readonly effort: Effort;
  readonly json?: boolean;
}

export function addReviewCommand(program: Command): void {
  const command = program
    .command('review')
    .description('judge games as annotate does, and print the verdicts with their reasons; no file is changed')
    .argument('<FILE...>', 'PGN files, or folders of them')
    .option('--json', "print each game's tags, figures and moves, and the totals, as one JSON value");
  addSearchOptions(addReadingOptions(addWhoseOptions(addEffortOption(command))), { jobs: true }).action(review);
}

async function review(paths: string[], flags: Flags): Promise<void> {
  const options = { limits: limitsFrom(flags, EFFORTS[flags.effort]), algorithm: flags.algorithm };
  const pool = createBatchEngines(readEngineSpec(flags), flags.jobs);
  const files = await listFiles(paths);
  const bar = new ProgressBar(await totalBytes(files));
  const weightOf = ({ source }: NumberedGame): number => source.toBytes().length;
  const work = async (game: NumberedGame, onProgress: (share: number) => void) => {
    const job = prepareGame(game.source.text, flags);
    return { ...game, job, review: job.kind === 'job' ? await reviewJob(job, pool, options, onProgress) : job };
  };
  await rewrite(undefined, async (output) => {
    const printer = new ReportPrinter(output, { ...flags, files });
    const reviewed = runGames(gamesIn(files, flags), { pool, meter: bar.meter, weightOf, work });
    for await (const { file, number, source, job, review } of reviewed) {
      const notice = noticeOf('kind' in review ? review : job);
      if (notice?.isError) process.exitCode = EXIT_BAD_INPUT;
      if (notice) {
        const { line, column } = advance(source, source.text.slice(0, notice.offset));
        await bar.aside(() => console.error(`${displayName(file)}:${line}:${column}: ${notice.message}`));
      }
      if (job.kind !== 'job' || 'kind' in review) continue;
      const [game, report] = [job.bare, reportGame(job.bare, review)];
      await bar.aside(() =>
        printer.print({ file, number, line: source.line, game, report, sides: sidesOf(game, flags) }),
      );
    }
    bar.stop();
    await printer.finish();
  }).finally(() => {
    bar.stop();
    return pool.dispose();
  });
}

/** Absent where a pipe makes it unknown. */
async function totalBytes(files: readonly string[]): Promise<number | undefined> {
  if (files.includes('-')) return undefined;
  const stats = await Promise.all(files.map((file) => statIfPresent(file).catch(() => undefined)));
  return stats.reduce((sum, each) => sum + (each?.size ?? 0), 0) || undefined;
}

import type { Command } from 'commander';
import { objectionsTo } from '../analysis/findings';
import { sidesOf, type Whose } from '../analysis/players';
import { reportGame } from '../analysis/report';
import { forSide } from '../analysis/review';
import { statIfPresent } from '../node/files/atomic-file';
import { listFiles } from '../node/files/input';
import { sumOf } from '../text/aggregate';
import { rewrite } from './options/output';
import { addReadingOptions, type ReadingFlags } from './options/reading';
import { addReviewOptions, addWhoseOptions, type ReviewFlags, withReviewer } from './options/review';
import { gamesIn, type NumberedGame } from './report';
import { tellNotice } from './terminal/messages';
import { ReportPrinter } from './terminal/report-printer';

interface Flags extends ReviewFlags, ReadingFlags, Whose {
  readonly json?: boolean;
  readonly variations?: boolean;
}

export function addReviewCommand(program: Command): void {
  const command = program
    .command('review')
    .description('judge games as annotate does, and print the verdicts with their reasons; no file is changed')
    .argument('<FILE...>', 'PGN files, or folders of them')
    .option('--variations', "also check the author's variations and glyphs")
    .option('--json', "print each game's tags, figures and moves, and the totals, as one JSON value");
  addReviewOptions(addReadingOptions(addWhoseOptions(command))).action(review);
}

async function review(paths: string[], flags: Flags): Promise<void> {
  const files = await listFiles(paths);
  async function* games(): AsyncGenerator<NumberedGame & { readonly text: string }> {
    for await (const game of gamesIn(files, flags)) yield { ...game, text: game.source.text };
  }
  const weightOf = ({ source }: NumberedGame): number => source.toBytes().length;
  await withReviewer(flags, await totalBytes(files), (reviewer, bar) =>
    rewrite(undefined, async (output) => {
      const printer = new ReportPrinter(output, { ...flags, files });
      for await (const outcome of reviewer.reviewAll(games(), flags, { meter: bar.meter, weightOf })) {
        const { file, number, source } = outcome.source;
        await bar.aside(async () => {
          tellNotice(file, source, outcome.notice);
          if (outcome.kind === 'skipped') return;
          const { bare: game, side } = outcome.job;
          const report = reportGame(game, forSide(outcome.review, side));
          const objections = flags.variations ? objectionsTo(outcome, source) : undefined;
          const sides = sidesOf(game, flags);
          await printer.print({ file, number, line: source.line, game, report, sides, objections });
        });
      }
      bar.stop();
      await printer.finish();
    }),
  );
}

/** Absent where a pipe makes it unknown. */
export async function totalBytes(files: readonly string[]): Promise<number | undefined> {
  if (files.includes('-')) return undefined;
  const stats = await Promise.all(files.map((file) => statIfPresent(file).catch(() => undefined)));
  return sumOf(stats, (each) => each?.size ?? 0) || undefined;
}

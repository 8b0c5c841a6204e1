import { type Command, Option } from 'commander';
import { type AnnotateOptions, annotationOf } from '../analysis/annotate/annotate';
import { EVALUATIONS } from '../analysis/annotate/write';
import { describeContradictions } from '../analysis/contradictions';
import { type Notice, prepareGame } from '../analysis/reviewer/job';
import type { Reviewer } from '../analysis/reviewer/reviewer';
import type { Output } from '../node/files/output';
import { type FileGame, readPgnFile } from '../node/files/pgn-file';
import { lineBreakOf } from '../text/spacing';
import { addOutputOptions, editedBytes, type OutputFlags, outputPath, rewrite } from './options/output';
import { addReadingOptions, type ReadingFlags } from './options/reading';
import { addReviewOptions, addWhoseOptions, type ReviewFlags, withReviewer } from './options/review';
import { totalBytes } from './review';
import { tellNotice } from './terminal/messages';
import type { ProgressBar } from './terminal/progress';

type Flags = ReviewFlags & OutputFlags & ReadingFlags & AnnotateOptions;

export function addAnnotateCommand(program: Command): void {
  const command = program
    .command('annotate')
    .description('add evaluations, verdicts with their reasons, and better lines')
    .argument('<FILE>', 'a PGN file');
  const evaluations = new Option('--evaluations <WHICH>', 'the moves that get an evaluation');
  addWhoseOptions(addReadingOptions(addOutputOptions(command)))
    .addOption(evaluations.choices(EVALUATIONS).default('all'))
    .option('--replace-evaluations', "delete the file's own evaluations for good, and write new ones")
    .option('--variations', 'annotate the variations too');
  addReviewOptions(command)
    .addHelpText('after', '\nAn interrupted run with -o or --in-place goes on where it stopped when you run it again.')
    .action(annotate);
}

async function annotate(file: string, flags: Flags): Promise<void> {
  const { side, player, names, evaluations, replaceEvaluations, variations, letters, encoding } = flags;
  const options = { side, player, names, evaluations, replaceEvaluations, variations, letters, encoding };
  const path = outputPath(file, flags);
  await withReviewer(flags, await totalBytes([file]), async (reviewer, bar) => {
    const settings = path && JSON.stringify([await reviewer.store.fingerprint(), options]);
    await rewrite(path, (output) => new Run(file, options, reviewer, bar).writeTo(output), settings);
  });
}

interface Source {
  readonly game: FileGame;
  /** Empty for a part of the file that is no game. */
  readonly text: string;
  /** The file's first, for a game that has none of its own. */
  readonly lineEnd?: string;
}

class Run {
  private resumed = 0;
  private annotated = 0;
  private contradictions = 0;

  constructor(
    private readonly file: string,
    private readonly options: AnnotateOptions & ReadingFlags,
    private readonly reviewer: Reviewer,
    private readonly bar: ProgressBar,
  ) {}

  async writeTo(output: Output): Promise<void> {
    const { bar, reviewer, options, file } = this;
    const progress = { meter: bar.meter, weightOf: ({ game }: Source): number => game.toBytes().length };
    try {
      for await (const outcome of reviewer.reviewAll(
        this.gamesLeft(output),
        { ...options, citedReasons: true },
        progress,
      )) {
        const { game, lineEnd } = outcome.source;
        const { edits, contradictions = 0, notice } = annotationOf(outcome, { ...options, lineEnd });
        if (edits) this.annotated++;
        this.contradictions += contradictions;
        await this.report(game, notice);
        await bar.aside(() => output.write(editedBytes(file, game, edits ?? []), game.toBytes()));
      }
    } finally {
      bar.stop();
    }
    if (this.annotated + this.resumed === 0 && options.player !== undefined) {
      console.error(`plyline: No game of "${options.player}" was annotated.`);
    }
    if (this.contradictions > 0) {
      console.error(
        `plyline: ${describeContradictions(this.contradictions)} Add --replace-evaluations to replace them.`,
      );
    }
  }

  /** Passes over the games that an interrupted run has finished, but reports their errors again. */
  private async *gamesLeft(output: Output): AsyncGenerator<Source> {
    let lineEnd: string | undefined;
    let isResuming = true;
    for await (const game of readPgnFile(this.file, this.options)) {
      const text = game.isGame ? game.text : '';
      lineEnd ??= lineBreakOf(game.text);
      if (isResuming) {
        const input = game.toBytes();
        if (await output.recall?.(input)) {
          await this.report(game, prepareGame(text, this.options).notice);
          this.resumed++;
          this.bar.meter.skip(input.length);
          continue;
        }
        isResuming = false;
        if (this.resumed > 0)
          await this.bar.aside(() => console.error(`plyline: Going on after game ${this.resumed}.`));
      }
      yield { game, text, lineEnd };
    }
  }

  private report(game: FileGame, notice: Notice | undefined): Promise<void> {
    const isGuessed = notice?.isError && !this.options.encoding && game.encoding === 'windows-1252';
    const hint = isGuessed ? ' It was read as Windows-1252; name another encoding with --encoding.' : '';
    return this.bar.aside(() => tellNotice(this.file, game, notice, hint));
  }
}

import { type Command, Option } from 'commander';
import { version } from '../../package.json';
import { type AnnotateOptions, annotateGame, type Job, noticeOf, prepareGame } from '../analysis/annotate/annotate';
import { EVALUATIONS } from '../analysis/annotate/write';
import { EFFORTS, type Effort } from '../analysis/assess/effort';
import { countContradictions, describeContradictions } from '../analysis/contradictions';
import { runGames } from '../analysis/run-games';
import { limitsFrom } from '../engine/engine';
import type { EnginePool } from '../engine/pool';
import { createBatchEngines } from '../node/create-engine';
import { statIfPresent } from '../node/files/atomic-file';
import { displayName } from '../node/files/input';
import type { Output } from '../node/files/output';
import { type FileGame, readPgnFile } from '../node/files/pgn-file';
import { advance } from '../text/line-column';
import { addOutputOptions, editedBytes, type OutputFlags, outputPath, rewrite } from './options/output';
import { addReadingOptions, type ReadingFlags } from './options/reading';
import { addEffortOption, addWhoseOptions } from './options/review';
import { addSearchOptions, readEngineSpec, type SearchFlags } from './options/search';
import { EXIT_BAD_INPUT } from './terminal/exit';
import { ProgressBar } from './terminal/progress';

interface Flags
  extends SearchFlags,
    OutputFlags,
    ReadingFlags,
    Pick<AnnotateOptions, 'side' | 'player' | 'evaluations' | 'replaceEvaluations' | 'variations'> {
  readonly effort: Effort;
}

export function addAnnotateCommand(program: Command): void {
  const command = program
    .command('annotate')
    .description('add evaluations, verdicts with their reasons, and better lines')
    .argument('<FILE>', 'a PGN file');
  const evaluations = new Option('--evaluations <WHICH>', 'the moves that get an evaluation');
  addWhoseOptions(addEffortOption(addReadingOptions(addOutputOptions(command))))
    .addOption(evaluations.choices(EVALUATIONS).default('all'))
    .option('--replace-evaluations', "delete the file's own evaluations for good, and write new ones")
    .option('--variations', 'annotate the variations too');
  addSearchOptions(command, { jobs: true })
    .addHelpText('after', '\nAn interrupted run with -o or --in-place goes on where it stopped when you run it again.')
    .action(annotate);
}

async function annotate(file: string, flags: Flags): Promise<void> {
  const { side, player, evaluations, replaceEvaluations, variations, algorithm, letters, encoding } = flags;
  const limits = limitsFrom(flags, EFFORTS[flags.effort]);
  const options = { limits, algorithm, side, player, evaluations, replaceEvaluations, variations, letters, encoding };
  const spec = readEngineSpec(flags);
  const path = outputPath(file, flags);
  const pool = createBatchEngines(spec, flags.jobs);
  const size = file === '-' ? undefined : (await statIfPresent(file).catch(() => undefined))?.size;
  const run = new Run(file, options, pool, new ProgressBar(size || undefined));
  const settings = JSON.stringify({ version, options, engine: { ...spec, workerPath: undefined } });
  await rewrite(path, (output) => run.writeTo(output), settings).finally(() => pool.dispose());
}

class Run {
  private resumed = 0;
  private annotated = 0;
  private contradictions = 0;
  /** The file's first, for a game that has none of its own. */
  private lineEnd: string | undefined;

  constructor(
    private readonly file: string,
    private readonly options: AnnotateOptions & ReadingFlags,
    private readonly pool: EnginePool,
    private readonly bar: ProgressBar,
  ) {}

  async writeTo(output: Output): Promise<void> {
    const { bar, pool, options, file } = this;
    const work = async (game: FileGame, onProgress: (share: number) => void) => {
      const withLineEnd = { ...options, lineEnd: this.lineEnd };
      return { game, result: game.isGame ? await annotateGame(game.text, pool, withLineEnd, onProgress) : undefined };
    };
    const weightOf = (game: FileGame): number => game.toBytes().length;
    try {
      for await (const { game, result } of runGames(this.gamesLeft(output), {
        pool,
        meter: bar.meter,
        weightOf,
        work,
      })) {
        const done = result?.kind === 'annotated' ? result : undefined;
        if (done) this.annotated++;
        if (done) this.contradictions += countContradictions(done.job.bare, done.review, done.job.side);
        if (result) await this.report(game, noticeOf(result.kind === 'annotated' ? result.job : result));
        await bar.aside(() => output.write(editedBytes(file, game, done?.edits ?? []), game.toBytes()));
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
  private async *gamesLeft(output: Output): AsyncGenerator<FileGame> {
    let isResuming = true;
    for await (const game of readPgnFile(this.file, this.options)) {
      this.lineEnd ??= /\r\n|\n|\r/.exec(game.text)?.[0];
      if (isResuming) {
        const input = game.toBytes();
        if (await output.recall?.(input)) {
          if (game.isGame) await this.report(game, noticeOf(prepareGame(game.text, this.options)));
          this.resumed++;
          this.bar.meter.skip(input.length);
          continue;
        }
        isResuming = false;
        if (this.resumed > 0) await this.say(`plyline: Going on after game ${this.resumed}.`);
      }
      yield game;
    }
  }

  private async report(game: FileGame, notice: Job['fault']): Promise<void> {
    if (!notice) return;
    const { line, column } = advance(game, game.text.slice(0, notice.offset));
    if (notice.isError) process.exitCode = EXIT_BAD_INPUT;
    const isGuessed = notice.isError && !this.options.encoding && game.encoding === 'windows-1252';
    const hint = isGuessed ? ' It was read as Windows-1252; name another encoding with --encoding.' : '';
    await this.say(`${displayName(this.file)}:${line}:${column}: ${notice.message}${hint}`);
  }

  private say(message: string): Promise<void> {
    return this.bar.aside(() => console.error(message));
  }
}

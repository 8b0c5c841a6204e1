import { type Command, Option } from 'commander';
import { version } from '../../package.json';
import { type AnnotateOptions, annotateGame, prepareGame, type Refusal } from '../analysis/annotate/annotate';
import { EVALUATIONS } from '../analysis/annotate/write';
import { EFFORTS, type Effort } from '../analysis/assess/effort';
import { mapInOrder } from '../analysis/run-games';
import { COLORS } from '../chess/piece';
import type { EnginePool } from '../engine/pool';
import { createBatchEngines } from '../node/create-engine';
import { statIfPresent } from '../node/files/atomic-file';
import { displayName } from '../node/files/input';
import type { Output } from '../node/files/output';
import { type FileGame, readPgnFile } from '../node/files/pgn-file';
import { advance } from '../text/line-column';
import { addOutputOptions, editedBytes, type OutputFlags, outputPath, rewrite } from './options/output';
import { addSearchOptions, readEngineSpec, readLimits, type SearchFlags } from './options/search';
import { EXIT_BAD_INPUT, interruptSignal } from './terminal/exit';
import { ProgressBar } from './terminal/progress';

interface Flags
  extends SearchFlags,
    OutputFlags,
    Pick<AnnotateOptions, 'side' | 'player' | 'evaluations' | 'variations'> {
  readonly effort: Effort;
}

const EXIT_INTERRUPTED = 130;

export function addAnnotateCommand(program: Command): void {
  const command = program
    .command('annotate')
    .description('add evaluations, verdicts with their reasons, and better lines')
    .argument('<FILE>', 'a PGN file');
  const effort = new Option('--effort <LEVEL>', 'how hard to look, unless a limit is given');
  const evaluations = new Option('--evaluations <WHICH>', 'the moves that get an evaluation');
  addOutputOptions(command)
    .addOption(effort.choices(Object.keys(EFFORTS)).default('normal'))
    .addOption(new Option('--side <SIDE>', "judge only this side's moves").choices(COLORS))
    .option('--player <NAME>', "judge only this player's moves, and leave other games alone")
    .addOption(evaluations.choices(EVALUATIONS).default('all'))
    .option('--variations', 'annotate the variations too');
  addSearchOptions(command, { jobs: true })
    .addHelpText('after', '\nAn interrupted run with -o or --in-place goes on where it stopped when you run it again.')
    .action(annotate);
}

async function annotate(file: string, flags: Flags): Promise<void> {
  const { side, player, evaluations, variations, algorithm } = flags;
  const limits = readLimits(flags, EFFORTS[flags.effort]);
  const options = { limits, algorithm, side, player, evaluations, variations };
  const spec = readEngineSpec(flags);
  const path = outputPath(file, flags);
  const pool = createBatchEngines(spec, flags.jobs);
  // With a pipe for input there may be nothing to wake the run, so Ctrl+C keeps its usual effect there.
  const size = file === '-' ? undefined : (await statIfPresent(file).catch(() => undefined))?.size;
  const interrupt = path !== undefined && size ? interruptSignal() : undefined;
  interrupt?.addEventListener('abort', () => void pool.dispose());
  const run = new Run(file, options, pool, new ProgressBar(size || undefined));
  try {
    const settings = JSON.stringify({ version, options, ...spec, workerPath: undefined });
    await rewrite(path, (output) => run.writeTo(output), settings);
  } catch (error) {
    if (!interrupt?.aborted) throw error;
    process.exitCode = EXIT_INTERRUPTED;
  } finally {
    await pool.dispose();
  }
}

class Run {
  private resumed = 0;
  private annotated = 0;

  constructor(
    private readonly file: string,
    private readonly options: AnnotateOptions,
    private readonly pool: EnginePool,
    private readonly bar: ProgressBar,
  ) {}

  async writeTo(output: Output): Promise<void> {
    const { bar, pool, options } = this;
    const annotateOne = async (game: FileGame) => {
      const input = game.toBytes();
      const onProgress = bar.follow(input.length);
      const result = await annotateGame(game.text, pool, options, onProgress);
      onProgress(1);
      return { game, input, result };
    };
    try {
      for await (const { game, input, result } of mapInOrder(this.gamesLeft(output), pool.size + 1, annotateOne)) {
        if (result.kind === 'annotated') this.annotated++;
        else if (result.kind !== 'nothing') await this.report(game, result);
        if (game.isGame) bar.countGame();
        await bar.aside(() =>
          output.write(editedBytes(this.file, game, result.kind === 'annotated' ? result.edits : []), input),
        );
      }
    } finally {
      bar.stop();
    }
    if (this.annotated + this.resumed === 0 && options.player !== undefined) {
      console.error(`plyline: No game of "${options.player}" was annotated.`);
    }
  }

  /** Passes over the games that an interrupted run has finished, but reports their errors again. */
  private async *gamesLeft(output: Output): AsyncGenerator<FileGame> {
    let isResuming = true;
    for await (const game of readPgnFile(this.file)) {
      if (isResuming) {
        const input = game.toBytes();
        if (await output.recall?.(input)) {
          await this.passOver(game, input.length);
          continue;
        }
        isResuming = false;
        if (this.resumed > 0) await this.say(`plyline: Going on after game ${this.resumed}.`);
      }
      yield game;
    }
  }

  private async passOver(game: FileGame, bytes: number): Promise<void> {
    const prepared = prepareGame(game.text, this.options);
    if (prepared.kind === 'error' || prepared.kind === 'unsupported') await this.report(game, prepared);
    this.resumed++;
    this.bar.skip(bytes);
    this.bar.countGame();
  }

  private report(game: FileGame, { kind, offset, message }: Refusal): Promise<void> {
    const { line, column } = advance(game, game.text.slice(0, offset));
    if (kind === 'error') process.exitCode = EXIT_BAD_INPUT;
    return this.say(`${displayName(this.file)}:${line}:${column}: ${message}`);
  }

  private say(message: string): Promise<void> {
    return this.bar.aside(() => console.error(message));
  }
}

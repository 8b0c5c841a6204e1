import type { Command } from 'commander';
import { sidesOf, type Whose } from '../analysis/players';
import { readReview } from '../analysis/read-review';
import { whyTooLong, withFigures } from '../analysis/report';
import { FileError, listFiles } from '../node/files/input';
import { type FileGame, readPgnFile } from '../node/files/pgn-file';
import { parseGame } from '../pgn/read/parse';
import { locateProblems } from '../pgn/read/problems';
import { storedScores } from '../pgn/stored-scores';
import { errorsOf, isEmpty } from '../pgn/tree';
import { rewrite } from './options/output';
import { addReadingOptions, type ReadingFlags } from './options/reading';
import { addWhoseOptions } from './options/review';
import { reportFailure } from './terminal/exit';
import { tell, tellProblem } from './terminal/messages';
import { ReportPrinter } from './terminal/report-printer';

interface Flags extends ReadingFlags, Whose {
  readonly json?: boolean;
}

export function addReportCommand(program: Command): void {
  const command = program
    .command('report')
    .description('give verdicts and accuracy from the scores in the comments, with no search')
    .argument('<FILE...>', 'PGN files, or folders of them')
    .option('--json', "print each game's figures and moves, and the totals, as one JSON value");
  addReadingOptions(addWhoseOptions(command)).action(report);
}

async function report(paths: string[], flags: Flags): Promise<void> {
  const files = await listFiles(paths);
  await rewrite(undefined, async (output) => {
    const printer = new ReportPrinter(output, { ...flags, files });
    for await (const { file, number, source } of gamesIn(files, flags)) {
      const refusal = whyTooLong(source.text);
      if (refusal) {
        tell(file, source, `${refusal} This one was left out.`);
        continue;
      }
      const game = parseGame(source.text, flags);
      const sides = sidesOf(game, flags);
      if (isEmpty(game) || sides.length === 0) continue;
      const scores = storedScores(game);
      const problems = [...errorsOf(game), ...scores.problems].sort((one, other) => one.start - other.start);
      for (const problem of locateProblems({ text: game.text, problems }, source)) tellProblem(file, problem);
      const report = withFigures(readReview(game, scores));
      await printer.print({ file, number, line: source.line, game, report, sides });
    }
    await printer.finish();
  });
}

export interface NumberedGame {
  readonly file: string;
  /** From 1 in each file. */
  readonly number: number;
  readonly source: FileGame;
}

/** Among several files, one that cannot be read is reported and costs only its own games. */
export async function* gamesIn(files: readonly string[], flags: ReadingFlags): AsyncGenerator<NumberedGame> {
  for (const file of files) {
    let number = 0;
    try {
      for await (const source of readPgnFile(file, flags)) if (source.isGame) yield { file, number: ++number, source };
    } catch (error) {
      if (!(error instanceof FileError) || files.length === 1) throw error;
      reportFailure(error);
    }
  }
}

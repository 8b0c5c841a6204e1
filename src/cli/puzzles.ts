import { basename } from 'node:path';
import type { Command } from 'commander';
import { PUZZLE_TAG } from '../collection/header';
import { type Fault, reviewEach, type Work, weightOf } from '../collection/insights/reviews';
import type { PuzzleOptions } from '../collection/puzzles/find';
import { makePuzzles, PuzzleWriter, type WrittenPuzzle } from '../collection/puzzles/write';
import { listFiles, readsFrom } from '../node/files/input';
import { holdsGameWithout } from '../node/files/pgn-file';
import { sumOf } from '../text/aggregate';
import { type OutputFlags, outputPath, rewrite } from './options/output';
import { withReviewer } from './options/review';
import { UsageError } from './terminal/exit';
import { addManyReviewsOptions, type ManyReviewsFlags, readChosenGames, tellFault } from './terminal/many-reviews';

export function addPuzzlesCommand(program: Command): void {
  const command = program
    .command('puzzles')
    .description('write the mistakes and blunders as PGN puzzles')
    .argument('<FILE...>', 'PGN files, or folders of them')
    .option('-o, --output <OUT>', 'write to this file instead of standard output')
    .option('--one-answer', 'keep to the mistakes that had one clear answer');
  addManyReviewsOptions(command).action(puzzles);
}

async function puzzles(paths: string[], flags: ManyReviewsFlags & OutputFlags & PuzzleOptions): Promise<void> {
  const path = outputPath('', flags);
  const files = await listFiles(paths);
  if (path !== undefined) await refuseToReplaceGames(path, files, flags);
  const { games } = await readChosenGames(files, flags);
  const writer = new PuzzleWriter(flags);
  const work: Work<WrittenPuzzle[]> = (reviewed, reviewer) =>
    makePuzzles(reviewed, reviewer, basename(reviewed.source.file), flags);
  await withReviewer(flags, sumOf(games, weightOf), (reviewer, bar) =>
    rewrite(path, async (output) => {
      const how = { ...flags, work, meter: bar.meter, onFault: (fault: Fault) => bar.aside(() => tellFault(fault)) };
      for await (const found of reviewEach(games, reviewer, how))
        await bar.aside(() => output.write(Buffer.from(writer.write(found))));
    }),
  );
  console.error(writer.words);
}

/** The puzzles of an earlier run may lie in a folder that is read, and those are there to be replaced. */
async function refuseToReplaceGames(path: string, files: readonly string[], flags: ManyReviewsFlags): Promise<void> {
  const isRead = await Promise.all(files.map((file) => readsFrom(file, path)));
  if (isRead.includes(true) && (await holdsGameWithout(PUZZLE_TAG, path, flags))) {
    throw new UsageError(`The puzzles would replace the games in ${path}. Name another file with --output.`);
  }
}

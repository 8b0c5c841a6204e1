import type { Command } from 'commander';
import { TREE_TAG } from '../../collection/header';
import { MOST_MOVES } from '../../collection/tree/grow';
import { LineGatherer, type MergeOptions } from '../../collection/tree/lines';
import { writeTrees } from '../../collection/tree/write';
import { listFiles, readsFrom } from '../../node/files/input';
import { holdsGameWithout } from '../../node/files/pgn-file';
import { counted } from '../../text/words';
import { addFilterOptions, type FilterFlags, readGameFilter, searchFiles, tellOfLeftOut } from '../options/filters';
import { type OutputFlags, outputPath, rewrite } from '../options/output';
import { addReadingOptions, type ReadingFlags } from '../options/reading';
import { wholeNumber } from '../options/search';
import { InputError, UsageError } from '../terminal/exit';
import { showStatus } from '../terminal/progress';
import { addEditMergeOptions, type EditMergeFlags, mergesEdits } from './merge-edits';

type Flags = FilterFlags & ReadingFlags & OutputFlags & MergeOptions & EditMergeFlags;

const ADVICE = 'Cut it with --plies N or --min-games N.';

export function addMergeCommand(program: Command): void {
  const command = program
    .command('merge')
    .description('write games as one tree, with their comments, and counts and results at each branch')
    .argument('[FILE...]', 'PGN files or folders')
    .option('-o, --output <OUT>', 'write to this file instead of standard output')
    .option('--plies <N>', 'take only the first N plies of each game', wholeNumber(1))
    .option('--min-games <N>', 'keep only the moves that were played in N games or more', wholeNumber(0));
  addEditMergeOptions(addReadingOptions(addFilterOptions(command))).action(mergeGames);
}

/** A tree cannot replace its games. One that an earlier run left in a folder of games is not merged again. */
async function filesBesides(output: string | undefined, paths: readonly string[], flags: Flags): Promise<string[]> {
  if (output === undefined) return listFiles(paths);
  const files = await listFiles(paths);
  const areOutput = (names: readonly string[]) => Promise.all(names.map((name) => readsFrom(name, output)));
  const [isNamed, isOutput] = [(await areOutput(paths)).includes(true), await areOutput(files)];
  if (isNamed || (isOutput.includes(true) && (await holdsGameWithout(TREE_TAG, output, flags)))) {
    throw new UsageError(`The tree would replace the games of ${output}. Name another file.`);
  }
  return files.filter((_, index) => !isOutput[index]);
}

async function mergeGames(paths: string[], flags: Flags): Promise<void> {
  if (await mergesEdits(paths, flags)) return;
  if (paths.length === 0) throw new UsageError('Name the PGN files or folders to merge.');
  const [filter, path] = [await readGameFilter(flags), outputPath('', flags)];
  const gatherer = new LineGatherer(filter, flags);
  let read = 0;
  await searchFiles(await filesBesides(path, paths, flags), flags, (segment, source) => {
    gatherer.add(segment, (games) => source.readTexts(segment, games));
    read += segment.count;
    showStatus(`${counted(read, 'game')} read`);
  });
  const merged = writeTrees(gatherer.roots, filter, flags);
  showStatus('');
  tellOfLeftOut(gatherer.leftOut);
  if (!merged) throw new InputError(`The tree would have over ${MOST_MOVES} moves, which is the limit. ${ADVICE}`);
  if (merged.moves === 0) {
    const cause = merged.games > 0 ? `No move was played in ${flags.minGames} games` : 'No game with moves matches';
    return console.error(`${cause}, so nothing was written.`);
  }
  await rewrite(path, (output) => output.write(Buffer.from(merged.text)));
  console.error(`Merged ${counted(merged.games, 'game')} into ${counted(merged.moves, 'move')}.`);
  if (merged.isTooLong)
    console.error(`The tree is over 16 MB, which is more than Plyline reads as one game. ${ADVICE}`);
}

import type { Command } from 'commander';
import { stripEdits } from '../analysis/annotate/strip';
import { readPgnFile } from '../node/files/pgn-file';
import { addOutputOptions, editedBytes, type OutputFlags, outputPath, rewrite } from './options/output';
import { addReadingOptions, type ReadingFlags } from './options/reading';

export function addStripCommand(program: Command): void {
  const command = program
    .command('strip')
    .description('remove what annotate added, except what you have since changed')
    .argument('<FILE>', 'a PGN file');
  addReadingOptions(addOutputOptions(command)).action(strip);
}

function strip(file: string, flags: OutputFlags & ReadingFlags): Promise<void> {
  return rewrite(outputPath(file, flags), async (output) => {
    for await (const game of readPgnFile(file, flags)) {
      await output.write(editedBytes(file, game, game.isGame ? stripEdits(game.text) : []));
    }
  });
}

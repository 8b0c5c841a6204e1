import type { Command } from 'commander';
import { stripGame } from '../analysis/annotate/strip';
import { readPgnFile } from '../node/files/pgn-file';
import { addOutputOptions, editedBytes, type OutputFlags, outputPath, rewrite } from './options/output';
import { addReadingOptions, type ReadingFlags } from './options/reading';
import { tellNotice } from './terminal/messages';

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
      const { edits = [], doubt } = game.isGame ? stripGame(game.text) : {};
      tellNotice(file, game, doubt);
      await output.write(editedBytes(file, game, edits));
    }
  });
}

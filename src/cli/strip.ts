import type { Command } from 'commander';
import { stripGame } from '../analysis/annotate/strip';
import { displayName } from '../node/files/input';
import { readPgnFile } from '../node/files/pgn-file';
import { advance } from '../text/line-column';
import { addOutputOptions, editedBytes, type OutputFlags, outputPath, rewrite } from './options/output';
import { addReadingOptions, type ReadingFlags } from './options/reading';

/** A write costs as much as stripping a game. Standard input may wait, so its games go on one by one. */
const BATCH_SIZE = 256 * 1024;

export function addStripCommand(program: Command): void {
  const command = program
    .command('strip')
    .description('remove what annotate added, except what you have since changed')
    .argument('<FILE>', 'a PGN file');
  addReadingOptions(addOutputOptions(command)).action(strip);
}

function strip(file: string, flags: OutputFlags & ReadingFlags): Promise<void> {
  return rewrite(outputPath(file, flags), async (output) => {
    const pending: Buffer[] = [];
    let size = 0;
    for await (const game of readPgnFile(file, flags)) {
      const { edits = [], doubt } = game.isGame ? stripGame(game.text) : {};
      if (doubt) {
        const { line, column } = advance(game, game.text.slice(0, doubt.offset));
        console.error(`${displayName(file)}:${line}:${column}: ${doubt.message}`);
      }
      pending.push(editedBytes(file, game, edits));
      size += game.text.length;
      if (size < BATCH_SIZE && file !== '-') continue;
      await output.write(Buffer.concat(pending.splice(0)));
      size = 0;
    }
    await output.write(Buffer.concat(pending));
  });
}

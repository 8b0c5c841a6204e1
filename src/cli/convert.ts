import type { Command } from 'commander';
import { displayName } from '../node/files/input';
import { readPgnFile } from '../node/files/pgn-file';
import { type Converted, Converter } from '../pgn/convert/convert';
import { makeProblemLine } from '../pgn/read/problems';
import { finish } from '../text/steps';
import { type OutputFlags, outputPath, rewrite } from './options/output';
import { addReadingOptions, type ReadingFlags } from './options/reading';
import { EXIT_BAD_INPUT, InputError } from './terminal/exit';

export function addConvertCommand(program: Command): void {
  const command = program
    .command('convert')
    .description('write games as standard PGN: UTF-8, English SAN, $ glyphs and rows of at most 79 columns')
    .argument('<FILE>', 'games in any form that Plyline reads, or inside JSON')
    .option('-o, --output <OUT>', 'write to this file instead of standard output')
    .addHelpText('after', '\nA game with an error is reported and copied as it is, and the exit status is then 1.');
  addReadingOptions(command).action(convert);
}

function convert(file: string, flags: OutputFlags & ReadingFlags): Promise<void> {
  const name = displayName(file);
  return rewrite(outputPath(file, flags), async (output) => {
    const converter = new Converter(flags);
    let games = 0;
    const write = async (results: readonly Converted[]): Promise<void> => {
      for (const { outcome, text, problems } of results) {
        for (const problem of problems) console.error(makeProblemLine(name, problem));
        if (problems.some(({ severity }) => severity === 'error')) process.exitCode = EXIT_BAD_INPUT;
        if (outcome === 'no-game') continue;
        games++;
        await output.write(Buffer.from(text));
      }
    };
    for await (const game of readPgnFile(file, flags)) await write(finish(converter.push(game, game)));
    await write(finish(converter.finish()));
    if (games === 0) throw new InputError(`There is no game in ${name}.`);
  });
}

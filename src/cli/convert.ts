import type { Command } from 'commander';
import { convertMarkdown, isMarkdown } from '../language/convert-markdown';
import { displayName, FileError, readsFrom } from '../node/files/input';
import { type FileGame, readPgnFile } from '../node/files/pgn-file';
import { Converter, convertText } from '../pgn/convert/convert';
import type { Converted } from '../pgn/convert/games';
import type { LineColumn } from '../text/line-column';
import { finish } from '../text/steps';
import { type OutputFlags, outputPath, rewrite } from './options/output';
import { addReadingOptions, type ReadingFlags } from './options/reading';
import { InputError } from './terminal/exit';
import { tellProblem } from './terminal/messages';

const MAX_MARKDOWN_LENGTH = 100_000_000;

export function addConvertCommand(program: Command): void {
  const command = program
    .command('convert')
    .description('write games as standard PGN: UTF-8, English SAN, $ glyphs and rows of 79 columns')
    .argument('<FILE>', 'games in any form that Plyline reads, also JSON, Markdown and lists of positions')
    .option('-o, --output <OUT>', 'write to this file instead of standard output')
    .addHelpText('after', '\nA game with an error is reported and copied as it is, and the exit status is then 1.');
  addReadingOptions(command).action(convert);
}

/** `onRead` hears of each part of the file. */
async function* convertFile(
  file: string,
  flags: ReadingFlags,
  onRead: (part: FileGame) => void,
): AsyncGenerator<Converted[]> {
  const converter = new Converter(flags);
  const isNamedMarkdown = /\.(?:md|markdown)$/i.test(file);
  /** Markdown is read whole, from the first part that shows it. */
  let markdown: { text: string; place: LineColumn } | undefined;
  for await (const part of readPgnFile(file, flags)) {
    onRead(part);
    if (isNamedMarkdown || isMarkdown(part.text, false)) markdown ??= { text: '', place: part };
    if (!markdown) yield finish(converter.push(part, part));
    else if (markdown.text.length + part.text.length <= MAX_MARKDOWN_LENGTH) markdown.text += part.text;
    else throw new FileError(`Cannot read ${displayName(file)}: it is over ${MAX_MARKDOWN_LENGTH / 1e6} MB.`);
  }
  yield finish(converter.finish());
  if (!markdown) return;
  const { text, place } = markdown;
  yield finish(isMarkdown(text, true) ? convertMarkdown(text, flags, place) : convertText(text, flags));
}

async function convert(file: string, flags: OutputFlags & ReadingFlags): Promise<void> {
  const [name, path] = [displayName(file), outputPath(file, flags)];
  const replacesInput = path !== undefined && (await readsFrom(file, path));
  const refuse = (loss: string | undefined, advice = ''): void => {
    if (loss) throw new InputError(`${path} was not replaced, as ${loss}. Write to another file${advice}.`);
  };
  const onRead = (part: FileGame): void => {
    if (replacesInput) refuse(part.encodingDoubt(), ', or name the right encoding with --encoding');
  };
  await rewrite(path, async (output) => {
    let games = 0;
    for await (const results of convertFile(file, flags, onRead)) {
      for (const { outcome, text, problems, loss } of results) {
        for (const problem of problems) tellProblem(file, problem);
        if (replacesInput) refuse(loss);
        if (outcome === 'no-game') continue;
        games++;
        await output.write(Buffer.from(text));
      }
    }
    if (games === 0) throw new InputError(`There is no game in ${name}.`);
  });
}

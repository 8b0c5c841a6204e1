import { parse } from 'node:path';
import type { Command } from 'commander';
import { MAX_EXPORT_LENGTH, markdownPage, pgnPage, whyTooLarge } from '../export/page';
import { readsFrom, readText } from '../node/files/input';
import { locatorFor, originOf } from '../text/line-column';
import { finish } from '../text/steps';
import { type OutputFlags, outputPath, rewrite } from './options/output';
import { addReadingOptions, type ReadingFlags } from './options/reading';
import { InputError, UsageError } from './terminal/exit';
import { tell } from './terminal/messages';

export function addExportCommand(program: Command): void {
  const command = program
    .command('export')
    .summary('write a page to read or print')
    .description('Writes a PGN, or Markdown with chess fences, as one HTML page that works offline.')
    .argument('<FILE>', 'a .pgn or .md file, or - for PGN on standard input')
    .option('-o, --output <OUT>', 'write to this file instead of standard output');
  addReadingOptions(command).action(exportPage);
}

async function exportPage(file: string, flags: OutputFlags & ReadingFlags): Promise<void> {
  const path = outputPath(file, flags);
  if (path && (await readsFrom(file, path))) throw new UsageError('The page would replace FILE. Name another file.');
  const text = await readText(file, MAX_EXPORT_LENGTH, flags);
  const refusal = finish(whyTooLarge(text));
  if (refusal) throw new InputError(refusal);
  const { name, ext } = parse(file === '-' ? 'Games' : file);
  const { html, errors } = finish((/^\.(md|markdown)$/i.test(ext) ? markdownPage : pgnPage)(text, name, flags));
  const locate = locatorFor(text, originOf(text));
  for (const { start, message } of errors) tell(file, locate(start), message);
  await rewrite(path, (output) => output.write(Buffer.from(html)));
}

import { parse } from 'node:path';
import type { Command } from 'commander';
import { MAX_EXPORT_LENGTH, markdownPage, pgnPage } from '../export/page';
import { fenceProblems } from '../language/fences';
import { isSameFile, statIfPresent } from '../node/files/atomic-file';
import { displayName, readText } from '../node/files/input';
import type { Problem } from '../pgn/game';
import { locatorFor, originOf } from '../text/line-column';
import { finish } from '../text/steps';
import { type OutputFlags, outputPath, rewrite } from './options/output';
import { addReadingOptions, type ReadingFlags } from './options/reading';
import { EXIT_BAD_INPUT, UsageError } from './terminal/exit';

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
  if (path && isSameFile(await statIfPresent(path), await statIfPresent(file)))
    throw new UsageError('The page would replace FILE. Name another file.');
  const text = await readText(file, MAX_EXPORT_LENGTH, flags);
  const locate = locatorFor(text, originOf(text));
  const report = (problems: readonly Problem[], offset: number): void => {
    for (const { start, message } of problems.filter(({ severity }) => severity === 'error')) {
      const { line, column } = locate(offset + start);
      console.error(`${displayName(file)}:${line}:${column}: ${message}`);
      process.exitCode = EXIT_BAD_INPUT;
    }
  };
  const { name, ext } = parse(file === '-' ? 'Games' : file);
  const isMarkdown = /^\.(md|markdown)$/i.test(ext);
  if (isMarkdown) report(finish(fenceProblems(text, flags)), 0);
  const html = isMarkdown
    ? markdownPage(text, name, flags)
    : finish(pgnPage(text, name, flags, ({ problems }, offset) => report(problems, offset)));
  await rewrite(path, (output) => output.write(Buffer.from(html)));
}

import type { Command } from 'commander';
import pLimit from 'p-limit';
import { EFFORTS, type Effort } from '../../analysis/assess/effort';
import type { Reviewer } from '../../analysis/reviewer/reviewer';
import { createReviewer, useReviewer } from '../../node/create-reviewer';
import { addEngineOptions, readEngineSpec, type SearchFlags } from '../options/search';
import { exploreGames } from './explore';
import { Folders } from './folders';
import { analyzeLines, explainInWords, showPosition } from './positions';
import { reviewOneGame } from './review';

export function addMcpCommand(program: Command): void {
  const command = program
    .command('mcp')
    .summary('serve chess facts to an assistant')
    .description(
      'Serves the Model Context Protocol on standard input and output, with the tools position, analyze, explain, ' +
        'review and explore. They change no file.',
    )
    .argument('[FOLDER...]', 'the folders whose PGN files the tools may read; by default none');
  addEngineOptions(command, 'use this UCI engine instead of the built-in one').action(serveTools);
}

async function serveTools(paths: string[], flags: SearchFlags): Promise<void> {
  const [spec, folders] = [readEngineSpec(flags), await Folders.open(paths)];
  // Models make many calls at once. They take turns, and no engine outlives its call.
  const inTurn = pLimit(1);
  const searching = (signal: AbortSignal, work: (reviewer: Reviewer) => Promise<string>, effort: Effort = 'normal') =>
    inTurn(() => useReviewer(createReviewer(spec, { limits: EFFORTS[effort] }, {}), signal, work));
  const { serve } = await import('./server');
  serve({
    position: showPosition,
    analyze: (input, signal) => searching(signal, ({ pool }) => analyzeLines(input, pool)),
    explain: (input, signal) => searching(signal, ({ pool }) => pool.lend((engine) => explainInWords(input, engine))),
    review: (input, signal) =>
      searching(signal, (reviewer) => reviewOneGame(input, { folders, reviewer, signal }), input.effort),
    explore: (input, signal) => exploreGames(input, folders, signal),
  });
}

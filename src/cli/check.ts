import { once } from 'node:events';
import type { Command } from 'commander';
import { displayName } from '../node/files/input';
import { readPgnFile } from '../node/files/pgn-file';
import { summarize, summarizeSkimmed } from '../pgn/read/check-report';
import { skimGame } from '../pgn/read/fast-check';
import { parseGame } from '../pgn/read/parse';
import { locateProblems, makeProblemLine } from '../pgn/read/problems';
import { isEmpty } from '../pgn/tree';
import { counted } from '../text/words';
import { EXIT_BAD_INPUT } from './terminal/exit';

const FLUSH_AT = 64 * 1024;

/** Waits for a slow reader, so that output never piles up in memory. */
async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

async function check(file: string, { json }: { json?: boolean }): Promise<void> {
  const name = displayName(file);
  const totals = { games: 0, unsupported: 0, error: 0, warning: 0, info: 0 };
  let output = json ? '{"games":[' : '';
  for await (const piece of readPgnFile(file)) {
    if (!piece.isGame) continue;
    const skimmed = skimGame(piece.text);
    const game = skimmed ? undefined : parseGame(piece.text);
    if (game && isEmpty(game)) continue;
    if (json) {
      const summary = game ? summarize(game, piece) : skimmed && summarizeSkimmed(piece.text, skimmed, piece);
      output += `${totals.games === 0 ? '' : ','}\n${JSON.stringify(summary)}`;
    } else if (game) {
      for (const problem of locateProblems(game, piece)) output += `${makeProblemLine(name, problem)}\n`;
    }
    totals.games++;
    if (game?.unsupported) totals.unsupported++;
    for (const { severity } of game?.problems ?? []) totals[severity]++;
    if (totals.error > 0) process.exitCode = EXIT_BAD_INPUT;
    if (output.length >= FLUSH_AT) {
      await write(output);
      output = '';
    }
  }
  await write(json ? `${output}\n]}\n` : output);
  if (json) return;
  const unread = totals.unsupported > 0 ? ` (${totals.unsupported} in another variant, not read)` : '';
  const problems = `${counted(totals.error, 'error')}, ${counted(totals.warning, 'warning')}`;
  console.error(`${name}: ${counted(totals.games, 'game')}${unread}, ${problems}`);
}

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description('read a PGN file and list its problems as file:line:column: message')
    .argument('<FILE>', 'a PGN file of any size and encoding, or - for standard input')
    .option('--json', "print each game's tags, plies, final FEN and problems as one JSON value")
    .addHelpText('after', '\nThe exit status is 1 if there is an error. Warnings alone give 0.')
    .action(check);
}

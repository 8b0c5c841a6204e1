import type { Command } from 'commander';
import { makeUci } from '../chess/move';
import { MAX_PERFT_DEPTH } from '../engine/limits';
import { POSITION_HELP, readPositionArgument } from './options/position';
import { wholeNumber } from './options/search';

export function addPerftCommand(program: Command): void {
  program
    .command('perft')
    .summary('count the move sequences of a given length')
    .description('Counts the legal move sequences of a given length, for each first move. The last line is the total.')
    .argument('<POSITION...>', POSITION_HELP)
    .requiredOption('--depth <N>', 'their length in plies', wholeNumber(0, MAX_PERFT_DEPTH))
    .action(perft);
}

async function perft(words: string[], { depth }: { depth: number }): Promise<void> {
  // As other move generators do, take each castling letter at its word.
  const { start, moves } = await readPositionArgument(words, { chess960: true });
  const position = start.playAll(moves);
  const rootMoves = position.legalMoves().map((move) => ({ move, name: makeUci(move, position.isChess960) }));
  let total = depth === 0 ? 1 : 0;
  for (const { move, name } of depth === 0 ? [] : rootMoves.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const count = position.play(move).perft(depth - 1);
    console.log(`${name}: ${count}`);
    total += count;
  }
  console.log(String(total));
}

import type { Command } from 'commander';
import { makeFen } from '../../chess/fen/fen';
import { currentPosition, type History } from '../../chess/history';
import { makeUci } from '../../chess/move';
import { MAX_PERFT_DEPTH } from '../../engine/limits';
import { makePosition } from '../../engine/uci/commands';
import {
  type Difference,
  type Divide,
  type Divider,
  divide,
  findDifference,
  makeDivide,
  totalOf,
} from '../../engine/uci/perft';
import { UciEngine } from '../../node/uci/engine';
import { POSITION_HELP, readPositionArgument } from '../options/position';
import { addEngineOptions, readEngineSpec, type SearchFlags, wholeNumber } from '../options/search';
import { EXIT_BAD_INPUT } from '../terminal/exit';

export function addPerftCommand(program: Command): void {
  const command = program
    .command('perft')
    .summary('count the move sequences of a given length')
    .description(
      'Counts the legal move sequences of a given length, for each first move. The last line is the total. ' +
        'With --engine it compares that engine\'s "go perft" with these counts, down to the first difference.',
    )
    .argument('<POSITION...>', POSITION_HELP)
    .requiredOption('--depth <N>', 'their length in plies', wholeNumber(0, MAX_PERFT_DEPTH));
  addEngineOptions(command, "compare this UCI engine's counts")
    .option('--json', 'print the result as JSON')
    .action(perft);
}

async function perft(
  words: string[],
  { depth, json, ...flags }: SearchFlags & { depth: number; json?: boolean },
): Promise<void> {
  const { enginePath, options } = readEngineSpec(flags);
  // As other move generators do, take each castling letter at its word.
  const root = await readPositionArgument(words, { chess960: true });
  const count: Divider = (history, plies) => divide(history, plies, (position, rest) => position.perft(rest));
  const moves = await count(root, depth);
  const nodes = depth === 0 ? 1 : totalOf(moves);

  let difference: Difference | undefined;
  if (enginePath) {
    const engine = new UciEngine({ path: enginePath, options });
    const ours: Divider = async (history, plies): Promise<Divide> => (history === root ? moves : count(history, plies));
    const theirs: Divider = (history, plies) => engine.divide(history, plies);
    difference = await findDifference(root, depth, ours, theirs).finally(() => engine.dispose());
    if (difference) process.exitCode = EXIT_BAD_INPUT;
  }

  if (json) {
    const comparison = enginePath && { agrees: !difference, difference: difference && differenceAsJson(difference) };
    console.log(JSON.stringify({ fen: fenOf(root), depth, nodes, moves, ...comparison }));
  } else if (difference) console.log(describeDifference(difference));
  else {
    if (enginePath) console.error('plyline: the engine agrees on every count.');
    console.log([...makeDivide(moves), nodes].join('\n'));
  }
}

const fenOf = (history: History): string => makeFen(currentPosition(history));

function differenceAsJson({ history, missing, extra }: Difference): object {
  const moves = history.moves.map((move) => makeUci(move, history.start.isChess960));
  return { fen: fenOf(history), moves, missing, extra };
}

function describeDifference({ history, missing, extra }: Difference): string {
  const findings = [
    ...missing.map((move) => `Missing: ${move} is legal, and the engine does not give it.`),
    ...extra.map((move) => `Extra: ${move} is not legal, or the engine gives it twice.`),
  ];
  if (findings.length === 0) {
    findings.push('Its count for the last move is wrong, yet right when asked here. Look at how it takes moves back.');
  }
  const command = makePosition(history, history.start.isChess960);
  return [`The engine differs in ${fenOf(history)}`, `To get there: ${command}`, ...findings].join('\n');
}

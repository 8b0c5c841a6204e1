import { appendFileSync } from 'node:fs';
import { Command, InvalidArgumentError } from 'commander';
import { engineOption, wholeNumber } from '../../src/cli/options/search';
import { exitOnSignals, interruptSignal, reportFailure } from '../../src/cli/terminal/exit';
import type { OptionValues } from '../../src/engine/uci/option';
import { ADJUDICATION_RULE } from './adjudication';
import { playMatch } from './match';
import { readOpenings } from './openings';
import { resolveProgram } from './peers';
import type { Contestant, Pace } from './player';
import type { Hypotheses } from './tally';

interface Flags {
  readonly openings: string;
  readonly games: number;
  readonly concurrency: number;
  readonly seed: number;
  readonly margin: number;
  readonly pace: Pace;
  readonly firstPace?: Pace;
  readonly secondPace?: Pace;
  readonly option?: OptionValues;
  readonly firstOption?: OptionValues;
  readonly secondOption?: OptionValues;
  readonly adjudicate?: boolean;
  readonly sprt?: Hypotheses;
  readonly pgn?: string;
}

function parsePace(text: string): Pace {
  const [, unit, limit] = /^(nodes|ms)=([1-9]\d*)$/.exec(text) ?? [];
  if (unit) return unit === 'ms' ? { movetimeMs: Number(limit) } : { nodes: Number(limit) };
  const [, base, increment = 0] = /^(\d+(?:\.\d+)?)(?:\+(\d+(?:\.\d+)?))?$/.exec(text) ?? [];
  if (!Number(base))
    throw new InvalidArgumentError(
      'Write a limit for each move as ms=50 or nodes=20000, or a clock in seconds as 3+0.06.',
    );
  return { baseMs: Math.round(1000 * Number(base)), incrementMs: Math.round(1000 * Number(increment)) };
}

function parseHypotheses(text: string): Hypotheses {
  const [elo0 = Number.NaN, elo1 = Number.NaN] = text.split(',').map(Number);
  if (!(elo0 < elo1)) throw new InvalidArgumentError('Write two Elo differences, the lower first, as 0,20.');
  return [elo0, elo1];
}

async function run(first: string, second: string, flags: Flags): Promise<void> {
  const openings = readOpenings(flags.openings, flags.seed);
  if (flags.pgn) appendFileSync(flags.pgn, '');
  const contestant = async (command: string, pace = flags.pace, options?: OptionValues): Promise<Contestant> => {
    return { program: await resolveProgram(command), pace, options: { ...flags.option, ...options } };
  };
  const contestants = [
    await contestant(first, flags.firstPace, flags.firstOption),
    await contestant(second, flags.secondPace, flags.secondOption),
  ] as const;
  exitOnSignals();
  const { tally, names } = await playMatch(
    {
      contestants,
      openings,
      pairs: Math.ceil(flags.games / 2),
      concurrency: flags.concurrency,
      rules: { adjudicate: flags.adjudicate === true, marginMs: flags.margin },
      hypotheses: flags.sprt,
      pgnPath: flags.pgn,
      signal: interruptSignal(),
    },
    console.error,
  );
  console.log([`${names[0]} against ${names[1]}`, ...tally.summary(names)].join('\n'));
  console.log(`Adjudication: ${flags.adjudicate ? ADJUDICATION_RULE : 'none'}`);
}

new Command('npm run match --')
  .description("Plays two UCI engines against each other. Results are from the first one's side.")
  .argument(
    '<FIRST>',
    'plyline (this checkout), stockfish-lite or stockfish-19 (installed on demand), or a command line',
  )
  .argument('<SECOND>', 'the same')
  .requiredOption('--openings <FILE>', 'EPD file of start positions; each is played with both colours')
  .option('--games <N>', 'the most games to play, rounded up to whole pairs', wholeNumber(1), 100)
  .option('--pace <PACE>', 'ms=N or nodes=N a move, or seconds a game + seconds a move', parsePace, parsePace('ms=50'))
  .option('--first-pace <PACE>', 'the same, for the first engine alone', parsePace)
  .option('--second-pace <PACE>', 'the same, for the second engine alone', parsePace)
  .option('--option <NAME=VALUE>', 'a UCI option for both engines; may be repeated', engineOption)
  .option('--first-option <NAME=VALUE>', 'the same, for the first engine alone', engineOption)
  .option('--second-option <NAME=VALUE>', 'the same, for the second engine alone', engineOption)
  .option('--concurrency <N>', 'games at once', wholeNumber(1, 256), 1)
  .option('--seed <N>', 'chooses the order of the openings', wholeNumber(0), 1)
  .option('--margin <MS>', 'how far a clock may run below zero', wholeNumber(0, 60_000), 0)
  .option('--adjudicate', ADJUDICATION_RULE)
  .option('--sprt <ELO0,ELO1>', 'stop once a sequential test decides between two Elo differences', parseHypotheses)
  .option('--pgn <FILE>', 'add the games to this file')
  .exitOverride()
  .action(run)
  .parseAsync()
  .catch(reportFailure);

// npm run train:search: measures in games against itself which way each of the search's constants should move.

import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { Command } from 'commander';
import { wholeNumber } from '../../../src/cli/options/search';
import { Random } from '../../random';
import { realGames } from '../starts';
import { compileTunableCore, readConstants, tunableSearch, writeConstants } from './constants';
import { effectsOf, improved, type Round, settingsOf } from './experiment';
import { contestedStart, playPair } from './self-play';

const ROUNDS_PER_REPORT = 100;

interface Options {
  readonly games: readonly string[];
  readonly pairs: number;
  readonly nodes: number;
  readonly seed: number;
  readonly only?: string;
  readonly write?: boolean;
}

function readRounds(log: string): Round[] {
  const lines = existsSync(log) ? readFileSync(log, 'utf8').split('\n') : [];
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

async function tune(log: string, { games, pairs, nodes, seed, only = '', write }: Options): Promise<void> {
  const parameters = readConstants().filter(({ name }) => new RegExp(only).test(name));
  if (parameters.length === 0) throw new Error(`No tunable constant matches ${only}.`);
  const real = await realGames(games);
  const binary = await compileTunableCore();
  const [first, second] = [tunableSearch(binary), tunableSearch(binary)];
  const terms = { nodes, referee: tunableSearch(binary)({}) };

  for (let played = readRounds(log).length; played < pairs; played++) {
    const roundSeed = seed * 1e6 + played;
    const start = contestedStart(real, new Random(-roundSeed), terms);
    const [one, other] = settingsOf(parameters, roundSeed);
    const round: Round = { seed: roundSeed, lead: playPair(first(one), second(other), start, terms) };
    appendFileSync(log, `${JSON.stringify(round)}\n`);
    if ((played + 1) % ROUNDS_PER_REPORT === 0) console.error(`${played + 1} of ${pairs} pairs`);
  }

  const effects = effectsOf(parameters, readRounds(log)).sort((a, b) => Math.abs(b.elo) - Math.abs(a.elo));
  for (const { name, start, step, elo, error } of effects) {
    console.log(`${name}: ${start + step} against ${start - step}, ${elo.toFixed(1)} ± ${error.toFixed(1)} Elo`);
  }
  if (write) writeConstants(Object.fromEntries(effects.map((effect) => [effect.name, improved(effect)])));
}

void new Command('train:search')
  .description('Tunes the constants of src/core/search that are marked with ±.')
  .argument('<log>', 'the results so far, from which an interrupted run goes on; keep it outside the repository')
  .requiredOption('--games <files...>', 'PGN files of real games, in whose positions the games begin')
  .option('--pairs <n>', 'how many pairs of games', wholeNumber(1), 3000)
  .option('--nodes <n>', 'for each move', wholeNumber(1), 50_000)
  .option(
    '--seed <n>',
    'for the settings and the positions; runs with different seeds may share a log',
    wholeNumber(0),
    1,
  )
  .option('--only <pattern>', 'a regular expression for the names to tune')
  .option('--write', 'put the improved values into the source')
  .action(tune)
  .parseAsync();

// npm run train:search: tunes the search's constants in games against itself.

import { existsSync, readFileSync } from 'node:fs';
import { Command } from 'commander';
import { positionOf } from '../../../src/chess/fen/fen';
import { wholeNumber } from '../../../src/cli/options/search';
import { readOpenings } from '../../match/openings';
import { writeWhole } from '../shards';
import { compileTunableCore, readConstants, tunableSearch, writeConstants } from './constants';
import { playPair } from './self-play';
import { initialState, playRound, type Schedule, type State } from './spsa';

const ROUNDS_PER_REPORT = 100;

interface Options {
  readonly openings: string;
  readonly pairs: number;
  readonly nodes: number;
  readonly rate: number;
  readonly seed: number;
  readonly only?: string;
  readonly write?: boolean;
}

async function tune(statePath: string, { pairs, nodes, rate, seed, only = '', ...options }: Options): Promise<void> {
  const parameters = readConstants().filter(({ name }) => new RegExp(only).test(name));
  if (parameters.length === 0) throw new Error(`No tunable constant matches ${only}.`);
  const schedule: Schedule = { parameters, rounds: pairs, rate, seed };
  const openings = readOpenings(options.openings, seed).map((fen) => positionOf(fen));
  const binary = await compileTunableCore();
  const [first, second] = [tunableSearch(binary), tunableSearch(binary)];

  let state: State = existsSync(statePath) ? JSON.parse(readFileSync(statePath, 'utf8')) : initialState(schedule);
  while (state.round < pairs) {
    const opening = openings[state.round % openings.length];
    state = playRound(schedule, state, (plus, minus) => {
      return opening ? playPair(first(plus), second(minus), opening, nodes) : 0;
    });
    writeWhole(statePath, JSON.stringify(state));
    if (state.round % ROUNDS_PER_REPORT === 0) console.error(`${state.round} of ${pairs} pairs`);
  }
  for (const { name, start } of parameters) console.log(`${name}: ${start} -> ${state.values[name]?.toFixed(1)}`);
  if (options.write) writeConstants(state.values);
}

void new Command('train:search')
  .description('Tunes the constants of src/core/search that are marked with ±, by SPSA.')
  .argument('<state>', 'a JSON file, from which an interrupted run goes on; keep it outside the repository')
  .requiredOption('--openings <file>', 'EPD file of start positions')
  .option('--pairs <n>', 'how many pairs of games', wholeNumber(1), 20_000)
  .option('--nodes <n>', 'for each move', wholeNumber(1), 50_000)
  .option('--rate <r>', "the share of its step by which one game's lead moves a constant", Number, 0.004)
  .option('--seed <n>', 'for the perturbations and the order of the openings', wholeNumber(0), 1)
  .option('--only <pattern>', 'a regular expression for the names to tune')
  .option('--write', 'put the final values into the source')
  .action(tune)
  .parseAsync();

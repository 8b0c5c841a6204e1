import { ALGORITHMS, type Algorithm } from '../engine';
import { MAX_HASH_MB, MAX_LINES, MAX_THREADS } from '../limits';
import { optionProblem, type UciOption, wordsOf } from './option';

/** The built-in engine's UCI options, under their names on the wire. */
export interface ServerOptions {
  readonly Hash: number;
  readonly Threads: number;
  readonly MultiPV: number;
  readonly UCI_Chess960: boolean;
  readonly Algorithm: Algorithm;
}

const OPTIONS: readonly (UciOption & { readonly name: keyof ServerOptions })[] = [
  { name: 'Hash', type: 'spin', min: 1, max: MAX_HASH_MB, choices: [] },
  { name: 'Threads', type: 'spin', min: 1, max: MAX_THREADS, choices: [] },
  { name: 'MultiPV', type: 'spin', min: 1, max: MAX_LINES, choices: [] },
  { name: 'UCI_Chess960', type: 'check', choices: [] },
  { name: 'Algorithm', type: 'combo', choices: ALGORITHMS },
];

export function declareOptions(defaults: ServerOptions): string[] {
  return OPTIONS.map(({ name, type, min, max, choices }) => {
    const range = type === 'spin' ? ` min ${min} max ${max}` : choices.map((choice) => ` var ${choice}`).join('');
    return `option name ${name} type ${type} default ${defaults[name]}${range}`;
  });
}

/** Reads a `setoption` line into the change that it asks for. */
export function parseSetOption(line: string): { change: Partial<ServerOptions> } | { error: string } {
  const words = wordsOf(line);
  const valueAt = words.includes('value') ? words.indexOf('value') : words.length;
  const name = words.slice(2, valueAt).join(' ');
  const text = words
    .slice(valueAt + 1)
    .join(' ')
    .toLowerCase();
  const option = OPTIONS.find((each) => each.name.toLowerCase() === name.toLowerCase());
  if (!option) return { error: `There is no option "${name}".` };
  const problem = optionProblem(option, text);
  if (problem) return { error: `${option.name} ${problem}.` };
  const value = option.type === 'spin' ? Number(text) : option.type === 'check' ? text === 'true' : text;
  return { change: { [option.name]: value } };
}

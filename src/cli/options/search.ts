import { openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { ALGORITHMS, type Algorithm } from '../../engine/engine';
import {
  DEFAULT_HASH_MB,
  MAX_DEPTH,
  MAX_HASH_MB,
  MAX_JOBS,
  MAX_LINES,
  MAX_THREADS,
  MAX_TIME_MS,
} from '../../engine/limits';
import type { EngineSpec } from '../../node/create-engine';
import { onTraffic } from '../../node/uci/traffic';
import { printable, UsageError } from '../terminal/exit';

/** The worker is bundled beside the command line. */
export const workerPath = (): string => join(__dirname, 'engine-worker.js');

/** What commander makes of the options below. */
export interface SearchFlags {
  readonly depth?: number;
  readonly nodes?: number;
  readonly movetime?: number;
  readonly lines?: number;
  readonly threads?: number;
  readonly hash?: number;
  readonly algorithm?: Algorithm;
  readonly engine?: string;
  readonly engineOption?: Readonly<Record<string, string>>;
  readonly jobs?: number;
}

/** A commander parser for a whole number within bounds. */
export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

/** A commander parser that gathers repeated `NAME=VALUE` arguments. */
export function engineOption(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const equals = text.indexOf('=');
  if (equals < 1) throw new InvalidArgumentError('Write it as NAME=VALUE.');
  return { ...earlier, [text.slice(0, equals).trim()]: text.slice(equals + 1).trim() };
}

/** Adds the limits and the choice of engine, and `--lines` and `--jobs` where they are asked for. */
export function addSearchOptions(command: Command, extras: { lines?: boolean; jobs?: boolean } = {}): Command {
  command
    .option('--depth <N>', 'search N plies deep', wholeNumber(0, MAX_DEPTH))
    .option('--nodes <N>', 'visit at most N positions in a search', wholeNumber(1))
    .option('--movetime <MS>', 'search for at most MS milliseconds', wholeNumber(1, MAX_TIME_MS));
  if (extras.lines) command.option('--lines <N>', 'show the N best lines (default: 1)', wholeNumber(1, MAX_LINES));
  if (extras.jobs) command.option('--jobs <N>', 'run N searches at once', wholeNumber(1, MAX_JOBS));
  return addEngineOptions(addBuiltInOptions(command), 'use this UCI engine instead of the built-in one');
}

export function addEngineOptions(command: Command, purpose: string): Command {
  return command
    .option('--engine <COMMAND>', `${purpose}; arguments may follow its path`)
    .option('--engine-option <NAME=VALUE>', 'set an option of that engine; may be repeated', engineOption)
    .option('--engine-log <FILE>', 'add every line to and from that engine to FILE, or - for standard error')
    .hook('preAction', () => logTraffic(command.opts()));
}

/** Each line is written at once, as the last ones before a crash matter most. */
function logTraffic({ engine, engineLog }: { engine?: string; engineLog?: string }): void {
  if (engineLog === undefined) return;
  if (engine === undefined) throw new UsageError('--engine-log needs --engine.');
  const file = engineLog === '-' ? undefined : openSync(engineLog, 'a');
  onTraffic((line) => {
    const entry = `${(performance.now() / 1000).toFixed(3)} ${line}`;
    if (file === undefined) console.error(entry);
    else writeFileSync(file, `${printable(entry)}\n`);
  });
}

export function addBuiltInOptions(command: Command): Command {
  return command
    .option('--threads <N>', 'threads for each search (default: 1)', wholeNumber(1, MAX_THREADS))
    .option('--hash <MB>', `size of the hash table (default: ${DEFAULT_HASH_MB})`, wholeNumber(1, MAX_HASH_MB))
    .addOption(new Option('--algorithm <NAME>', 'the built-in search to use (default: selective)').choices(ALGORITHMS));
}

export function readEngineSpec(flags: SearchFlags): EngineSpec {
  if (flags.engine === undefined) {
    if (flags.engineOption) throw new UsageError('--engine-option needs --engine.');
  } else if (flags.engine.trim() === '') {
    throw new UsageError('--engine needs the path of a program.');
  } else if (flags.algorithm && flags.algorithm !== 'selective') {
    throw new UsageError(`--algorithm ${flags.algorithm} is a search of the built-in engine. Leave out --engine.`);
  } else if (flags.depth === 0) {
    throw new UsageError('--depth 0 asks for a static score, which UCI cannot give. Leave out --engine.');
  }
  return {
    workerPath: workerPath(),
    enginePath: flags.engine,
    options: flags.engineOption,
    threads: flags.threads,
    hashMb: flags.hash,
    convertsNodes: flags.nodes === undefined,
  };
}

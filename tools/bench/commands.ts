// Every subcommand, library function and editor command, on a small and a large input.
// tsx tools/bench/commands.ts [WORD...] times only the rows that start with one of the words: a subcommand, a function,
// a command of the editor, or "editor" for all of those.

import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, parse } from 'node:path';
import { sumOf } from '../../src/text/aggregate';
import { build } from '../build';
import { ROOT, runAsScript } from '../script';
import { timeEditor } from './commands/editor';
import { EDITOR_ROWS } from './commands/editor-rows';
import { ENDING, OPENING, provideInput } from './commands/inputs';
import { LIBRARY, type Row, SUBCOMMANDS } from './commands/rows';
import { standInSite } from './commands/stand-in-site';
import { CLI, type Measured, measure } from './process';

/** The contestants take turns and each keeps its best round, so that a busy moment favours nobody. */
const ROUNDS = 3;
/** Rounds end after so much CPU time, as a longer run is steady enough. A row with an aim gets them all. */
const REPEATED_SECONDS = 0.5;

const LIBRARY_FILE = join(ROOT, 'dist', 'index.js');
const PEER = [...(process.env.PATH ?? '').split(delimiter), '/usr/games']
  .map((folder) => join(folder, 'pgn-extract'))
  .find(existsSync);

const nameOf = ({ run }: Row): string => /^\w+/.exec(run)?.[0] ?? '';

const argumentsOf = (line: string, input: string): string[] =>
  Array.from(line.matchAll(/"([^"]*)"|\S+/g), ([word, quoted]) =>
    (quoted ?? word).replace('$NAME', parse(input).name).replace('$', input),
  );

function nodeArguments(row: Row, input: string): string[] {
  if (SUBCOMMANDS.includes(row)) return [CLI, ...argumentsOf(row.run, input)];
  const call = row.run.replace('$', input.endsWith('.pgn') ? `fs.readFileSync('${input}', 'utf8')` : input);
  const script = `const result = require(${JSON.stringify(LIBRARY_FILE)}).${call}; if (result.next) for (const _ of result);`;
  return ['--eval', script];
}

const gamesIn = ({ stdout }: Measured): number => stdout.split('[Event "').length;

/** The best run of Plyline's, and of the peer's. */
function time(row: Row, input: string, folder: string): [Measured, Measured | undefined] {
  for (const name of [input, ...argumentsOf(row.run, input)]) provideInput(folder, name);
  // Where env-paths looks on Linux, macOS and Windows.
  const cache = join(folder, 'cache');
  const env = { ...process.env, XDG_CACHE_HOME: cache, HOME: cache, LOCALAPPDATA: cache };
  const run = (isWarm = false): Measured => {
    if (!isWarm) rmSync(cache, { recursive: true, force: true });
    return measure(process.execPath, nodeArguments(row, input), { cwd: folder, env, input: row.stdin });
  };
  if (row.isWarm) run();
  const [ours, theirs]: [Measured[], Measured[]] = [[], []];
  const enough = row.aim && input === row.on.at(-1) ? Infinity : REPEATED_SECONDS;
  while (ours.length < ROUNDS && sumOf(ours, ({ cpuSeconds = 0 }) => cpuSeconds) < enough) {
    ours.push(run(row.isWarm));
    if (PEER && row.peer) theirs.push(measure(PEER, argumentsOf(row.peer, input), { cwd: folder }));
  }
  const [best, peer] = [ours, theirs].map((runs) => runs.sort((a, b) => a.seconds - b.seconds)[0]);
  if (best && peer && gamesIn(best) > 1 && gamesIn(best) !== gamesIn(peer)) {
    throw new Error(`${row.run} and its peer wrote different numbers of games.`);
  }
  return [best as Measured, peer];
}

function print(name: string, input: string, ...figures: string[]): void {
  console.log(`${name} `.padEnd(44) + input.padEnd(22) + figures.map((figure) => figure.padStart(9)).join(''));
}

function timeRow(row: Row, folder: string): void {
  const name = row.run.replace(`"${OPENING}"`, 'OPENING').replace(`"${ENDING}"`, 'ENDING');
  for (const input of row.on) {
    const [{ seconds, cpuSeconds = 0, peakMb = 0 }, peer] = time(row, input, folder);
    const ratio = peer ? seconds / peer.seconds : 0;
    const aim = peer && row.aim && input === row.on.at(-1) ? [`${row.aim}x`, ratio > row.aim ? 'MISSED' : ''] : [];
    const inCpu = peer?.cpuSeconds ? `${(cpuSeconds / peer.cpuSeconds).toFixed(2)}x` : '-';
    const beside = peer ? [peer.seconds.toFixed(2), `${ratio.toFixed(2)}x`, inCpu, ...aim] : [];
    print(
      name + (row.isWarm ? ', again' : ''),
      input.slice(0, 20),
      seconds.toFixed(2),
      cpuSeconds.toFixed(2),
      peakMb.toFixed(0),
      ...beside,
    );
  }
}

function withoutRows(): string[] {
  const help = measure(process.execPath, [CLI, '--help']).stdout;
  const subcommands = help.slice(help.indexOf('Commands:')).match(/(?<=^ {2})(?!help)\w+/gm) ?? [];
  const missing = (names: readonly string[], rows: readonly Row[]): string[] =>
    names.filter((name) => !rows.some((row) => nameOf(row) === name));
  return [
    ...missing(subcommands, SUBCOMMANDS),
    ...missing(Object.keys(require(LIBRARY_FILE) as object), LIBRARY).map((name) => `${name}()`),
  ];
}

export async function run(words: string[] = []): Promise<void> {
  const isWanted = (text: string): boolean => words.length === 0 || words.some((word) => text.startsWith(word));
  const rows = [...SUBCOMMANDS, ...LIBRARY].filter((row) => isWanted(row.run));
  const folder = mkdtempSync(join(tmpdir(), 'plyline-bench-'));
  const site = await standInSite(folder);
  process.env.PLYLINE_LICHESS_URL = site.address;
  try {
    writeFileSync(join(folder, 'opening.txt'), `FEN "${OPENING}"\n`);
    writeFileSync(join(folder, 'ending.txt'), `FEN "${ENDING}"\n`);
    if (!PEER) console.log('pgn-extract is not installed (apt install pgn-extract), so there are no ratios to it.');
    if (rows.length > 0)
      print('As whole processes', 'input', 'seconds', 'of CPU', 'peak MB', 'peer', 'ratio', 'of CPU', 'aim');
    for (const row of rows) {
      try {
        timeRow(row, folder);
      } catch (error) {
        // A run takes many minutes, so one failure must not cost the other rows.
        console.log((error as Error).message);
        process.exitCode = 1;
      }
    }
  } finally {
    await site.close();
    rmSync(folder, { recursive: true });
  }
  const missing = withoutRows();
  if (missing.length > 0) console.log(`These have no row in tools/bench/commands/rows.ts: ${missing.join(', ')}`);
  const chosen = EDITOR_ROWS.map(({ command }) => command).filter(isWanted);
  if (isWanted('editor')) await timeEditor();
  else if (chosen.length > 0) await timeEditor(chosen);
}

runAsScript(__filename, (args) => build().then(() => run(args)));

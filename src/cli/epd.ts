import type { Command } from 'commander';
import { pMapIterable } from 'p-map';
import { DEFAULT_MOVETIME_MS, lineResult } from '../analysis/json/position';
import {
  MAX_SUITE_LENGTH,
  nameOf,
  readTest,
  type SuiteEntry,
  type SuiteTest,
  splitSuite,
} from '../analysis/suite/read';
import { runTest, type SuiteSettings, type TestResult } from '../analysis/suite/run';
import { describeTotals, totalsOf } from '../analysis/suite/totals';
import { makeFen } from '../chess/fen/fen';
import { makeUci } from '../chess/move';
import { makeSan } from '../chess/notation/san';
import { limitsFrom, PositionRefused } from '../engine/engine';
import { createEngine } from '../node/create-engine';
import { displayName, readText } from '../node/files/input';
import { addSearchOptions, readEngineSpec, type SearchFlags } from './options/search';
import { EXIT_BAD_INPUT, InputError, interruptSignal } from './terminal/exit';
import { tell } from './terminal/messages';
import { showStatus } from './terminal/progress';

/** How one entry fared. With a test and no result, it asked for nothing. */
type Row = { readonly entry: SuiteEntry } & (
  | { readonly error: string; readonly result?: undefined }
  | { readonly test: SuiteTest; readonly result?: TestResult }
);

export function addEpdCommand(program: Command): void {
  const command = program
    .command('epd')
    .summary('run a test suite')
    .description(
      'Runs an EPD test suite: bm, am, dm, bm #N, STS points and perft counts. ' +
        'Unless a limit is given, each search has a second and every count is checked.',
    )
    .argument('<FILE>', 'the suite, or - for standard input');
  addSearchOptions(command, { jobs: true }).option('--json', 'print the results as JSON').action(runSuite);
}

async function runSuite(file: string, flags: SearchFlags & { json?: boolean }): Promise<void> {
  const spec = readEngineSpec(flags);
  const entries = splitSuite(await readText(file, MAX_SUITE_LENGTH));
  if (entries.length === 0) throw new InputError(`${displayName(file)} holds no position.`);
  const limits = limitsFrom(flags, { movetimeMs: DEFAULT_MOVETIME_MS });
  const settings = { algorithm: flags.algorithm, limits, perftLimits: limitsFrom(flags, {}) };
  const jobs: SuiteSettings[] = Array.from({ length: flags.jobs ?? 1 }, () => ({
    ...settings,
    engine: createEngine(spec),
  }));
  const [rows, idle, signal] = [[] as Row[], [...jobs], interruptSignal()];
  const run = (entry: SuiteEntry): Promise<Row> => {
    const job = idle.pop() as SuiteSettings;
    return runEntry(entry, job, signal).finally(() => idle.push(job));
  };
  try {
    for await (const row of pMapIterable(entries, run, { concurrency: jobs.length, backpressure: Infinity })) {
      if (signal.aborted) break;
      showStatus('');
      const place = { line: row.entry.line, column: 1 };
      if ('error' in row) tell(file, place, row.error);
      else {
        for (const warning of row.test.warnings) tell(file, place, `warning: ${warning}`, false);
        // A search may miss a move, but a count that differs is a fault in the engine or the suite.
        if (row.result?.perft?.some(({ expected, found }) => found !== expected)) process.exitCode = EXIT_BAD_INPUT;
        if (!flags.json) console.log(makeTextRow(row));
      }
      showStatus(`${rows.push(row)} of ${entries.length}`);
    }
  } finally {
    showStatus('');
    await Promise.all(jobs.map(({ engine }) => engine.dispose()));
  }
  const totals = totalsOf(rows.flatMap(({ result }) => result ?? []));
  if (rows.length < entries.length) console.error(`plyline: stopped after ${rows.length} of ${entries.length}.`);
  console.log(flags.json ? JSON.stringify({ ...totals, positions: rows.map(makeJsonRow) }) : describeTotals(totals));
}

async function runEntry(entry: SuiteEntry, settings: SuiteSettings, signal: AbortSignal): Promise<Row> {
  const test = readTest(entry);
  if ('error' in test) return { entry, ...test };
  try {
    return { entry, test, result: await runTest(test, settings, signal) };
  } catch (error) {
    if (error instanceof PositionRefused) return { entry, error: error.message };
    throw error;
  }
}

function makeTextRow({ entry, result }: Row): string {
  if (!result) return `skip  ${nameOf(entry)}: nothing to test within the limits`;
  const points = result.points ? ` [${result.points.earned} of ${result.points.most} points]` : '';
  if (result.solved) return `ok    ${nameOf(entry)}: ${result.found}${points}`;
  return `FAIL  ${nameOf(entry)}: expected ${result.expected}, found ${result.found}${points}`;
}

function makeJsonRow(row: Row): object {
  const { id, line } = row.entry;
  if ('error' in row) return { id, line, solved: false, error: row.error };
  const { position } = row.test;
  const place = { id, line, fen: makeFen(position) };
  if (!row.result) return { ...place, solved: false, skipped: true };
  const { analysis, move, ...result } = row.result;
  const alone = move === undefined ? {} : { uci: [makeUci(move, position.isChess960)], san: [makeSan(position, move)] };
  const best = analysis?.lines[0] ? lineResult(position, analysis.lines[0]) : alone;
  return { ...place, ...result, depth: analysis?.depth, nodes: analysis?.nodes, ...best };
}

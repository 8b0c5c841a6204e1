import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { pMapIterable } from 'p-map';
import {
  analyzePosition,
  DEFAULT_MOVETIME_MS,
  type PositionAnalysis,
  positionResult,
  readQuestion,
} from '../analysis/json/position';
import { isRemarkLine } from '../chess/fen/epd';
import { makeFen } from '../chess/fen/fen';
import { currentPosition } from '../chess/history';
import { makeNumberedLine } from '../chess/notation/san';
import { describeOutcome } from '../chess/outcome';
import { makeScore } from '../chess/score';
import { makeTextBoard } from '../chess/text-board';
import { describeSeconds, estimateSeconds, SLOW_SECONDS } from '../engine/cost';
import { limitsFrom, PositionRefused, type Progress, type SearchRequest } from '../engine/engine';
import type { EnginePool } from '../engine/pool';
import { createBatchEngines } from '../node/create-engine';
import { displayName, linesOf } from '../node/files/input';
import { POSITION_HELP } from './options/position';
import { addSearchOptions, readEngineSpec, type SearchFlags } from './options/search';
import { EXIT_BAD_INPUT, InputError, interruptSignal } from './terminal/exit';
import { showStatus } from './terminal/progress';

interface Flags extends SearchFlags {
  readonly move?: string;
  readonly json?: boolean;
}

/** The text of a position. One from a file has the number of its line. */
interface Entry {
  readonly text: string;
  readonly line?: number;
}

type Answer = { readonly line?: number } & (
  | { readonly error: string }
  | { readonly warnings: readonly string[]; readonly analysis: PositionAnalysis }
);

/** Results that may wait for a slower one before them, for each engine. */
const WAITING_RESULTS = 8;

export function addAnalyzeCommand(program: Command): void {
  const command = program
    .command('analyze')
    .alias('analyse')
    .summary('search a position, or a file of them')
    .description("Searches each position, for a second unless a limit is given. Scores are from White's side.")
    .argument('<POSITION...>', `${POSITION_HELP}; or a file with one on each line, or - for standard input`);
  addSearchOptions(command, { lines: true, jobs: true })
    .option('--move <MOVE>', 'score this move and no other')
    .option('--json', 'print each result as a line of JSON')
    .action(analyze);
}

async function analyze(words: string[], flags: Flags): Promise<void> {
  const pool = createBatchEngines(readEngineSpec(flags), flags.jobs);
  const argument = words.join(' ');
  // A FEN has slashes, so a lone word without any is a mistyped file name if it has an ending.
  const isFile =
    argument === '-' || /^[^\s/]+\.[a-z]+$/i.test(argument) || (argument !== 'startpos' && existsSync(argument));
  const signal = interruptSignal();
  const entries = isFile ? entriesIn(argument, signal) : [{ text: argument }];
  const pace = { concurrency: pool.size, backpressure: pool.size * WAITING_RESULTS };
  const answer = (entry: Entry, index: number): Promise<Answer> => answerFor(entry, index === 0, pool, flags, signal);
  let count = 0;
  try {
    for await (const each of pMapIterable(entries, answer, pace)) {
      showStatus('');
      print(each, argument, flags, count++ === 0);
      if (signal.aborted) break;
    }
  } finally {
    await pool.dispose();
  }
  if (count === 0 && !signal.aborted) throw new InputError(`${displayName(argument)} holds no position.`);
}

async function* entriesIn(file: string, signal: AbortSignal): AsyncGenerator<Entry> {
  let line = 0;
  for await (const text of linesOf(file)) {
    if (signal.aborted) return;
    line++;
    if (!isRemarkLine(text.trim())) yield { text, line };
  }
}

async function answerFor(
  { text, line }: Entry,
  isFirst: boolean,
  pool: EnginePool,
  flags: Flags,
  signal: AbortSignal,
): Promise<Answer> {
  const read = readQuestion(text, flags.move);
  if ('error' in read) return { line, ...read };
  const limits = limitsFrom(flags, { movetimeMs: DEFAULT_MOVETIME_MS });
  const { start, moves, searchMoves, warnings } = read;
  const request = { start, moves, limits, lines: flags.lines, algorithm: flags.algorithm, searchMoves };
  if (isFirst) warnIfSlow(request);
  const show = (progress: Progress): void => showStatus(describeEffort(progress));
  try {
    return {
      line,
      warnings,
      analysis: await analyzePosition(pool, request, { signal, onDepth: show, onProgress: show }),
    };
  } catch (error) {
    if (error instanceof PositionRefused) return { line, error: error.message };
    throw error;
  }
}

function warnIfSlow(request: SearchRequest): void {
  const { algorithm = 'selective', limits } = request;
  if (algorithm === 'selective' || limits.depth === undefined || limits.nodes || limits.movetimeMs) return;
  const seconds = estimateSeconds(currentPosition(request), algorithm, limits.depth);
  if (seconds < SLOW_SECONDS) return;
  const wait = `${algorithm} may need ${describeSeconds(seconds)} for depth ${limits.depth}`;
  console.error(`plyline: ${wait}. Ctrl+C prints the deepest result so far.`);
}

/** With `--json`, a line of a file that cannot be used still gets a line, so that input and output stay in step. */
function print(answer: Answer, file: string, { json }: Flags, isFirst: boolean): void {
  const { line } = answer;
  const place = line ? `${displayName(file)}:${line}:1` : 'plyline';
  if ('error' in answer) {
    console.error(`${place}: ${answer.error}`);
    process.exitCode = EXIT_BAD_INPUT;
    if (json && line) console.log(JSON.stringify(answer));
    return;
  }
  const { warnings, analysis } = answer;
  for (const warning of warnings) console.error(`${place}: warning: ${warning}`);
  if (json) console.log(JSON.stringify({ line, ...positionResult(analysis) }));
  else {
    const { position } = analysis;
    const { stdout } = process;
    if (!isFirst) console.log('');
    if (stdout.isTTY) stdout.write(`${makeTextBoard(position, { coloured: stdout.hasColors(256) })}\n`);
    if (line && file !== '-') console.log(makeFen(position));
    console.log(makeText(analysis));
  }
}

const describeEffort = ({ depth, nodes, timeMs }: Progress): string =>
  `depth ${depth}, ${nodes.toLocaleString('en-US')} ${nodes === 1 ? 'node' : 'nodes'}, ${Math.round(timeMs).toLocaleString('en-US')} ms`;

function makeText(analysis: PositionAnalysis): string {
  const { position, outcome, claimableDraw } = analysis;
  if (outcome) return `${describeOutcome(outcome)}.`;
  const lines = analysis.lines.map(({ score, moves }) =>
    `${makeScore(score).padStart(6)}  ${makeNumberedLine(position, moves)}`.trimEnd(),
  );
  const claim = claimableDraw ? [`${describeOutcome({ reason: claimableDraw })} can be claimed.`] : [];
  return [...claim, describeEffort(analysis), ...lines].join('\n');
}

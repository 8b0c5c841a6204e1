import type { Command } from 'commander';
import { makeFen } from '../chess/fen/fen';
import { makeNumberedLine } from '../chess/notation/san';
import { describeOutcome, type Outcome, outcomeOf } from '../chess/outcome';
import type { Position } from '../chess/position';
import { makeScore } from '../chess/score';
import { describeSeconds, estimateSeconds, SLOW_SECONDS } from '../engine/cost';
import { type Analysis, type EngineLine, finishedAnalysis, type Progress, type SearchRequest } from '../engine/engine';
import { createEngine } from '../node/create-engine';
import { POSITION_HELP, readPositionArgument } from './options/position';
import { addSearchOptions, readEngineSpec, readLimits, type SearchFlags } from './options/search';
import { interruptSignal } from './terminal/exit';
import { makeJsonLine } from './terminal/json-line';
import { showStatus } from './terminal/progress';

const DEFAULT_MOVETIME_MS = 1000;

export function addAnalyzeCommand(program: Command): void {
  const command = program
    .command('analyze')
    .alias('analyse')
    .summary('search a position')
    .description("Searches a position, for a second unless a limit is given. Scores are from White's side.")
    .argument('<POSITION...>', POSITION_HELP);
  addSearchOptions(command, { lines: true }).option('--json', 'print the result as JSON').action(analyze);
}

async function analyze(words: string[], flags: SearchFlags & { json?: boolean }): Promise<void> {
  const engine = createEngine(readEngineSpec(flags));
  const { start, moves } = await readPositionArgument(words);
  const position = start.playAll(moves);
  const limits = readLimits(flags, { movetimeMs: DEFAULT_MOVETIME_MS });
  const request = { start, moves, limits, lines: flags.lines, algorithm: flags.algorithm, fresh: true };
  warnIfSlow(position, request);
  const show = (progress: Progress): void => showStatus(describeEffort(progress));
  const outcome = outcomeOf(start, moves);
  const isClaim = outcome?.reason === 'fifty-moves' || outcome?.reason === 'repetition';
  try {
    const analysis =
      outcome && !isClaim
        ? finishedAnalysis(position, flags.algorithm ?? 'selective')
        : await engine.search(request, { signal: interruptSignal(), onDepth: show, onProgress: show });
    showStatus('');
    console.log((flags.json ? makeJson : makeText)(position, analysis, isClaim ? outcome : undefined));
  } finally {
    await engine.dispose();
  }
}

function warnIfSlow(position: Position, { algorithm = 'selective', limits }: SearchRequest): void {
  if (algorithm === 'selective' || limits.depth === undefined || limits.nodes || limits.movetimeMs) return;
  const seconds = estimateSeconds(position, algorithm, limits.depth);
  if (seconds < SLOW_SECONDS) return;
  const wait = `${algorithm} may need ${describeSeconds(seconds)} for depth ${limits.depth}`;
  console.error(`plyline: ${wait}. Ctrl+C prints the deepest result so far.`);
}

const describeEffort = ({ depth, nodes, timeMs }: Progress): string =>
  `depth ${depth}, ${nodes.toLocaleString('en-US')} nodes, ${Math.round(timeMs).toLocaleString('en-US')} ms`;

/** `claim` is a draw that a player may claim. The game can go on, so the position was searched. */
function makeText(position: Position, analysis: Analysis, claim: Outcome | undefined): string {
  if (analysis.outcome) return `${describeOutcome(analysis.outcome)}.`;
  const makeLine = ({ score, moves }: EngineLine): string =>
    `${makeScore(score).padStart(6)}  ${makeNumberedLine(position, moves)}`.trimEnd();
  const note = claim ? [`${describeOutcome(claim)} can be claimed.`] : [];
  return [...note, describeEffort(analysis), ...analysis.lines.map(makeLine)].join('\n');
}

function makeJson(position: Position, analysis: Analysis, claim: Outcome | undefined): string {
  const { algorithm, depth, nodes, timeMs, outcome } = analysis;
  const lines = analysis.lines.map((line) => makeJsonLine(position, line));
  const fen = makeFen(position);
  return JSON.stringify({
    fen,
    algorithm,
    depth,
    nodes,
    timeMs: Math.round(timeMs),
    lines,
    outcome,
    claimableDraw: claim?.reason,
  });
}

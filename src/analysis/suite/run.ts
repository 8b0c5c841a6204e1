import type { Move } from '../../chess/move';
import { makeNumberedLine } from '../../chess/notation/san';
import type { Position } from '../../chess/position';
import { makeScore, scoreFor } from '../../chess/score';
import { type Algorithm, type Analysis, type Engine, type EngineLine, type Limits, onAbort } from '../../engine/engine';
import { MoveWithoutScore } from '../../engine/uci/move-without-score';
import { describeGoal, needsSearch, type PerftCount } from './expectation';
import type { SuiteTest } from './read';

/** An engine whose move generator can be asked too. */
export interface CountingEngine extends Engine {
  /** Resolves with nothing if it is stopped. */
  perft(position: Position, depth: number, signal?: AbortSignal): Promise<number | undefined>;
}

export interface SuiteSettings {
  readonly engine: CountingEngine;
  readonly algorithm?: Algorithm;
  readonly limits: Limits;
  /** Deeper or larger perft counts than these are left out, and so are those that begin after this much time. */
  readonly perftLimits: Limits;
}

export interface TestResult {
  readonly solved: boolean;
  readonly expected: string;
  readonly found: string;
  /** The one that the engine chose. */
  readonly move?: Move;
  /** Absent too where the engine gave only its move. */
  readonly analysis?: Analysis;
  /** `exact` means at the stated distance or sooner, since suites give the shortest mate known. */
  readonly mate?: { readonly found: boolean; readonly exact: boolean };
  readonly points?: { readonly earned: number; readonly most: number };
  /** The counts that were checked. */
  readonly perft?: readonly CheckedCount[];
}

export interface CheckedCount {
  readonly depth: number;
  readonly expected: number;
  readonly found: number;
}

/** Resolves with nothing if the test asks for nothing within the limits, or if `signal` stops it. */
export async function runTest(
  test: SuiteTest,
  settings: SuiteSettings,
  signal?: AbortSignal,
): Promise<TestResult | undefined> {
  const counted = await checkCounts(test, settings, signal);
  const searched = needsSearch(test.expectation) ? judge(test, await search(test, settings, signal)) : undefined;
  if (signal?.aborted) return undefined;
  if (!counted || !searched) return counted ?? searched;
  return { ...(counted.solved ? searched : { ...searched, ...counted }), perft: counted.perft };
}

async function search(test: SuiteTest, settings: SuiteSettings, signal?: AbortSignal): Promise<Analysis | Move> {
  const { engine, algorithm, limits } = settings;
  const controller = new AbortController();
  const stopListening = onAbort(signal, () => controller.abort());
  let proof: Analysis | undefined;
  // A mate is a proof, so more time cannot overturn it.
  const onDepth = (analysis: Analysis): void => {
    if (proof || !mateOf(test, analysis.lines[0])?.exact || !judge(test, analysis).solved) return;
    proof = analysis;
    controller.abort();
  };
  const request = { start: test.position, moves: [], limits, algorithm, fresh: true };
  const last = await engine
    .search(request, { signal: controller.signal, onDepth })
    .catch((error) => (error instanceof MoveWithoutScore ? error.move : Promise.reject(error)))
    .finally(stopListening);
  return proof ?? last;
}

function mateOf({ position, expectation: { mate } }: SuiteTest, line: EngineLine | undefined): TestResult['mate'] {
  if (mate === undefined) return undefined;
  const score = line && scoreFor(position.turn, line.score);
  const distance = score && 'mate' in score ? score.mate * Math.sign(mate) : 0;
  return { found: distance > 0, exact: distance > 0 && distance <= Math.abs(mate) };
}

function judge(test: SuiteTest, answer: Analysis | Move): TestResult {
  const { position, expectation } = test;
  const { best, avoid } = expectation;
  const [analysis, move] = typeof answer === 'object' ? [answer, answer.lines[0]?.moves[0]] : [undefined, answer];
  const line = analysis?.lines[0];
  const mate = mateOf(test, line);
  const earned = (move && expectation.points.get(move)) ?? 0;
  const points = expectation.points.size > 0 ? { earned, most: Math.max(...expectation.points.values()) } : undefined;
  const isBest = move !== undefined && (best.length > 0 ? best.includes(move) : !points || earned === points.most);
  return {
    solved: isBest && !avoid.includes(move) && mate?.exact !== false,
    expected: describeGoal(position, expectation),
    found: describeAnswer(position, answer),
    move,
    analysis,
    mate,
    points,
  };
}

function describeAnswer(position: Position, answer: Analysis | Move): string {
  if (typeof answer !== 'object') return `${makeNumberedLine(position, [answer])} (no score)`;
  const [line] = answer.lines;
  if (!line) return 'no move: the game is over';
  return `${makeNumberedLine(position, line.moves)} (${makeScore(line.score)}, depth ${answer.depth})`.trim();
}

async function checkCounts(
  test: SuiteTest,
  settings: SuiteSettings,
  signal?: AbortSignal,
): Promise<TestResult | undefined> {
  const { depth: deepest = Infinity, nodes = Infinity, movetimeMs = Infinity } = settings.perftLimits;
  const fits = ({ depth, count }: PerftCount): boolean => depth <= deepest && count <= nodes;
  const startedAt = performance.now();
  const perft: CheckedCount[] = [];
  for (const { depth, count: expected } of test.expectation.perft.filter(fits)) {
    const found = await settings.engine.perft(test.position, depth, signal);
    if (found === undefined) return undefined;
    perft.push({ depth, expected, found });
    if (found !== expected || performance.now() - startedAt > movetimeMs) break;
  }
  const last = perft.at(-1);
  if (!last) return undefined;
  const { depth, expected, found } = last;
  return { solved: found === expected, expected: `D${depth} ${expected}`, found: `D${depth} ${found}`, perft };
}

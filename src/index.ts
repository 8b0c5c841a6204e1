// The library. Every export is a promise to users, and docs/reference/library.md describes each.
//
//   import { analyze } from 'plyline';
//   const { lines } = await analyze('startpos moves e4', { depth: 12 });

import { join } from 'node:path';
import { annotationOf } from './analysis/annotate/annotate';
import { stripGame } from './analysis/annotate/strip';
import { EVALUATIONS } from './analysis/annotate/write';
import { EFFORTS } from './analysis/assess/effort';
import { type Objection, objectionsTo } from './analysis/findings';
import { type ExplanationResult, explanationResult } from './analysis/json/explanation';
import { type GameResult, gameResult } from './analysis/json/game';
import {
  analyzePosition,
  DEFAULT_MOVETIME_MS,
  type PositionResult,
  positionResult,
  readQuestion,
} from './analysis/json/position';
import { type ReadLine, type ReadMove, treeResult } from './analysis/json/tree';
import { lookUp, sidesOf } from './analysis/players';
import { reportGame } from './analysis/report';
import { forSide } from './analysis/review';
import type { Notice } from './analysis/reviewer/job';
import type { Reviewer } from './analysis/reviewer/reviewer';
import { ALL_LETTERS, type Letters } from './chess/notation/letters';
import { COLORS, type Color } from './chess/piece';
import { ALGORITHMS, type Algorithm, limitsFrom, type SearchRequest } from './engine/engine';
import { MAX_DEPTH, MAX_HASH_MB, MAX_JOBS, MAX_LINES, MAX_THREADS, MAX_TIME_MS } from './engine/limits';
import { createReviewer, useReviewer } from './node/create-reviewer';
import { type CheckReport, reportCheck } from './pgn/read/check-report';
import { parseGame } from './pgn/read/parse';
import { splitGames } from './pgn/read/split';
import { isEmpty } from './pgn/tree';
import { applyEdits, type Edit, shifted } from './text/edit';
import { advance, type LineColumn, locatorFor, originOf } from './text/line-column';
import { lineBreakOf } from './text/spacing';

export type { ExplanationResult, GameResult, PositionResult, ReadLine, ReadMove };

/** As the flags of the command line. Limits are for each position, and the first one reached ends its search. */
export interface SearchOptions {
  readonly depth?: number;
  readonly nodes?: number;
  /** In milliseconds. */
  readonly movetime?: number;
  readonly threads?: number;
  /** In megabytes. */
  readonly hash?: number;
  readonly algorithm?: Algorithm;
  /** A UCI engine to use instead of the built-in one: its path or name, with any arguments. */
  readonly engine?: string;
  readonly engineOptions?: Readonly<Record<string, string | number | boolean>>;
  /** Ends the work, and rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

export interface AnalyzeOptions extends SearchOptions {
  readonly lines?: number;
  /** Scores this move and no other. */
  readonly move?: string;
}

export interface ExplainOptions extends SearchOptions {
  /** Also says what is right or wrong with this move. */
  readonly move?: string;
}

export interface ReadOptions {
  /** The language of the piece letters. By default, the one that makes each game legal. */
  readonly letters?: Letters;
}

export interface ReviewOptions extends SearchOptions, ReadOptions {
  /** Counts where no limit is given. Default `normal`. */
  readonly effort?: 'quick' | 'normal' | 'deep';
  readonly side?: Color;
  readonly player?: string;
  readonly variations?: boolean;
  /** Searches at once. By default enough to fill every core. */
  readonly jobs?: number;
  /** False searches every game again, and keeps no review in the user's cache folder. */
  readonly cache?: boolean;
}

export interface AnnotateOptions extends ReviewOptions {
  readonly evaluations?: 'all' | 'mistakes';
  readonly replaceEvaluations?: boolean;
}

/** What `plyline check --json` gives for a game, with its text and its moves. */
export interface ReadGame extends CheckReport, ReadLine {
  readonly text: string;
}

export interface ReviewedGame extends GameResult {
  readonly line: number;
  /** With `variations`. */
  readonly objections?: readonly Objection[];
}

/** Why a game was left out, or judged only in part. */
export interface Problem extends LineColumn {
  readonly message: string;
}

/** Searches a FEN, an EPD line or `startpos moves ...`, for a second unless a limit is given. */
export async function analyze(position: string, options: AnalyzeOptions = {}): Promise<PositionResult> {
  const chosen = readPosition(position, options.move);
  const limits = limitsFrom(options, { movetimeMs: DEFAULT_MOVETIME_MS });
  const request = { ...chosen, limits, lines: options.lines, algorithm: options.algorithm };
  return positionResult(await withEngines(options, ({ pool }) => analyzePosition(pool, request)));
}

/** Says how a position stands and why, as `plyline explain --json` does. */
export async function explain(position: string, options: ExplainOptions = {}): Promise<ExplanationResult> {
  const { searchMoves, ...history } = readPosition(position, options.move);
  const search = { limits: limitsFrom(options, undefined), algorithm: options.algorithm };
  return withEngines(options, ({ pool }) =>
    pool.lend((engine) => explanationResult(history, { ...search, engine }, searchMoves?.[0])),
  );
}

function readPosition(text: string, move: string | undefined): Pick<SearchRequest, 'start' | 'moves' | 'searchMoves'> {
  const read = readQuestion(textOf(text), move);
  if ('error' in read) throw new Error(read.error);
  return { start: read.start, moves: read.moves, searchMoves: read.searchMoves };
}

/** Reads the games of a PGN one at a time. A fault in a game is one of its `problems`, and never an exception. */
export function* readGames(pgn: string, options: ReadOptions = {}): Generator<ReadGame> {
  checkOptions(options);
  for (const { text, place } of gamesIn(pgn)) {
    const game = parseGame(text, options);
    if (!isEmpty(game)) yield { ...reportCheck(game, place), text, ...treeResult(game) };
  }
}

/** Judges the games of a PGN, as `plyline review --json` does. */
export async function review(
  pgn: string,
  options: ReviewOptions = {},
): Promise<{ games: ReviewedGame[]; problems: Problem[] }> {
  return withEngines(options, async (reviewer) => {
    const [sources, games] = [gamesIn(pgn), [] as ReviewedGame[]];
    const { whose, problems } = whoseIn(sources, options);
    for await (const outcome of reviewer.reviewAll(sources, whose)) {
      problems.push(...problemsOf(outcome.source, outcome.notice));
      if (outcome.kind === 'skipped') continue;
      const { bare, side } = outcome.job;
      const report = reportGame(bare, forSide(outcome.review, side));
      const { place } = outcome.source;
      const checked = options.variations && { objections: objectionsTo(outcome, place) };
      games.push({ line: place.line, ...gameResult(bare, report, sidesOf(bare, whose)), ...checked });
    }
    return { games, problems };
  });
}

/** Adds scores, verdicts with their reasons, and better lines to the games of a PGN. */
export function annotate(pgn: string, options: AnnotateOptions = {}): Promise<{ text: string; problems: Problem[] }> {
  return withEngines(options, async (reviewer) => {
    const [games, lineEnd] = [gamesIn(pgn), lineBreakOf(pgn)];
    const [edits, { whose, problems }] = [[] as Edit[][], whoseIn(games, options)];
    for await (const outcome of reviewer.reviewAll(games, { ...whose, citedReasons: true })) {
      const annotation = annotationOf(outcome, { ...options, lineEnd });
      problems.push(...problemsOf(outcome.source, annotation.notice));
      edits.push((annotation.edits ?? []).map((edit) => shifted(edit, outcome.source.start)));
    }
    return { text: applyEdits(pgn, edits.flat()), problems };
  });
}

/** The options with their player looked up, and a problem that names whoever was pooled or left out. */
function whoseIn(games: readonly { text: string }[], options: AnnotateOptions) {
  const texts = games.map(({ text }) => text);
  const { names, note } = lookUp(options.player, texts);
  return { whose: { ...options, names }, problems: (note ? [{ line: 1, column: 1, message: note }] : []) as Problem[] };
}

const problemsOf = ({ text, place }: { text: string; place: LineColumn }, notice: Notice | undefined): Problem[] =>
  notice ? [{ ...advance(place, text.slice(0, notice.offset)), message: notice.message }] : [];

/** Takes out what `annotate` added, except what has been changed since. `onWarning` hears of each game where some may remain. */
export function strip(
  pgn: string,
  { onWarning }: { onWarning?: (warning: LineColumn & { message: string }) => void } = {},
): string {
  const edits = gamesIn(pgn).flatMap(({ text, start, place }) => {
    const { edits, doubt } = stripGame(text);
    if (doubt) onWarning?.({ ...advance(place, text.slice(0, doubt.offset)), message: doubt.message });
    return edits.map((edit) => shifted(edit, start));
  });
  return applyEdits(pgn, edits);
}

function gamesIn(pgn: string): { text: string; start: number; place: LineColumn }[] {
  const locate = locatorFor(textOf(pgn), originOf(pgn));
  return splitGames(pgn).map(({ start, end }) => ({ text: pgn.slice(start, end), start, place: locate(start) }));
}

async function withEngines<Result>(
  options: ReviewOptions,
  work: (reviewer: Reviewer) => Promise<Result>,
): Promise<Result> {
  checkOptions(options);
  const { signal, engine: enginePath, engineOptions, threads, hash: hashMb, nodes, algorithm } = options;
  const workerPath = join(__dirname, 'engine-worker.js');
  const spec = { workerPath, enginePath, options: engineOptions, threads, hashMb, convertsNodes: nodes === undefined };
  const limits = limitsFrom(options, EFFORTS[options.effort ?? 'normal']);
  return useReviewer(createReviewer(spec, { limits, algorithm }, options), signal, work);
}

// Callers in plain JavaScript have no compiler to check these.

const RANGES = {
  depth: [0, MAX_DEPTH],
  nodes: [1, Number.MAX_SAFE_INTEGER],
  movetime: [1, MAX_TIME_MS],
  lines: [1, MAX_LINES],
  threads: [1, MAX_THREADS],
  hash: [1, MAX_HASH_MB],
  jobs: [1, MAX_JOBS],
} as const;

const CHOICES: Readonly<Record<string, readonly unknown[]>> = {
  algorithm: ALGORITHMS,
  effort: Object.keys(EFFORTS),
  side: COLORS,
  letters: ALL_LETTERS,
  evaluations: EVALUATIONS,
};

function checkOptions(options: object): void {
  for (const [name, value] of Object.entries(options).filter(([, given]) => given !== undefined)) {
    const range = RANGES[name as keyof typeof RANGES];
    if (range && !(Number.isInteger(value) && value >= range[0] && value <= range[1])) {
      throw new RangeError(`The option ${name} must be a whole number from ${range[0]} to ${range[1]}.`);
    }
    if (CHOICES[name]?.includes(value) === false) {
      throw new RangeError(`The option ${name} must be one of ${CHOICES[name].join(', ')}.`);
    }
  }
}

function textOf(value: unknown): string {
  if (typeof value !== 'string') throw new TypeError('Give the text as a string. A Buffer has to be decoded first.');
  return value;
}

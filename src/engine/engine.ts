import type { Move } from '../chess/move';
import { type Outcome, outcomeOf } from '../chess/outcome';
import type { Color } from '../chess/piece';
import type { Position } from '../chess/position';
import { type Score, scoreFor } from '../chess/score';

export const ALGORITHMS = ['selective', 'alphabeta', 'minimax'] as const;
export type Algorithm = (typeof ALGORITHMS)[number];

/** The first limit reached ends the search. With none it runs until it is stopped or can go no deeper. */
export interface Limits {
  /** In plies. Depth 0 gives one line, with the static score and no moves. */
  readonly depth?: number;
  readonly nodes?: number;
  readonly movetimeMs?: number;
  /** The mover's clock in a game, from which the engine budgets its own time. */
  readonly clock?: { readonly remainingMs: number; readonly incrementMs: number; readonly movesToGo?: number };
}

export interface SearchRequest {
  readonly start: Position;
  /** The moves since `start`, so that repetitions count. Null moves are allowed. */
  readonly moves: readonly Move[];
  readonly limits: Limits;
  /** How many lines to report. Default 1. */
  readonly lines?: number;
  /** Default `selective`. */
  readonly algorithm?: Algorithm;
  /** Considers only these legal moves at the root. */
  readonly searchMoves?: readonly Move[];
  /** Forgets earlier searches first. On one thread, with a node or depth limit, the result is then reproducible. */
  readonly fresh?: boolean;
}

export interface EngineLine {
  /** From White's side. */
  readonly score: Score;
  readonly moves: readonly Move[];
}

export interface Analysis {
  readonly algorithm: Algorithm;
  /** The deepest finished depth. */
  readonly depth: number;
  readonly nodes: number;
  readonly timeMs: number;
  /** Best first. Empty only where `outcome` is set. */
  readonly lines: readonly EngineLine[];
  /** Set, with no lines, when the position has no legal move. A drawn position that has moves is searched. */
  readonly outcome?: Outcome;
  /** Set when the endgame tables gave the lines, so that win, draw or loss is certain. */
  readonly exact?: true;
}

export interface SearchOptions {
  /** Stops the search, which then resolves with its deepest result. Even the shortest search gives a move. */
  readonly signal?: AbortSignal;
  /** Called for each finished depth. */
  readonly onDepth?: (analysis: Analysis) => void;
  /** Called a few times a second while a depth is under way. */
  readonly onProgress?: (progress: Progress) => void;
}

export interface Progress {
  /** The depth under way. */
  readonly depth: number;
  readonly nodes: number;
  readonly timeMs: number;
}

/** Runs one search at a time, in the order asked, away from the caller's thread. */
export interface Engine {
  /** Rejects with an `EngineError` when the engine fails. The next search starts it afresh. */
  search(request: SearchRequest, options?: SearchOptions): Promise<Analysis>;
  dispose(): Promise<void>;
}

/** Its message is written for the user. */
export class EngineError extends Error {}

/** The answer for a position in which the game is over. */
export function finishedAnalysis(position: Position, algorithm: Algorithm): Analysis {
  return { algorithm, depth: 0, nodes: 1, timeMs: 0, lines: [], outcome: outcomeOf(position) };
}

const MATE_RANK = 1e9;

/** Orders scores: a quicker mate is better, and any mate beats any material. */
export const rankOfScore = (score: Score): number =>
  'mate' in score ? Math.sign(score.mate) * MATE_RANK - score.mate : score.cp;

/** Best for `mover` first. */
export function bestFirst(lines: readonly EngineLine[], mover: Color): EngineLine[] {
  const rank = (line: EngineLine): number => rankOfScore(scoreFor(mover, line.score));
  return lines.toSorted((a, b) => rank(b) - rank(a));
}

/** Calls `listener` when `signal` aborts, or at once if it has. Returns the way to stop listening. */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (signal?.aborted) listener();
  else signal?.addEventListener('abort', listener, { once: true });
  return () => signal?.removeEventListener('abort', listener);
}

/** The engine works, but cannot search this position. It costs one game or one test, not the run. */
export class PositionRefused extends EngineError {}

/** The limits that a user gave, or `fallback` if there were none. */
export function limitsFrom<Fallback extends Limits | undefined>(
  { depth, nodes, movetime }: Pick<Limits, 'depth' | 'nodes'> & { readonly movetime?: number },
  fallback: Fallback,
): Limits | Fallback {
  return (depth ?? nodes ?? movetime) === undefined ? fallback : { depth, nodes, movetimeMs: movetime };
}

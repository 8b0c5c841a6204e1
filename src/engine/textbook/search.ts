import { currentPosition } from '../../chess/history';
import type { Move } from '../../chess/move';
import { type Analysis, finishedAnalysis, type Limits, type SearchOptions, type SearchRequest } from '../engine';
import { MAX_DEPTH } from '../limits';
import { bestLines, type TextbookAlgorithm } from './best-lines';
import { ChessGame, type Evaluate } from './chess-game';
import { WatchedGame } from './watched-game';

const NODES_BETWEEN_CHECKS = 256;
const PROGRESS_INTERVAL_MS = 250;
const EXPECTED_MOVES_TO_GO = 30;

/** Thrown through a search to unwind it. */
export class SearchStopped extends Error {}

export interface TextbookHooks extends Pick<SearchOptions, 'onDepth' | 'onProgress'> {
  readonly evaluate: Evaluate;
  readonly isStopped?: () => boolean;
}

/** Searches one depth after another, each from scratch, so that there is a result whenever a limit ends it. */
export function searchTextbook(algorithm: TextbookAlgorithm, request: SearchRequest, hooks: TextbookHooks): Analysis {
  const { limits } = request;
  const startedAt = performance.now();
  const elapsedMs = (): number => Math.round(performance.now() - startedAt);
  const chess = new ChessGame(request.start, request.moves, hooks.evaluate);
  if (chess.moves().length === 0) return finishedAnalysis(currentPosition(request), algorithm);

  const budgetMs = timeBudgetMs(limits);
  const isOutOfTime = (): boolean => elapsedMs() >= budgetMs || hooks.isStopped?.() === true;
  let reportedMs = 0;

  function searchDepth(depth: number): Analysis {
    const game: WatchedGame<Move> = new WatchedGame(chess, () => {
      const nodes = game.movesMade + 1;
      if (depth === 1) return;
      if (nodes > (limits.nodes ?? Infinity)) throw new SearchStopped();
      if (nodes % NODES_BETWEEN_CHECKS !== 0) return;
      if (isOutOfTime()) throw new SearchStopped();
      if (elapsedMs() - reportedMs < PROGRESS_INTERVAL_MS) return;
      reportedMs = elapsedMs();
      hooks.onProgress?.({ depth, nodes, timeMs: reportedMs });
    });
    const only = request.searchMoves?.length ? request.searchMoves : undefined;
    const variations =
      depth === 0
        ? [{ value: game.evaluate(), line: [] }]
        : bestLines(game, { algorithm, depth, lineCount: request.lines ?? 1, only });
    const lines = variations.map(({ value, line }) => ({ score: chess.scoreOf(value), moves: line }));
    const analysis = { algorithm, depth, nodes: game.movesMade + 1, timeMs: elapsedMs(), lines };
    hooks.onDepth?.(analysis);
    return analysis;
  }

  let deepest = searchDepth(limits.depth === 0 ? 0 : 1);
  try {
    while (wantsMoreDepth(deepest, limits) && !isOutOfTime()) deepest = searchDepth(deepest.depth + 1);
  } catch (error) {
    if (!(error instanceof SearchStopped)) throw error;
  }
  return deepest;
}

/** A full-width search proves its mates, so only an explicit depth is a reason to go on after them. */
function wantsMoreDepth({ depth, lines }: Analysis, limits: Limits): boolean {
  if (limits.depth !== undefined) return depth < limits.depth;
  return depth < MAX_DEPTH && !lines.every(({ score }) => 'mate' in score);
}

function timeBudgetMs({ movetimeMs = Infinity, clock }: Limits): number {
  if (!clock) return movetimeMs;
  const share = clock.remainingMs / (clock.movesToGo || EXPECTED_MOVES_TO_GO) + clock.incrementMs / 2;
  return Math.min(movetimeMs, share, clock.remainingMs / 2);
}

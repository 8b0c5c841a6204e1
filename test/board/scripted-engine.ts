import type { BoardEngines } from '../../src/board/search/searches';
import { type Move, makeUci } from '../../src/chess/move';
import { clampedCentipawns, type Score, scoreFor } from '../../src/chess/score';
import type { Analysis, SearchOptions, SearchRequest } from '../../src/engine/engine';
import { recordTreeLevel } from '../../src/engine/textbook/search-tree';

/** A search that reports only when the test says so, even after it was stopped, as a slow engine would. */
export interface ScriptedSearch {
  readonly request: SearchRequest;
  readonly stopped: boolean;
  report(depth: number, cp: number): void;
  finish(depth: number, cp: number): void;
  resolve(analysis: Analysis): void;
  fail(error: Error): void;
}

export function scriptedEngines(): BoardEngines & { readonly searches: ScriptedSearch[] } {
  const searches: ScriptedSearch[] = [];
  const search = (request: SearchRequest, { signal, onDepth }: SearchOptions = {}) =>
    new Promise<Analysis>((resolve, fail) => {
      const move = request.searchMoves?.[0] ?? (request.start.playAll(request.moves).legalMoves()[0] as Move);
      const analysis = (depth: number, cp: number): Analysis => ({
        algorithm: 'selective',
        depth,
        nodes: 1000,
        timeMs: 100,
        lines: [{ score: { cp }, moves: [move] }],
      });
      searches.push({
        request,
        get stopped() {
          return signal?.aborted ?? false;
        },
        report: (depth, cp) => onDepth?.(analysis(depth, cp)),
        finish: (depth, cp) => resolve(analysis(depth, cp)),
        resolve,
        fail,
      });
    });
  return {
    searches,
    name: 'Scripted',
    board: { search, dispose: async () => {} },
    create: () => ({ search, dispose: async () => {} }),
    algorithm: () => 'selective',
    searchTree: async (request) => recordTreeLevel(request, () => 0),
  };
}

/** Makes the engine answer at once, with the best of the moves it is given. `scores` are by UCI move, from White's side. */
export function scoreMoves(engines: BoardEngines, scores: Record<string, number | Score>, others: number): void {
  engines.board.search = async ({ start, moves, searchMoves }) => {
    const position = start.playAll(moves);
    const lines = (searchMoves ?? position.legalMoves()).map((move) => {
      const score = scores[makeUci(move, true)] ?? others;
      return { score: typeof score === 'number' ? { cp: score } : score, moves: [move] };
    });
    const worth = (score: Score) => clampedCentipawns(scoreFor(position.turn, score));
    lines.sort((a, b) => worth(b.score) - worth(a.score));
    return { algorithm: 'selective', depth: 9, nodes: 1, timeMs: 1, lines: lines.slice(0, 1) };
  };
}

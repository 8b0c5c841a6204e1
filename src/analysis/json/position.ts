// The analysis of one position as plain data: what `plyline analyze --json` prints, and what the library returns.

import { makeFen } from '../../chess/fen/fen';
import { currentPosition, type History } from '../../chess/history';
import { makeUci, NULL_MOVE } from '../../chess/move';
import { readMove } from '../../chess/notation/read-move';
import { makeSanLine } from '../../chess/notation/san';
import { type Outcome, outcomeOf } from '../../chess/outcome';
import type { Position } from '../../chess/position';
import type { Score } from '../../chess/score';
import {
  type Algorithm,
  type Analysis,
  type Engine,
  type EngineLine,
  finishedAnalysis,
  type SearchOptions,
  type SearchRequest,
} from '../../engine/engine';

export interface LineResult {
  /** From White's side. */
  readonly score: Score;
  readonly uci: string[];
  readonly san: string[];
}

export interface PositionResult {
  readonly fen: string;
  readonly algorithm: Algorithm;
  /** The deepest finished depth. */
  readonly depth: number;
  readonly nodes: number;
  readonly timeMs: number;
  /** Best first. A finished game has none. */
  readonly lines: LineResult[];
  readonly outcome?: Outcome;
  /** A draw that a player may claim. The game can go on, so the position was searched. */
  readonly claimableDraw?: 'fifty-moves' | 'repetition';
}

export interface PositionAnalysis extends Analysis, Pick<PositionResult, 'claimableDraw'> {
  readonly position: Position;
}

export const DEFAULT_MOVETIME_MS = 1000;

export function lineResult(position: Position, { score, moves }: EngineLine): LineResult {
  return { score, uci: moves.map((move) => makeUci(move, position.isChess960)), san: makeSanLine(position, moves) };
}

/** The part of a request that keeps a search to one move, which may be in SAN or in UCI notation. */
export function chosenMove(
  history: History,
  text: string | undefined,
): Pick<SearchRequest, 'searchMoves'> | { error: string } {
  if (text === undefined) return {};
  const read = readMove(currentPosition(history), text);
  if ('error' in read) return { error: read.error };
  return read.move === NULL_MOVE
    ? { error: 'Passing is not a move that can be scored.' }
    : { searchMoves: [read.move] };
}

/** Searches from a cleared table, so that the result does not depend on what the engine did before. */
export async function analyzePosition(
  engine: Pick<Engine, 'search'>,
  request: SearchRequest,
  options?: SearchOptions,
): Promise<PositionAnalysis> {
  const position = currentPosition(request);
  const reason = outcomeOf(request.start, request.moves)?.reason;
  const claimableDraw = reason === 'fifty-moves' || reason === 'repetition' ? reason : undefined;
  if (reason && !claimableDraw) return { position, ...finishedAnalysis(position, request.algorithm ?? 'selective') };
  return { position, claimableDraw, ...(await engine.search({ ...request, fresh: true }, options)) };
}

export function positionResult(analysis: PositionAnalysis): PositionResult {
  const { position, algorithm, depth, nodes, timeMs, lines, outcome, claimableDraw } = analysis;
  return {
    fen: makeFen(position),
    algorithm,
    depth,
    nodes,
    timeMs: Math.round(timeMs),
    lines: lines.map((line) => lineResult(position, line)),
    ...(outcome && { outcome }),
    ...(claimableDraw && { claimableDraw }),
  };
}

// The analysis of one position as plain data: what `plyline analyze --json` prints, and what the library returns.

import { type FenOptions, makeFen } from '../../chess/fen/fen';
import type { PositionText } from '../../chess/fen/position-text';
import { currentPosition } from '../../chess/history';
import { makeUci, NULL_MOVE } from '../../chess/move';
import { readMove } from '../../chess/notation/read-move';
import { makeSanLine } from '../../chess/notation/san';
import { type ClaimableDraw, isClaimable, type Outcome, outcomeOf } from '../../chess/outcome';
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
import type { ReadOptions } from '../../pgn/game';
import { parsePositionOrMoves } from '../../pgn/position-or-moves';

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
  readonly claimableDraw?: ClaimableDraw;
}

export interface PositionAnalysis extends Analysis, Pick<PositionResult, 'claimableDraw'> {
  readonly position: Position;
}

export const DEFAULT_MOVETIME_MS = 1000;

export function lineResult(position: Position, { score, moves }: EngineLine): LineResult {
  return { score, uci: moves.map((move) => makeUci(move, position.isChess960)), san: makeSanLine(position, moves) };
}

/** A position, and perhaps one move to keep the search to. */
export type Question = PositionText & Pick<SearchRequest, 'searchMoves'>;

/** The move may be in SAN or in UCI notation. */
export function readQuestion(
  position: string,
  move?: string,
  options?: FenOptions & ReadOptions,
): Question | { readonly error: string } {
  const given = parsePositionOrMoves(position, options);
  if ('error' in given || move === undefined) return given;
  const read = readMove(currentPosition(given), move);
  if ('error' in read) return { error: read.error };
  return read.move === NULL_MOVE
    ? { error: 'Passing is not a move that can be scored.' }
    : { ...given, searchMoves: [read.move] };
}

/** Searches from a cleared table, so that the result does not depend on what the engine did before. */
export async function analyzePosition(
  engine: Pick<Engine, 'search'>,
  request: SearchRequest,
  options?: SearchOptions,
): Promise<PositionAnalysis> {
  const position = currentPosition(request);
  const reason = outcomeOf(request.start, request.moves)?.reason;
  const claimableDraw = reason && isClaimable(reason) ? reason : undefined;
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

import { currentPosition } from '../../chess/history';
import type { Move } from '../../chess/move';
import type { Color } from '../../chess/piece';
import { type Score, scoreBefore, scoreFor } from '../../chess/score';
import { type Analysis, bestFirst, type EngineLine, type SearchRequest } from '../engine';

/** Stands in for `searchmoves` where an engine ignores it: searches the position after each move, sharing the limits. */
export async function searchEachMove(
  request: SearchRequest,
  rootMoves: readonly Move[],
  search: (request: SearchRequest) => Promise<Analysis>,
): Promise<Analysis> {
  const { start, moves, limits } = request;
  const mover = currentPosition(request).turn;
  const share = (limit?: number): number | undefined => limit && Math.ceil(limit / rootMoves.length);
  const replyLimits = {
    ...limits,
    depth: limits.depth && Math.max(1, limits.depth - 1),
    nodes: share(limits.nodes),
    movetimeMs: share(limits.movetimeMs),
  };
  const lines: EngineLine[] = [];
  const total = { depth: Infinity, nodes: 0, timeMs: 0 };
  for (const move of rootMoves) {
    const reply = await search({ start, moves: [...moves, move], limits: replyLimits, fresh: request.fresh });
    lines.push({ score: scoreOfMove(reply, mover), moves: [move, ...(reply.lines[0]?.moves ?? [])] });
    if (!reply.outcome) total.depth = Math.min(total.depth, reply.depth + 1);
    total.nodes += reply.nodes;
    total.timeMs += reply.timeMs;
  }
  const depth = total.depth === Infinity ? 1 : total.depth;
  return { ...total, algorithm: 'selective', depth, lines: bestFirst(lines, mover).slice(0, request.lines ?? 1) };
}

function scoreOfMove({ lines: [best], outcome }: Analysis, mover: Color): Score {
  if (!best) return outcome?.winner ? scoreFor(mover, { mate: 1 }) : { cp: 0 };
  return scoreBefore(mover, best.score);
}

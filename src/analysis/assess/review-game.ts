import { historyFrom } from '../../chess/history';
import type { Color } from '../../chess/piece';
import type { Algorithm, Limits } from '../../engine/engine';
import type { EnginePool } from '../../engine/pool';
import type { Game, MoveNode } from '../../pgn/game';
import { allMoves } from '../../pgn/tree';
import { explainError } from '../explain/explain';
import { lineWriterFor } from '../explain/numbering';
import { phaseOf } from '../phase';
import { type GameReview, keyOf, type MoveReview } from '../review';
import { assessGame, assessmentOf } from './assess';

export interface ReviewOptions {
  /** For the first search of each position. */
  readonly limits: Limits;
  readonly algorithm?: Algorithm;
  readonly variations?: boolean;
  /** Judges only this side's moves. The other's still get their scores. */
  readonly side?: Color;
}

/** Judges the moves of a game as far as they are legal. `onProgress` hears the share that is done, from 0 to 1. */
export async function reviewGame(
  game: Game,
  pool: EnginePool,
  options: ReviewOptions,
  onProgress?: (share: number) => void,
): Promise<GameReview> {
  const assessments = await assessGame(game, pool, { ...options, onProgress });
  const review = async (node: MoveNode): Promise<MoveReview> => {
    const { score, isBest, fault } = assessmentOf(assessments, node) ?? {};
    const { verdict, before } = fault ?? {};
    const { better, reason } = fault
      ? await explainError(
          {
            history: historyFrom(node.before),
            move: node.move,
            before: { score: fault.before, moves: fault.better },
            after: { score: fault.after, moves: fault.reason?.way === 'allows' ? fault.reason.line : [] },
            write: lineWriterFor(game, node),
          },
          async ({ history, nodes, searchMoves }) =>
            (await pool.search({ ...history, limits: { nodes }, searchMoves, fresh: true })).lines[0],
        )
      : { better: undefined, reason: undefined };
    const color = node.before.turn;
    return { key: keyOf(node), color, phase: phaseOf(node.before), before, score, isBest, verdict, better, reason };
  };
  const variations = options.variations ? allMoves(game).filter((node) => node.line.parent) : [];
  const moves = await Promise.all(game.mainLine.moves.map(review));
  return {
    source: 'search',
    start: moves[0]?.before ?? moves[0]?.score,
    moves,
    variations: await Promise.all(variations.map(review)),
  };
}

// Lichess's analysis says that a move is bad and which was best, but never why. Its verdicts stand, and get reasons.

import { makeFen } from '../../chess/fen/fen';
import type { Move } from '../../chess/move';
import { readMove } from '../../chess/notation/read-move';
import { type Score, scoreFor } from '../../chess/score';
import { rankOfScore } from '../../engine/engine';
import type { EnginePool } from '../../engine/pool';
import { withoutCommands } from '../../pgn/commands';
import type { Comment, Game, MoveNode } from '../../pgn/game';
import { compareMove } from '../explain/compare';
import { asNumbered, lineWriterFor } from '../explain/numbering';
import type { Reason } from '../explain/reason';
import type { GameReview, MoveReview } from '../review';
import type { ReviewStore } from '../reviewer/store';
import { historiesAlong } from './draw-claims';
import { ReviewSearches, type SearchSettings } from './searches';

const BARE_VERDICT = /\b(?:Inaccuracy|Mistake|Blunder|now unavoidable|checkmate sequence)\. (\S+) was best\.$/;

/** The name of the move that a comment calls best, if it gives a verdict and nothing more. */
export const bestCitedIn = ({ text }: Comment): string | undefined =>
  BARE_VERDICT.exec(withoutCommands(text).replace(/\s+/g, ' ').trim())?.[1];

function citedBest({ letters }: Game, node: MoveNode): Move | undefined {
  const name = node.comments.map(bestCitedIn).find(Boolean);
  const best = name === undefined ? undefined : readMove(node.before, name, { letters });
  return best && 'move' in best && best.move !== node.move ? best.move : undefined;
}

/** Gives each such move of the main line its `citedReason`, whether or not the review marks it too. */
export async function withCitedReasons(
  game: Game,
  review: GameReview,
  { pool, settings, store }: { pool: EnginePool; settings: SearchSettings; store: ReviewStore },
): Promise<GameReview> {
  const nodes = game.mainLine.moves;
  const historyAt = game.start && historiesAlong(game.start, nodes, game.result?.value);

  const explain = async (node: MoveNode, { better, reason }: MoveReview): Promise<Reason | null | undefined> => {
    const best = citedBest(game, node);
    if (best === undefined || !historyAt) return undefined;
    if (best === better?.[0]) return reason;
    const [history, { move, before }] = [historyAt(node.index), node];
    const rank = (score: Score): number => rankOfScore(scoreFor(before.turn, score));
    const search = (): Promise<Reason | null> =>
      pool.lend(async (engine) => {
        const question = { history, move, best, write: lineWriterFor(game, node), isError: true };
        const found = await compareMove(question, new ReviewSearches(engine, settings).probe);
        // Where the engine sees nothing wrong, any reason would be made up.
        return (rank(found.score) < rank(found.best.score) && found.reason) || null;
      });
    const wording = [game.letters, asNumbered(game, node).fullmoves];
    return (await store.remember({ cited: [makeFen(history.start), history.moves, move, best], wording }, search))
      .answer;
  };
  const moves = review.moves.map(async (move, ply) => {
    const citedReason = await explain(nodes[ply] as MoveNode, move);
    return citedReason ? { ...move, citedReason } : move;
  });
  return { ...review, moves: await Promise.all(moves) };
}

// At depth 0 the search goes on through captures until the position is quiet enough for the evaluation.

import { count } from '../board/bitboard';
import { isNoisy } from '../board/generate';
import { isPromotion, Move, NO_MOVE, target } from '../board/move';
import { givesDirectCheck } from '../board/threats';
import { ENDING_PIECES } from '../eval/endings';
import { spendNode, stopped } from './budget';
import {
  checkTableMove,
  descend,
  evaluateNode,
  isDrawn,
  isRepetitionCutoff,
  isTableCutoff,
  probeTable,
} from './descend';
import { seeAtLeast } from './exchange';
import { Node } from './node';
import { isPastGoodCaptures, nextMove, startPicking } from './picker';
import { DRAW, isLoss, matedAt, Score, softenFailHigh } from './score';
import { LOWER, NO_BOUND, save, UPPER } from './table';

const QUIESCENCE_FUTILITY_MARGIN = 143; // ±60
/** The most that a pawn's worth of won material, 100 to the exchange evaluation, is expected to add to the score. */
const QUIESCENCE_PAWN_GAIN = 310; // ±80
const LOSING_CAPTURE = -68; // ±30
const MAX_CAPTURES = 2;

/** Sound recaptures and promotions are always tried. Other captures must come early, and must win enough to make up a deficit. */
function isHopeless(node: Node, move: Move, alpha: Score): bool {
  const board = node.board;
  if (!board.inCheck && !isPromotion(move) && target(move) !== target(node.after(-1).move)) {
    if (node.moveCount >= MAX_CAPTURES) return true;
    const deficit = alpha - node.staticEval - QUIESCENCE_FUTILITY_MARGIN;
    if (deficit >= 0) {
      return !seeAtLeast(board, move, givesDirectCheck(board, move) ? 1 : 1 + (100 * deficit) / QUIESCENCE_PAWN_GAIN);
    }
  }
  return !seeAtLeast(board, move, LOSING_CAPTURE);
}

export function quiesce(node: Node, alpha: Score, beta: Score): Score {
  if (!spendNode() || isDrawn(node) || isRepetitionCutoff(node, beta)) return DRAW;
  const board = node.board;
  const isPv = beta - alpha > 1;
  probeTable(node, isPv);
  if (!isPv && isTableCutoff(node, beta, 0)) return node.tableScore;

  // The mover may stand pat, declining every capture, unless in check.
  let best = evaluateNode(node);
  if (board.inCheck) {
    best = matedAt(node.ply);
    node.threats.find(board);
  } else if (best >= beta) {
    if (!isPv) best = softenFailHigh(best, beta, 1);
    if (node.tableBound === NO_BOUND) save(node, NO_MOVE, best, 0, LOWER);
    return best;
  } else if (!isNoisy(board, node.tableMove)) {
    node.tableMove = NO_MOVE;
  }
  alpha = max(alpha, best);

  // With few men the square that the king flees to decides the game, and there are few to try.
  const triesAll = board.inCheck && count(board.occupied) <= ENDING_PIECES;
  let bestMove = NO_MOVE;
  node.moveCount = 0;
  checkTableMove(node);
  startPicking(node, !board.inCheck);
  for (let move = nextMove(node); move !== NO_MOVE; move = nextMove(node)) {
    // Nothing is left out while every move so far is mated, so a mate that is reported is real.
    if (!isLoss(best) && !triesAll) {
      if (isPastGoodCaptures(node)) break;
      if (isHopeless(node, move, alpha)) continue;
    }
    node.moveCount++;
    const score = -quiesce(descend(node, move), -beta, -alpha);
    if (stopped) return DRAW;
    if (!isLoss(score) && !triesAll) node.skipsQuiets = true;
    best = max(best, score);
    if (score > alpha) {
      alpha = score;
      bestMove = move;
      if (isPv) node.startLineWith(move);
      if (score >= beta) break;
    }
  }
  if (!isPv && best > beta) best = softenFailHigh(best, beta, 1);
  save(node, bestMove, best, 0, best >= beta ? LOWER : UPPER);
  return best;
}

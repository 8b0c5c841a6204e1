// Principal variation search. The host deepens it step by step; see engine/selective/iterative-deepening.ts.
// In this folder, a `±` after a constant marks it for tools/train/tune, and gives the step by which that varies it.

import { isNoisy } from '../board/generate';
import { Move, NO_MOVE } from '../board/move';
import { nodes, spendNode, stopped } from './budget';
import { updateCorrection } from './correction';
import {
  checkTableMove,
  descend,
  evaluateNode,
  isDrawn,
  isRepetitionCutoff,
  isTableCutoff,
  probeTable,
} from './descend';
import {
  captureHistory,
  historyBonus,
  quietHistory,
  updateButterfly,
  updateHistories,
  updateQuietHistories,
} from './history';
import { Node } from './node';
import { isTableProbCut, pruneNode } from './node-pruning';
import { nextMove, startPicking } from './picker';
import { quiesce } from './quiescence';
import { chargeRootMove, isSearchedAtRoot, rootDepth, rootHint, setRootScore } from './root';
import { clamp, DRAW, INFINITE, isLoss, isMate, MAX_PLY, matedAt, NO_SCORE, Score, softenFailHigh } from './score';
import { isPrunable, isZugzwangRare, lateMoveReduction } from './selectivity';
import { EXACT, LOWER, NO_BOUND, save, UPPER } from './table';

const SINGULAR_DEPTH = 5; // ±1
const SINGULAR_PV_DEPTH = 7; // ±1
const DOUBLE_EXTENSION_MARGIN = 17; // ±8
const TRIPLE_EXTENSION_MARGIN = 73; // ±30
const DEEPER_MARGIN = 32; // ±16
const SHALLOWER_MARGIN = 14; // ±6
const SWING_WEIGHT = 8; // ±4
const MAX_SWING_BONUS = 1200;
const HINDSIGHT_MARGIN = 125; // ±50
const CLEAR_CUTOFF_MARGIN = 32; // ±30
const SURPRISE_MARGIN = 45; // ±24
const LATE_MOVE = 7;

function isImproving(node: Node): bool {
  if (node.board.inCheck) return false;
  const earlier = node.after(-2).staticEval !== NO_SCORE ? node.after(-2).staticEval : node.after(-4).staticEval;
  return earlier === NO_SCORE || node.staticEval > earlier;
}

/** Judges the quiet move that led here by how it changed the static score, and returns the depth to use. */
function useHindsight(node: Node, depth: i32): i32 {
  const parent = node.after(-1);
  if (node.staticEval === NO_SCORE || parent.staticEval === NO_SCORE) return depth;
  const loss = node.staticEval + parent.staticEval;
  if (parent.moveIsQuiet)
    updateButterfly(parent, parent.move, clamp(-SWING_WEIGHT * loss, -MAX_SWING_BONUS, MAX_SWING_BONUS));
  if (parent.reduction >= 3 && loss < 0) return depth + 1;
  return parent.reduction >= 1 && depth >= 2 && loss > HINDSIGHT_MARGIN ? depth - 1 : depth;
}

function mayBeSingular(node: Node, depth: i32): bool {
  if (depth < (node.wasPv ? SINGULAR_PV_DEPTH : SINGULAR_DEPTH)) return false;
  if (node.tableMove === NO_MOVE || node.ply === 0 || node.ply >= 2 * rootDepth) return false;
  return (node.tableBound & LOWER) !== 0 && node.tableDepth >= depth - 3 && !isMate(node.tableScore);
}

/** The best score without the table move, at half the depth, as a bound on `limit`. */
function singularSearch(node: Node, limit: Score, depth: i32, cutNode: bool): Score {
  node.excluded = node.tableMove;
  const score = searchMoves(node, limit - 1, limit, (depth - 1) >> 1, cutNode, 0);
  node.excluded = NO_MOVE;
  return score;
}

/** Searches a move after the first with a null window, reduced if it is late, and again if it surprises. */
function searchLateMove(
  node: Node,
  next: Node,
  alpha: Score,
  best: Score,
  depth: i32,
  reduction: i32,
  cutNode: bool,
): Score {
  const reduced = clamp(depth - reduction, min(depth, 1), depth);
  if (reduced === depth) return -search(next, -alpha - 1, -alpha, depth, !cutNode);
  node.reduction = depth - reduced;
  const score = -search(next, -alpha - 1, -alpha, reduced, true);
  node.reduction = 0;
  if (score <= alpha) return score;
  const again = depth + i32(score > best + DEEPER_MARGIN + 2 * depth) - i32(score < best + SHALLOWER_MARGIN);
  return again > reduced ? -search(next, -alpha - 1, -alpha, again, !cutNode) : score;
}

/** The quiet move that led here has held. It earns more if it came late, and if the static scores did not foresee it. */
function rewardLastMove(node: Node, best: Score, depth: i32): void {
  const parent = node.after(-1);
  const surprises =
    i32(parent.moveCount >= LATE_MOVE) +
    i32(!node.board.inCheck && best <= node.staticEval - SURPRISE_MARGIN) +
    i32(!parent.board.inCheck && best <= -parent.staticEval - SURPRISE_MARGIN);
  updateQuietHistories(parent, parent.move, (historyBonus(depth) * (1 + 3 * surprises)) >> 3);
}

/** Stores a node's result, and lets the histories learn from it. */
function storeResult(node: Node, bestMove: Move, best: Score, depth: i32, bound: i32): void {
  if (bound === UPPER && node.after(-1).moveIsQuiet) rewardLastMove(node, best, depth);
  save(node, bestMove, best, depth, bound);

  const isQuiet = !node.board.inCheck && (bestMove === NO_MOVE || !isNoisy(node.board, bestMove));
  const isTelling = (bound & (best > node.staticEval ? LOWER : UPPER)) !== 0;
  if (isQuiet && isTelling) updateCorrection(node, best - node.staticEval, depth);
}

/** The loop over a node's moves. `extension` is for its table move. */
function searchMoves(node: Node, alpha: Score, beta: Score, depth: i32, cutNode: bool, extension: i32): Score {
  const board = node.board;
  const isRoot = node.ply === 0;
  const isPv = beta - alpha > 1;
  const mayPrune = !isRoot && isZugzwangRare(board);
  let best = -INFINITE;
  let bestMove = NO_MOVE;
  let hasAllMoves = true;
  node.moveCount = 0;
  node.triedCount = 0;
  node.futilityScore = -INFINITE;
  node.after(2).cutoffs = 0;

  startPicking(node, false);
  for (let move = nextMove(node); move !== NO_MOVE; move = nextMove(node)) {
    if (move === node.excluded || (isRoot && !isSearchedAtRoot(move))) {
      hasAllMoves = false;
      continue;
    }
    node.moveCount++;
    const history = isNoisy(board, move) ? captureHistory(board, move) : quietHistory(node, move);
    // Nothing is left out while every move so far is mated, so a mate that is reported is real.
    if (mayPrune && !isLoss(best) && isPrunable(node, move, history, alpha, depth)) {
      // A futile move might still have scored this much, however badly the searched ones did.
      best = max(best, node.futilityScore);
      continue;
    }

    const nodesBefore = nodes;
    const next = descend(node, move);
    const nextDepth = depth - 1 + (move === node.tableMove ? extension : 0);
    let score = INFINITE;
    if (node.moveCount > 1) {
      const isLate = depth >= 2 && node.moveCount > 1 + i32(isRoot);
      const reduction = isLate ? lateMoveReduction(node, history, alpha, depth, isPv, cutNode) : 0;
      score = searchLateMove(node, next, alpha, best, nextDepth, reduction, cutNode);
    }
    if (node.moveCount === 1 || (isPv && score > alpha)) {
      score = -search(next, -beta, -alpha, nextDepth, !isPv && !cutNode);
    }
    if (stopped) return DRAW;
    if (isRoot) chargeRootMove(move, nodes - nodesBefore);

    best = max(best, score);
    if (score <= alpha) {
      node.addTried(move);
      continue;
    }
    alpha = score;
    bestMove = move;
    if (isPv) node.startLineWith(move);
    if (isRoot) setRootScore(score);
    if (score >= beta) {
      node.cutoffs++;
      updateHistories(node, move, depth + i32(score > beta + CLEAR_CUTOFF_MARGIN));
      break;
    }
    // One move has improved on alpha, and a second seldom does.
    if (!isRoot && depth > 2 && !isMate(score)) depth--;
  }

  if (node.excluded !== NO_MOVE) return node.moveCount === 0 ? alpha : best;
  if (node.moveCount === 0) return board.inCheck ? matedAt(node.ply) : DRAW;
  if (!isPv && best > beta) best = softenFailHigh(best, beta, depth);
  // The result of a root with only some of its moves is not the position's.
  if (hasAllMoves)
    storeResult(node, bestMove, best, depth, best >= beta ? LOWER : bestMove === NO_MOVE ? UPPER : EXACT);
  return best;
}

/** `cutNode` says that a node off the principal variation should fail high if the moves were well ordered. */
export function search(node: Node, alpha: Score, beta: Score, depth: i32, cutNode: bool): Score {
  node.lineLength = 0;
  if (depth <= 0) return quiesce(node, alpha, beta);
  if (!spendNode()) return DRAW;
  const board = node.board;
  const isRoot = node.ply === 0;
  const isPv = beta - alpha > 1;

  if (!isRoot) {
    if (isDrawn(node) || isRepetitionCutoff(node, beta)) return DRAW;
    // Mate distance pruning: no line from here can beat a mate that was found nearer the root.
    if (matedAt(node.ply) >= beta) return matedAt(node.ply);
    if (-matedAt(node.ply + 1) <= alpha) return -matedAt(node.ply + 1);
  }

  probeTable(node, isPv);
  if (!isPv && isTableCutoff(node, beta, depth)) return node.tableScore;
  if (isRoot) node.tableMove = rootHint;

  const isNew = node.rawEval === NO_SCORE && !board.inCheck;
  const estimate = evaluateNode(node);
  // Most nodes are pruned and store no result, but the next depth will want their static score again.
  if (isNew) save(node, NO_MOVE, NO_SCORE, 0, NO_BOUND);
  node.improving = isImproving(node);
  depth = min(useHindsight(node, depth), MAX_PLY);
  checkTableMove(node);

  if (!isPv && !board.inCheck) {
    const score = pruneNode(node, estimate, beta, depth, cutNode);
    if (score !== NO_SCORE || stopped) return score;
  }
  if (!isPv && isTableProbCut(node, beta, depth)) return node.tableScore;
  // A node that is still open although it stands above beta has a fair chance, so its moves are pruned less.
  if (!board.inCheck && node.staticEval >= beta) node.improving = true;
  node.threats.find(board);

  // Internal iterative reduction: a node with no stored move is badly ordered, and was not important before.
  if (depth >= 4 && !isRoot && node.tableMove === NO_MOVE && (isPv || cutNode)) depth--;

  // Singular extension: a table move that is far better than every other deserves more depth.
  let extension = 0;
  if (mayBeSingular(node, depth)) {
    const limit = node.tableScore - depth;
    const others = singularSearch(node, limit, depth, cutNode);
    if (stopped) return DRAW;
    if (others < limit) {
      const isDouble = !isPv && others < limit - DOUBLE_EXTENSION_MARGIN;
      const isTriple = isDouble && others < limit - TRIPLE_EXTENSION_MARGIN && !isNoisy(board, node.tableMove);
      extension = 1 + i32(isDouble) + i32(isTriple);
    } else if (!isPv && others >= beta && !isMate(others)) {
      // Multi-cut: two moves beat beta, so one of them will hold.
      return others;
    } else if (node.tableScore >= beta || cutNode) {
      extension = -2;
    }
  }
  return searchMoves(node, alpha, beta, depth, cutNode, extension);
}

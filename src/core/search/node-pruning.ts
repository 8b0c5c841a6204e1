// Cheap ways to show that a node off the principal variation fails, before any of its moves is searched in full.

import { isNoisy } from '../board/generate';
import { NO_MOVE } from '../board/move';
import { stopped } from './budget';
import { descend, descendByNullMove } from './descend';
import { seeAtLeast } from './exchange';
import { Node } from './node';
import { isPastGoodCaptures, nextMove, startPicking } from './picker';
import { quiesce } from './quiescence';
import { isMate, isWin, NO_SCORE, Score } from './score';
import { search } from './search';
import { CAREFUL_PLIES, isZugzwangRare } from './selectivity';
import { LOWER, NO_BOUND, save } from './table';

const REVERSE_FUTILITY_DEPTH = 9;
const REVERSE_FUTILITY_PER_DEPTH = 63; // ±20
const REVERSE_FUTILITY_IMPROVING = 41; // ±24
const REVERSE_FUTILITY_THREAT = 74; // ±30
const RAZOR_DEPTH = 4;
const RAZOR_MARGIN = 334; // ±80
const NULL_MOVE_DEPTH = 3;
const NULL_MOVE_REDUCTION = 4; // ±1
const NULL_MOVE_MARGIN = 154; // ±50
const NULL_MOVE_MARGIN_PER_DEPTH = 19; // ±8
const NULL_MOVE_SCORE_PER_PLY = 237; // ±50
const NULL_MOVE_VERIFY_DEPTH = 12;
const PROBCUT_DEPTH = 5;
const PROBCUT_MARGIN = 175; // ±60
const PROBCUT_IMPROVING = 60; // ±30
const PROBCUT_REDUCTION = 4;
const TABLE_PROBCUT_MARGIN = 400; // ±80

/** While a null move is being verified, nodes before this ply may not pass. */
let nullMoveMinPly = 0;

/** A side that is offered a sacrifice with check, or has just taken one, seems far ahead. Near the root there are few nodes, and care costs little. */
function mayFaceSacrifice(node: Node): bool {
  return node.ply <= CAREFUL_PLIES && (node.board.inCheck || (node.ply >= 2 && node.after(-2).board.inCheck));
}

/** A threat to a piece is slow to find, so it is looked for only where it would change the answer. */
function isSafeLead(node: Node, lead: Score, depth: i32): bool {
  const relief = REVERSE_FUTILITY_IMPROVING * i32(node.improving);
  const spare = lead - max(0, REVERSE_FUTILITY_PER_DEPTH * depth - relief + node.doubt / 2);
  if (depth > REVERSE_FUTILITY_DEPTH || spare < 0) return false;
  if (spare >= REVERSE_FUTILITY_THREAT) return true;
  node.threats.find(node.board);
  return !node.threats.winMaterial(node.board);
}

function allowsNullMove(node: Node, estimate: Score, beta: Score, depth: i32): bool {
  if (depth < NULL_MOVE_DEPTH || estimate < beta || node.after(-1).move === NO_MOVE) return false;
  const isFarAhead = node.staticEval >= beta + NULL_MOVE_MARGIN - NULL_MOVE_MARGIN_PER_DEPTH * depth;
  return isFarAhead && node.ply >= nullMoveMinPly && isZugzwangRare(node.board);
}

/** Deep down, a search without passing must agree, in case of zugzwang. */
function nullMoveSearch(node: Node, estimate: Score, beta: Score, depth: i32): Score {
  const reduced = depth - NULL_MOVE_REDUCTION - depth / 3 - min((estimate - beta) / NULL_MOVE_SCORE_PER_PLY, 3);
  const score = -search(descendByNullMove(node), -beta, 1 - beta, reduced, false);
  if (score < beta || stopped) return NO_SCORE;
  if (depth >= NULL_MOVE_VERIFY_DEPTH && nullMoveMinPly === 0) {
    nullMoveMinPly = node.ply + 1 + (3 * max(reduced, 0)) / 4;
    const verified = search(node, beta - 1, beta, reduced, false);
    nullMoveMinPly = 0;
    if (verified < beta) return NO_SCORE;
  }
  // A mate that follows a pass proves nothing.
  return isWin(score) ? beta : score;
}

function probCut(node: Node, beta: Score, depth: i32, cutNode: bool): Score {
  const margin = PROBCUT_MARGIN - PROBCUT_IMPROVING * i32(node.improving);
  const high = beta + margin;
  if (node.tableBound !== NO_BOUND && node.tableScore < high) return NO_SCORE;
  startPicking(node, true);
  for (let move = nextMove(node); move !== NO_MOVE && !isPastGoodCaptures(node); move = nextMove(node)) {
    if (!isNoisy(node.board, move) || !seeAtLeast(node.board, move, (high - node.staticEval) / 2)) continue;
    const next = descend(node, move);
    let score = -quiesce(next, -high, 1 - high);
    if (score >= high) score = -search(next, -high, 1 - high, depth - PROBCUT_REDUCTION, !cutNode);
    if (stopped) break;
    if (score < high) continue;
    save(node, move, score, depth - PROBCUT_REDUCTION + 1, LOWER);
    return isMate(score) ? score : score - margin;
  }
  return NO_SCORE;
}

/** ProbCut with no search: a shallower one that is in the table beat beta by a very wide margin. */
export function isTableProbCut(node: Node, beta: Score, depth: i32): bool {
  if ((node.tableBound & LOWER) === 0 || isMate(node.tableScore) || isMate(beta)) return false;
  const isFarAbove = node.tableScore >= beta + TABLE_PROBCUT_MARGIN && node.tableDepth >= depth - PROBCUT_REDUCTION;
  return isFarAbove && !mayFaceSacrifice(node);
}

/** The node's score if it is pruned, else `NO_SCORE`. `estimate` is its best static estimate. */
export function pruneNode(node: Node, estimate: Score, beta: Score, depth: i32, cutNode: bool): Score {
  // Guesses say nothing about mates, so once one is at stake every move gets its search.
  if (isMate(beta) || mayFaceSacrifice(node)) return NO_SCORE;

  // Reverse futility pruning: so far above beta that the remaining depth will not bring it back.
  if (!node.wasPv && isSafeLead(node, estimate - beta, depth)) return (estimate + beta) / 2;

  // Razoring: so far below that only a capture could help, unless the mover has just given check and may go on to mate.
  // With pawns alone, it is a quiet push that makes up a deficit.
  const mayRazor = depth <= RAZOR_DEPTH && !node.after(-1).board.inCheck;
  if (mayRazor && estimate + RAZOR_MARGIN * depth < beta && isZugzwangRare(node.board)) {
    const tableMove = node.tableMove;
    const score = quiesce(node, beta - 1, beta);
    if (score < beta) return score;
    node.tableMove = tableMove;
  }

  // Null move pruning: if passing the turn still beats beta, a real move will too.
  if (allowsNullMove(node, estimate, beta, depth)) {
    const score = nullMoveSearch(node, estimate, beta, depth);
    if (score !== NO_SCORE) return score;
  }

  // ProbCut: a capture that beats beta by a wide margin in a shallow search will beat it in a deep one.
  return depth >= PROBCUT_DEPTH ? probCut(node, beta, depth, cutNode) : NO_SCORE;
}

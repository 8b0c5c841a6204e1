// Which moves the search leaves out and which it searches less deeply, with the tuned margins behind both.

import { Board } from '../board/board';
import { isNoisy } from '../board/generate';
import { Move, NO_MOVE } from '../board/move';
import { KING, PAWN } from '../board/piece';
import { givesDirectCheck } from '../board/threats';
import { isBareEnding } from '../eval/endings';
import { REDUCTION_TABLE } from '../layout';
import { seeAtLeast } from './exchange';
import { Node } from './node';
import { isPastGoodCaptures, keepOnlyChecks, skipQuiets } from './picker';
import { clamp, Score } from './score';
import { NO_BOUND } from './table';

/** Reductions are added up in fractions of a ply. */
const PLY_BITS = 10;
const PLY = 1 << PLY_BITS;

const BASE_REDUCTION = 1170; // ±240
const LOGARITHMIC_REDUCTION = 420; // ±80
const CUT_NODE_REDUCTION = 1150; // ±400
const NOT_IMPROVING_REDUCTION = 620; // ±400
const NOISY_TABLE_MOVE_REDUCTION = 866; // ±400
const MANY_CUTOFFS_REDUCTION = 740; // ±400
const FAILED_PV_REDUCTION = 1050; // ±400
const DEFICIT_REDUCTION = 5; // ±3
const MIN_DEFICIT = -48;
const MAX_DEFICIT = 80;
const CAPTURE_RELIEF = 1200; // ±400
const PV_RELIEF = 865; // ±400
const WAS_PV_RELIEF = 1380; // ±400
const DEEP_PV_RELIEF = 531; // ±400
const CHECK_RELIEF = 1250; // ±400
const DOUBT_RELIEF = 9; // ±4
const MAX_DOUBT = 160;
const MAX_FORCING_REDUCTION = PLY;
/** So near the root, where a reader expects every short combination to be seen, sacrifices get more care. */
export const CAREFUL_PLIES = 6;
const QUIET_HISTORY_PER_PLY = 9200; // ±2400
const CAPTURE_HISTORY_PER_PLY = 8792; // ±2400

const EARLY_MOVES = 4; // ±1
const FUTILITY_DEPTH = 8;
const FUTILITY_BASE = 50; // ±50
const FUTILITY_PER_DEPTH = 59; // ±30
const BAD_CAPTURE_DEPTH = 5;
const BAD_CAPTURE_FUTILITY = 111; // ±30
const HISTORY_PRUNING_DEPTH = 5;
const BAD_HISTORY_PER_DEPTH = -8200; // ±1400
const QUIET_LOSS_PER_DEPTH_SQUARED = -22; // ±8
const CAPTURE_LOSS_PER_DEPTH = -135; // ±30

/** By a short series, since the standard library's logarithm needs static tables. */
function logarithm(value: i32): f32 {
  const doublings = 31 - clz(value);
  const mantissa = <f32>value / <f32>(1 << doublings);
  const z = (mantissa - 1) / (mantissa + 1);
  return <f32>doublings * <f32>Math.LN2 + 2 * z * (1 + (z * z) / 3 + (z * z * z * z) / 5);
}

function reductionEntry(depth: i32, moveCount: i32): usize {
  return REDUCTION_TABLE + usize((min(depth, 63) << 6) | min(moveCount, 63)) * 2;
}

export function fillReductionTable(): void {
  for (let depth = 1; depth < 64; depth++) {
    for (let moveCount = 1; moveCount < 64; moveCount++) {
      store<i16>(reductionEntry(depth, moveCount), <i16>(logarithm(depth) * logarithm(moveCount) * <f32>PLY));
    }
  }
}

/** The later the move and the deeper the search, the less likely it is to matter. */
function usualReduction(node: Node, depth: i32): i32 {
  return BASE_REDUCTION + ((LOGARITHMIC_REDUCTION * <i32>load<i16>(reductionEntry(depth, node.moveCount))) >> PLY_BITS);
}

/** The usual guesses fail in zugzwang, which is common without a piece, and is how a bare king is driven back. */
export function isZugzwangRare(board: Board): bool {
  const hasPiece = (board.ofColor(board.turn) & ~board.ofRole(PAWN) & ~board.ofRole(KING)) !== 0;
  return hasPiece && !isBareEnding(board);
}

/** A capture that seems to lose material is not expected to make up a deficit. */
function isFutileCapture(node: Node, alpha: Score, depth: i32): bool {
  if (!isPastGoodCaptures(node) || node.board.inCheck || depth > BAD_CAPTURE_DEPTH) return false;
  return node.staticEval + BAD_CAPTURE_FUTILITY * depth <= alpha;
}

/** Whether to leave a move out. It may also tell the picker to hand out no more quiet moves. */
export function isPrunable(node: Node, move: Move, history: i32, alpha: Score, depth: i32): bool {
  const board = node.board;

  // Late-move pruning: near the leaves, a quiet move that comes this late almost never cuts.
  if (node.moveCount >= (EARLY_MOVES + depth * depth) >> i32(!node.improving)) skipQuiets(node);

  const isCheck = givesDirectCheck(board, move);
  if (isCheck || isNoisy(board, move)) {
    if (!isCheck && isFutileCapture(node, alpha, depth)) return true;
    return !seeAtLeast(board, move, CAPTURE_LOSS_PER_DEPTH * depth - (history >> 7));
  }

  // History pruning: this move keeps failing, and those after it have done worse.
  if (depth <= HISTORY_PRUNING_DEPTH && history < BAD_HISTORY_PER_DEPTH * depth) {
    node.skipsQuiets = true;
    return true;
  }

  // Futility pruning: only a check could make up so large a deficit in the depth that the move would get.
  const likelyDepth = max(0, depth - usualReduction(node, depth) / PLY + history / QUIET_HISTORY_PER_PLY);
  const hope = node.staticEval + FUTILITY_BASE + FUTILITY_PER_DEPTH * likelyDepth;
  if (!board.inCheck && likelyDepth <= FUTILITY_DEPTH && hope <= alpha) {
    node.futilityScore = hope;
    keepOnlyChecks(node);
    return true;
  }

  // The move hangs more material than that depth could justify.
  return !seeAtLeast(board, move, QUIET_LOSS_PER_DEPTH_SQUARED * likelyDepth * likelyDepth);
}

/** Late move reductions, in plies, for the move that the node has just played. */
export function lateMoveReduction(node: Node, history: i32, alpha: Score, depth: i32, isPv: bool, cutNode: bool): i32 {
  const next = node.after(1);
  let reduction = usualReduction(node, depth);
  if (node.moveIsQuiet) reduction -= (history * PLY) / QUIET_HISTORY_PER_PLY;
  else reduction -= CAPTURE_RELIEF + (history * PLY) / CAPTURE_HISTORY_PER_PLY;

  if (cutNode) reduction += CUT_NODE_REDUCTION;
  if (!node.improving) reduction += NOT_IMPROVING_REDUCTION;
  if (node.tableMove !== NO_MOVE && node.moveIsQuiet && isNoisy(node.board, node.tableMove)) {
    reduction += NOISY_TABLE_MOVE_REDUCTION;
  }
  if (next.cutoffs > 2) reduction += MANY_CUTOFFS_REDUCTION;
  if (node.wasPv && node.tableBound !== NO_BOUND && node.tableScore <= alpha) reduction += FAILED_PV_REDUCTION;
  if (node.moveIsQuiet && !node.board.inCheck) {
    reduction += DEFICIT_REDUCTION * clamp(alpha - node.staticEval, MIN_DEFICIT, MAX_DEFICIT);
  }

  if (isPv) reduction -= PV_RELIEF;
  if (node.wasPv) reduction -= WAS_PV_RELIEF;
  if (node.wasPv && node.tableBound !== NO_BOUND && node.tableDepth >= depth) reduction -= DEEP_PV_RELIEF;
  if (next.board.inCheck) reduction -= CHECK_RELIEF;
  reduction -= DOUBT_RELIEF * min(node.doubt, MAX_DOUBT);

  // A sacrifice looks bad until its point is seen, so the root's moves, and forcing ones near it, keep more of their depth.
  const isForcing = next.board.inCheck || !node.moveIsQuiet;
  if (isForcing && node.ply < CAREFUL_PLIES) reduction = min(reduction, MAX_FORCING_REDUCTION);
  if (node.ply === 0) reduction >>= 1;
  return reduction / PLY;
}

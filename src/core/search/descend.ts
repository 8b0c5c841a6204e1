// What the main and the quiescence search both do on the way into a node.

import { Board } from '../board/board';
import { FIFTY_MOVES, hasUpcomingRepetition, isRepetition } from '../board/draws';
import { ALL_MOVES, generate, isNoisy } from '../board/generate';
import { isLegal } from '../board/legality';
import { Move, NO_MOVE } from '../board/move';
import { likelyKeyAfter, pass, play } from '../board/play';
import { isKnownDraw } from '../endings/tables';
import { accumulatorAt } from '../eval/accumulator';
import { evaluate } from '../eval/evaluate';
import { corrected, correctionFor } from './correction';
import { continuationOf, NO_PLACEMENT, placementOf } from './history';
import { NODES_BEFORE_ROOT, Node, rootNode } from './node';
import { DRAW, isMate, MAX_PLY, NO_SCORE, Score } from './score';
import { prefetch, probe, tableDecides } from './table';

/** Near the fifty-move draw a stored score may come from a line that had more time. */
const LAST_TRUSTED_HALFMOVE = 90;

/** Blanks every node, but leaves the root its board. */
export function clearNodes(): void {
  const root = rootNode();
  const board = root.board;
  for (let ply = -NODES_BEFORE_ROOT; ply <= MAX_PLY + 2; ply++) {
    const node = root.after(ply);
    node.clear();
    node.ply = ply;
    node.staticEval = NO_SCORE;
    node.placement = NO_PLACEMENT;
    node.continuation = continuationOf(NO_PLACEMENT);
  }
  root.board = board;
}

function child(node: Node, board: Board): Node {
  const next = node.after(1);
  next.board = board;
  next.lineLength = 0;
  accumulatorAt(next.ply).isCurrent = false;
  return next;
}

export function descend(node: Node, move: Move): Node {
  prefetch(likelyKeyAfter(node.board, move));
  node.move = move;
  node.moveIsQuiet = !isNoisy(node.board, move);
  node.placement = placementOf(node.board, move);
  node.continuation = continuationOf(node.placement);
  return child(node, play(node.board, move));
}

export function descendByNullMove(node: Node): Node {
  node.move = NO_MOVE;
  node.moveIsQuiet = false;
  node.placement = NO_PLACEMENT;
  node.continuation = continuationOf(NO_PLACEMENT);
  return child(node, pass(node.board));
}

/** A mate on the hundredth ply stands. A line that has reached the end of the stack is given up as drawn. */
export function isDrawn(node: Node): bool {
  const board = node.board;
  if (board.halfmoves >= FIFTY_MOVES) return !board.inCheck || generate(board, node.moves, ALL_MOVES) !== node.moves;
  return isRepetition(board, node.ply) || isKnownDraw(board) || node.ply >= MAX_PLY;
}

/** A side that would be content with a draw, and can repeat at once, needs no search. */
export function isRepetitionCutoff(node: Node, beta: Score): bool {
  return beta <= DRAW && hasUpcomingRepetition(node.board, node.ply);
}

export function probeTable(node: Node, isPv: bool): void {
  // Read first, so that its cache misses overlap with the table's.
  node.correction = correctionFor(node);
  node.wasPv = isPv;
  probe(node);
}

/** Whether the table already answers a null-window search to this depth. */
export function isTableCutoff(node: Node, beta: Score, depth: i32): bool {
  return node.tableDepth >= depth && tableDecides(node, beta) && node.board.halfmoves < LAST_TRUSTED_HALFMOVE;
}

/** Sets the node's static score, and returns the best guess at its value: the table's score where that says more. */
export function evaluateNode(node: Node): Score {
  if (node.board.inCheck) {
    node.staticEval = NO_SCORE;
    return NO_SCORE;
  }
  if (node.rawEval === NO_SCORE) node.rawEval = evaluate(node.board, accumulatorAt(node.ply));
  node.staticEval = corrected(node);
  return tableDecides(node, node.staticEval) && !isMate(node.tableScore) ? node.tableScore : node.staticEval;
}

/** Entries match on all 64 bits of the key, so this almost never fails; an illegal move would wreck the board. */
export function checkTableMove(node: Node): void {
  if (node.tableMove !== NO_MOVE && !isLegal(node.board, node.tableMove)) node.tableMove = NO_MOVE;
}

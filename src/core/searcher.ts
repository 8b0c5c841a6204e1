// The entry of searcher.wasm. Each thread has its own instance on one shared memory; engine/selective/core.ts drives it.

import { fillAttackTables } from './board/attacks';
import { BOARD_SIZE, Board } from './board/board';
import { hasUpcomingRepetition } from './board/draws';
import { fillKeyTables } from './board/keys';
import { Move, NO_MOVE } from './board/move';
import { unpack } from './board/packed';
import { play } from './board/play';
import { accumulatorAt, refresh } from './eval/accumulator';
import { evaluate } from './eval/evaluate';
import { BOARD_STACK, NETWORK, selectThread, threadAddress, threadBase } from './layout';
import { allowNodes, nodes, stopped } from './search/budget';
import { clearCorrections } from './search/correction';
import { clearNodes, descend, descendByNullMove } from './search/descend';
import { clearHistory } from './search/history';
import { forcesMate } from './search/mate';
import { rootNode } from './search/node';
import { beginRootSearch, clearRootMoves, rootScore } from './search/root';
import { INFINITE, Score } from './search/score';
import { search } from './search/search';
import { fillReductionTable } from './search/selectivity';
import { placeTable } from './search/table';

export { distancesAddress, isRootFortress, rootEnding, rootOffset, rootResult, solveRoot } from './endings/root';
export { resetNodes } from './search/budget';
export { fadeHistory } from './search/history';
export { forgetProofs } from './search/mate';
export { allowRootMove, nodesSpentOn } from './search/root';
export { clearTable, setAge } from './search/table';

export function attach(thread: i32, threads: i32, tableBytes: usize): void {
  selectThread(thread);
  placeTable(threadAddress(threads), tableBytes);
}

/** Once for each memory, before any search. */
export function fillTables(): void {
  fillAttackTables();
  fillKeyTables();
  fillReductionTable();
}

export function networkAddress(): usize {
  return NETWORK;
}

/** Where `loadBoard` reads a packed board. */
export function packedAddress(): usize {
  return threadBase + BOARD_STACK;
}

export function loadBoard(): void {
  rootNode().board = changetype<Board>(packedAddress() + BOARD_SIZE);
  unpack(rootNode().board, packedAddress());
}

/** Makes the position after a move the root. There is room for a hundred of these after `loadBoard`. */
export function playMove(move: Move): void {
  rootNode().board = play(rootNode().board, move);
}

/** Readies the stacks for a search of the root, with none of its moves allowed yet. */
export function prepare(): void {
  clearNodes();
  refresh(accumulatorAt(0), rootNode().board);
  clearRootMoves();
}

export function forget(): void {
  clearHistory();
  clearCorrections();
}

/** Plays a move, or passes, from the node at this ply, as the search does. */
export function descendFrom(ply: i32, move: Move): void {
  if (move === NO_MOVE) descendByNullMove(rootNode().after(ply));
  else descend(rootNode().after(ply), move);
}

/** The root's is computed afresh, and a later ply's by updates from the last that was computed. */
export function staticEval(ply: i32): Score {
  if (ply === 0) refresh(accumulatorAt(0), rootNode().board);
  return evaluate(rootNode().after(ply).board, accumulatorAt(ply));
}

export function canRepeat(ply: i32): bool {
  return hasUpcomingRepetition(rootNode().after(ply).board, ply);
}

export function isMaterialThreatened(): bool {
  rootNode().threats.find(rootNode().board);
  return rootNode().threats.winMaterial(rootNode().board);
}

export function searchRoot(alpha: Score, beta: Score, depth: i32, hint: Move, nodeLimit: f64): Score {
  allowNodes(<u64>nodeLimit);
  beginRootSearch(depth, hint, false);
  return search(rootNode(), alpha, beta, depth, false);
}

/** Finds the line of one move, whatever its score. */
export function searchRootMove(move: Move, depth: i32, nodeLimit: f64): void {
  allowNodes(<u64>nodeLimit);
  beginRootSearch(depth, move, true);
  search(rootNode(), -INFINITE, INFINITE, depth, false);
}

/** The first move of a mate within so many moves, at most `freedom` of them quiet, or `NO_MOVE`. */
export function proveMate(moves: i32, freedom: i32, nodeLimit: f64): Move {
  allowNodes(<u64>nodeLimit);
  return forcesMate(rootNode(), moves, freedom) ? rootNode().move : NO_MOVE;
}

/** `NO_MOVE` past the end of the line. */
export function lineMove(index: i32): Move {
  return rootNode().lineMove(index);
}

export function lineScore(): Score {
  return rootScore;
}

export function wasStopped(): bool {
  return stopped;
}

export function nodeCount(): f64 {
  return <f64>nodes;
}

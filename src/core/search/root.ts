// What is special about the root: the host chooses its moves, and learns what became of each.

import { Move, NO_MOVE } from '../board/move';
import { ROOT_MOVES, threadBase } from '../layout';
import { Score } from './score';

/** One entry for each possible move: 0 if it is left out, else 1 + the nodes spent on it. */
const ENTRIES_SIZE: usize = 32768 * 4;

/** The move to try first, and the depth that the root was given. */
export let rootHint: Move = NO_MOVE;
export let rootDepth = 0;
let isHintAlone: bool = false;
/** The score of the root's line. It holds even if the search is then stopped. */
export let rootScore: Score = 0;

function entry(move: Move): usize {
  return threadBase + ROOT_MOVES + <usize>move * 4;
}

export function clearRootMoves(): void {
  memory.fill(threadBase + ROOT_MOVES, 0, ENTRIES_SIZE);
}

export function allowRootMove(move: Move, isAllowed: bool): void {
  store<f32>(entry(move), isAllowed ? max<f32>(1, load<f32>(entry(move))) : 0);
}

export function isRootMove(move: Move): bool {
  return load<f32>(entry(move)) !== 0;
}

export function chargeRootMove(move: Move, nodes: u64): void {
  store<f32>(entry(move), load<f32>(entry(move)) + <f32>nodes);
}

export function nodesSpentOn(move: Move): f32 {
  return load<f32>(entry(move));
}

/** Whether the search that is under way takes this move. */
export function isSearchedAtRoot(move: Move): bool {
  return isHintAlone ? move === rootHint : isRootMove(move);
}

export function beginRootSearch(depth: i32, hint: Move, hintAlone: bool): void {
  isHintAlone = hintAlone;
  rootDepth = depth;
  rootHint = hint;
}

export function setRootScore(score: Score): void {
  rootScore = score;
}

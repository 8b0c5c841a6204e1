import { Board } from '../board/board';
import { Move, NO_MOVE } from '../board/move';
import { MOVE_LIST_SIZE, Slot } from '../board/move-list';
import { Threats } from '../board/threats';
import { NODE_STACK, threadBase } from '../layout';
import { MAX_PLY, Score } from './score';

const MAX_TRIED = 48;

// A node's threats and arrays follow its fields.
const THREATS: usize = 128;
const TRIED: usize = THREATS + 32;
const LINE: usize = TRIED + <usize>MAX_TRIED * 2;
const MOVES: usize = LINE + <usize>(MAX_PLY + 2) * 2;
const NODE_SIZE: usize = MOVES + MOVE_LIST_SIZE + 96;

/** Nodes look this far back, so as many blank ones lie before the root. */
export const NODES_BEFORE_ROOT = 4;

/** What the search knows at one ply of the line that it is looking at. */
@unmanaged
export class Node {
  board: Board;
  ply: i32;

  /** The evaluation as it is, which the table stores, and as the correction history adjusts it. */
  rawEval: Score;
  staticEval: Score;
  correction: Score;
  /** Whether the static score is better than at this side's last turn. */
  improving: bool;
  /** Whether this position has ever been on the principal variation. */
  wasPv: bool;

  /** What the transposition table held. */
  tableMove: Move;
  tableScore: Score;
  tableDepth: i32;
  tableBound: i32;

  /** The move being searched, how far it was reduced, its piece and target, and its row of the continuation history. */
  move: Move;
  moveIsQuiet: bool;
  reduction: i32;
  placement: usize;
  continuation: usize;
  moveCount: i32;
  /** The most that was hoped of the moves that futility pruning left out. */
  futilityScore: Score;

  /** For the mate prover: the move that last decided a node at this ply. */
  killer: Move;
  /** How many cutoffs there have been at this ply, below the node two plies up. */
  cutoffs: i32;
  /** The move that a singular search leaves out. */
  excluded: Move;

  /** The move picker's state. */
  stage: i32;
  skipsQuiets: bool;
  cursor: Slot;
  sortedEnd: Slot;
  end: Slot;
  badCapturesEnd: Slot;

  triedCount: i32;
  lineLength: i32;

  /** The node so many plies deeper, or nearer the root if negative. */
  after(plies: i32): Node {
    return changetype<Node>(changetype<usize>(this) + <usize>plies * NODE_SIZE);
  }

  /** How far the static score had to be corrected. Where that is far, the evaluation does not grasp the position. */
  get doubt(): Score {
    return this.board.inCheck ? 0 : abs(this.staticEval - this.rawEval);
  }

  get threats(): Threats {
    return changetype<Threats>(changetype<usize>(this) + THREATS);
  }

  get moves(): Slot {
    return changetype<usize>(this) + MOVES;
  }

  /** The moves that were searched and were not the best. */
  tried(index: i32): Move {
    return <Move>load<u16>(changetype<usize>(this) + usize(index << 1), TRIED);
  }

  addTried(move: Move): void {
    if (this.triedCount < MAX_TRIED) store<u16>(changetype<usize>(this) + usize(this.triedCount++ << 1), move, TRIED);
  }

  /** The best line from here. */
  lineMove(index: i32): Move {
    return index < this.lineLength ? <Move>load<u16>(changetype<usize>(this) + usize(index << 1), LINE) : NO_MOVE;
  }

  /** The best line is now this move, and then the next node's line. */
  startLineWith(move: Move): void {
    const next = this.after(1);
    store<u16>(changetype<usize>(this), move, LINE);
    for (let index = 0; index < next.lineLength; index++) {
      store<u16>(changetype<usize>(this) + usize(index << 1), next.lineMove(index), LINE + 2);
    }
    this.lineLength = next.lineLength + 1;
  }

  clear(): void {
    memory.fill(changetype<usize>(this), 0, TRIED);
  }
}

export function rootNode(): Node {
  return changetype<Node>(threadBase + NODE_STACK + <usize>NODES_BEFORE_ROOT * NODE_SIZE);
}

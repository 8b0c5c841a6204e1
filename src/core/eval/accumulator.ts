// A move changes two or three of the network's inputs, so its first layer is updated rather than recomputed.
// Updates wait until a score is needed, which many nodes never reach.

import { count, first, withoutFirst } from '../board/bitboard';
import { Board } from '../board/board';
import { BLACK, Color, opposite, ROOK, WHITE } from '../board/piece';
import { ACCUMULATOR_STACK, threadBase } from '../layout';
import { addRow, BIASES, copyRow, moveRow, output, ROW_SIZE, Row, subtractRow, viewOf, weightsOf } from './network';

const HEADER_SIZE: usize = 64;
const ACCUMULATOR_SIZE: usize = HEADER_SIZE + 2 * ROW_SIZE;

/** The first layer for the board at one ply of the search, in both sides' views. */
@unmanaged
export class Accumulator {
  isCurrent: bool;

  get previous(): Accumulator {
    return changetype<Accumulator>(changetype<usize>(this) - ACCUMULATOR_SIZE);
  }

  row(side: Color): Row {
    return changetype<usize>(this) + HEADER_SIZE + <usize>side * ROW_SIZE;
  }
}

export function accumulatorAt(ply: i32): Accumulator {
  return changetype<Accumulator>(threadBase + ACCUMULATOR_STACK + <usize>ply * ACCUMULATOR_SIZE);
}

function recompute(row: Row, board: Board, side: Color): void {
  const view = viewOf(side, board.king(side));
  copyRow(row, BIASES);
  for (let rest = board.occupied; rest !== 0; rest = withoutFirst(rest)) {
    addRow(row, weightsOf(view, board.pieceAt(first(rest)), first(rest)));
  }
}

function update(accumulator: Accumulator, board: Board, side: Color): void {
  const before = board.after(-1);
  const row = accumulator.row(side);
  const view = viewOf(side, board.king(side));
  const mover = before.turn;
  const arrived = board.ofColor(mover) & ~before.ofColor(mover);
  const left = before.ofColor(mover) & ~board.ofColor(mover);
  const captured = before.ofColor(board.turn) & ~board.ofColor(board.turn);

  if (view !== viewOf(side, before.king(side)) || hasCastled(before, board)) {
    recompute(row, board, side);
  } else if (arrived === 0) {
    copyRow(row, accumulator.previous.row(side));
  } else {
    const plus = weightsOf(view, board.pieceAt(first(arrived)), first(arrived));
    moveRow(row, accumulator.previous.row(side), plus, weightsOf(view, before.pieceAt(first(left)), first(left)));
    if (captured !== 0) subtractRow(row, weightsOf(view, before.pieceAt(first(captured)), first(captured)));
  }
}

/** Only castling moves both a king and a rook, or, in Chess960, one of them alone, which is then an ordinary move. */
function hasCastled(before: Board, board: Board): bool {
  const mover = before.turn;
  return before.king(mover) !== board.king(mover) && before.pieces(mover, ROOK) !== board.pieces(mover, ROOK);
}

/** For the root, which has no earlier accumulator to start from. */
export function refresh(accumulator: Accumulator, board: Board): void {
  recompute(accumulator.row(WHITE), board, WHITE);
  recompute(accumulator.row(BLACK), board, BLACK);
  accumulator.isCurrent = true;
}

function catchUp(accumulator: Accumulator, board: Board): void {
  if (!accumulator.previous.isCurrent) catchUp(accumulator.previous, board.after(-1));
  for (let side = WHITE; side <= BLACK; side++) update(accumulator, board, side);
  accumulator.isCurrent = true;
}

/** The network's score for the side to move. */
export function networkScore(accumulator: Accumulator, board: Board): i32 {
  if (!accumulator.isCurrent) catchUp(accumulator, board);
  return output(accumulator.row(board.turn), accumulator.row(opposite(board.turn)), count(board.occupied));
}

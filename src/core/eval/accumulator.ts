// A move changes two or three of the network's inputs, so its first layer is updated rather than recomputed.
// Updates wait until a score is needed, which many nodes never reach.

import { Bitboard, count, first, withoutFirst } from '../board/bitboard';
import { BOARD_SIZE, Board } from '../board/board';
import { BLACK, Color, opposite, ROOK, WHITE } from '../board/piece';
import { ACCUMULATOR_CACHE, ACCUMULATOR_STACK, BLANK_ROW, threadBase } from '../layout';
import { BIASES, captureRow, moveRow, output, ROW_SIZE, Row, View, viewNumber, viewOf, weightsOf } from './network';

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

/**
 * For a king that has changed its view. Each view keeps the last board that it saw and the sum of that board's
 * weights, so only the pieces that differ need work. Blank memory is a true entry: an empty board, which sums to zero.
 */
function recompute(row: Row, board: Board, side: Color): void {
  const view = viewOf(side, board.king(side));
  const entry = threadBase + ACCUMULATOR_CACHE + <usize>viewNumber(view) * (BOARD_SIZE + ROW_SIZE);
  const cached = changetype<Board>(entry);
  const sum: Row = entry + BOARD_SIZE;
  const changed = board.differenceFrom(cached);
  let arrived = changed & board.occupied;
  let left = changed & cached.occupied;
  for (; (arrived | left) !== 0; arrived = withoutFirst(arrived), left = withoutFirst(left)) {
    moveRow(sum, sum, firstWeights(view, board, arrived), firstWeights(view, cached, left));
  }
  board.copyTo(cached);
  moveRow(row, sum, BIASES, BLANK_ROW);
}

/** The weights of the piece on the first of these squares. */
function firstWeights(view: View, board: Board, squares: Bitboard): Row {
  return squares === 0 ? BLANK_ROW : weightsOf(view, board.pieceAt(first(squares)), first(squares));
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
    return;
  }
  const previous = accumulator.previous.row(side);
  const plus = firstWeights(view, board, arrived);
  const minus = firstWeights(view, before, left);
  if (captured === 0) moveRow(row, previous, plus, minus);
  else captureRow(row, previous, plus, minus, firstWeights(view, before, captured));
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

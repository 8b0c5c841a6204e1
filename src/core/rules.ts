// The entry of rules.wasm: the rules of chess on one board, which chess/position.ts loads and asks.

import { fillAttackTables, pawnAttacks, pieceAttacks } from './board/attacks';
import { ALL_SQUARES, Bitboard, first, withoutFirst } from './board/bitboard';
import { BOARD_SIZE, Board } from './board/board';
import { hasDeadMaterial } from './board/draws';
import { ALL_MOVES, countMoves, generate, generateTo } from './board/generate';
import { fillKeyTables } from './board/keys';
import { Move, NO_MOVE } from './board/move';
import { append, MOVE_LIST_SIZE, moveIn, SLOT_SIZE, Slot, slotCount } from './board/move-list';
import { pack, unpack } from './board/packed';
import { Color, colorOf, NO_PIECE, PAWN, Role, roleOf } from './board/piece';
import { pass, play } from './board/play';
import { Square } from './board/square';
import { attackersOf } from './board/threats';
import { RULES_WORKSPACE } from './layout';

export const MAX_PERFT_DEPTH = 32;

/** Where `loadBoard` reads a packed board, and where it and `playMove` write one. */
export const PACKED: usize = RULES_WORKSPACE;
const BOARDS: usize = PACKED + 64;
/** Where the functions that return a count leave that many moves or squares, as 32-bit integers. */
export const RESULTS: usize = BOARDS + <usize>(MAX_PERFT_DEPTH + 1) * BOARD_SIZE;

function current(): Board {
  return changetype<Board>(BOARDS);
}

export function fillTables(): void {
  fillAttackTables();
  fillKeyTables();
}

export function loadBoard(): void {
  unpack(current(), PACKED);
  pack(current(), PACKED);
}

export function playMove(move: Move): void {
  const next = move === NO_MOVE ? pass(current()) : play(current(), move);
  next.copyTo(current());
  pack(next, PACKED);
}

export function listMoves(): i32 {
  return slotCount(RESULTS, generate(current(), RESULTS, ALL_MOVES));
}

export function listMovesTo(role: Role, to: Square): i32 {
  return slotCount(RESULTS, generateTo(current(), RESULTS, role, to, ALL_SQUARES));
}

function listSquares(squares: Bitboard): i32 {
  let end = RESULTS;
  for (let rest = squares; rest !== 0; rest = withoutFirst(rest)) end = append(end, first(rest));
  return slotCount(RESULTS, end);
}

export function listAttackers(square: Square, color: Color): i32 {
  return listSquares(attackersOf(current(), square, current().occupied) & current().ofColor(color));
}

export function listAttacks(square: Square): i32 {
  const piece = current().pieceAt(square);
  if (piece === NO_PIECE) return 0;
  if (roleOf(piece) === PAWN) return listSquares(pawnAttacks(colorOf(piece), square));
  return listSquares(pieceAttacks(roleOf(piece), square, current().occupied));
}

export function isDead(): bool {
  return hasDeadMaterial(current());
}

function countLeaves(board: Board, list: Slot, depth: i32): u64 {
  if (depth === 1) return <u64>countMoves(board, list);
  const end = generate(board, list, ALL_MOVES);
  let leaves: u64 = 0;
  for (let slot = list; slot < end; slot += SLOT_SIZE) {
    leaves += countLeaves(play(board, moveIn(slot)), list + MOVE_LIST_SIZE, depth - 1);
  }
  return leaves;
}

export function perft(depth: i32): f64 {
  return depth === 0 ? 1 : <f64>countLeaves(current(), RESULTS, depth);
}

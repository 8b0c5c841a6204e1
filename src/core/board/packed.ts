// The form in which a board crosses to JavaScript and back; chess/packed.ts is the other end.
// Four bitboards: Black's pieces, then the three bits of (role + 1). Then a word of state, and the halfmove clock.

import { Bitboard, first, has, withoutFirst } from './bitboard';
import { Board } from './board';
import { BLACK_TO_MOVE_KEY } from './keys';
import { BISHOP, BLACK, KING, KNIGHT, makePiece, PAWN, QUEEN, ROOK } from './piece';
import { offerEnPassant, setCastlingRooks } from './play';
import { NO_SQUARE, Square } from './square';
import { findChecksAndPins } from './threats';

export const PACKED_SIZE: usize = 40;
const STATE: usize = 32;
const HALFMOVES: usize = 36;

// The state's low two bytes are the castling rooks of the first and the last rank.
const EN_PASSANT_SHIFT = 16;
const TURN_SHIFT = 23;
const CHECK_SHIFT = 24;

function bitAt(packed: usize, plane: usize, square: Square): i32 {
  return i32(has(load<u64>(packed + plane * 8), square));
}

export function pack(board: Board, packed: usize): void {
  store<u64>(packed, board.ofColor(BLACK));
  store<u64>(packed + 8, board.ofRole(PAWN) | board.ofRole(BISHOP) | board.ofRole(QUEEN));
  store<u64>(packed + 16, board.ofRole(KNIGHT) | board.ofRole(BISHOP) | board.ofRole(KING));
  store<u64>(packed + 24, board.ofRole(ROOK) | board.ofRole(QUEEN) | board.ofRole(KING));
  const rooks = <i32>(board.castlingRooks | (board.castlingRooks >> 48)) & 0xffff;
  const check = i32(board.inCheck) << CHECK_SHIFT;
  store<i32>(packed + STATE, rooks | (board.enPassant << EN_PASSANT_SHIFT) | (board.turn << TURN_SHIFT) | check);
  store<i32>(packed + HALFMOVES, board.halfmoves);
}

export function unpack(board: Board, packed: usize): void {
  board.clear();
  const occupied = load<u64>(packed, 8) | load<u64>(packed, 16) | load<u64>(packed, 24);
  for (let rest = occupied; rest !== 0; rest = withoutFirst(rest)) {
    const square = first(rest);
    const code = bitAt(packed, 1, square) | (bitAt(packed, 2, square) << 1) | (bitAt(packed, 3, square) << 2);
    board.put(makePiece(bitAt(packed, 0, square), code - 1), square);
  }
  const state = load<i32>(packed + STATE);
  board.turn = (state >> TURN_SHIFT) & 1;
  if (board.turn === BLACK) board.key ^= BLACK_TO_MOVE_KEY;
  board.halfmoves = load<i32>(packed + HALFMOVES);
  setCastlingRooks(board, <Bitboard>(state & 0xff) | ((<Bitboard>(state & 0xff00)) << 48));
  const enPassant = (state >> EN_PASSANT_SHIFT) & 127;
  if (enPassant !== NO_SQUARE) offerEnPassant(board, enPassant);
  findChecksAndPins(board);
}

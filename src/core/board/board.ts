import { Bitboard, first, only } from './bitboard';
import { Key, pieceKey } from './keys';
import { BISHOP, BLACK, Color, colorOf, KING, NO_PIECE, PAWN, Piece, QUEEN, ROOK, Role, roleOf } from './piece';
import { NO_SQUARE, Square } from './square';

// A board's arrays follow its fields.
const BY_ROLE: usize = 64;
const BY_COLOR: usize = BY_ROLE + 6 * 8;
const MAILBOX: usize = BY_COLOR + 2 * 8;
export const BOARD_SIZE: usize = MAILBOX + 64;

/** Boards lie in a stack. A move copies a board to the next place, so taking it back costs nothing. */
@unmanaged
export class Board {
  key: Key;
  /** The key of the pawns alone. */
  pawnKey: Key;
  /** The keys of each side's other pieces: White's in the low half, Black's in the high half. */
  pieceKeys: Key;
  /** The rooks that may still castle. */
  castlingRooks: Bitboard;
  checkers: Bitboard;
  /** The mover's pieces that shield its king from a slider. */
  pinned: Bitboard;
  turn: Color;
  /** Set only when the capture is legal, so that equal positions have equal keys. */
  enPassant: Square;
  halfmoves: i32;
  /** How many of the boards below this one could be the same position. */
  reversiblePlies: i32;

  /** The board so many plies later in the stack, or earlier if negative. */
  after(plies: i32): Board {
    return changetype<Board>(changetype<usize>(this) + <usize>plies * BOARD_SIZE);
  }

  ofRole(role: Role): Bitboard {
    return load<u64>(changetype<usize>(this) + <usize>(role << 3), BY_ROLE);
  }

  ofColor(color: Color): Bitboard {
    return load<u64>(changetype<usize>(this) + <usize>(color << 3), BY_COLOR);
  }

  pieces(color: Color, role: Role): Bitboard {
    return this.ofColor(color) & this.ofRole(role);
  }

  get occupied(): Bitboard {
    return load<u64>(changetype<usize>(this), BY_COLOR) | load<u64>(changetype<usize>(this), BY_COLOR + 8);
  }

  get diagonalSliders(): Bitboard {
    return this.ofRole(BISHOP) | this.ofRole(QUEEN);
  }

  get straightSliders(): Bitboard {
    return this.ofRole(ROOK) | this.ofRole(QUEEN);
  }

  get inCheck(): bool {
    return this.checkers !== 0;
  }

  king(color: Color): Square {
    return first(this.pieces(color, KING));
  }

  pieceAt(square: Square): Piece {
    return <Piece>load<u8>(changetype<usize>(this) + <usize>square, MAILBOX);
  }

  /** The squares on which two boards differ. */
  differenceFrom(other: Board): Bitboard {
    let squares = this.ofColor(BLACK) ^ other.ofColor(BLACK);
    for (let role = PAWN; role <= KING; role++) squares |= this.ofRole(role) ^ other.ofRole(role);
    return squares;
  }

  put(piece: Piece, square: Square): void {
    this.toggle(piece, only(square), pieceKey(piece, square));
    this.label(square, piece);
  }

  remove(piece: Piece, square: Square): void {
    this.toggle(piece, only(square), pieceKey(piece, square));
    this.label(square, NO_PIECE);
  }

  relocate(piece: Piece, from: Square, to: Square): void {
    this.toggle(piece, only(from) | only(to), pieceKey(piece, from) ^ pieceKey(piece, to));
    this.label(from, NO_PIECE);
    this.label(to, piece);
  }

  clear(): void {
    memory.fill(changetype<usize>(this), 0, MAILBOX);
    memory.fill(changetype<usize>(this) + MAILBOX, <u8>NO_PIECE, 64);
    this.enPassant = NO_SQUARE;
  }

  /** `memory.copy` would call out of WebAssembly, which costs more than these few vectors. */
  copyTo(other: Board): void {
    copy64Bytes(changetype<usize>(this), changetype<usize>(other));
    copy64Bytes(changetype<usize>(this) + BY_ROLE, changetype<usize>(other) + BY_ROLE);
    copy64Bytes(changetype<usize>(this) + MAILBOX, changetype<usize>(other) + MAILBOX);
  }

  private label(square: Square, piece: Piece): void {
    store<u8>(changetype<usize>(this) + <usize>square, <u8>piece, MAILBOX);
  }

  private toggle(piece: Piece, squares: Bitboard, key: Key): void {
    const role = roleOf(piece);
    const color = colorOf(piece);
    store<u64>(changetype<usize>(this) + <usize>(role << 3), this.ofRole(role) ^ squares, BY_ROLE);
    store<u64>(changetype<usize>(this) + <usize>(color << 3), this.ofColor(color) ^ squares, BY_COLOR);
    this.key ^= key;
    this.pawnKey ^= select<u64>(key, 0, role === PAWN);
    this.pieceKeys ^= select<u64>(0, (key >> 32) << u64(color << 5), role === PAWN);
  }
}

function copy64Bytes(from: usize, to: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
  v128.store(to, v128.load(from, 32), 32);
  v128.store(to, v128.load(from, 48), 48);
}

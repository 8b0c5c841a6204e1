import { isCastling, isEnPassant, type Move, moveTo, NULL_MOVE } from './move';
import {
  type Packed,
  pack,
  packedCastlingRooks,
  packedCheck,
  packedEnPassant,
  packedHalfmoves,
  packedKey,
  packedOutline,
  packedPiece,
  packedPieceCount,
  packedRank,
  packedTurn,
} from './packed';
import { COLORS, type Color, type Piece, ROLES, type Role } from './piece';
import { rules } from './rules';
import { pawnJustPassed, type Setup } from './setup';
import { fileOf, rankOf, SQUARES, type Square } from './square';

const BACK_RANK: readonly Role[] = ['rook', 'knight', 'bishop', 'queen', 'king', 'bishop', 'knight', 'rook'];

function startPiece(square: Square): Piece | undefined {
  const color = square < 32 ? 'white' : 'black';
  const row = color === 'white' ? rankOf(square) : 7 - rankOf(square);
  const role = [BACK_RANK[fileOf(square)], 'pawn' as const][row];
  return role && { color, role };
}

/** An immutable position of standard chess or Chess960. */
export class Position {
  private static initial: Position | undefined;

  private constructor(
    readonly packed: Packed,
    readonly fullmoves: number,
  ) {}

  static start(): Position {
    Position.initial ??= Position.fromSetup({
      board: SQUARES.map(startPiece),
      turn: 'white',
      castlingRooks: [0, 7, 56, 63],
      halfmoves: 0,
      fullmoves: 1,
    });
    return Position.initial;
  }

  /**
   * Needs one king a side, no pawn on a back rank, and castling rooks that stand on their king's back rank;
   * `parseFen` sees to that. An en passant square that allows no legal capture is dropped.
   */
  static fromSetup(setup: Setup): Position {
    const possible = setup.enPassant !== undefined && pawnJustPassed(setup, setup.enPassant);
    rules().on(pack(possible ? setup : { ...setup, enPassant: undefined }));
    return new Position(rules().read(), setup.fullmoves);
  }

  toSetup(): Setup {
    return {
      board: SQUARES.map((square) => this.pieceAt(square)),
      turn: this.turn,
      castlingRooks: packedCastlingRooks(this.packed),
      enPassant: packedEnPassant(this.packed),
      halfmoves: this.halfmoves,
      fullmoves: this.fullmoves,
    };
  }

  get turn(): Color {
    return packedTurn(this.packed);
  }

  /** Plies since the last capture or pawn move. */
  get halfmoves(): number {
    return packedHalfmoves(this.packed);
  }

  get inCheck(): boolean {
    return packedCheck(this.packed);
  }

  /** No series of moves can mate with these pieces. */
  get hasDeadMaterial(): boolean {
    return rules().on(this.packed).isDead() !== 0;
  }

  /** Whether a castling right exists that standard chess cannot express. */
  get isChess960(): boolean {
    return packedCastlingRooks(this.packed).some(
      (rook) => fileOf(rook) % 7 !== 0 || fileOf(this.kingSquare(rook < 8 ? 'white' : 'black')) !== 4,
    );
  }

  /** Equal for positions that count as repetitions of each other. */
  get key(): string {
    return packedKey(this.packed);
  }

  pieceAt(square: Square): Piece | undefined {
    return packedPiece(this.packed, square);
  }

  /** A bit for each file on which that side has a man on that rank, the a-file lowest. */
  menOnRank(color: Color, rank: number): number {
    return packedRank(this.packed, color, rank);
  }

  /** A bit for each occupied square, with the upper half of the board laid over the lower by exclusive or. */
  get outline(): number {
    return packedOutline(this.packed);
  }

  /** Of both sides, without kings and pawns. */
  get pieceCount(): number {
    return packedPieceCount(this.packed);
  }

  kingSquare(color: Color): Square {
    return SQUARES.findIndex((square) => {
      const piece = this.pieceAt(square);
      return piece?.role === 'king' && piece.color === color;
    });
  }

  /** The pieces of `color` that attack a square, pinned ones included. */
  attackersOf(square: Square, color: Color): Square[] {
    return rules().list(rules().on(this.packed).listAttackers(square, COLORS.indexOf(color)));
  }

  /** The squares that the piece on a square attacks or defends. */
  attacksFrom(square: Square): Square[] {
    return rules().list(rules().on(this.packed).listAttacks(square));
  }

  legalMoves(): Move[] {
    return rules().list(rules().on(this.packed).listMoves()) as Move[];
  }

  /** The legal moves of one role to one square, castling apart. */
  legalMovesTo(role: Role, square: Square): Move[] {
    return rules().list(rules().on(this.packed).listMovesTo(ROLES.indexOf(role), square)) as Move[];
  }

  isCapture(move: Move): boolean {
    return move !== NULL_MOVE && !isCastling(move) && (isEnPassant(move) || this.pieceAt(moveTo(move)) !== undefined);
  }

  /** The move must be legal, or `NULL_MOVE` when not in check. */
  play(move: Move): Position {
    rules().on(this.packed).playMove(move);
    return this.followedBy(rules().read());
  }

  /** The position after a move that the core has played from this one. */
  followedBy(packed: Packed): Position {
    return new Position(packed, this.fullmoves + (this.turn === 'black' ? 1 : 0));
  }

  playAll(moves: readonly Move[]): Position {
    return moves.reduce<Position>((position, move) => position.play(move), this);
  }

  /** The number of legal move sequences of this length. */
  perft(depth: number): number {
    const core = rules().on(this.packed);
    const limit: number = core.MAX_PERFT_DEPTH.value;
    if (!Number.isInteger(depth) || depth < 0 || depth > limit) {
      throw new RangeError(`The perft depth must be a whole number from 0 to ${limit}.`);
    }
    return core.perft(depth);
  }
}

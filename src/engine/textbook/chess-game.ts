import { type Move, moveFrom, moveTo, NULL_MOVE, promotionOf } from '../../chess/move';
import { FIFTY_MOVES } from '../../chess/outcome';
import type { Role } from '../../chess/piece';
import type { Position } from '../../chess/position';
import type { Score } from '../../chess/score';
import { fileOf, rankOf, type Square } from '../../chess/square';
import type { Game } from './game';

/** A static score in centipawns, from White's side. */
export type Evaluate = (position: Position) => number;

/** Mate at the root. Each ply further away takes one off, so a quicker mate is worth more. */
const MATE = 1_000_000;
const MATE_RANGE = 1000;
const SHORTEST_THREEFOLD = 8;
const WORTH: Record<Role, number> = { pawn: 1, knight: 3, bishop: 3, rook: 5, queen: 9, king: 10 };

/** Chess as a `Game`, with White as the maximiser. */
export class ChessGame implements Game<Move> {
  private position: Position;
  private legalMoves: readonly Move[] | undefined;
  private readonly earlier: Position[] = [];
  private readonly rootPly: number;

  constructor(
    start: Position,
    moves: readonly Move[],
    private readonly staticScore: Evaluate,
  ) {
    this.position = start;
    for (const move of moves) {
      this.make(move);
      // A pass is no move of the game, so nothing before it can be repeated.
      if (move === NULL_MOVE) this.earlier.length = 0;
    }
    this.rootPly = this.earlier.length;
  }

  isMaximising(): boolean {
    return this.position.turn === 'white';
  }

  /** A draw by rule ends a line, but not at the root, where a move is wanted. */
  isOver(): boolean {
    return this.moves().length === 0 || (this.ply > 0 && this.isDrawnByRule());
  }

  moves(): readonly Move[] {
    this.legalMoves ??= this.position.legalMoves();
    return this.legalMoves;
  }

  make(move: Move): void {
    this.earlier.push(this.position);
    this.position = this.position.play(move);
    this.legalMoves = undefined;
  }

  retract(): void {
    this.position = this.earlier.pop() ?? this.position;
    this.legalMoves = undefined;
  }

  evaluate(): number {
    if (!this.isOver()) return this.position.hasDeadMaterial ? 0 : this.staticScore(this.position);
    if (this.moves().length > 0 || !this.position.inCheck) return 0;
    return this.isMaximising() ? this.ply - MATE : MATE - this.ply;
  }

  /** Promotions and captures first, the biggest victim by the smallest attacker; then moves towards the centre. */
  priority(move: Move): number {
    const promotion = promotionOf(move);
    const victim = this.position.isCapture(move) ? this.worthAt(moveTo(move)) : 0;
    const gain = victim + (promotion ? WORTH[promotion] : 0);
    if (gain > 0) return 100 * gain - this.worthAt(moveFrom(move));
    return distanceFromCentre(moveFrom(move)) - distanceFromCentre(moveTo(move));
  }

  /** A value as players see it. */
  scoreOf(value: number): Score {
    const plies = MATE - Math.abs(value);
    // Adding 0 turns the -0 that negamax can leave into 0.
    return plies < MATE_RANGE ? { mate: Math.sign(value) * Math.ceil(plies / 2) } : { cp: value + 0 };
  }

  private get ply(): number {
    return this.earlier.length - this.rootPly;
  }

  /** The target of a capture en passant is empty. */
  private worthAt(square: Square): number {
    return WORTH[this.position.pieceAt(square)?.role ?? 'pawn'];
  }

  private isDrawnByRule(): boolean {
    const { halfmoves } = this.position;
    if (halfmoves >= FIFTY_MOVES) return true;
    const reach = Math.min(halfmoves, this.earlier.length);
    if (reach < SHORTEST_THREEFOLD) return false;
    const { key } = this.position;
    let occurrences = 1;
    for (let back = 4; back <= reach; back += 2) if (this.earlier.at(-back)?.key === key) occurrences++;
    return occurrences >= 3;
  }
}

const distanceFromCentre = (square: Square): number => Math.abs(fileOf(square) - 3.5) + Math.abs(rankOf(square) - 3.5);

// Legal moves only: checks and pins narrow each piece's targets, so no move has to be tried and taken back.

import {
  bishopAttacks,
  kingAttacks,
  knightAttacks,
  lineThrough,
  pawnAttacks,
  pieceAttacks,
  rookAttacks,
} from './attacks';
import {
  ALL_SQUARES,
  BACK_RANKS,
  Bitboard,
  count,
  FILE_A,
  FILE_H,
  first,
  has,
  only,
  relativeRank,
  shift,
  withoutFirst,
} from './bitboard';
import { Board } from './board';
import { canCaptureEnPassant, canCastle, checkMask, isLegal } from './legality';
import { CASTLING, EN_PASSANT, kindOf, Move, makeMove, makePromotion, NORMAL, target } from './move';
import { append, SLOT_SIZE, Slot, slotCount } from './move-list';
import { KNIGHT, opposite, PAWN, QUEEN, Role } from './piece';
import { forward, NO_SQUARE, Square } from './square';
import { isAttacked } from './threats';

/** Captures and promotions. */
export const NOISY = 1;
export const QUIET = 2;
export const ALL_MOVES = NOISY | QUIET;

/** While set, the moves to a set of squares take their slots without being written. The searcher never sets it. */
let onlyCounts = false;

export function isNoisy(board: Board, move: Move): bool {
  return (board.ofColor(opposite(board.turn)) & only(target(move))) !== 0 || kindOf(move) >= EN_PASSANT;
}

function addMoves(slot: Slot, from: Square, targets: Bitboard): Slot {
  if (onlyCounts) return slot + <usize>count(targets) * SLOT_SIZE;
  for (let rest = targets; rest !== 0; rest = withoutFirst(rest)) slot = append(slot, makeMove(from, first(rest)));
  return slot;
}

function addPawnSteps(slot: Slot, step: i32, targets: Bitboard): Slot {
  if (onlyCounts) return slot + <usize>count(targets) * SLOT_SIZE;
  for (let rest = targets; rest !== 0; rest = withoutFirst(rest)) {
    slot = append(slot, makeMove(first(rest) - step, first(rest)));
  }
  return slot;
}

function addPromotions(slot: Slot, step: i32, targets: Bitboard): Slot {
  for (let rest = targets; rest !== 0; rest = withoutFirst(rest)) {
    for (let role = QUEEN; role >= KNIGHT; role--) {
      slot = append(slot, makePromotion(first(rest) - step, first(rest), role));
    }
  }
  return slot;
}

function addPawnMoves(board: Board, slot: Slot, kinds: i32, pawns: Bitboard, allowed: Bitboard): Slot {
  const us = board.turn;
  const up = forward(us);
  const empty = ~board.occupied;
  const pushes = shift(pawns, up) & empty;
  if ((kinds & NOISY) !== 0) {
    const victims = board.ofColor(opposite(us)) & allowed;
    const west = shift(pawns & ~FILE_A, up - 1) & victims;
    const east = shift(pawns & ~FILE_H, up + 1) & victims;
    slot = addPawnSteps(slot, up - 1, west & ~BACK_RANKS);
    slot = addPawnSteps(slot, up + 1, east & ~BACK_RANKS);
    if (((west | east | pushes) & BACK_RANKS) !== 0) {
      slot = addPromotions(slot, up - 1, west & BACK_RANKS);
      slot = addPromotions(slot, up + 1, east & BACK_RANKS);
      slot = addPromotions(slot, up, pushes & allowed & BACK_RANKS);
    }
  }
  if ((kinds & QUIET) !== 0) {
    slot = addPawnSteps(slot, up, pushes & allowed & ~BACK_RANKS);
    slot = addPawnSteps(slot, 2 * up, shift(pushes & relativeRank(us, 2), up) & empty & allowed);
  }
  return slot;
}

/** The moves of `movers`, the king not among them, that land in `allowed`. `wanted` holds the targets of `kinds`. */
function addMovesOf(board: Board, slot: Slot, kinds: i32, movers: Bitboard, allowed: Bitboard, wanted: Bitboard): Slot {
  const occupied = board.occupied;
  const targets = allowed & wanted;
  slot = addPawnMoves(board, slot, kinds, movers & board.ofRole(PAWN), allowed);
  for (let rest = movers & board.ofRole(KNIGHT); rest !== 0; rest = withoutFirst(rest)) {
    slot = addMoves(slot, first(rest), knightAttacks(first(rest)) & targets);
  }
  for (let rest = movers & board.diagonalSliders; rest !== 0; rest = withoutFirst(rest)) {
    slot = addMoves(slot, first(rest), bishopAttacks(first(rest), occupied) & targets);
  }
  for (let rest = movers & board.straightSliders; rest !== 0; rest = withoutFirst(rest)) {
    slot = addMoves(slot, first(rest), rookAttacks(first(rest), occupied) & targets);
  }
  return slot;
}

function addKingSteps(board: Board, slot: Slot, king: Square, wanted: Bitboard): Slot {
  const withoutKing = board.occupied ^ only(king);
  for (let rest = kingAttacks(king) & wanted; rest !== 0; rest = withoutFirst(rest)) {
    if (!isAttacked(board, first(rest), withoutKing)) slot = append(slot, makeMove(king, first(rest)));
  }
  return slot;
}

function addCastling(board: Board, slot: Slot, king: Square): Slot {
  for (let rest = board.castlingRooks & board.ofColor(board.turn); rest !== 0; rest = withoutFirst(rest)) {
    const move = makeMove(king, first(rest), CASTLING);
    if (canCastle(board, move)) slot = append(slot, move);
  }
  return slot;
}

/** The pawns that can legally capture en passant on a square. */
export function enPassantCapturers(board: Board, to: Square): Bitboard {
  let capturers = pawnAttacks(opposite(board.turn), to) & board.pieces(board.turn, PAWN);
  for (let rest = capturers; rest !== 0; rest = withoutFirst(rest)) {
    if (!canCaptureEnPassant(board, first(rest), to)) capturers ^= only(first(rest));
  }
  return capturers;
}

/** Writes the legal moves of the given kinds from `slot` on, and returns the end of the list. */
export function generate(board: Board, slot: Slot, kinds: i32): Slot {
  const us = board.turn;
  const king = board.king(us);
  const allowed = checkMask(board);
  const wanted =
    select<u64>(board.ofColor(opposite(us)), 0, (kinds & NOISY) !== 0) |
    select<u64>(~board.occupied, 0, (kinds & QUIET) !== 0);

  slot = addMovesOf(board, slot, kinds, board.ofColor(us) & ~board.pinned, allowed, wanted);
  for (let rest = board.pinned; rest !== 0; rest = withoutFirst(rest)) {
    slot = addMovesOf(board, slot, kinds, only(first(rest)), allowed & lineThrough(king, first(rest)), wanted);
  }
  slot = addKingSteps(board, slot, king, wanted);
  if ((kinds & QUIET) !== 0 && !board.inCheck) slot = addCastling(board, slot, king);
  if ((kinds & NOISY) !== 0 && board.enPassant !== NO_SQUARE) {
    for (let rest = enPassantCapturers(board, board.enPassant); rest !== 0; rest = withoutFirst(rest)) {
      slot = append(slot, makeMove(first(rest), board.enPassant, EN_PASSANT));
    }
  }
  return slot;
}

/** The number of legal moves, found sooner than their list. It may write over the list at `scratch`. */
export function countMoves(board: Board, scratch: Slot): i32 {
  onlyCounts = true;
  const end = generate(board, scratch, ALL_MOVES);
  onlyCounts = false;
  return slotCount(scratch, end);
}

/** Only the moves of one role to one square, from among `origins`: what reading SAN needs. Castling is left out. */
export function generateTo(board: Board, slot: Slot, role: Role, to: Square, origins: Bitboard): Slot {
  const reach = role === PAWN ? ALL_SQUARES : pieceAttacks(role, to, board.occupied);
  let movers = board.pieces(board.turn, role) & origins & reach;
  for (; movers !== 0; movers = withoutFirst(movers)) {
    const from = first(movers);
    if (role === PAWN && has(BACK_RANKS, to)) {
      if (isLegal(board, makePromotion(from, to, QUEEN))) slot = addPromotions(slot, to - from, only(to));
    } else {
      const move = makeMove(from, to, role === PAWN && to === board.enPassant ? EN_PASSANT : NORMAL);
      if (isLegal(board, move)) slot = append(slot, move);
    }
  }
  return slot;
}

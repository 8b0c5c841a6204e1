// Sliders use kindergarten bitboards: one multiplication gathers a line's occupancy into six bits. Their tables
// take 10 KB where magic bitboards take 800, which leaves the cache to the network's weights.

import { ATTACK_TABLES } from '../layout';
import { Bitboard, FILE_A, FILE_H, has, only, RANK_1, shift } from './bitboard';
import { BISHOP, Color, KING, KNIGHT, QUEEN, ROOK, Role } from './piece';
import { fileOf, forward, rankOf, Square } from './square';

const ROW: usize = 64 * 8;
const KNIGHT_STEPS = ATTACK_TABLES;
const KING_STEPS = KNIGHT_STEPS + ROW;
const PAWN_CAPTURES = KING_STEPS + ROW;
const DIAGONALS = PAWN_CAPTURES + 2 * ROW;
const ANTIDIAGONALS = DIAGONALS + ROW;
const RANKS = ANTIDIAGONALS + ROW;
const BISHOP_RAYS = RANKS + ROW;
const ROOK_RAYS = BISHOP_RAYS + ROW;
/** [slider's file][occupancy]: the files it reaches, on every rank. */
const REACHED_FILES = ROOK_RAYS + ROW;
/** [slider's rank][occupancy]: the squares it reaches on the a-file. */
const REACHED_RANKS = REACHED_FILES + 8 * ROW;
const BETWEEN = REACHED_RANKS + 8 * ROW;
const LINES = BETWEEN + 64 * ROW;

const FILE_B: Bitboard = FILE_A << 1;
const C2_TO_H7: Bitboard = 0x0080402010080400;

function offset(row: i32, column: i32): usize {
  return <usize>(((row << 6) | column) << 3);
}

function occupiedFiles(line: Bitboard): i32 {
  return <i32>((line * FILE_B) >> 58);
}

function occupiedRanks(onFileA: Bitboard): i32 {
  return <i32>((onFileA * C2_TO_H7) >> 58);
}

/** Along a rank or a diagonal: any line with one square on each file. */
function slideAcross(line: Bitboard, square: Square, occupied: Bitboard): Bitboard {
  return line & load<u64>(offset(fileOf(square), occupiedFiles(occupied & line)), REACHED_FILES);
}

function slideAlongFile(square: Square, occupied: Bitboard): Bitboard {
  const file = <u64>fileOf(square);
  return load<u64>(offset(rankOf(square), occupiedRanks((occupied >> file) & FILE_A)), REACHED_RANKS) << file;
}

export function bishopAttacks(square: Square, occupied: Bitboard): Bitboard {
  return (
    slideAcross(load<u64>(offset(0, square), DIAGONALS), square, occupied) |
    slideAcross(load<u64>(offset(0, square), ANTIDIAGONALS), square, occupied)
  );
}

export function rookAttacks(square: Square, occupied: Bitboard): Bitboard {
  return slideAcross(load<u64>(offset(0, square), RANKS), square, occupied) | slideAlongFile(square, occupied);
}

/** A bishop's attacks on an empty board. */
export function bishopRays(square: Square): Bitboard {
  return load<u64>(offset(0, square), BISHOP_RAYS);
}

/** A rook's attacks on an empty board. */
export function rookRays(square: Square): Bitboard {
  return load<u64>(offset(0, square), ROOK_RAYS);
}

export function knightAttacks(square: Square): Bitboard {
  return load<u64>(offset(0, square), KNIGHT_STEPS);
}

export function kingAttacks(square: Square): Bitboard {
  return load<u64>(offset(0, square), KING_STEPS);
}

export function pawnAttacks(color: Color, square: Square): Bitboard {
  return load<u64>(offset(color, square), PAWN_CAPTURES);
}

export function allPawnAttacks(color: Color, pawns: Bitboard): Bitboard {
  return shift(pawns & ~FILE_A, forward(color) - 1) | shift(pawns & ~FILE_H, forward(color) + 1);
}

/** For any role but the pawn. */
export function pieceAttacks(role: Role, square: Square, occupied: Bitboard): Bitboard {
  if (role === KNIGHT) return knightAttacks(square);
  if (role === KING) return kingAttacks(square);
  const diagonal = role === BISHOP || role === QUEEN ? bishopAttacks(square, occupied) : 0;
  return role === ROOK || role === QUEEN ? diagonal | rookAttacks(square, occupied) : diagonal;
}

/** The squares strictly between two that share a line, else none. */
export function between(a: Square, b: Square): Bitboard {
  return load<u64>(offset(a, b), BETWEEN);
}

/** The whole line through two squares, edge to edge, else none. */
export function lineThrough(a: Square, b: Square): Bitboard {
  return load<u64>(offset(a, b), LINES);
}

/** Walks both ways in steps of (`files`, `ranks`), up to and including the first occupied square. */
function walk(from: Square, files: i32, ranks: i32, occupied: Bitboard): Bitboard {
  let reached: Bitboard = 0;
  for (let way = -1; way <= 1; way += 2) {
    let file = fileOf(from) + way * files;
    let rank = rankOf(from) + way * ranks;
    for (; ((file | rank) & ~7) === 0; file += way * files, rank += way * ranks) {
      reached |= only(rank * 8 + file);
      if (has(occupied, rank * 8 + file)) break;
    }
  }
  return reached;
}

function fillSteppers(square: Square): void {
  let knight: Bitboard = 0;
  let king: Bitboard = 0;
  for (let to = 0; to < 64; to++) {
    const files = abs(fileOf(to) - fileOf(square));
    const ranks = abs(rankOf(to) - rankOf(square));
    if (files * ranks === 2) knight |= only(to);
    if (max(files, ranks) === 1) king |= only(to);
  }
  store<u64>(offset(0, square), knight, KNIGHT_STEPS);
  store<u64>(offset(0, square), king, KING_STEPS);
  for (let color = 0; color < 2; color++) {
    const onBoard = <u32>(square + forward(color)) < 64;
    store<u64>(offset(color, square), onBoard ? allPawnAttacks(color, only(square)) : 0, PAWN_CAPTURES);
  }
}

/** Fills `BETWEEN` and `LINES` for one line through the square, and returns that line without the square. */
function fillLine(from: Square, files: i32, ranks: i32): Bitboard {
  const line = walk(from, files, ranks, 0);
  for (let to = 0; to < 64; to++) {
    if (!has(line, to)) continue;
    store<u64>(offset(from, to), line | only(from), LINES);
    store<u64>(offset(from, to), walk(from, files, ranks, only(to)) & walk(to, files, ranks, only(from)), BETWEEN);
  }
  return line;
}

function fillLines(square: Square): void {
  const diagonal = fillLine(square, 1, 1);
  const antidiagonal = fillLine(square, 1, -1);
  const rank = fillLine(square, 1, 0);
  store<u64>(offset(0, square), diagonal, DIAGONALS);
  store<u64>(offset(0, square), antidiagonal, ANTIDIAGONALS);
  store<u64>(offset(0, square), rank, RANKS);
  store<u64>(offset(0, square), diagonal | antidiagonal, BISHOP_RAYS);
  store<u64>(offset(0, square), rank | fillLine(square, 0, 1), ROOK_RAYS);
}

/** `place` is the slider's file or rank, and `inner` says which of the line's six inner squares are occupied. */
function fillSlides(place: i32, inner: i32): void {
  const onRank1 = <Bitboard>(inner << 1);
  let onFileA: Bitboard = 0;
  for (let rank = 0; rank < 8; rank++) if (has(onRank1, rank)) onFileA |= only(rank * 8);
  store<u64>(offset(place, occupiedFiles(onRank1)), (walk(place, 1, 0, onRank1) & RANK_1) * FILE_A, REACHED_FILES);
  store<u64>(offset(place, occupiedRanks(onFileA)), walk(place * 8, 0, 1, onFileA), REACHED_RANKS);
}

export function fillAttackTables(): void {
  for (let square = 0; square < 64; square++) {
    fillSteppers(square);
    fillLines(square);
  }
  for (let place = 0; place < 8; place++) for (let inner = 0; inner < 64; inner++) fillSlides(place, inner);
}

// The inputs of Stockfish 19's network that a board switches on, in one side's view. There are three kinds: a piece on
// a square with the viewer's king on another, one man attacking or defending another, and two pawns on near files.

import { pawnAttacks, pieceAttacks } from '../../../src/core/board/attacks';
import { Bitboard, count, first, only, withoutFirst } from '../../../src/core/board/bitboard';
import { Board } from '../../../src/core/board/board';
import {
  BISHOP,
  BLACK,
  Color,
  colorOf,
  KING,
  makePiece,
  PAWN,
  Piece,
  QUEEN,
  ROOK,
  Role,
  roleOf,
  WHITE,
} from '../../../src/core/board/piece';
import { fileOf, rankOf, Square } from '../../../src/core/board/square';

// The kinds are numbered in the order of the network's file.
const FIRST_PAWN_PAIR = 59_808;
const FIRST_PIECE = FIRST_PAWN_PAIR + 4560;
export const TEACHER_INPUTS: usize = FIRST_PIECE + 32 * 704;

/** A list of inputs has 32 bits for each. No board has more than this many. */
export const INPUT_LIST_SIZE: usize = 512 * 4;

/** For each attacker, the number of its first input from each square, and then how many it has for one victim. */
const THREAT_STARTS: usize = 30 << 20;
const FILE_A: Bitboard = 0x0101010101010101;

function threatStart(attacker: Piece, from: Square): usize {
  return THREAT_STARTS + usize(attacker * 65 + from) * 4;
}

function attacksOf(piece: Piece, from: Square, occupied: Bitboard): Bitboard {
  if (roleOf(piece) !== PAWN) return pieceAttacks(roleOf(piece), from, occupied);
  return rankOf(from) % 7 === 0 ? 0 : pawnAttacks(colorOf(piece), from);
}

/** A bit for each role whose men count as this one's victims. */
function victimRoles(attacker: Role): i32 {
  if (attacker === PAWN) return 0b01010;
  return attacker === BISHOP || attacker === ROOK ? 0b01111 : 0b11111;
}

export function numberThreats(): void {
  let start = 0;
  for (let color = WHITE; color <= BLACK; color++) {
    for (let role = PAWN; role <= QUEEN; role++) {
      const attacker = makePiece(color, role);
      let routes = 0;
      for (let from = 0; from < 64; from++) {
        store<i32>(threatStart(attacker, from), start + routes);
        routes += count(attacksOf(attacker, from, 0));
      }
      store<i32>(threatStart(attacker, 64), routes);
      start += 2 * popcnt(victimRoles(role)) * routes;
    }
  }
}

function append(list: usize, input: i32): usize {
  store<i32>(list, input);
  return list + 4;
}

/** Here the king stands on files e to h. Both kings share one plane. */
function listPieces(list: usize, board: Board, side: Color, flips: i32): usize {
  const king = board.king(side) ^ flips;
  const start = FIRST_PIECE + ((7 - rankOf(king)) * 4 + 7 - fileOf(king)) * 704;
  for (let rest = board.occupied; rest !== 0; rest = withoutFirst(rest)) {
    const plane = min(board.pieceAt(first(rest)) ^ side, makePiece(WHITE, KING));
    list = append(list, start + plane * 64 + (first(rest) ^ flips));
  }
  return list;
}

function listThreats(list: usize, board: Board, side: Color, flips: i32): usize {
  for (let men = board.occupied & ~board.ofRole(KING); men !== 0; men = withoutFirst(men)) {
    const attacker = board.pieceAt(first(men)) ^ side;
    const from = first(men) ^ flips;
    const roles = victimRoles(roleOf(attacker));
    const routes = attacksOf(attacker, from, 0);
    const attacked = attacksOf(attacker ^ side, first(men), board.occupied) & board.occupied;
    for (let rest = attacked; rest !== 0; rest = withoutFirst(rest)) {
      const victim = board.pieceAt(first(rest)) ^ side;
      const to = first(rest) ^ flips;
      const role = 1 << roleOf(victim);
      // Two men of one role see each other, and that counts once.
      if ((roles & role) === 0 || (roleOf(victim) === roleOf(attacker) && from < to)) continue;
      const victims = colorOf(victim) * popcnt(roles) + popcnt(roles & (role - 1));
      const start = load<i32>(threatStart(attacker, from)) + victims * load<i32>(threatStart(attacker, 64));
      list = append(list, start + count(routes & (only(to) - 1)));
    }
  }
  return list;
}

function pawnNumber(board: Board, square: Square, side: Color, flips: i32): i32 {
  return (colorOf(board.pieceAt(square)) ^ side) * 48 + (square ^ flips) - 8;
}

function listPawnPairs(list: usize, board: Board, side: Color, flips: i32): usize {
  for (let pawns = board.ofRole(PAWN); pawns !== 0; pawns = withoutFirst(pawns)) {
    const nearFiles = FILE_A * u64(((7 << fileOf(first(pawns))) >> 1) & 0xff);
    const one = pawnNumber(board, first(pawns), side, flips);
    for (let rest = withoutFirst(pawns) & nearFiles; rest !== 0; rest = withoutFirst(rest)) {
      const other = pawnNumber(board, first(rest), side, flips);
      const high = max(one, other);
      list = append(list, FIRST_PAWN_PAIR + (high * (high - 1)) / 2 + min(one, other));
    }
  }
  return list;
}

/** Returns the end of the list. A side sees its own men as White's, its back rank first, and its king on files a to d. */
export function listInputs(list: usize, board: Board, side: Color): usize {
  const flips = (side * 56) | select(7, 0, fileOf(board.king(side)) >= 4);
  return listPawnPairs(listThreats(listPieces(list, board, side, flips ^ 7), board, side, flips), board, side, flips);
}

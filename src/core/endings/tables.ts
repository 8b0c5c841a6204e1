// Win, draw or loss for every position of up to four men. The tables stay compressed, and each thread keeps the slices
// that it has lately decoded. docs/internals/endings.md has the format.

import { pawnAttacks } from '../board/attacks';
import { count, first, has } from '../board/bitboard';
import { Board } from '../board/board';
import { hasDeadMaterial } from '../board/draws';
import { EN_PASSANT, makeMove } from '../board/move';
import { BLACK, opposite, PAWN, roleOf, WHITE } from '../board/piece';
import { play } from '../board/play';
import { NO_SQUARE } from '../board/square';
import { ENDING_CACHE, ENDING_CACHE_SIZE, ENDING_TABLES, threadBase } from '../layout';
import { CODEC_SIZE, decodeSlice, RESULTS_SIZE, Results } from './codec';
import { KingPairs, legalRow } from './king-pairs';
import {
  FLIPS_RANKS,
  firstMan,
  mirror,
  mirrorBack,
  pieceOf,
  placeOf,
  Slice,
  secondMan,
  sliceKey,
  sliceOfBoard,
  squareOf,
  storedKing,
  swapsColors,
  symmetryUsed,
  turnOf,
} from './slice';

/** Supplied by the host, which copies tables.bin there. Most searches never need it. */
declare function loadTables(address: usize): void;

/** For the side to move. They are bits, so that several make a set, and a better one is greater. */
export type Result = i32;
export const UNKNOWN: Result = 0;
export const LOST: Result = 1;
export const DRAWN: Result = 2;
export const WON: Result = 4;

const TABLE_MEN = 4;
const HEADER_SIZE: usize = 8;
const CACHED_SLICES = u64((ENDING_CACHE_SIZE - CODEC_SIZE) / RESULTS_SIZE);

let isLoaded = false;

/** One material with one side to move. */
export function sectionOf(slice: Slice): i32 {
  return (roleOf(pieceOf(firstMan(slice))) * 13 + pieceOf(secondMan(slice))) * 2 + turnOf(slice);
}

function decode(slice: Slice, results: Results): void {
  if (!isLoaded) loadTables(ENDING_TABLES);
  isLoaded = true;
  const section = ENDING_TABLES + load<u32>(ENDING_TABLES + HEADER_SIZE + usize(sectionOf(slice) << 2));
  let start: usize = 0;
  let end = section + load<u32>(section + usize(placeOf(firstMan(slice)) << 2), 4);
  for (let square = 0; square <= squareOf(secondMan(slice)); square++) {
    let length: usize = 0;
    start = end;
    do length += load<u8>(start);
    while (load<u8>(start++) === 255);
    end = start + length;
  }
  decodeSlice(slice, section + load<u32>(section), start, end, results);
  results.key = sliceKey(slice);
}

function resultsOf(slice: Slice): Results {
  const index = usize((u64(u32(sliceKey(slice)) * 0x9e3779b1) * CACHED_SLICES) >> 32);
  const results = changetype<Results>(threadBase + ENDING_CACHE + CODEC_SIZE + index * RESULTS_SIZE);
  if (results.key !== sliceKey(slice)) decode(slice, results);
  return results;
}

/** Writes the slice's positions that have one of the `wanted` results, as they stand on the board. */
export function findResults(slice: Slice, wanted: Result, found: KingPairs): void {
  const results = resultsOf(slice);
  for (let king = 0; king < 64; king++) {
    const stored = mirror(symmetryUsed(slice), king);
    const won = results.won.row(stored);
    const lost = results.lost.row(stored) & ~won;
    let row = select<u64>(won, 0, (wanted & WON) !== 0) | select<u64>(lost, 0, (wanted & LOST) !== 0);
    if ((wanted & DRAWN) !== 0) row |= ~(won | lost);
    row = mirrorBack(symmetryUsed(slice), row & legalRow(firstMan(slice), secondMan(slice), turnOf(slice), stored));
    if (swapsColors(slice)) found.setRow(king ^ 56, mirrorBack(FLIPS_RANKS, row));
    else found.setRow(king, row);
  }
  if (swapsColors(slice)) found.transpose();
}

function storedResult(board: Board): Result {
  const slice = sliceOfBoard(board);
  const results = resultsOf(slice);
  const whiteKing = storedKing(slice, board, WHITE);
  const blackKing = storedKing(slice, board, BLACK);
  if (has(results.won.row(whiteKing), blackKing)) return WON;
  return has(results.lost.row(whiteKing), blackKing) ? LOST : DRAWN;
}

/**
 * The result with a fresh fifty-move clock, or `UNKNOWN` with more than four men or a castling right.
 * It may write over the next board of the stack.
 */
export function probeTables(board: Board): Result {
  if (count(board.occupied) > TABLE_MEN || board.castlingRooks !== 0) return UNKNOWN;
  if (hasDeadMaterial(board)) return DRAWN;
  const result = storedResult(board);
  if (board.enPassant === NO_SQUARE) return result;
  // With so few men the capture is never the only move, so it can only add a choice.
  const capturer = first(pawnAttacks(opposite(board.turn), board.enPassant) & board.pieces(board.turn, PAWN));
  const forOpponent = storedResult(play(board, makeMove(capturer, board.enPassant, EN_PASSANT)));
  return max(result, WON / forOpponent);
}

/** Whether the material is dead, or the tables know that neither side can force mate. */
export function isKnownDraw(board: Board): bool {
  return count(board.occupied) <= TABLE_MEN ? probeTables(board) === DRAWN : hasDeadMaterial(board);
}

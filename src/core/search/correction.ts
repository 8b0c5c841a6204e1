// Correction history: where searches keep disagreeing with the evaluation in positions that have something in common,
// the evaluation of such positions is moved towards what the searches found.

import { FIFTY_MOVES } from '../board/draws';
import { BISHOP, KING, KNIGHT } from '../board/piece';
import { isBareEnding } from '../eval/endings';
import { CORRECTION_TABLES, threadBase } from '../layout';
import { applyGravity } from './history';
import { Node } from './node';
import { clamp, Score } from './score';

const TABLES = 5;
const INDEX_BITS = 14;
const ENTRIES = 1 << INDEX_BITS;
const LIMIT = 1024;
/** In 64ths of a search's error, for each ply of its depth. */
const LEARNING_RATE = 11; // ±3

const WEIGHT_UNIT = 256;
const PAWN_CORRECTION_WEIGHT = 14; // ±10
const PIECE_CORRECTION_WEIGHT = 21; // ±8
const MINOR_CORRECTION_WEIGHT = 10; // ±8
const CONTINUATION_CORRECTION_WEIGHT = 20; // ±10

export function clearCorrections(): void {
  memory.fill(threadBase + CORRECTION_TABLES, 0, TABLES * ENTRIES * 2 * 2);
}

function entry(node: Node, table: i32, key: u64): usize {
  const index = table * ENTRIES + (i32(key) & (ENTRIES - 1));
  return threadBase + CORRECTION_TABLES + usize(index * 2 + node.board.turn) * 2;
}

/** Fibonacci hashing, for what the board keeps no key of. */
function hash(value: u64): u64 {
  return (value * 0x9e3779b97f4a7c15) >> (64 - INDEX_BITS);
}

function pawnEntry(node: Node): usize {
  return entry(node, 0, node.board.pawnKey);
}

function whiteEntry(node: Node): usize {
  return entry(node, 1, node.board.pieceKeys);
}

function blackEntry(node: Node): usize {
  return entry(node, 2, node.board.pieceKeys >> 32);
}

/** The squares of the minor pieces and the kings. */
function minorEntry(node: Node): usize {
  const squares = node.board.ofRole(KNIGHT) | node.board.ofRole(BISHOP) | node.board.ofRole(KING);
  return entry(node, 3, hash(squares ^ (squares >> 29)));
}

/** The last two moves. */
function continuationEntry(node: Node): usize {
  return entry(node, 4, hash(u64((node.after(-2).placement << 10) | node.after(-1).placement)));
}

function read(entry: usize): i32 {
  return <i32>load<i16>(entry);
}

export function correctionFor(node: Node): Score {
  const total =
    PAWN_CORRECTION_WEIGHT * read(pawnEntry(node)) +
    PIECE_CORRECTION_WEIGHT * (read(whiteEntry(node)) + read(blackEntry(node))) +
    MINOR_CORRECTION_WEIGHT * read(minorEntry(node)) +
    CONTINUATION_CORRECTION_WEIGHT * read(continuationEntry(node));
  return total / WEIGHT_UNIT;
}

/** Also fades the score as the fifty-move draw comes near. */
export function corrected(node: Node): Score {
  // The endings give exactly zero to a known draw. Against a bare king their small steps are all that leads to mate.
  if (node.rawEval === 0 || isBareEnding(node.board)) return node.rawEval;
  const score = node.rawEval + node.correction;
  return (score * (2 * FIFTY_MOVES - min(node.board.halfmoves, FIFTY_MOVES))) / (2 * FIFTY_MOVES);
}

export function updateCorrection(node: Node, error: Score, depth: i32): void {
  const bonus = clamp((error * depth * LEARNING_RATE) / 64, -LIMIT / 4, LIMIT / 4);
  applyGravity(pawnEntry(node), bonus, LIMIT);
  applyGravity(whiteEntry(node), bonus, LIMIT);
  applyGravity(blackEntry(node), bonus, LIMIT);
  applyGravity(minorEntry(node), bonus, LIMIT);
  applyGravity(continuationEntry(node), bonus, LIMIT);
}

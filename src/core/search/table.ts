// The transposition table, which all threads share without locks. An entry is 64 bits of data beside the key joined
// to that data by exclusive or, so one that two threads tore apart matches no position.

import { Key } from '../board/keys';
import { Move, NO_MOVE } from '../board/move';
import { Node } from './node';
import { isLoss, isWin, NO_SCORE, Score } from './score';

/** What a stored score says: the true one is at most that, at least that, or both. */
export const NO_BOUND = 0;
export const UPPER = 1;
export const LOWER = 2;
export const EXACT = UPPER | LOWER;

const ENTRY_SIZE: usize = 16;
const BUCKET_SIZE: usize = 2 * ENTRY_SIZE;
const AGES = 32;
/** When one of two entries must go, each search since it was written counts as this much less depth. */
const DEPTH_PER_AGE = 4;

let table: usize = 0;
let buckets: u64 = 0;
let age = 0;

export function placeTable(address: usize, bytes: usize): void {
  table = address;
  buckets = <u64>(bytes / BUCKET_SIZE);
}

export function clearTable(): void {
  memory.fill(table, 0, <usize>buckets * BUCKET_SIZE);
}

export function setAge(searches: i32): void {
  age = searches % AGES;
}

// From the low end: move (16 bits), score (16), raw score (16), depth (8), bound (2), was PV (1), age (5).

function moveOf(data: u64): Move {
  return <Move>data & 0xffff;
}

function depthOf(data: u64): i32 {
  return <i32>(data >> 48) & 0xff;
}

function ageOf(data: u64): i32 {
  return <i32>(data >> 59);
}

function bucketOf(key: Key): usize {
  return table + <usize>(((key >> 32) * buckets) >> 32) * BUCKET_SIZE;
}

/** Takes what `prefetch` reads, so that the read is not optimised away. */
export let prefetched: u32 = 0;

/** WebAssembly has no prefetch, but an early read lets the cache miss overlap with making the move. */
export function prefetch(key: Key): void {
  prefetched ^= load<u32>(bucketOf(key));
}

/** A mate is stored as counted from its own node, since the position may recur at another ply. */
function shiftMate(score: Score, plies: i32): Score {
  if (score === NO_SCORE) return score;
  return isWin(score) ? score + plies : isLoss(score) ? score - plies : score;
}

/** Fills in the node's table fields and `rawEval`. `wasPv` can only be switched on. */
export function probe(node: Node): void {
  const key = node.board.key;
  const bucket = bucketOf(key);
  let data = load<u64>(bucket, 8);
  if ((load<u64>(bucket) ^ data) !== key) {
    data = load<u64>(bucket, ENTRY_SIZE + 8);
    if ((load<u64>(bucket, ENTRY_SIZE) ^ data) !== key) {
      node.tableMove = NO_MOVE;
      node.tableBound = NO_BOUND;
      node.tableDepth = 0;
      node.rawEval = NO_SCORE;
      return;
    }
  }
  node.tableMove = moveOf(data);
  node.tableScore = shiftMate(<Score>data >> 16, -node.ply);
  node.rawEval = <Score>(data >> 16) >> 16;
  node.tableDepth = depthOf(data);
  node.tableBound = <i32>(data >> 56) & EXACT;
  if (((data >> 58) & 1) !== 0) node.wasPv = true;
}

/** Whether the stored score is known to be on the same side of `limit` as the true one. */
export function tableDecides(node: Node, limit: Score): bool {
  return (node.tableBound & select(LOWER, UPPER, node.tableScore >= limit)) !== 0;
}

function worth(data: u64): i32 {
  return depthOf(data) - DEPTH_PER_AGE * ((age - ageOf(data)) & (AGES - 1));
}

function holds(entry: usize, key: Key): bool {
  return (load<u64>(entry) ^ load<u64>(entry, 8)) === key;
}

export function save(node: Node, move: Move, score: Score, depth: i32, bound: i32): void {
  const key = node.board.key;
  let entry = bucketOf(key);
  const second = entry + ENTRY_SIZE;
  if (!holds(entry, key) && (holds(second, key) || worth(load<u64>(second, 8)) < worth(load<u64>(entry, 8)))) {
    entry = second;
  }
  if (holds(entry, key)) {
    const old = load<u64>(entry, 8);
    const isMuchShallower = depth + 4 + 2 * i32(node.wasPv) <= depthOf(old);
    if (isMuchShallower && bound !== EXACT && ageOf(old) === age) return;
    if (move === NO_MOVE) move = moveOf(old);
  }
  const low = move | (shiftMate(score, node.ply) << 16);
  const high = (node.rawEval & 0xffff) | (depth << 16) | (bound << 24) | (i32(node.wasPv) << 26) | (age << 27);
  const data = u64(u32(low)) | (u64(high) << 32);
  store<u64>(entry, key ^ data);
  store<u64>(entry, data, 8);
}

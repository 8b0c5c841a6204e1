// The entry of the labeller's WebAssembly, which plays games with the core and labels them with the teacher.
// ../labeller.ts drives it. The core's memory comes first, then the game's boards, the teacher and the shard.

import { BOARD_SIZE, Board } from '../../../src/core/board/board';
import { unpack } from '../../../src/core/board/packed';
import { allowNodes } from '../../../src/core/search/budget';
import { clearNodes } from '../../../src/core/search/descend';
import { attach, clearTable, fillTables, forget } from '../../../src/core/searcher';
import { sampleGame } from './game';
import { seedRandom } from './random';
import { startShard } from './shard';
import { setUpTeacher, teacherScore } from './teacher';

export { NETWORK } from '../../../src/core/layout';
export { SHARD, sampleCount, shuffleShard } from './shard';
export { TEACHER, TEACHER_ROW_SIZE } from './teacher';

/** Small enough to stay in the processor's cache. */
const TABLE_SIZE: usize = 32 << 10;

/** Where the functions below read a packed board. */
export const PACKED: usize = 31 << 20;

function packedBoard(): Board {
  const board = changetype<Board>(PACKED + BOARD_SIZE);
  unpack(board, PACKED);
  return board;
}

/** Once both networks are in place. */
export function setUp(): void {
  attach(0, 1, TABLE_SIZE);
  fillTables();
  setUpTeacher();
  allowNodes(u64.MAX_VALUE);
}

/** Nothing is kept from the last shard, so that a shard depends on its seed alone. */
export function beginShard(seed: u32, samples: i32): void {
  seedRandom(seed);
  startShard(samples);
  clearTable();
  forget();
  clearNodes();
}

export function playGame(plies: i32, scoreLimit: i32): void {
  sampleGame(packedBoard(), plies, scoreLimit);
}

export function evaluate(): i32 {
  return teacherScore(packedBoard());
}

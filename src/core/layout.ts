// Where everything lies in memory. The core has no static data and no allocator: each new instance on a shared
// memory would reset those, so tables sit at fixed addresses and a thread's state sits behind `threadBase`.

const KB: usize = 1024;

// Shared by all threads. The rules alone need only the first three regions.
export const ATTACK_TABLES: usize = 1 * KB;
export const KEY_TABLES: usize = 80 * KB;
export const RULES_WORKSPACE: usize = 88 * KB;
export const REDUCTION_TABLE: usize = 200 * KB;
/** Never written, so it stays all zeros. */
export const BLANK_ROW: usize = 208 * KB;
export const NETWORK: usize = 512 * KB;
export const ENDING_TABLES: usize = 6144 * KB;
export const RETROGRADE_WORKSPACE: usize = ENDING_TABLES + 1024 * KB;
const FIRST_THREAD: usize = RETROGRADE_WORKSPACE + 5120 * KB;

// One of each for a thread, counted from its base. The transposition table follows the last thread.
export const BOARD_STACK: usize = 0;
export const ACCUMULATOR_STACK: usize = 64 * KB;
export const ACCUMULATOR_CACHE: usize = 480 * KB;
export const HEAD_VALUES: usize = 511 * KB;
export const NODE_STACK: usize = 512 * KB;
export const ROOT_MOVES: usize = 896 * KB;
export const HISTORY_TABLES: usize = 1024 * KB;
export const CORRECTION_TABLES: usize = 2560 * KB;
export const FAILED_PROOFS: usize = 3072 * KB;
export const ENDING_CACHE: usize = 4096 * KB;
export const ENDING_CACHE_SIZE: usize = 2048 * KB;
const THREAD_SIZE: usize = ENDING_CACHE + ENDING_CACHE_SIZE;

export let threadBase: usize = FIRST_THREAD;

export function threadAddress(thread: i32): usize {
  return FIRST_THREAD + <usize>thread * THREAD_SIZE;
}

export function selectThread(thread: i32): void {
  threadBase = threadAddress(thread);
}

/** The most that a user may ask of an engine, wherever they ask it. */
export const MAX_DEPTH = 99;
export const MAX_PERFT_DEPTH = 32;
export const MAX_LINES = 256;
export const MAX_THREADS = 64;
export const MAX_JOBS = 256;
export const MAX_HASH_MB = 1024;

export const DEFAULT_HASH_MB = 16;

/** Within every engine's reach, and more than any of them will finish in a real position. */
export const UNREACHED_DEPTH = 60;

/** The longest delay that a timer can hold: nearly 25 days. */
export const MAX_TIME_MS = 2 ** 31 - 1;

export const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(max, value));

/** In UTF-16 code units, which for PGN is much the same as bytes. */
export const MAX_GAME_LENGTH = 16 * 1024 * 1024;

export const MAX_VARIATION_DEPTH = 1000;

/** For one game. Explaining an illegal move is slow, and nobody reads that many. */
export const MAX_ERRORS = 100;
export const MAX_NOTES = 1000;

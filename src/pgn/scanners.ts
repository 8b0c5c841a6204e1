import type { Range } from './game';
import type { GameScanner, Source } from './game-index';
import { splitGames } from './split';

const WINDOW = 64 * 1024;

const shifted = ({ start, end }: Range, by: number): Range => ({ start: start + by, end: end + by });

/** Scans text that is all PGN, one window at a time. */
export function pgnScanner(source: Source): GameScanner {
  return (from) => {
    for (let size = WINDOW; from < source.length; size *= 4) {
      const end = Math.min(from + size, source.length);
      const games = splitGames(source.slice(from, end)).map((game) => shifted(game, from));
      if (end === source.length) return games;
      // The window cuts the last game short, which can also move the end of the one before.
      if (games.length > 2) return games.slice(0, -2);
    }
    return [];
  };
}

/** Scans the stretches of PGN in other text. It goes through them once, so it is of no use after an edit. */
export function regionScanner(text: string, regions: Iterator<Range>): GameScanner {
  return () => {
    for (let next = regions.next(); !next.done; next = regions.next()) {
      const { start, end } = next.value;
      const pgn = text.slice(start, end);
      if (/\S/.test(pgn)) return splitGames(pgn).map((game) => shifted(game, start));
    }
    return [];
  };
}

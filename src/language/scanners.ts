import { pastedGames } from '../pgn/pasted-games';
import { splitGamesInSteps } from '../pgn/read/split';
import { type Range, shifted } from '../text/edit';
import { type Document, wholeText } from './document';
import { pgnFences } from './embedded';
import type { GameScanner } from './game-index';

const WINDOW = 16 * 1024;

export function scannerFor(document: Document): GameScanner {
  const { layout } = document;
  if (layout === 'pgn') return pgnScanner(document);
  const text = layout === 'markdown' || layout === 'plain' ? wholeText(document) : '';
  return regionScanner(text, layout === 'markdown' ? pgnFences(text) : pastedGames(text));
}

/** Scans text that is all PGN, one window at a time. A window grows until it holds a whole game. */
function pgnScanner(document: Document): GameScanner {
  return function* (from) {
    for (let size = WINDOW; ; size *= 4) {
      const text = document.slice(from, from + size);
      const games = yield* splitGamesInSteps(text, text.length === size);
      if (games.length > 0 || text.length < size) return games.map((game) => shifted(game, from));
    }
  };
}

/** Scans the stretches of PGN in other text. It goes through them once, so it is of no use after an edit. */
function regionScanner(text: string, regions: Iterator<Range>): GameScanner {
  return function* () {
    for (let next = regions.next(); !next.done; next = regions.next()) {
      const { start, end } = next.value;
      const games = yield* splitGamesInSteps(text.slice(start, end));
      if (games.length > 0) return games.map((game) => shifted(game, start));
    }
    return [];
  };
}

// What a list says of each game of a file, and how it is searched and sorted.
import type { Document } from '../../language/document';
import { type DocumentGames, gamesOf } from '../../language/document-games';
import type { Game } from '../../pgn/game';
import { parseGame } from '../../pgn/read/parse';
import { printedResult } from '../../pgn/result';
import { titleOf } from '../../pgn/title';
import { knownDate, knownTag } from '../../pgn/tree';
import { folded } from '../../text/characters';
import type { Range } from '../../text/edit';
import type { Steps } from '../../text/steps';
import type { GameOrder, GameQuery, GameRow } from '../protocol';

interface Entry {
  readonly row: Omit<GameRow, 'index'>;
  /** All that a search looks through, folded. */
  readonly words: string;
  /** Absent where the game does not say. */
  readonly keys: Readonly<Partial<Record<GameOrder, string | number>>>;
}

export interface ListedGame extends Entry {
  readonly index: number;
  readonly row: GameRow;
}

const LONGEST_VALUE = 80;
const FIRST_PART = 250;

const RESULTS = ['1-0', '1/2-1/2', '0-1'] as const;

/** What is looked for first: the latest games and the strongest. */
const FALLING: readonly GameOrder[] = ['date', 'rating'];

function entryOf(game: Game): Entry {
  const known = (tag: string) => knownTag(game, tag, LONGEST_VALUE);
  const { name } = titleOf(game);
  const [white, black, event, eco, date] = [
    known('White'),
    known('Black'),
    known('Event'),
    known('ECO'),
    knownDate(game),
  ];
  const ratings = [known('WhiteElo'), known('BlackElo')].map((rating) => Number(rating) || undefined);
  const rating = ratings.filter((each) => each !== undefined).reduce((sum, each, _, all) => sum + each / all.length, 0);
  const value = RESULTS.find((each) => each === known('Result')) ?? RESULTS.find((each) => each === game.result?.value);
  const result = value ? printedResult(value) : '';
  const opening = [eco, known('Opening')].filter(Boolean).join(' ');
  const detail = [date, rating && ratings.map((each) => each ?? '?').join('–'), event !== name && event, opening]
    .filter(Boolean)
    .join(' · ');
  return {
    row: { name, result, detail },
    words: folded([name, value, detail, known('Site')].join(' ')),
    keys: {
      date: date && `${date} ${known('UTCTime') ?? known('Time') ?? ''}`,
      white: white && folded(white),
      black: black && folded(black),
      rating: rating || undefined,
      result: value && RESULTS.indexOf(value),
      event: event && folded(event),
      opening: opening || undefined,
    },
  };
}

/** A span is the same object until an edit touches its game. */
const entries = new WeakMap<Range, Entry>();

/** Lines of tags, up to the moves. */
const HEAD = /^\s*(?:\[[^\n]*\n\s*)+/;

/** Where the tags name the players and the result, the moves are not read. */
function* readEntry(games: DocumentGames, index: number, text: string): Steps<Entry> {
  const [head = ''] = HEAD.exec(text) ?? [];
  const tags = parseGame(head);
  const isTold = /^\d/.test(text.charAt(head.length)) && knownTag(tags, 'White') && knownTag(tags, 'Result');
  return entryOf(isTold ? tags : (yield* games.read(index)).game);
}

/** `onPart` is given the games so far, each time that their number has doubled. */
export function* listGames(document: Document, onPart?: (games: ListedGame[]) => void): Steps<ListedGame[]> {
  const games = gamesOf(document);
  yield* games.scanPast();
  let part = FIRST_PART;
  const listed: ListedGame[] = [];
  for (let span = games.findSpan(0); span; span = games.findSpan(listed.length)) {
    const index = listed.length;
    const entry = entries.get(span) ?? (yield* readEntry(games, index, document.slice(span.start, span.end)));
    entries.set(span, entry);
    listed.push({ ...entry, index, row: { ...entry.row, index } });
    if (listed.length === part) {
      onPart?.([...listed]);
      part *= 2;
    }
    yield;
  }
  return listed;
}

/** The games that hold every word, or have that number. Those that lack what is sorted by come last either way. */
export function findGames(games: readonly ListedGame[], { text, order, isReversed }: GameQuery): ListedGame[] {
  const wanted = folded(text).match(/[^\s,]+/g) ?? [];
  const found = games.filter(
    ({ index, words }) => index + 1 === Number(text) || wanted.every((word) => words.includes(word)),
  );
  if (order === 'number') return isReversed ? found.reverse() : found;
  const sign = FALLING.includes(order) === isReversed ? 1 : -1;
  return found.sort(({ keys: { [order]: one } }, { keys: { [order]: other } }) => {
    if (one === undefined || other === undefined) return Number(one === undefined) - Number(other === undefined);
    return sign * (Number(one > other) - Number(one < other));
  });
}

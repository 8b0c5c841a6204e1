import { excerpt } from '../chess/words';
import type { Game } from './game';
import { tagValue } from './tree';

/** How a game is named in a list. */
export interface GameTitle {
  /** The players, or else the best name there is. Never empty. */
  readonly name: string;
  /** The result, event, round, date and ECO code, as far as they are known. */
  readonly detail: string;
}

const LONGEST_VALUE = 80;
const OPENING_PLIES = 6;

/** Leaves out what PGN writes for an unknown value, such as `?` and `????.??.??`. */
function known(game: Game, tag: string): string | undefined {
  const value = tagValue(game, tag)?.slice(0, LONGEST_VALUE).replace(/\s+/g, ' ').trim();
  return value && !/^[-?.*]+$/.test(value) ? value : undefined;
}

function firstMoves({ text, mainLine: { moves } }: Game): string {
  const [first] = moves;
  const last = moves[Math.min(OPENING_PLIES, moves.length) - 1];
  return first && last ? excerpt(text.slice((first.number ?? first).start, last.end)) : '';
}

export function titleOf(game: Game): GameTitle {
  const white = known(game, 'White');
  const black = known(game, 'Black');
  const event = known(game, 'Event');
  const round = known(game, 'Round');
  const players = (white ?? black) && `${white ?? '?'} – ${black ?? '?'}`;
  const name = players ?? known(game, 'ChapterName') ?? event ?? (firstMoves(game) || 'Game without moves');
  const details = [
    known(game, 'Result') ?? game.result?.value.replace('*', ''),
    event === name ? undefined : event,
    round && `round ${round}`,
    known(game, 'Date')?.replace(/(\.\?\?)+$/, ''),
    known(game, 'ECO'),
  ];
  return { name, detail: details.filter(Boolean).join(' · ') };
}

const folded = (text: string): string =>
  text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();

/** The titles that hold every word of the query, whatever the case and accents. A game's own number comes first. */
export function searchTitles(titles: readonly GameTitle[], query: string): (GameTitle & { index: number })[] {
  const words = folded(query).match(/\S+/g) ?? [];
  const numbered = Number(query) - 1;
  return titles
    .map(({ name, detail }, index) => ({ name, detail, index }))
    .filter(({ name, detail, index }) => {
      if (words.length === 0) return true;
      const text = folded(`${index + 1}. ${name} ${detail}`);
      return words.every((word) => text.includes(word));
    })
    .sort((a, b) => Number(b.index === numbered) - Number(a.index === numbered));
}

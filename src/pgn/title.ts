import { folded } from '../text/characters';
import { excerpt } from '../text/words';
import type { Game } from './game';
import { knownDate, knownTag } from './tree';

/** How a game is named in a list. */
export interface GameTitle {
  /** The players, or else the best name there is. Never empty. */
  readonly name: string;
  /** The result, event, round, date and ECO code, as far as they are known. */
  readonly detail: string;
}

const LONGEST_VALUE = 80;
const OPENING_PLIES = 6;

function firstMoves({ text, mainLine: { moves } }: Game): string {
  const [first] = moves;
  const last = moves[Math.min(OPENING_PLIES, moves.length) - 1];
  return first && last ? excerpt(text.slice((first.number ?? first).start, last.end)) : '';
}

export function titleOf(game: Game): GameTitle {
  const known = (tag: string): string | undefined => knownTag(game, tag, LONGEST_VALUE);
  const white = known('White');
  const black = known('Black');
  const event = known('Event');
  const round = known('Round');
  const players = (white ?? black) && `${white ?? '?'} – ${black ?? '?'}`;
  const name = players ?? known('ChapterName') ?? event ?? (firstMoves(game) || 'Game without moves');
  const details = [
    known('Result') ?? game.result?.value.replace('*', ''),
    event === name ? undefined : event,
    round && `round ${round}`,
    knownDate(game),
    known('ECO'),
  ];
  return { name, detail: details.filter(Boolean).join(' · ') };
}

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

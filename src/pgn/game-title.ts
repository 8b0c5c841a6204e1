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

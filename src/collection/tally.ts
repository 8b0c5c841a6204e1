import { type Color, opposite } from '../chess/piece';
import type { Result } from '../pgn/game';
import { counted } from '../text/words';

/** Unfinished games count in `games` alone. */
export interface Tally {
  games: number;
  white: number;
  draws: number;
  black: number;
}

export const emptyTally = (): Tally => ({ games: 0, white: 0, draws: 0, black: 0 });

export const tallyOf = ({ games, white, draws, black }: Tally): Tally => ({ games, white, draws, black });

export function count(tally: Tally, result: Result): void {
  tally.games++;
  if (result === '1-0') tally.white++;
  else if (result === '0-1') tally.black++;
  else if (result === '1/2-1/2') tally.draws++;
}

/** A side's share of the points, such as `54%`. Absent if no game was finished. */
export function percentFor(side: Color, tally: Tally): string | undefined {
  const finished = tally.white + tally.draws + tally.black;
  return finished > 0 ? `${Math.round((100 * (tally[side] + tally.draws / 2)) / finished)}%` : undefined;
}

/** With a side's wins, draws and losses, if any game was finished: `12 games: +5 =3 -4, 54%`. */
export function describeTally(side: Color, tally: Tally): string {
  const percent = percentFor(side, tally);
  const results = percent ? `: +${tally[side]} =${tally.draws} -${tally[opposite(side)]}, ${percent}` : '';
  return counted(tally.games, 'game') + results;
}

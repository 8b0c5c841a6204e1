// The reviews of many games, for insights and puzzles: each from the game's own text, from the store or from a search.

import { type GameReport, reportGame } from '../../analysis/report';
import type { GameReview } from '../../analysis/review';
import type { Reviewer } from '../../analysis/reviewer/reviewer';
import { type Meter, runGames } from '../../analysis/run-games';
import type { Color } from '../../chess/piece';
import type { Game, ReadOptions } from '../../pgn/game';
import { parseGame } from '../../pgn/read/parse';
import { advance, type LineColumn } from '../../text/line-column';

/** `file` is a path on the command line, and a URI in the editor. */
export interface FilePlace extends LineColumn {
  readonly file: string;
}

export interface GameSource extends FilePlace {
  readonly text: string;
}

export interface Fault extends FilePlace {
  readonly message: string;
  readonly isError: boolean;
}

export interface ChosenGame extends GameSource {
  /** Those that were asked about. Never none. */
  readonly sides: readonly Color[];
  /** Whether its text holds a review of those sides. */
  readonly isAnnotated: boolean;
}

export interface ReviewedGame {
  readonly source: ChosenGame;
  readonly game: Game;
  readonly report: GameReport;
  /** Of both sides. Absent where the text holds the review. */
  readonly searched?: GameReview;
}

export type Work<Result> = (reviewed: ReviewedGame, reviewer: Reviewer) => Promise<Result>;

export const placeIn = (source: GameSource, offset: number): FilePlace => ({
  file: source.file,
  ...advance(source, source.text.slice(0, offset)),
});

/** A game's share of the work, for a meter. Reading is about this much faster than searching. */
export const weightOf = ({ isAnnotated }: ChosenGame): number => (isAnnotated ? 1 : 500);

/** Does `work` with each game's review, which is the one in its text or else the reviewer's. Yields in order. */
export async function* reviewEach<Result>(
  games: AsyncIterable<ChosenGame> | Iterable<ChosenGame>,
  reviewer: Reviewer,
  { work, meter, letters, onFault }: ReadOptions & { work: Work<Result>; meter?: Meter; onFault(fault: Fault): void },
): AsyncGenerator<Result> {
  const workOn = async (source: ChosenGame, onProgress: (share: number) => void): Promise<Result[]> => {
    const outcome = source.isAnnotated ? undefined : await reviewer.review(source.text, { letters }, onProgress);
    if (outcome?.kind === 'skipped') {
      const { offset = 0, message = 'This game has no moves to judge.' } = outcome.notice ?? {};
      onFault({ ...placeIn(source, offset), message, isError: true });
      return [];
    }
    const [game, searched] = [parseGame(source.text, { letters }), outcome?.review];
    return [await work({ source, game, report: reportGame(game, searched), searched }, reviewer)];
  };
  for await (const results of runGames(games, { pool: reviewer.pool, meter, weightOf, work: workOn })) yield* results;
}

// The reviews of many games, for insights and puzzles: each from the game's own text, from the store or from a search.

import { sidesOf, type Whose } from '../../analysis/players';
import { type GameReport, isEvaluated, reportGame } from '../../analysis/report';
import type { GameReview } from '../../analysis/review';
import type { Reviewer } from '../../analysis/reviewer/reviewer';
import { type Meter, runGames } from '../../analysis/run-games';
import { type Color, sideName } from '../../chess/piece';
import type { Game, ReadOptions } from '../../pgn/game';
import { parseGame, parseTags } from '../../pgn/read/parse';
import { storedScores } from '../../pgn/stored-scores';
import { findTag, knownTag, tagValue } from '../../pgn/tree';
import { advance, type LineColumn } from '../../text/line-column';
import { forEachInSteps, type Steps } from '../../text/steps';
import { excerpt } from '../../text/words';
import type { Player } from '../collection';
import { headerOf, makeHeader } from '../header';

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

export interface Choice {
  readonly games: readonly ChosenGame[];
  /** How many were left out as copies of others. */
  readonly copies: number;
  readonly faults: readonly Fault[];
}

export interface ReviewedGame {
  readonly source: ChosenGame;
  readonly game: Game;
  readonly report: GameReport;
  /** Of both sides. Absent where the text holds the review. */
  readonly searched?: GameReview;
}

export type Work<Result> = (reviewed: ReviewedGame, reviewer: Reviewer) => Promise<Result>;

export type Worked<Result> = { kind: 'done'; result: Result } | { kind: 'fault'; fault: Fault };

/** Names the game that a puzzle came from. A puzzle keeps its players' names, and is no game of theirs. */
export const PUZZLE_TAG = 'PuzzleFrom';

/** Lichess analyses a long game only up to a point. */
const ENOUGH_SCORED_PLIES = 200;
const MOST_UNSCORED_LAST_PLIES = 4;

export const placeIn = (source: GameSource, offset: number): FilePlace => ({
  file: source.file,
  ...advance(source, source.text.slice(0, offset)),
});

/** The same for a game and its annotated copy, and not for a rematch with the same moves. */
export function identityOf(game: Game): string {
  const { white, black, date, result } = headerOf(game);
  const occasion = ['Round', 'UTCTime', 'EndTime'].map((name) => knownTag(game, name));
  return [white, black, date, result, occasion, game.start?.key, game.mainLine.moves.map(({ move }) => move)].join('|');
}

/** The accuracy in the summary that annotation writes, which stands even where only the mistakes have scores. */
export function writtenAccuracy({ mainLine }: Game, side: Color): number | undefined {
  const summary = new RegExp(`${sideName(side)}:\\s+(\\d+)%\\s+accuracy,\\s+\\d+\\s+ACPL`);
  const [, percent] = summary.exec(mainLine.comments.map(({ text }) => text).join(' ')) ?? [];
  return percent === undefined ? undefined : Number(percent);
}

function holdsReview(game: Game, sides: readonly Color[]): boolean {
  if (!isEvaluated(game.text)) return sides.every((side) => writtenAccuracy(game, side) !== undefined);
  const [{ moves }, { byMove }] = [game.mainLine, storedScores(game)];
  const scored = moves.findLastIndex((node) => byMove.has(node)) + 1;
  return scored >= Math.min(moves.length - MOST_UNSCORED_LAST_PLIES, ENOUGH_SCORED_PLIES);
}

/** "Carlsen" fits both sides of Carlsen - Carlsen, H. Then the one with exactly that name is meant, if there is one. */
function askedSides(game: Game, whose: Whose): Color[] {
  const sides = sidesOf(game, whose);
  const exact = sides.filter((side) => tagValue(game, sideName(side)) === whose.player);
  return whose.player !== undefined && exact.length === 1 ? exact : sides;
}

/** Those with the most games first. */
export function* playersIn(texts: Iterable<string>): Steps<Player[]> {
  const counts = new Map<string, number>();
  yield* forEachInSteps(texts, (text) => {
    const tags = parseTags(text);
    const { white, black } = makeHeader((name) => findTag(tags, name)?.value);
    for (const name of new Set([white, black])) if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  });
  return Array.from(counts, ([name, games]) => ({ name, games })).sort((one, other) => other.games - one.games);
}

/** The games to review, in order. Of a game that comes twice, the annotated copy is taken. */
export function* chooseGames(sources: Iterable<GameSource>, options: Whose & ReadOptions): Steps<Choice> {
  const games = new Map<string, ChosenGame>();
  const faults: Fault[] = [];
  let copies = 0;
  for (const { file, line, column, text } of sources) {
    yield;
    const source = { file, line, column, text };
    const game = parseGame(text, options);
    const sides = askedSides(game, options);
    if (sides.length === 0 || tagValue(game, PUZZLE_TAG) !== undefined) continue;
    const error = game.problems.find(({ severity }) => severity === 'error');
    if (game.unsupported) {
      const message = `Plyline does not play ${excerpt(game.unsupported)}. The game was left out.`;
      faults.push({ ...placeIn(source, game.tags[0]?.start ?? 0), message, isError: false });
    } else if (error) {
      const message = `${error.message} Only what could be read was judged.`;
      faults.push({ ...placeIn(source, error.start), message, isError: true });
    }
    if (game.mainLine.moves.length === 0) continue;
    const [identity, isAnnotated] = [identityOf(game), holdsReview(game, sides)];
    const first = games.get(identity);
    if (first) copies++;
    if (!first || (isAnnotated && !first.isAnnotated)) games.set(identity, { ...source, sides, isAnnotated });
  }
  return { games: [...games.values()], copies, faults };
}

/** A game's share of the work, for a meter. Reading is about this much faster than searching. */
export const weightOf = ({ isAnnotated }: ChosenGame): number => (isAnnotated ? 1 : 500);

/** Does `work` with each game's review, which is the one in its text or else the reviewer's. Yields in order. */
export function workOnReviews<Result>(
  games: AsyncIterable<ChosenGame> | Iterable<ChosenGame>,
  reviewer: Reviewer,
  { work, meter, letters }: ReadOptions & { readonly work: Work<Result>; readonly meter?: Meter },
): AsyncIterable<Worked<Result>> {
  const workOn = async (source: ChosenGame, onProgress: (share: number) => void): Promise<Worked<Result>> => {
    const outcome = source.isAnnotated ? undefined : await reviewer.review(source.text, { letters }, onProgress);
    if (outcome?.kind === 'skipped') {
      const { offset = 0, message = 'This game has no moves to judge.' } = outcome.notice ?? {};
      return { kind: 'fault', fault: { ...placeIn(source, offset), message, isError: true } };
    }
    const [game, searched] = [parseGame(source.text, { letters }), outcome?.review];
    return {
      kind: 'done',
      result: await work({ source, game, report: reportGame(game, searched), searched }, reviewer),
    };
  };
  return runGames(games, { pool: reviewer.pool, meter, weightOf, work: workOn });
}

// Which games insights and puzzles look at, and which of those hold a review already.

import { sidesOf, type Whose } from '../../analysis/players';
import { isEvaluated } from '../../analysis/report';
import { type Color, sideName } from '../../chess/piece';
import type { Game, ReadOptions } from '../../pgn/game';
import { parseGame } from '../../pgn/read/parse';
import { storedScores } from '../../pgn/stored-scores';
import { hashOf, mixed } from '../../text/hash';
import type { Steps } from '../../text/steps';
import { excerpt } from '../../text/words';
import { Copies, fingerprintOf } from '../copies';
import { headerOf } from '../header';
import { type ChosenGame, type Fault, type GameSource, placeIn } from './reviews';

export interface Choice {
  readonly games: readonly ChosenGame[];
  /** How many were left out as copies of others. */
  readonly copies: number;
  readonly faults: readonly Fault[];
}

/** Lichess analyses a long game only up to a point. */
const ENOUGH_SCORED_PLIES = 200;
const MOST_UNSCORED_LAST_PLIES = 4;

const hashOfMoves = ({ start, mainLine }: Game): number =>
  mainLine.moves.reduce((hash, { move }) => mixed(hash, move), hashOf(start?.key ?? ''));

const fingerprintOfGame = (game: Game): number[] =>
  fingerprintOf(headerOf(game), hashOfMoves(game), game.mainLine.moves.length);

/** By which a game is found again in its file, after its comments or the games around it have changed. */
export const identityOf = (game: Game): string => `${hashOfMoves(game)} ${fingerprintOfGame(game)}`;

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

function faultOf(source: GameSource, { unsupported, problems, tags }: Game): Fault | undefined {
  if (unsupported) {
    const message = `Plyline does not play ${excerpt(unsupported)}. The game was left out.`;
    return { ...placeIn(source, tags[0]?.start ?? 0), message, isError: false };
  }
  const error = problems.find(({ severity }) => severity === 'error');
  const message = `${error?.message} Only what could be read was judged.`;
  return error && { ...placeIn(source, error.start), message, isError: true };
}

/** The games to review, in order. Of a game that comes twice, the annotated copy is taken. */
export function* chooseGames(sources: Iterable<GameSource>, options: Whose & ReadOptions): Steps<Choice> {
  const [games, seen] = [new Map<number | GameSource, ChosenGame>(), new Copies()];
  const faults: Fault[] = [];
  let copies = 0;
  for (const { file, line, column, text } of sources) {
    yield;
    const source = { file, line, column, text };
    const game = parseGame(text, options);
    const sides = sidesOf(game, options);
    if (sides.length === 0 || headerOf(game).isPuzzle) continue;
    const fault = faultOf(source, game);
    if (fault) faults.push(fault);
    if (game.mainLine.moves.length === 0) continue;
    const [key, isAnnotated] = [seen.numberOf(fingerprintOfGame(game)) ?? source, holdsReview(game, sides)];
    const first = games.get(key);
    if (first) copies++;
    if (!first || (isAnnotated && !first.isAnnotated)) games.set(key, { ...source, sides, isAnnotated });
  }
  return { games: [...games.values()], copies, faults };
}

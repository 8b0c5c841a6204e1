// Which games insights and puzzles look at, and which of those hold a review already.

import { readMarked } from '../../analysis/annotate/notes';
import { sidesOf, type Whose } from '../../analysis/players';
import { readReview } from '../../analysis/read-review';
import { withFigures } from '../../analysis/report';
import type { Color } from '../../chess/piece';
import type { Game, ReadOptions } from '../../pgn/game';
import { parseGame } from '../../pgn/read/parse';
import { type StoredScores, storedScores } from '../../pgn/stored-scores';
import { mixed } from '../../text/hash';
import type { Steps } from '../../text/steps';
import { excerpt } from '../../text/words';
import { Copies, fingerprintOfGame, hashOfMoves } from '../copies';
import { headerOf } from '../header';
import { type ChosenGame, type Fault, type GameSource, placeIn, type ReviewedGame } from './reviews';

export interface Choice {
  readonly games: readonly ChosenGame[];
  /** How many were left out as copies of others. */
  readonly copies: number;
  readonly faults: readonly Fault[];
}

/** Lichess analyses a long game only up to a point. */
const ENOUGH_SCORED_PLIES = 200;
const MOST_UNSCORED_LAST_PLIES = 4;

/** By which a game is found again in its file, after its comments or the games around it have changed. */
export const identityOf = (game: Game, header = headerOf(game)): number =>
  fingerprintOfGame(game, header).reduce(mixed, hashOfMoves(game));

/** Where only the errors have scores, the mark says which sides were judged. */
function holdsReview(game: Game, { byMove }: StoredScores, sides: readonly Color[]): boolean {
  const { moves } = game.mainLine;
  const scored = moves.filter((node) => byMove.has(node));
  const reach = (scored.at(-1)?.index ?? -1) + 1;
  const reachesEnd = reach >= Math.min(moves.length - MOST_UNSCORED_LAST_PLIES, ENOUGH_SCORED_PLIES);
  if (reachesEnd && 2 * scored.length > moves.length) return true;
  const judged = readMarked(game)?.judged;
  return sides.every((side) => judged?.[side]);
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

export interface ChoiceOptions extends Whose, ReadOptions {
  /** Is handed each chosen game that holds a review, while it is at hand. That saves reading it again. */
  onAnnotated?(reviewed: ReviewedGame): void;
}

/** The games to review, in order. Of a game that comes twice, the annotated copy is taken. */
export function* chooseGames(sources: Iterable<GameSource>, options: ChoiceOptions): Steps<Choice> {
  const [games, seen] = [new Map<number | GameSource, ChosenGame>(), new Copies()];
  const faults: Fault[] = [];
  let copies = 0;
  for (const found of sources) {
    yield;
    const { file, line, column, text } = found;
    const game = parseGame(text, options);
    const [sides, header] = [sidesOf(game, options), headerOf(game)];
    if (sides.length === 0 || header.isDerived) continue;
    const fault = faultOf(found, game);
    if (fault) faults.push(fault);
    if (game.mainLine.moves.length === 0) continue;
    const key = seen.numberOf(fingerprintOfGame(game, header)) ?? found;
    const first = games.get(key);
    if (first) copies++;
    if (first?.isAnnotated) continue;
    const scores = storedScores(game);
    const source = { file, line, column, text, sides, isAnnotated: holdsReview(game, scores, sides) };
    if (!first || source.isAnnotated) games.set(key, source);
    if (source.isAnnotated) options.onAnnotated?.({ source, game, report: withFigures(readReview(game, scores)) });
  }
  return { games: [...games.values()], copies, faults };
}

// Starting, working and stopping an exercise.
import { type Color, opposite } from '../../chess/piece';
import { type Deck, guessRepertoire, holdsPuzzles, puzzleDeck, repertoireDeck } from '../../collection/practice/deck';
import { Progress } from '../../collection/practice/progress';
import { type Document, inBackground } from '../../language/document';
import { gamesOf } from '../../language/document-games';
import type { Game } from '../../pgn/game';
import type { Steps } from '../../text/steps';
import { findAgain, goToNode, play } from '../place';
import type { ExerciseAction } from '../protocol';
import type { Session } from '../session';
import { Drill } from './drill';
import { Retry } from './retry';

/** In characters. A drill holds every game of its file in memory. */
const MAX_DRILLED = 4_000_000;

export function startRetry(session: Session, color: Color): void {
  const { source, place } = session;
  if (source) session.startExercise((engine, onChange) => new Retry(engine, place, source.report, color, onChange));
}

function* readDeck(document: Document, side: Color | undefined, usual: Color): Steps<Deck> {
  const games: Game[] = [];
  for (let index = 0; gamesOf(document).findSpan(index); index++) {
    games.push((yield* gamesOf(document).read(index)).game);
    yield;
  }
  if (side) return yield* repertoireDeck(games, side);
  return yield* holdsPuzzles(games) ? puzzleDeck(games) : guessRepertoire(games, usual);
}

/** Drills the file of the board's game: as `side`'s repertoire, or as what it seems to be. */
export async function startDrill(session: Session, side?: Color): Promise<void> {
  const { editor, source, preferences } = session;
  const document = source && (await editor.openDocument(source.document.uri));
  if (!document) return session.warn('Put the cursor in a file of puzzles or in a repertoire first.');
  if (document.slice(MAX_DRILLED, MAX_DRILLED + 1))
    return session.warn('This file is too large to drill. The limit is 4 MB.');
  const known = side ?? (await editor.collection.repertoireSideOf(document.uri));
  const deck = await inBackground(document, readDeck(document, known, preferences.orientation));
  if (!deck) return session.warn('The file changed meanwhile. Try again.');
  if (deck.cards.length === 0) return session.warn('This file has no moves to drill.');
  const origin = { place: session.place, side: preferences.orientation };
  session.startExercise((engine, onChange) => new Drill(engine, deck, new Progress(editor.practice), origin, onChange));
  // The text holds the answers.
  editor.cover(document);
}

export async function actInExercise(session: Session, action: ExerciseAction): Promise<void> {
  const { exercise } = session;
  if (!exercise) return;
  if (action === 'stop') return stopExercise(session);
  if (!exercise.view().buttons.some((button) => button.action === action && !button.isWaiting)) return;
  if (action === 'other-side') return startDrill(session, opposite(exercise.side));
  exercise.act(action);
  session.publish();
}

/** The board stays where the exercise was, in the game as it now stands. */
function stopExercise(session: Session): void {
  const { source, onBoard, exercise } = session;
  session.endExercise();
  const index = exercise?.gameIndex ?? source?.index ?? 0;
  const games = source && !source.document.isClosed ? gamesOf(source.document) : undefined;
  const placed = games?.findSpan(index) && games.gameAt(index);
  if (!source || !placed?.game.start) {
    session.publish();
    return;
  }
  const before = findAgain({ ...onBoard, explored: undefined }, placed.game, placed.game.start);
  const isSameStart = before.start.key === onBoard.start.key && before.node?.after.key === onBoard.node?.after.key;
  const played = isSameStart ? (onBoard.explored?.moves ?? []) : [];
  const place = played.reduce((reached, move) => play(reached, [move]), goToNode(before, before.node));
  session.showGame(source.document, { ...placed, index }, place);
  session.moveCursor();
}

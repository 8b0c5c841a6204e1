// Starting, working and stopping an exercise.
import type { Move } from '../../chess/move';
import { type Color, opposite } from '../../chess/piece';
import { type Deck, guessRepertoire, holdsPuzzles, puzzleDeck, repertoireDeck } from '../../collection/practice/deck';
import { Progress } from '../../collection/practice/progress';
import type { Engine } from '../../engine/engine';
import { type Document, inBackground } from '../../language/document';
import { gamesOf } from '../../language/document-games';
import type { Game } from '../../pgn/game';
import type { Steps } from '../../text/steps';
import { findAgain, playEach } from '../place';
import type { ExerciseAction } from '../protocol';
import type { SavedExercise } from '../saved-state';
import type { Session } from '../session';
import { Drill } from './drill';
import type { Exercise } from './exercise';
import { Retry } from './retry';

/** In characters. A drill holds every game of its file in memory. */
const MAX_DRILLED = 4_000_000;

/** `make` is given the call by which the exercise tells of a change that came by itself, such as the engine's reply. */
function startExercise(session: Session, make: (engine: Engine, onChange: () => void) => Exercise): void {
  const exercise = make(session.engines.board, () => session.publish());
  session.searches.depths?.stop();
  session.preferences = { ...session.preferences, orientation: exercise.side };
  session.enter({ kind: 'exercise', exercise, behind: session.subject });
}

export async function resumeExercise(session: Session, saved: SavedExercise): Promise<void> {
  if (!session.source) return;
  if (saved.kind === 'drill') await startDrill(session, saved.side);
  else startRetry(session, saved.side, saved);
}

export function startRetry(session: Session, side: Color, done = { index: 0, solved: 0 }): void {
  const { source, place } = session;
  if (source)
    startExercise(session, (engine, onChange) => new Retry(engine, place, source.report, side, done, onChange));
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
  startExercise(
    session,
    (engine, onChange) => new Drill(engine, deck, new Progress(editor.practice), origin, onChange),
  );
}

export function answerExercise(session: Session, exercise: Exercise, move: Move): void {
  exercise.answer(move);
  session.publish();
}

export async function actInExercise(session: Session, exercise: Exercise, action: ExerciseAction): Promise<void> {
  const { side } = exercise;
  if (action === 'stop') return stopExercise(session, exercise);
  if (!exercise.view().buttons.some((button) => button.action === action && !button.isWaiting)) return;
  if (action === 'other-side') return startDrill(session, opposite(side));
  exercise.act(action);
  session.prefer(exercise.side === side ? {} : { orientation: exercise.side });
}

/** The board stays where the exercise was, in the game as it now stands. */
function stopExercise(session: Session, { place, gameIndex }: Exercise): void {
  const { source, subject } = session;
  const index = gameIndex ?? source?.index ?? 0;
  const games = source && !source.document.isClosed ? gamesOf(source.document) : undefined;
  const placed = games?.findSpan(index) && games.gameAt(index);
  if (!source || !placed?.game.start) {
    session.enter(subject);
    return;
  }
  const before = findAgain({ ...place, explored: undefined }, placed.game, placed.game.start);
  const isSameStart = before.start.key === place.start.key && before.node?.after.key === place.node?.after.key;
  const played = isSameStart ? (place.explored?.moves ?? []) : [];
  session.showGame(source.document, { ...placed, index }, playEach(before, played));
  session.moveCursor();
}

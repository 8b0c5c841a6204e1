import { describeOutcome, outcomeOf } from '../../chess/outcome';
import { type Color, opposite } from '../../chess/piece';
import { type Deck, guessRepertoire, holdsPuzzles, puzzleDeck, repertoireDeck } from '../../collection/practice/deck';
import { Progress } from '../../collection/practice/progress';
import type { Engine } from '../../engine/engine';
import { type Document, inBackground } from '../../language/document';
import { gamesOf, type IndexedGame } from '../../language/document-games';
import type { Game } from '../../pgn/game';
import type { Steps } from '../../text/steps';
import { write } from '../edit/requests';
import { findAgain, historyOf, playEach, positionOf } from '../place';
import type { ExerciseAction } from '../protocol';
import type { Session } from '../session';
import { parseUciLine } from '../view/notation';
import { Drill } from './drill';
import type { Exercise } from './exercise';
import { PlayOut } from './play-out';
import { Retry } from './retry';
import type { SavedExercise, SavedPlay } from './saved';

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
  if (saved.kind === 'play') return resumePlay(session, saved);
  if (!session.source) return;
  if (saved.kind === 'drill') await startDrill(session, { side: saved.side });
  else startRetry(session, saved.side, saved);
}

function resumePlay(session: Session, saved: SavedPlay): void {
  const game = session.source && gameOf(session, saved.gameIndex)?.game;
  const start = game?.start ?? session.place.start;
  const moves = parseUciLine(start, saved.moves);
  if (!moves) return;
  const origin = playEach({ start, game }, moves.slice(0, saved.from));
  startExercise(session, (engine, onChange) => new PlayOut(engine, origin, moves.slice(saved.from), saved, onChange));
}

/** From the position on the board. The user has the move, or keeps the side of the exercise that this interrupts. */
export function startPlay(session: Session, from?: Exercise): void {
  const origin = session.onBoard;
  const { start, moves } = historyOf(origin);
  const outcome = outcomeOf(start, moves);
  if (outcome) {
    session.warn(`${describeOutcome(outcome)}. There is nothing to play out from here.`);
    return;
  }
  const behind = from?.saved.kind === 'play' ? undefined : from?.saved;
  const side = from?.side ?? positionOf(origin).turn;
  const terms = { side, strength: 'full' as const, gameIndex: from?.gameIndex, behind };
  startExercise(session, (engine, onChange) => new PlayOut(engine, origin, [], terms, onChange));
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
export async function startDrill(
  session: Session,
  { side, all = false }: { side?: Color; all?: boolean },
): Promise<void> {
  const { editor, source, preferences } = session;
  const document = source && (await editor.openDocument(source.document.uri));
  if (!document) return session.warn('Put the cursor in a file of puzzles or in a repertoire first.');
  if (document.slice(MAX_DRILLED, MAX_DRILLED + 1))
    return session.warn('This file is too large to drill. The limit is 4 MB.');
  const known = side ?? (await editor.collection.repertoireSideOf(document.uri));
  const deck = await inBackground(document, readDeck(document, known, preferences.orientation));
  if (!deck) return session.warn('The file changed meanwhile. Try again.');
  if (deck.cards.length === 0) return session.warn('This file has no moves to drill.');
  const origin = { place: session.place, side: preferences.orientation, all };
  const progress = await Progress.open(editor.practice);
  const warn = (message: string): void => session.warn(message);
  startExercise(session, (engine, onChange) => new Drill(engine, deck, progress, origin, onChange, warn));
}

export async function actInExercise(session: Session, exercise: Exercise, action: ExerciseAction): Promise<void> {
  const { side, saved } = exercise;
  if (action === 'stop') return stopExercise(session, exercise);
  const { buttons, strengths = [] } = exercise.view();
  if (![...buttons, ...strengths].some((button) => button.action === action && !button.isWaiting)) return;
  if (action === 'other-side' && saved.kind === 'drill') return startDrill(session, { side: opposite(side) });
  if (action === 'play-out') return startPlay(session, exercise);
  if (action === 'resume' && saved.kind === 'play' && saved.behind) return resumeExercise(session, saved.behind);
  if (action === 'keep') {
    stopExercise(session, exercise);
    return session.place.explored && write(session, { type: 'keep-explored' });
  }
  exercise.act(action);
  session.prefer(exercise.side === side ? {} : { orientation: exercise.side });
}

/** Game number `index` of the board's document, or the board's own, as it now stands. */
function gameOf({ source }: Session, index = source?.index ?? 0): IndexedGame | undefined {
  const games = source && !source.document.isClosed ? gamesOf(source.document) : undefined;
  return games?.findSpan(index) && { ...games.gameAt(index), index };
}

/** The board stays where the exercise was, with the moves that were played as its explored line. */
function stopExercise(session: Session, { place, gameIndex }: Exercise): void {
  const { source, subject } = session;
  const placed = gameOf(session, gameIndex);
  if (!source || !placed?.game.start) {
    if (!source && !place.game) subject.place = place;
    session.enter(subject);
    return;
  }
  const before = findAgain({ ...place, explored: undefined }, placed.game, placed.game.start);
  const isSameStart = before.start.key === place.start.key && before.node?.after.key === place.node?.after.key;
  const played = isSameStart ? (place.explored?.moves ?? []) : [];
  session.showGame(source.document, placed, playEach(before, played));
  session.moveCursor();
}

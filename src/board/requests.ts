// What the board does for each message from its page. Each mode takes its own requests, and drops the others.
import { makeFen } from '../chess/fen/fen';
import { parsePositionText } from '../chess/fen/position-text';
import type { Move } from '../chess/move';
import { readMove } from '../chess/notation/read-move';
import { opposite } from '../chess/piece';
import type { Setup } from '../chess/setup';
import { moveAt } from '../pgn/tree';
import { deleteContinuation, deleteVariation, draw, saveComment, setDraft, write } from './edit/requests';
import { undoEdit } from './edit/write';
import { actInExercise, startDrill, startPlay, startRetry } from './exercise/requests';
import { goToGame, openFoundGame, openListed, openRepertoire } from './games/requests';
import {
  findAgain,
  goToExplored,
  goToNode,
  historyOf,
  isSameLine,
  lastMoveOf,
  type Place,
  play,
  positionOf,
  step,
} from './place';
import type { Field, WebviewMessage } from './protocol';
import { type Enqueue, goToNextMistake, review, showReviewLine } from './review-requests';
import type { Session } from './session';
import { changeSetup, placeTyped, setupView } from './setup';
import { parseTypedShape, parseUciLine, shapeOf } from './view/notation';

const begin = (session: Session, task: Promise<unknown>): void =>
  void task.catch((error: Error) => session.warn(error.message));

export async function handleRequest(session: Session, message: WebviewMessage, enqueue: Enqueue): Promise<void> {
  const { mode, onBoard } = session;
  if ('positionId' in message && message.positionId !== session.positionId) return;
  switch (message.type) {
    case 'ready':
      return session.greet();
    case 'prefer':
      return session.prefer(message.preferences);
    case 'flip':
      return session.prefer({ orientation: opposite(session.preferences.orientation) });
    case 'load':
      return load(session, 'fen', message.text);
    case 'retry':
      return startRetry(session, message.color);
    case 'drill':
      return startDrill(session, { all: message.all });
    case 'copy-fen':
      await session.editor.copy(makeFen(positionOf(onBoard)));
      return session.notify({ kind: 'info', text: 'The FEN was copied.' });
    case 'export-svg':
      return begin(session, exportDiagram(session));
  }
  if (mode.kind === 'setup') return handleInSetup(session, mode.setup, message);
  const playMoves = (from: Place, moves: readonly Move[], ply: number): void => {
    if (moves[0] === undefined) session.publish();
    else if (mode.kind === 'exercise') {
      mode.exercise.answer(moves[0]);
      session.publish();
    } else session.goTo(play(from, moves, ply));
  };
  switch (message.type) {
    case 'play': {
      // The engine's lines start from the board's own place, also while a node of the search tree is shown.
      const from = mode.kind === 'exercise' ? onBoard : mode.place;
      return playMoves(from, parseUciLine(positionOf(from), message.moves) ?? [], message.ply);
    }
    case 'type-move': {
      const shape = parseTypedShape(message.text);
      if (shape) return draw(session, shape);
      const text = message.text.trim().replace(/^\d+\.+\s*/, '');
      const read = readMove(positionOf(onBoard), text, { letters: onBoard.game?.letters });
      return 'error' in read ? answer(session, 'move', read.error) : playMoves(onBoard, [read.move], 1);
    }
    case 'draw':
      return draw(session, shapeOf(message.shape));
  }
  if (mode.kind !== 'exercise') return handleInAnalysis(session, message, enqueue);
  if (message.type === 'exercise') return actInExercise(session, mode.exercise, message.action);
}

function handleInSetup(session: Session, setup: Setup, message: WebviewMessage): void {
  const behind = session.subject;
  if (message.type === 'cancel-setup') session.enter(behind);
  if (message.type === 'change-setup')
    session.enter({ kind: 'setup', setup: changeSetup(setup, message.change), behind });
  if (message.type !== 'type-setup' && message.type !== 'finish-setup') return;
  const placed = placeTyped(setup, message.text);
  answer(session, 'pieces', 'error' in placed ? placed.error : undefined);
  if ('error' in placed) return;
  const { fen } = setupView(placed);
  session.enter({ kind: 'setup', setup: placed, behind });
  if (message.type === 'type-setup') return;
  // A set-up in which nothing was changed leaves the board in its game.
  if (fen === makeFen(positionOf(behind.place))) session.enter(behind);
  else load(session, 'setup', fen);
}

async function handleInAnalysis(session: Session, message: WebviewMessage, enqueue: Enqueue): Promise<void> {
  const { place, searches } = session;
  const { engine } = session.preferences;
  switch (message.type) {
    case 'step':
      return session.goTo(step(place, message.direction));
    case 'go-to-move':
      return session.goTo(goToNode(place, (place.game && moveAt(place.game, message.id)) ?? place.node));
    case 'go-to-explored':
      return session.goTo(goToExplored(place, message.ply));
    case 'step-game':
      return goToGame(session, session.panels.games.neighbours(message.by));
    case 'go-to-game':
      return goToGame(session, [message.index]);
    case 'open-listed':
      return openListed(session);
    case 'list-games':
      session.panels.games.list(message.query, message.row);
      return session.publish();
    case 'next-mistake':
      return goToNextMistake(session);
    case 'discard-explored':
      return session.goTo({ ...place, explored: undefined });
    case 'play-out':
      return startPlay(session);
    case 'set-up':
      return session.enter({ kind: 'setup', setup: positionOf(session.onBoard).toSetup(), behind: session.subject });

    case 'keep-explored':
      return place.explored && write(session, { type: message.type });
    case 'add-line':
      return write(session, { type: 'line', moves: parseUciLine(positionOf(place), message.moves) ?? [] });
    case 'clear-shapes':
      return draw(session);
    case 'draft':
      return setDraft(session, message.text);
    case 'comment':
      return saveComment(session, message.text);
    case 'glyph':
      return write(session, message);
    case 'promote':
      return session.isInText(place) ? write(session, { type: message.type }) : undefined;
    case 'delete-variation':
      return deleteVariation(session, message.confirmed ?? false);
    case 'delete-continuation':
      return deleteContinuation(session);
    case 'undo':
    case 'redo':
      if (session.editor.home && message.revision === undefined) return session.editor.home.undo(message.type);
      return session.warn(await undoEdit(session, message.type, message.revision));

    case 'toggle-pause':
      return session.prefer({ engine: engine === 'on' ? 'paused' : 'on' });
    case 'toggle-engine':
      return session.prefer({ engine: engine === 'hidden' ? 'on' : 'hidden' });
    case 'threat':
      searches.toggleThreat();
      return session.prefer({ engine: 'on' });
    case 'deeper':
      searches.goDeeper();
      return session.prefer({ engine: 'on' });
    case 'toggle-node':
      return searches.tree?.toggle(message.path);
    case 'select-node':
      searches.tree?.select(message.path);
      return session.publish();
    case 'search-to-depth':
      return begin(session, searchToDepth(session, enqueue));
    case 'stop-depths':
      return searches.depths?.stop();
    case 'show-depths':
      return searches.depths && returnTo(session, searches.depths.place);

    case 'review':
      return begin(session, review(session, enqueue));
    case 'show-better':
    case 'show-punishment':
      return showReviewLine(session, message.type);
    case 'open-game':
      return openFoundGame(session, message.index);
    case 'open-repertoire':
      return openRepertoire(session);
  }
}

function answer({ editor }: Session, field: Field, error: string | undefined): void {
  editor.post({ type: 'answer', field, error });
}

async function searchToDepth(session: Session, enqueue: Enqueue): Promise<void> {
  const depth = await session.editor.askDepth(positionOf(session.place));
  if (depth !== undefined) await enqueue(() => session.searchToDepth(depth));
}

/** Goes back to a place that the board showed earlier, in its game if that is still on the board. */
function returnTo(session: Session, earlier: Place): void {
  const { game, start } = session.place;
  const again = game && earlier.game ? findAgain(earlier, game, start) : undefined;
  if (again && isSameLine(again, earlier)) session.goTo(again);
  else if (!game && !earlier.game && earlier.start === start) session.goTo(earlier);
  else session.showAlone(historyOf(earlier));
}

function load(session: Session, field: Field, text: string): void {
  const read = parsePositionText(text);
  if ('error' in read) {
    answer(session, field, read.error);
    return;
  }
  session.showAlone(read);
  answer(session, field, undefined);
  session.warn(read.warnings.join(' '));
}

/** Saves the board as it stands, with the user's arrows and squares and without the engine's. */
async function exportDiagram(session: Session): Promise<void> {
  const { onBoard, preferences, source } = session;
  const diagram = {
    position: positionOf(onBoard),
    last: lastMoveOf(onBoard)?.move,
    shapes: session.shapesAt(onBoard),
    orientation: preferences.orientation,
  };
  const name = await session.editor.saveDiagram(diagram, source?.document);
  if (name) session.notify({ kind: 'info', text: `The diagram was saved as ${name}.` });
}

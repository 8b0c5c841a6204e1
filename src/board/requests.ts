// What the board does for each message from its page.
import { makeFen, positionOf as parsePosition } from '../chess/fen/fen';
import { parsePositionText } from '../chess/fen/position-text';
import type { Move } from '../chess/move';
import { readMove } from '../chess/notation/read-move';
import { opposite } from '../chess/piece';
import type { Document } from '../language/document';
import { gameAtOffset, gamesOf, type PlacedGame, readAllAhead } from '../language/document-games';
import { toggleShape } from '../pgn/edit/comments';
import type { MoveNode } from '../pgn/game';
import { continuations, moveAt, previousMove } from '../pgn/tree';
import { deleteContinuation, deleteVariation, draw, openAsGame, setDraft, write } from './edit/requests';
import { undoEdit, writeEdit } from './edit/write';
import { actInExercise, startDrill, startRetry } from './exercise/requests';
import {
  exploredMoves,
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
import type { Field, PositionRequest, WebviewMessage } from './protocol';
import type { Session } from './session';
import { reportOn } from './view/move-list';
import { parseTypedShape, parseUciLine, shapeOf } from './view/notation';

/** Gives work its turn on the board. What waits for the user or the engine runs outside, and comes back through it. */
type Enqueue = (work: () => void) => Promise<void>;

export async function handleRequest(session: Session, message: WebviewMessage, enqueue: Enqueue): Promise<void> {
  const { place, searches } = session;
  const { orientation, engine } = session.preferences;
  const begin = (task: Promise<unknown>): void => void task.catch((error: Error) => session.warn(error.message));
  if ('positionId' in message) {
    if (message.positionId === session.positionId) await handleInPosition(session, message);
    return;
  }
  switch (message.type) {
    case 'ready':
      return session.greet();
    case 'prefer':
      return session.prefer(message.preferences);
    case 'flip':
      return session.prefer({ orientation: opposite(orientation) });
    case 'toggle-pause':
      return session.prefer({ engine: engine === 'on' ? 'paused' : 'on' });
    case 'toggle-engine':
      return session.prefer({ engine: engine === 'hidden' ? 'on' : 'hidden' });
    case 'step':
      return go(session, step(place, message.direction));
    case 'go-to-move':
      return go(session, goToNode(place, (place.game && moveAt(place.game, message.id)) ?? place.node));
    case 'go-to-explored':
      return go(session, goToExplored(place, message.ply));
    case 'step-game':
      return stepGame(session, message.by);
    case 'discard-explored':
      return go(session, { ...place, explored: undefined });
    case 'keep-explored':
      if (!place.explored) return;
      return place.game ? write(session, { type: message.type }) : openAsGame(session, place.explored.moves);
    case 'undo':
    case 'redo':
      return session.warn(await undoEdit(session, message.type));
    case 'type-move':
      return typeMove(session, message.text);
    case 'load':
      return load(session, message.field, message.text);
    case 'threat':
      searches.toggleThreat();
      return session.prefer({ engine: 'on' });
    case 'deeper':
      searches.goDeeper();
      return session.prefer({ engine: 'on' });
    case 'toggle-node':
      return searches.toggleNode(message.path);
    case 'search-to-depth':
      return begin(searchToDepth(session, enqueue));
    case 'stop-depths':
      return searches.depths?.stop();
    case 'show-depths':
      return searches.depths && returnTo(session, searches.depths.place);
    case 'review':
      return begin(session.review());
    case 'retry':
      return startRetry(session, message.color);
    case 'drill':
      return startDrill(session);
    case 'exercise':
      return actInExercise(session, message.action);
    case 'open-repertoire':
      return openRepertoire(session);
    case 'copy-fen':
      await session.editor.copy(message.fen);
      return session.notify({ kind: 'info', text: 'The FEN was copied.' });
    case 'export-svg':
      return begin(exportDiagram(session, message.fen));
  }
}

async function handleInPosition(session: Session, message: PositionRequest): Promise<void> {
  const { place, onBoard, shapes } = session;
  switch (message.type) {
    case 'play':
      return playMoves(session, parseUciLine(positionOf(onBoard), message.moves) ?? [], message.ply);
    case 'add-line': {
      const moves = parseUciLine(positionOf(place), message.moves) ?? [];
      return place.game
        ? write(session, { type: 'line', moves })
        : openAsGame(session, exploredMoves(place).concat(moves));
    }
    case 'draw':
      return draw(session, toggleShape(shapes, shapeOf(message.shape)));
    case 'clear-shapes':
      return draw(session, []);
    case 'draft':
      return setDraft(session, message.text);
    case 'comment': {
      const error = await writeEdit(session, message);
      if (!error && session.positionId === message.positionId) setDraft(session, undefined);
      return answer(session, 'comment', error);
    }
    case 'open-game':
      return openFoundGame(session, message.index);
    case 'glyph':
      return write(session, message);
    case 'promote':
      return write(session, { type: message.type });
    case 'delete-variation':
      return deleteVariation(session, message.confirmed ?? false);
    case 'delete-continuation':
      return deleteContinuation(session);
    case 'show-better':
    case 'show-punishment':
      return showReviewLine(session, message.type);
  }
}

function answer({ editor }: Session, field: Field, error: string | undefined): void {
  editor.post({ type: 'answer', field, error });
}

function go(session: Session, place: Place): void {
  if (session.exercise) return;
  session.moveTo(place);
  session.moveCursor();
}

/** A game that cannot be shown, such as one of another variant, is stepped over. */
async function stepGame(session: Session, by: 1 | -1): Promise<void> {
  const document =
    session.source && !session.exercise && (await session.editor.openDocument(session.source.document.uri));
  if (!document) return;
  await session.readAgain(document);
  const games = gamesOf(document);
  for (let index = (session.source?.index ?? 0) + by; index >= 0 && games.findSpan(index); index += by) {
    const { game, offset } = games.gameAt(index);
    if (!game.start) continue;
    session.showGame(document, { game, offset, index }, { start: game.start, game });
    session.moveCursor();
    return;
  }
}

async function searchToDepth(session: Session, enqueue: Enqueue): Promise<void> {
  const depth = await session.editor.askDepth(positionOf(session.place));
  if (depth !== undefined) await enqueue(() => session.searchToDepth(depth));
}

/** Goes back to a place that the board showed earlier, in its game if that is still on the board. */
function returnTo(session: Session, earlier: Place): void {
  const { game, start } = session.place;
  const again = game && earlier.game ? findAgain(earlier, game, start) : undefined;
  if (again && isSameLine(again, earlier)) go(session, again);
  else if (!game && !earlier.game && earlier.start === start) go(session, earlier);
  else session.showAlone(historyOf(earlier));
}

function playMoves(session: Session, moves: readonly Move[], ply: number): void {
  const [first] = moves;
  if (first !== undefined && !session.exercise) {
    go(session, play(session.place, moves, ply));
    return;
  }
  if (first !== undefined) session.exercise?.answer(first);
  session.publish();
}

async function typeMove(session: Session, text: string): Promise<void> {
  const shape = parseTypedShape(text);
  if (shape) return draw(session, toggleShape(session.shapes, shape));
  const read = readMove(positionOf(session.onBoard), text.trim().replace(/^\d+\.+\s*/, ''), {
    letters: session.onBoard.game?.letters,
  });
  if ('error' in read) return answer(session, 'move', read.error);
  playMoves(session, [read.move], 1);
}

function load(session: Session, field: Field, text: string): void {
  const read = parsePositionText(text);
  if ('error' in read) {
    answer(session, field, read.error);
    return;
  }
  // A set-up in which nothing was changed leaves the board in its game.
  if (field !== 'setup' || makeFen(read.start) !== makeFen(positionOf(session.onBoard))) session.showAlone(read);
  answer(session, field, undefined);
  session.warn(read.warnings.join(' '));
}

function showReviewLine(session: Session, type: 'show-better' | 'show-punishment'): void {
  const { place, source } = session;
  const { game, node } = place;
  const { better = [], reason } = (node && reportOn(source?.report, node)) ?? {};
  if (!game || !node) return;
  if (type === 'show-punishment') {
    playMoves(session, reason?.line.slice(1) ?? [], 1);
    return;
  }
  const before = previousMove(node);
  const written = continuations(game, before).find(({ move }) => move === better[0]);
  if (better.length > 0) go(session, written ? goToNode(place, written) : play(goToNode(place, before), better, 1));
}

/** Shows a document beside the board, and the board on one of the moves of the game at `offset`. */
async function openAt(
  session: Session,
  document: Document,
  offset: number,
  find: (placed: PlacedGame) => MoveNode | undefined,
): Promise<void> {
  await session.editor.showDocument(document);
  await readAllAhead(document, offset);
  const placed = gameAtOffset(document, offset);
  if (!placed?.game.start) return session.warn('The game is no longer there.');
  session.showGame(document, placed, { start: placed.game.start, game: placed.game, node: find(placed) });
  session.moveCursor();
}

async function openFoundGame(session: Session, index: number): Promise<void> {
  const found = session.explorer.gameAt(index);
  if (!found) return;
  const { document, offset } = await session.editor.findGame(found);
  await openAt(session, document, offset, ({ game }) => game.mainLine.moves[found.ply - 1]);
}

async function openRepertoire(session: Session): Promise<void> {
  const departure = session.repertoire.departure(session.preferences.orientation);
  const document = departure && (await session.editor.openDocument(departure.uri));
  if (document)
    await openAt(session, document, departure.offset, ({ game, offset }) => moveAt(game, departure.offset - offset));
}

/** Saves the board as it stands, with the user's arrows and squares and without the engine's. */
async function exportDiagram(session: Session, treeNodeFen: string | undefined): Promise<void> {
  const { onBoard, shapes, preferences, source } = session;
  const last = treeNodeFen ? undefined : lastMoveOf(onBoard)?.move;
  const position = treeNodeFen ? parsePosition(treeNodeFen) : positionOf(onBoard);
  const diagram = { position, last, shapes: treeNodeFen ? [] : shapes, orientation: preferences.orientation };
  const name = await session.editor.saveDiagram(diagram, source?.document);
  if (name) session.notify({ kind: 'info', text: `The diagram was saved as ${name}.` });
}

// Putting the board's edits into the document, and taking them back. Each function gives the cause if it could not.

import { type Document, inBackground, wholeText } from '../../language/document';
import { gameAtOffset, readAllAhead } from '../../language/document-games';
import { replace } from '../../pgn/edit/splice';
import { type Edit, shifted } from '../../text/edit';
import { movesOf, playEach, step } from '../place';
import { restorePlace, savePlace } from '../saved-state';
import type { Session } from '../session';
import { bookmarkGame } from '../source';
import { changeFor, type GameEdit, makeGame } from './changes';
import type { UndoDirection } from './undo';

const CHANGED_MEANWHILE = 'The game changed meanwhile. Try again.';
const GONE = 'The file of this game is no longer there.';

async function apply(document: Document, offset: number, edits: readonly Edit[]): Promise<string | undefined> {
  const { version } = document;
  if (await document.apply(edits.map((edit) => shifted(edit, offset)))) return undefined;
  return document.version === version ? 'The editor did not allow the edit. It may be read-only.' : CHANGED_MEANWHILE;
}

function append(document: Document, game: string): Promise<string | undefined> {
  const text = wholeText(document);
  const gap = !text.trim() || /\n\r?\n$/.test(text) ? '' : text.endsWith('\n') ? '\n' : '\n\n';
  return apply(document, text.length, [{ start: 0, end: 0, text: gap + game }]);
}

/** A board that is a file's editor adds the game to that file. */
async function openAsGame(session: Session, edit: GameEdit): Promise<string | undefined> {
  const { editor, subject } = session;
  const made = makeGame(subject.place, edit, subject.shapes);
  if ('error' in made) return made.error;
  const { home } = editor;
  const document = home?.document ?? (await editor.createDocument(made.text));
  const refusal = home && ((await editor.whyNotEditable(document, made.text)) ?? (await append(document, made.text)));
  if (refusal) return refusal;
  if (!home) await editor.showDocument(document);
  const placed = gameAtOffset(document, wholeText(document).trimEnd().length - 1);
  if (!placed?.game.start) return GONE;
  const start = { start: placed.game.start, game: placed.game };
  session.showGame(
    document,
    placed,
    edit.type === 'comment' ? playEach(start, movesOf(subject.place)) : step(start, 'last'),
  );
  session.moveCursor();
  return undefined;
}

/** Makes the edit at the board's move. A position from no game becomes a game for it. */
export async function writeEdit(session: Session, edit: GameEdit): Promise<string | undefined> {
  const { editor, positionId } = session;
  if (!session.source) return openAsGame(session, edit);
  const document = await editor.openDocument(session.source.document.uri);
  if (!document) return GONE;
  const refusal = await editor.whyNotEditable(document, edit.type === 'comment' ? edit.text : '');
  if (refusal) return refusal;

  await session.readAgain(document);
  const { place, source } = session;
  if (!source || positionId !== session.positionId) return CHANGED_MEANWHILE;
  const change = await inBackground(document, changeFor(place, source.game, edit, session.subject.shapes));
  if (!change || document.version !== source.version) return CHANGED_MEANWHILE;
  if ('error' in change) return change.error;
  if (change.edits.length === 0) return undefined;
  const failure = await apply(document, source.offset, change.edits);
  if (failure) return failure;

  await session.readAgain(document);
  session.moveCursor();
  // Had a keystroke come in as well, undoing this edit would take that back too.
  if (session.source?.version === source.version + 1 && session.source.offset === source.offset) {
    session.undoStack.add({
      ...bookmarkGame(document, session.source),
      before: { text: source.game.text, place: savePlace(place) },
      after: { text: session.source.game.text, place: savePlace(session.place) },
    });
  }
  return undefined;
}

/** Undoes or redoes the board's last edit, in whichever game it was made, and shows the place. With `id`, only that edit. */
export async function undoEdit(session: Session, direction: UndoDirection, id?: number): Promise<string | undefined> {
  const { editor, undoStack } = session;
  const revision = undoStack.next(direction);
  if (id !== undefined && revision?.id !== id) return 'That is no longer the last edit, so nothing was undone.';
  if (!revision) return `The board has no edit to ${direction}. For other changes, ${direction} in the text.`;
  const document = await editor.openDocument(revision.uri);
  if (!document) return GONE;
  const refusal = await editor.whyNotEditable(document, '');
  if (refusal) return refusal;

  const findGame = async () => {
    await readAllAhead(document, revision.offset);
    return gameAtOffset(document, revision.offset);
  };
  const [from, to] = direction === 'undo' ? [revision.after, revision.before] : [revision.before, revision.after];
  const placed = await findGame();
  if (placed?.game.text === to.text) {
    // That was done in the text already.
    undoStack.pass(direction);
    return undoEdit(session, direction, id);
  }
  if (placed?.game.text !== from.text) return `The game's text has changed since. To go on, ${direction} in the text.`;
  const failure = await apply(document, placed.offset, [
    replace(placed.game, { start: 0, end: from.text.length }, to.text),
  ]);
  if (failure) return failure;
  undoStack.pass(direction);

  const restored = await findGame();
  if (restored?.game.text !== to.text) return undefined;
  session.showGame(document, restored, restorePlace(to.place, restored.game));
  session.moveCursor();
  return undefined;
}

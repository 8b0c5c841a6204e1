// The page's requests that change a game, or what the board keeps until it can be written.
import { makeFen } from '../../chess/fen/fen';
import type { Shape } from '../../pgn/commands';
import { paragraphsOf, toggleShape } from '../../pgn/edit/comments';
import { nextMove } from '../../pgn/tree';
import { positionOf } from '../place';
import type { Session } from '../session';
import { nameOf } from '../view/notation';
import type { GameEdit } from './changes';
import { writeEdit } from './write';

export async function write(session: Session, edit: GameEdit): Promise<void> {
  session.warn(await writeEdit(session, edit));
}

/** Draws a shape, or takes it away if it is there. With none, takes them all away. */
export async function draw(session: Session, shape?: Shape): Promise<void> {
  const { onBoard } = session;
  const shapes = shape ? toggleShape(session.shapesAt(onBoard), shape) : [];
  if (session.searches.tree?.selected && session.mode === session.subject) session.moveTo(onBoard);
  if (session.isInText(onBoard)) return write(session, { type: 'shapes', shapes });
  session.subject.shapes.set(makeFen(positionOf(onBoard)), shapes);
  session.publish();
}

export function setDraft(session: Session, text: string | undefined): void {
  const { source, place, drafts } = session;
  const written = source && session.isInText(place) ? paragraphsOf(place.node ?? source.game.mainLine) : '';
  drafts.set(source, place, text === written ? undefined : text);
  session.publish();
}

export async function saveComment(session: Session, text: string): Promise<void> {
  const { source, place } = session;
  const error = await writeEdit(session, { type: 'comment', text });
  if (!error) session.drafts.set(source && session.source, place, undefined);
  session.publish();
  session.editor.post({ type: 'answer', field: 'comment', error });
}

/** A deletion leaves the board in the enclosing line, which a second press of the key must not take along. */
export async function deleteVariation(session: Session, confirmed: boolean): Promise<void> {
  const { mode, place, positionId } = session;
  const first = place.node?.line.parent && place.node.line.moves[0];
  if (!first || mode.kind !== 'game' || !session.isInText(place)) return;
  const what = `the variation ${nameOf(first, place.game?.letters)}`;
  if (confirmed || mode.deletedAt !== positionId) return deleteMoves(session, 'delete-variation', what);
  const request = { type: 'delete-variation', positionId, confirmed: true } as const;
  session.notify({ kind: 'warning', text: `Delete ${what} as well?`, offer: { label: 'Delete', request } });
}

export async function deleteContinuation(session: Session): Promise<void> {
  const { game, node } = session.place;
  const next = game && nextMove(game, node);
  if (next && session.isInText(session.place))
    await deleteMoves(session, 'delete-continuation', `the moves from ${nameOf(next, game.letters)} on`);
}

async function deleteMoves(
  session: Session,
  type: 'delete-variation' | 'delete-continuation',
  what: string,
): Promise<void> {
  const request = { type: 'undo', revision: session.undoStack.nextId } as const;
  const error = await writeEdit(session, { type });
  if (error) return session.warn(error);
  if (session.mode.kind === 'game') session.mode.deletedAt = session.positionId;
  session.notify({ kind: 'info', text: `Deleted ${what}.`, offer: { label: 'Undo', request } });
}

// The page's requests that change a game, or what the board keeps until it can be written.
import type { Move } from '../../chess/move';
import { gameAtOffset } from '../../language/document-games';
import type { Shape } from '../../pgn/commands';
import { paragraphsOf } from '../../pgn/edit/comments';
import { nextMove } from '../../pgn/tree';
import type { Session } from '../session';
import { nameOf } from '../view/notation';
import { type GameEdit, makeGame } from './changes';
import { writeEdit } from './write';

export async function openAsGame(session: Session, moves: readonly Move[]): Promise<void> {
  const document = await session.editor.createDocument(makeGame(session.place.start, moves));
  await session.editor.showDocument(document);
  const placed = gameAtOffset(document, 0);
  if (!placed?.game.start) return;
  const { game } = placed;
  session.showGame(document, placed, { start: placed.game.start, game, node: game.mainLine.moves.at(-1) });
  session.moveCursor();
}

export async function write(session: Session, edit: GameEdit): Promise<void> {
  session.warn(await writeEdit(session, edit));
}

export async function draw(session: Session, shapes: readonly Shape[]): Promise<void> {
  if (session.inText) await write(session, { type: 'shapes', shapes });
  else session.setLooseShapes(shapes);
}

export function setDraft(session: Session, text: string | undefined): void {
  const { source, place, drafts } = session;
  if (!source) return;
  drafts.set(source, place.node, text === paragraphsOf(place.node ?? source.game.mainLine) ? undefined : text);
  session.publish();
}

/** A deletion leaves the board in the enclosing line, which a second press of the key must not take along. */
export async function deleteVariation(session: Session, confirmed: boolean): Promise<void> {
  const { place, positionId } = session;
  const first = place.node?.line.parent && place.node.line.moves[0];
  if (!first) return;
  const what = `the variation ${nameOf(first, place.game?.letters)}`;
  if (confirmed || session.deletedAt !== positionId) return deleteMoves(session, 'delete-variation', what);
  const request = { type: 'delete-variation', positionId, confirmed: true } as const;
  session.notify({ kind: 'warning', text: `Delete ${what} as well?`, offer: { label: 'Delete', request } });
}

export async function deleteContinuation(session: Session): Promise<void> {
  const { game, node } = session.place;
  const next = game && nextMove(game, node);
  if (next) await deleteMoves(session, 'delete-continuation', `the moves from ${nameOf(next, game.letters)} on`);
}

async function deleteMoves(
  session: Session,
  type: 'delete-variation' | 'delete-continuation',
  what: string,
): Promise<void> {
  const error = await writeEdit(session, { type });
  if (error) return session.warn(error);
  session.deletedAt = session.positionId;
  session.notify({ kind: 'info', text: `Deleted ${what}.`, offer: { label: 'Undo', request: { type: 'undo' } } });
}

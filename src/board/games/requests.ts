// Going to another game: of the board's file, or one that the Explorer or the repertoire names.
import type { Document } from '../../language/document';
import { gameAtOffset, gamesOf, type PlacedGame, readAllAhead } from '../../language/document-games';
import { faultOf } from '../../language/figures/figures';
import type { MoveNode } from '../../pgn/game';
import { moveAt } from '../../pgn/tree';
import type { Session } from '../session';

/** Shows the first of these games of the board's file that can be shown, which one of another variant cannot. */
export async function goToGame(session: Session, indexes: Iterable<number>): Promise<void> {
  const { editor, source } = session;
  const document = editor.home?.document ?? (source && (await editor.openDocument(source.document.uri)));
  if (!document) return;
  await session.readAgain(document);
  let refusal: string | undefined;
  for (const index of indexes) {
    if (!gamesOf(document).findSpan(index)) continue;
    await readAllAhead(document, gamesOf(document).spanAt(index).start);
    const { game, offset } = gamesOf(document).gameAt(index);
    if (game.start) {
      session.showGame(document, { game, offset, index }, { start: game.start, game });
      return session.moveCursor();
    }
    refusal ??= `Game ${index + 1} cannot be shown. ${faultOf(game)?.message ?? ''}`;
  }
  session.warn(refusal);
}

export async function openListed(session: Session): Promise<void> {
  const { games } = session.panels;
  const { index, list } = games.view() ?? {};
  if (!list?.found) return;
  if (list.current < 0) await goToGame(session, games.neighbours(1));
  else if (!session.source && index !== undefined) await goToGame(session, [index]);
  session.prefer({ tab: 'moves' });
}

export async function showHome(session: Session): Promise<void> {
  const document = session.editor.home?.document;
  if (!document) return;
  await readAllAhead(document, 0);
  const { count } = gamesOf(document);
  await goToGame(session, Array(count).keys());
  if (count > 1) session.prefer({ tab: 'games' });
}

/** Shows a document beside the board, and the board on one of the moves of the game at `offset`. */
async function openAt(
  session: Session,
  document: Document,
  offset: number,
  find: (placed: PlacedGame) => MoveNode | undefined,
): Promise<void> {
  const { home } = session.editor;
  if (!home) await session.editor.showDocument(document);
  await readAllAhead(document, offset);
  const placed = gameAtOffset(document, offset);
  if (!placed?.game.start) return session.warn('The game is no longer there.');
  const node = find(placed);
  if (home && home.document !== document) return home.openOther(document, node ? placed.offset + node.start : offset);
  session.showGame(document, placed, { start: placed.game.start, game: placed.game, node });
  session.moveCursor();
}

export async function openFoundGame(session: Session, index: number): Promise<void> {
  const found = session.panels.explorer.gameAt(index);
  if (!found) return;
  const { document, offset } = await session.editor.findGame(found);
  await openAt(session, document, offset, ({ game }) => game.mainLine.moves[found.ply - 1]);
}

export async function openRepertoire(session: Session): Promise<void> {
  const departure = session.panels.repertoire.departure(session.preferences.orientation);
  const document = departure && (await session.editor.openDocument(departure.uri));
  if (document)
    await openAt(session, document, departure.offset, ({ game, offset }) => moveAt(game, departure.offset - offset));
}

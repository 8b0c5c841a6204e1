import * as vscode from 'vscode';
import type { GameReport } from '../../analysis/report';
import { changeFor, type GameEdit } from '../../board/changes';
import { findAgain, goToNode, historyOf, isSameLine, type Place, placeOf } from '../../board/place';
import { restorePlace, type SavedState } from '../../board/saved-state';
import type { Session } from '../../board/session';
import type { Game } from '../../pgn/game';
import { moveAt } from '../../pgn/tree';
import { skipSpaces } from '../../text/spacing';
import { currentReport, onDidChangeReviews } from '../annotation/reviews';
import { type Anchor, followAnchors } from '../documents/anchors';
import { inBackground, readAllAhead } from '../documents/background';
import { applyGameEdits, ensureEditable } from '../documents/edit';
import { canEncode } from '../documents/encoding';
import { gameAtOffset, gamesOf, type IndexedGame } from '../documents/games';
import { type Located, locate } from '../locate';
import { TextCursor } from './cursor';

const CHANGED_MEANWHILE = 'The game changed meanwhile. Try again.';

/** After an edit the game is read again, which for a very large one must wait for a pause in the typing. */
const settlingMs = (game: Game | undefined): number => 20 + Math.min(600, (game?.text.length ?? 0) / 1000);

/** Ties the board to the text: it follows the cursor and edits, and writes the board's changes. */
export class TextLink implements vscode.Disposable {
  document?: vscode.TextDocument;
  private readonly cursor = new TextCursor((editor, byUser) => this.onCursor(editor, byUser));
  private readonly subscriptions: vscode.Disposable[];
  private reports = new WeakMap<Game, GameReport>();
  /** On the board's move, and carried along by edits. */
  private anchor: Anchor = { offset: 0, lost: false };
  private anchoring?: vscode.Disposable;
  private edited = false;
  private moved?: { readonly editor: vscode.TextEditor; readonly byUser: boolean };
  private timer?: ReturnType<typeof setTimeout>;
  private writing = false;
  /** How a position from no game was first shown. */
  private alone?: Place;

  constructor(
    private readonly session: Session,
    private readonly isVisible: () => boolean,
  ) {
    this.subscriptions = [
      this.cursor,
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0) this.onChange(document);
      }),
      onDidChangeReviews((document) => {
        this.reports = new WeakMap();
        this.onChange(document);
      }),
    ];
  }

  /** Applies the edits and cursor moves that are waiting. Call it before acting on the board's place. */
  catchUp(): void {
    const { edited, moved, document } = this;
    clearTimeout(this.timer);
    this.edited = false;
    this.moved = undefined;
    if (edited && document) this.readAgain(document);
    if (!moved || moved.editor.document.isClosed) return;
    const { document: text, selection } = moved.editor;
    const found = locate(text, text.offsetAt(selection.active));
    if (found && !('error' in found)) this.show(text, found, moved.byUser);
  }

  /** Unless the user asked for it, the place that the board has explored from does not call it back. */
  show(document: vscode.TextDocument, { start, moves, game }: Located, byUser = true): void {
    const { place } = this.session;
    if (!game) {
      const written = placeOf(start, moves);
      if (byUser || !this.alone || !isSameLine(this.alone, written)) this.showAlone(written);
      return;
    }
    const sameGame = game.game === place.game;
    if (sameGame && game.node === place.node && !byUser) return;
    this.session.endRetry();
    this.showGame(document, game, sameGame ? goToNode(place, game.node) : { start, game: game.game, node: game.node });
  }

  showAlone(place: Place): void {
    this.session.endRetry();
    this.attach(undefined);
    this.alone = place;
    this.session.show(place, undefined);
    this.cursor.highlight(undefined);
  }

  /** A game that cannot be shown, such as one of another variant, is stepped over. */
  goToGame(wanted: number): void {
    const { document, session } = this;
    if (!document || !session.source || session.retry) return;
    const games = gamesOf(document);
    const stride = wanted < session.source.index ? -1 : 1;
    for (let index = wanted; index >= 0 && games.findSpan(index); index += stride) {
      const { game, offset } = games.gameAt(index);
      if (!game.start) continue;
      this.showGame(document, { game, offset, index }, { start: game.start, game });
      this.reveal();
      return;
    }
  }

  /** Goes back to a place that the board showed earlier, in its game if that is still on the board. */
  returnTo(earlier: Place): void {
    const { game, start } = this.session.place;
    const again = game && earlier.game ? findAgain(earlier, game, start) : undefined;
    if (!again || !isSameLine(again, earlier)) {
      const history = historyOf(earlier);
      this.showAlone(placeOf(history.start, history.moves));
      return;
    }
    this.session.moveTo(again);
    this.reveal();
  }

  async restore(state: SavedState): Promise<void> {
    const { source } = state;
    const document = source && (await reopen(source.uri));
    const placed = document && source && gameAtOffset(document, source.offset);
    const place = restorePlace(state, placed?.game);
    if (document && placed && place.game) this.showGame(document, placed, place);
    else this.showAlone(place);
  }

  /** Puts the text cursor on the board's move. */
  reveal(): void {
    this.mark();
    if (this.document) this.cursor.moveTo(this.document, this.anchor.offset);
  }

  /** Resolves with the cause if nothing could be written. */
  async write(writing: GameEdit): Promise<string | undefined> {
    const { session } = this;
    const { positionId } = session;
    if (this.document?.isClosed) {
      const reopened = await reopen(this.document.uri.toString());
      if (!reopened) return 'The file of this game is no longer there.';
      this.attach(reopened);
      this.edited = true;
    }
    const { document } = this;
    if (!document) return 'This position is not from a game, so there is no text to write to.';
    if (!(await ensureEditable(document))) return 'Reopen the file in its own encoding first.';
    if (writing.type === 'comment' && !(await canEncode(document, writing.text))) {
      return `The file's encoding, ${document.encoding}, cannot hold every character of this comment. Save the file as UTF-8 first.`;
    }
    this.catchUp();
    const { place, source } = session;
    if (positionId !== session.positionId || !place.game || !source) return CHANGED_MEANWHILE;
    const { version } = document;
    const change = await inBackground(document, changeFor(place, place.game, writing));
    if (!change || document.version !== version) return CHANGED_MEANWHILE;
    if ('error' in change) return change.error;
    if (change.edits.length === 0) return undefined;

    this.writing = true;
    const applied = await applyGameEdits(document, source.offset, change.edits).finally(() => {
      this.writing = false;
    });
    await readAllAhead(document, document.positionAt(this.anchor.offset));
    this.catchUp();
    this.reveal();
    return applied ? undefined : 'VS Code did not allow the edit. The file may be read-only.';
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.attach(undefined);
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private onChange(document: vscode.TextDocument): void {
    if (document !== this.document) return;
    this.edited = true;
    this.schedule();
  }

  private onCursor(editor: vscode.TextEditor, byUser: boolean): void {
    if (this.writing) return;
    this.moved = { editor, byUser };
    this.schedule();
  }

  /** A hidden board does no work, and catches up when it is shown. */
  private schedule(): void {
    clearTimeout(this.timer);
    if (!this.isVisible()) return;
    this.timer = setTimeout(() => this.catchUpInSlices(), this.edited ? settlingMs(this.session.place.game) : 0);
  }

  private async catchUpInSlices(): Promise<void> {
    const { timer, document, moved } = this;
    if (this.edited && document) await readAllAhead(document, document.positionAt(this.anchor.offset));
    if (moved) await readAllAhead(moved.editor.document, moved.editor.selection.active);
    if (this.timer === timer) this.catchUp();
  }

  private readAgain(document: vscode.TextDocument): void {
    const { place } = this.session;
    const placed = gameAtOffset(document, this.anchor.offset);
    if (!placed?.game.start) {
      const { start, moves } = historyOf(place);
      this.showAlone(placeOf(start.playAll(moves)));
      return;
    }
    const likely = moveAt(placed.game, this.anchor.offset - placed.offset);
    this.showGame(document, placed, findAgain(place, placed.game, placed.game.start, likely));
  }

  private showGame(document: vscode.TextDocument, { game, offset, index }: IndexedGame, place: Place): void {
    const report = this.reports.get(game) ?? currentReport(document, offset, game);
    this.reports.set(game, report);
    this.attach(document);
    this.alone = undefined;
    this.session.show(place, { uri: document.uri.toString(), offset, index, count: gamesOf(document).count, report });
    this.mark();
  }

  private attach(document: vscode.TextDocument | undefined): void {
    if (document === this.document) return;
    this.anchoring?.dispose();
    this.anchoring = document && followAnchors(document, () => [this.anchor]);
    this.document = document;
  }

  private mark(): void {
    const { document } = this;
    const { place, source } = this.session;
    if (!document || !source || !place.game) return;
    const { node } = place;
    this.anchor = { offset: source.offset + (node?.start ?? skipSpaces(place.game.text, 0)), lost: false };
    this.cursor.highlight(node && { document, start: source.offset + node.start, end: source.offset + node.end });
  }
}

async function reopen(uri: string): Promise<vscode.TextDocument | undefined> {
  const open = vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri);
  // Opening an untitled file that has gone would make a new, empty one.
  if (open || uri.startsWith('untitled:')) return open;
  try {
    return await vscode.workspace.openTextDocument(vscode.Uri.parse(uri, true));
  } catch {
    return undefined;
  }
}

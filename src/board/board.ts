import type { History } from '../chess/history';
import type { Position } from '../chess/position';
import type { Document } from '../language/document';
import { readAllAhead } from '../language/document-games';
import { type Located, locate } from '../language/locate';
import { Debouncer } from '../text/debouncer';
import type { Editor } from './editor';
import { resumeExercise } from './exercise/requests';
import { showHome } from './games/requests';
import { type CursorCause, followsCursor } from './mode';
import { findAgain, goToNode, playEach, positionOf } from './place';
import type { Preferences, WebviewMessage } from './protocol';
import { handleRequest } from './requests';
import type { SavedDraft, SavedState } from './saved-state';
import type { BoardEngines } from './search/searches';
import { Session } from './session';
import { parseUciLine } from './view/notation';

/** A text cursor that has moved. Its offset is read when it is needed, since edits may shift it meanwhile. */
export interface Cursor {
  readonly document: Document;
  offset(): number;
  readonly cause: CursorCause;
}

/** A position to show, and the place in a text where it was found. */
export interface Target extends History {
  readonly text?: { readonly document: Document; readonly version: number; readonly found: Located };
}

/** A line in UCI from a game's first position, and how to show it. The game need not hold the line. */
export interface WantedLine {
  readonly moves: readonly string[];
  readonly preferences?: Partial<Preferences>;
}

/**
 * The way in to an open board. Whatever happens is handled one thing at a time, and each finds the session in step
 * with the text and the cursor.
 */
export class Board {
  private readonly session: Session;
  private queue: Promise<unknown> = Promise.resolve();
  private cursor?: Cursor;
  private readonly updates = new Debouncer<void>(() => this.run(() => {}), 0);

  constructor(editor: Editor, engines: BoardEngines, preferences: Preferences, drafts: readonly SavedDraft[] = []) {
    this.session = new Session(editor, engines, preferences, drafts, () => this.updateSoon());
  }

  get drafts(): readonly SavedDraft[] {
    return this.session.drafts.saved;
  }

  async position(): Promise<Position> {
    await this.run(() => {});
    return positionOf(this.session.place);
  }

  /** Where the board's move starts in its document, or else its game. */
  get offset(): number | undefined {
    const { subject } = this.session;
    return subject.kind === 'game' ? subject.bookmark.offset : undefined;
  }

  receive(message: WebviewMessage): Promise<void> {
    return this.run(() => handleRequest(this.session, message, (next) => this.run(next)));
  }

  restore(state: SavedState): Promise<void> {
    return this.run(async () => {
      await this.session.restore(state);
      if (state.exercise) await resumeExercise(this.session, state.exercise);
    });
  }

  /** Shows the board's own file: at `offset`, or else its first game, with the list if there are more. */
  showHome(offset?: number): Promise<void> {
    return this.run(async () => {
      const { session } = this;
      const document = session.editor.home?.document;
      if (document && offset !== undefined) this.cursor = { document, offset: () => offset, cause: 'hand' };
      await this.goToCursor();
      if (!session.source) await showHome(session);
    });
  }

  /** With `moveCursor`, a move of a game gets the text cursor too, as it does when the board steps onto it. */
  show({ text, ...written }: Target, moveCursor: boolean): Promise<void> {
    return this.run(() => {
      // If the text changed while a question was open, the ranges are stale but the position is still the one meant.
      if (!text || text.document.version !== text.version) return this.session.showAlone(written);
      this.showFound(text.document, text.found, true);
      if (moveCursor) this.session.moveCursor();
    });
  }

  /** Follows the board's game as far as it has the line, and explores the rest. */
  showLine({ moves, preferences = {} }: WantedLine): Promise<void> {
    return this.run(() => {
      const { session } = this;
      const { start, game } = session.place;
      session.moveTo(playEach({ start, game }, parseUciLine(start, moves) ?? []));
      session.moveCursor();
      session.prefer(preferences);
    });
  }

  followCursor(cursor: Cursor): void {
    // One click can arrive as a move of the cursor and as a change of tab, in either order. The stronger cause counts.
    const earlier = this.cursor?.document === cursor.document ? this.cursor.cause : 'tab';
    this.cursor = { ...cursor, cause: earlier === 'hand' || cursor.cause === 'tab' ? earlier : cursor.cause };
    this.updateSoon();
  }

  searchToDepth(depth: number): Promise<void> {
    return this.run(() => this.session.searchToDepth(depth));
  }

  setVisible(isVisible: boolean): Promise<void> {
    return this.run(() => this.session.setVisible(isVisible));
  }

  /** For when the engine or its settings have changed. */
  restartEngine(): Promise<void> {
    return this.run(() => {
      this.session.panels.restartEngines();
      this.session.publish();
    });
  }

  reviewsChanged(): void {
    this.session.reviews.forget();
    this.updateSoon();
  }

  dispose(): void {
    this.updates.dispose();
    this.session.dispose();
    // Work that is under way may yet start an exercise or follow a document.
    void this.queue.then(() => this.session.dispose());
  }

  private run(work: () => void | Promise<void>): Promise<void> {
    const { session } = this;
    const done = this.queue
      .then(async () => {
        if (!session.isDisposed) await session.readAgain();
        if (!session.isDisposed) await this.goToCursor();
        if (!session.isDisposed) await work();
      })
      .catch((error: Error) => session.warn(`That failed: ${error.message}`));
    this.queue = done;
    return done;
  }

  /** A hidden board does no work. After an edit, a very large game is read again only at a pause in the typing. */
  private updateSoon(): void {
    const { source, isVisible, isDisposed } = this.session;
    this.updates.cancel();
    if (!isVisible || isDisposed) return;
    const isEdited = source && source.version !== source.document.version;
    this.updates.schedule(undefined, isEdited ? 20 + Math.min(600, source.game.text.length / 1000) : 0);
  }

  private async goToCursor(): Promise<void> {
    const { cursor } = this;
    this.cursor = undefined;
    const { home } = this.session.editor;
    if (home && home.document !== cursor?.document) return;
    if (!cursor || cursor.document.isClosed || !followsCursor(this.session.mode, cursor.cause)) return;
    await readAllAhead(cursor.document, cursor.offset());
    const found = locate(cursor.document, cursor.offset());
    if (found && !('error' in found)) this.showFound(cursor.document, found, cursor.cause === 'hand');
  }

  /** If the board is exploring from the move that was found, it goes back to that move only `byUser`. */
  private showFound(document: Document, { start, moves, game: placed }: Located, byUser: boolean): void {
    const { session } = this;
    if (!placed) {
      session.showAlone({ start, moves }, { isInText: true, byUser });
      return;
    }
    const { game, node } = placed;
    const isSameGame = session.isShowing(document, placed.index);
    // A game can be parsed again although it has not changed.
    const place = !isSameGame
      ? { start, game }
      : session.place.game === game
        ? session.place
        : findAgain(session.place, game, start);
    if (!isSameGame || place.node !== node || byUser) session.showGame(document, placed, goToNode(place, node));
  }
}

import { makeFen } from '../chess/fen/fen';
import type { History } from '../chess/history';
import { Position } from '../chess/position';
import type { Document } from '../language/document';
import { gameAtOffset, type IndexedGame, readAllAhead } from '../language/document-games';
import { type Shape, shapesOf } from '../pgn/commands';
import { moveAt } from '../pgn/tree';
import { CommentDrafts } from './edit/drafts';
import { UndoStack } from './edit/undo';
import type { Editor } from './editor';
import { type LooseShapes, looseMode, type Mode, type Subject } from './mode';
import { Panels } from './panels';
import {
  findAgain,
  isExploring,
  isSameLine,
  type Place,
  placeOf,
  playEach,
  positionOf,
  returnToWritten,
} from './place';
import type { Notice, Preferences } from './protocol';
import { Reviews } from './reviews';
import {
  makeSavedState,
  parsePreferences,
  restorePlace,
  restoreShapes,
  type SavedDraft,
  type SavedState,
} from './saved-state';
import type { BoardEngines, Searches } from './search/searches';
import { BookmarkFollower, bookmarkGame, type Source, sourceOf } from './source';
import { ViewSender } from './view/page';
import { PARTS, viewOf } from './view/parts';

/** The one owner of an open board's state. Each change reaches the engine, the page and the text through `publish`. */
export class Session {
  readonly panels: Panels;
  readonly reviews: Reviews;
  readonly drafts: CommentDrafts;
  readonly undoStack = new UndoStack();
  /** Changed by `enter`. */
  mode: Mode = looseMode({ start: Position.start(), moves: [] }, true);
  /** Changes whenever the board shows another position. */
  positionId = 0;
  isVisible = false;
  /** Work that was under way may end after this. It must then start no search, and leave the closed panel alone. */
  isDisposed = false;

  private readonly sender: ViewSender;
  private readonly follower: BookmarkFollower;
  /** What `positionId` stands for. */
  private published?: Place;

  constructor(
    readonly editor: Editor,
    readonly engines: BoardEngines,
    public preferences: Preferences,
    drafts: readonly SavedDraft[],
    /** Told when the text of the board's game may have changed. */
    onEdit: () => void,
  ) {
    this.drafts = new CommentDrafts(drafts);
    this.reviews = new Reviews(editor);
    this.sender = new ViewSender(
      (part) => viewOf(this, part),
      (message) => editor.post(message),
    );
    this.panels = new Panels(
      editor,
      engines,
      (part) => this.sender.sendSoon(part),
      ({ message }) => this.warn(message),
    );
    this.follower = new BookmarkFollower(
      () => [this.game?.bookmark ?? [], this.drafts.bookmarks, this.undoStack.bookmarks, this.reviews.bookmarks].flat(),
      (document) => document === this.source?.document && onEdit(),
    );
  }

  get searches(): Searches {
    return this.panels.searches;
  }

  get subject(): Subject {
    return 'behind' in this.mode ? this.mode.behind : this.mode;
  }

  get place(): Place {
    return this.subject.place;
  }

  get source(): Source | undefined {
    return this.game?.source;
  }

  /** Where the pieces are, which an exercise or a selected node of the search tree takes away from `place`. */
  get onBoard(): Place {
    const { mode } = this;
    return mode.kind === 'exercise'
      ? mode.exercise.place
      : playEach(this.place, this.searches.tree?.selected?.path ?? []);
  }

  private get game() {
    return this.subject.kind === 'game' ? this.subject : undefined;
  }

  /** Whether a place is in the game that is being analysed, and so has text to write to. */
  isInText(place: Place): boolean {
    return this.mode.kind === 'game' && !isExploring(place);
  }

  shapesAt(place: Place): readonly Shape[] {
    if (place.game && this.isInText(place)) return shapesOf(place.node ?? place.game.mainLine);
    return this.subject.shapes.get(makeFen(positionOf(place))) ?? [];
  }

  /** Answers a page that has just loaded. */
  greet(): void {
    this.sender.reset();
    this.publish();
  }

  notify(notice: Notice): void {
    this.editor.post({ type: 'notice', notice, positionId: this.positionId });
  }

  warn(cause: string | undefined): void {
    if (cause) this.notify({ kind: 'warning', text: cause });
  }

  isShowing(document: Document, index: number): boolean {
    return this.source?.document.uri === document.uri && this.source.index === index;
  }

  /** The one way from a mode to another. It ends an exercise, and gives back the text that this covered. */
  enter(mode: Mode): void {
    const old = this.mode;
    this.mode = mode;
    if (old.kind === 'exercise') old.exercise.dispose();
    if (this.isDisposed) return;
    const document = this.source?.document;
    if (mode.kind === 'exercise' && document) this.editor.cover(document);
    else if (old.kind === 'exercise' && old.behind.kind === 'game') this.editor.uncover(old.behind.source.document);
    this.publish();
  }

  /** Shows another place in the same game, or from the same position. */
  moveTo(place: Place): void {
    this.subject.place = place;
    this.publish();
  }

  /** As `moveTo`, and takes the text cursor along. */
  goTo(place: Place): void {
    this.moveTo(place);
    this.moveCursor();
  }

  showGame(document: Document, placed: IndexedGame, place: Place): void {
    const isSame = this.isShowing(document, placed.index);
    if (!isSame) this.published = undefined;
    this.enter(this.gameMode(document, placed, place, isSame ? this.subject.shapes : new Map()));
    this.follower.follow(document);
  }

  /** Shows a position from no game. If the board has explored from it, it goes back only when the user asks. */
  showAlone(written: History, { isInText = false, byUser = true } = {}): void {
    const { subject } = this;
    if (subject.kind !== 'loose' || !isSameLine(placeOf(subject.written), placeOf(written))) {
      this.published = undefined;
      this.enter(looseMode(written, isInText));
    } else if (byUser)
      this.enter(looseMode(written, isInText, returnToWritten(subject.place, written), subject.shapes));
  }

  /** Reads the board's game again if its text or its review has changed. `document` may be its file, opened anew. */
  async readAgain(document = this.source?.document): Promise<void> {
    if (!this.game || !document || document.isClosed) return;
    const { source, bookmark, shapes, deletedAt } = this.game;
    const isCurrent = document === source.document && document.version === source.version;
    if (isCurrent && this.reviews.isCurrent(source.game)) return;
    await readAllAhead(document, bookmark.offset);
    const placed = gameAtOffset(document, bookmark.offset);
    if (!placed?.game.start) return this.showAlone({ start: positionOf(this.place), moves: [] }, { isInText: true });
    const likely = moveAt(placed.game, bookmark.offset - placed.offset);
    const place = findAgain(this.place, placed.game, placed.game.start, likely);
    const subject = { ...this.gameMode(document, placed, place, shapes), deletedAt };
    if ('behind' in this.mode) this.mode.behind = subject;
    else this.mode = subject;
    this.publish();
    this.follower.follow(document);
  }

  async restore(state: SavedState): Promise<void> {
    const { source } = state;
    const document = source && (await this.editor.openDocument(source.uri));
    if (document && source) await readAllAhead(document, source.offset);
    const placed = document && source && gameAtOffset(document, source.offset);
    const place = restorePlace(state, placed?.game);
    const shapes = restoreShapes(state);
    if (!document || !placed || !place.game)
      return this.enter(looseMode({ start: place.start, moves: [] }, false, place, shapes));
    this.enter(this.gameMode(document, placed, place, shapes));
    this.follower.follow(document);
  }

  /** Puts the text cursor on the board's move. */
  moveCursor(): void {
    if (this.game) this.editor.moveCursor(this.game.source.document, this.game.bookmark.offset);
  }

  prefer(preferences: Partial<Preferences>): void {
    if (preferences.engine === 'paused') this.searches.depths?.stop();
    this.preferences = parsePreferences(preferences, this.preferences);
    this.publish();
  }

  setVisible(isVisible: boolean): void {
    this.isVisible = isVisible;
    this.publish();
  }

  searchToDepth(depth: number): void {
    this.enter(this.subject);
    this.editor.trackSearch(this.searches.searchToDepth(this.place, depth));
    this.prefer({ tab: 'depths' });
  }

  publish(): void {
    if (this.isDisposed) return;
    const { mode, subject, preferences, source, published, editor } = this;
    const exercise = mode.kind === 'exercise' ? mode.exercise : undefined;
    const { place } = exercise ?? subject;
    // Two lines of a game can have the same moves.
    const isOtherMove = published?.game === place.game && published?.node !== place.node;
    if (!published || isOtherMove || !isSameLine(published, place)) this.positionId++;
    this.published = place;
    this.markMove();
    const watched = this.isVisible && mode === subject;
    this.panels.follow({ id: this.positionId, place, preferences, watched, seconds: editor.analysisSeconds() }, source);
    this.sender.send(PARTS);
    const origin = source && { uri: source.document.uri, offset: source.offset };
    const rest = { preferences, source: origin, drafts: this.drafts.saved, exercise: exercise?.saved };
    editor.post({ type: 'save', state: makeSavedState(subject.place, subject.shapes, rest) });
  }

  dispose(): void {
    this.isDisposed = true;
    if (this.mode.kind === 'exercise') this.mode.exercise.dispose();
    this.sender.close();
    this.panels.dispose();
    this.follower.dispose();
  }

  private gameMode(document: Document, placed: IndexedGame, place: Place, shapes: LooseShapes) {
    const report = this.reviews.reportOf(document, placed);
    if (this.source && this.source.game.text !== placed.game.text) this.editor.post({ type: 'game-changed' });
    const source = sourceOf(document, placed, report, this.source);
    return { kind: 'game', source, place, shapes, bookmark: bookmarkGame(document, placed) } as const;
  }

  private markMove(): void {
    const { game } = this;
    if (!game) return void this.editor.highlight(undefined);
    const { source, place } = game;
    const { document, offset } = source;
    // After an edit the game's offsets are stale until it is read again, and only the bookmark is right.
    if (source.version !== document.version) return;
    const move = place.node && { document, start: offset + place.node.start, end: offset + place.node.end };
    game.bookmark = { ...bookmarkGame(document, source), ...(move && { offset: move.start }) };
    this.editor.highlight(move);
  }
}

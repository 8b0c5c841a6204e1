import type { GameReport } from '../analysis/report';
import { makeFen } from '../chess/fen/fen';
import type { History } from '../chess/history';
import type { Color } from '../chess/piece';
import { Position } from '../chess/position';
import type { Engine } from '../engine/engine';
import type { Document, Subscription } from '../language/document';
import { gameAtOffset, type IndexedGame, readAllAhead } from '../language/document-games';
import { type Shape, shapesOf } from '../pgn/commands';
import type { Game } from '../pgn/game';
import { moveAt } from '../pgn/tree';
import type { Steps } from '../text/steps';
import { Explorer } from './collection/explorer';
import { RepertoireNote } from './collection/repertoire-note';
import { CommentDrafts } from './edit/drafts';
import { UndoStack } from './edit/undo';
import type { Editor } from './editor';
import type { Exercise } from './exercise/exercise';
import { findAgain, isExploring, isSameLine, type Place, placeOf, positionOf, returnToWritten } from './place';
import type { BoardView, Notice, Preferences } from './protocol';
import {
  makeSavedState,
  parsePreferences,
  restorePlace,
  restoreShapes,
  type SavedDraft,
  type SavedState,
} from './saved-state';
import { type BoardEngines, Searches } from './search/searches';
import { type Bookmark, BookmarkFollower, bookmarkGame, type Source, sourceOf } from './source';
import { shapeView } from './view/notation';
import { ViewSender } from './view/page';
import { positionView } from './view/position';

const PARTS = [
  'preferences',
  'position',
  'game',
  'review',
  'reviewing',
  'engine',
  'depths',
  'tree',
  'explorer',
  'repertoire',
  'exercise',
] as const;

/** The one owner of an open board's state. Each change reaches the engine, the page and the text through `publish`. */
export class Session {
  readonly searches: Searches;
  readonly explorer: Explorer;
  readonly repertoire: RepertoireNote;
  readonly drafts: CommentDrafts;
  readonly undoStack = new UndoStack();
  place: Place = { start: Position.start() };
  /** Absent for a position that belongs to no game. */
  source?: Source;
  exercise?: Exercise;
  /** Changes whenever the board shows another position. */
  positionId = 0;
  /** The position on which deleting a variation left the board. */
  deletedAt?: number;
  isVisible = false;

  private readonly sender: ViewSender;
  private readonly follower: BookmarkFollower;
  private readonly subscriptions: Subscription[];
  /** The side to which an exercise last turned the board. */
  private turnedTo?: Color;
  /** On the board's move. */
  private bookmark?: Bookmark;
  /** A position from no game, as it was given. */
  private written?: History;
  /** What `positionId` stands for. */
  private published?: Place;
  /** By FEN, the shapes on positions that have no text to hold them. */
  private looseShapes = new Map<string, readonly Shape[]>();
  private reports = new WeakMap<Game, GameReport>();
  private readonly underReview = new Set<Bookmark>();

  constructor(
    readonly editor: Editor,
    private readonly engines: BoardEngines,
    public preferences: Preferences,
    drafts: readonly SavedDraft[],
    /** Told when the text of the board's game may have changed. */
    onEdit: () => void,
  ) {
    this.drafts = new CommentDrafts(drafts);
    this.sender = new ViewSender(
      (part) => this.viewOf(part),
      (message) => editor.post(message),
    );
    this.searches = new Searches(engines, (part) => this.sender.sendSoon(part));
    const { collection } = editor;
    this.explorer = new Explorer(collection, () => this.sender.sendSoon('explorer'));
    this.repertoire = new RepertoireNote(
      collection,
      () => this.sender.sendSoon('repertoire'),
      ({ message }) => this.warn(message),
    );
    this.subscriptions = [
      collection.onDidChangeProgress(() => this.sender.sendSoon('explorer')),
      collection.onDidChange(() => {
        this.explorer.refresh();
        this.repertoire.refresh();
      }),
    ];
    this.follower = new BookmarkFollower(
      () => [this.bookmark ?? [], this.drafts.bookmarks, this.undoStack.bookmarks, [...this.underReview]].flat(),
      (document) => document === this.source?.document && onEdit(),
    );
  }

  /** Where the pieces are, which during an exercise is not the board's own place. */
  get onBoard(): Place {
    return this.exercise?.place ?? this.place;
  }

  /** Whether the position is one of the game's, and so has text to write to. */
  get inText(): boolean {
    return this.source !== undefined && !isExploring(this.place) && !this.exercise;
  }

  get shapes(): readonly Shape[] {
    const { game, node } = this.place;
    if (game && this.inText) return shapesOf(node ?? game.mainLine);
    return this.looseShapes.get(makeFen(positionOf(this.onBoard))) ?? [];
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

  /** Shows another place in the same game, or from the same position. */
  moveTo(place: Place): void {
    this.place = place;
    this.publish();
  }

  showGame(document: Document, placed: IndexedGame, place: Place): void {
    this.endExercise();
    if (!this.isShowing(document, placed.index)) this.leave();
    this.attach(document, placed, place);
  }

  /** Shows a position from no game. If the board has explored from it, it goes back only when the user asks. */
  showAlone(written: History, byUser = true): void {
    const isSame = this.written && isSameLine(placeOf(this.written), placeOf(written));
    if (isSame && !byUser) return;
    const place = isSame ? returnToWritten(this.place, written) : placeOf(written);
    this.endExercise();
    if (!isSame) this.leave();
    this.written = written;
    this.moveTo(place);
  }

  /** Reads the board's game again if its text or its review has changed. `document` may be its file, opened anew. */
  async readAgain(document = this.source?.document): Promise<void> {
    const { source, bookmark } = this;
    if (!source || !bookmark || !document || document.isClosed) return;
    const isCurrent = document === source.document && document.version === source.version;
    if (isCurrent && this.reports.has(source.game)) return;
    await readAllAhead(document, bookmark.offset);
    const placed = gameAtOffset(document, bookmark.offset);
    if (!placed?.game.start) return this.showAlone({ start: positionOf(this.place), moves: [] });
    const likely = moveAt(placed.game, bookmark.offset - placed.offset);
    this.attach(document, placed, findAgain(this.place, placed.game, placed.game.start, likely));
  }

  /** For when the reviews have changed. `readAgain` shows the new one. */
  forgetReports(): void {
    this.reports = new WeakMap();
  }

  async restore(state: SavedState): Promise<void> {
    const { source } = state;
    const document = source && (await this.editor.openDocument(source.uri));
    if (document && source) await readAllAhead(document, source.offset);
    const placed = document && source && gameAtOffset(document, source.offset);
    const place = restorePlace(state, placed?.game);
    this.looseShapes = restoreShapes(state);
    if (document && placed && place.game) return this.attach(document, placed, place);
    this.written = { start: place.start, moves: [] };
    this.moveTo(place);
  }

  /** Puts the text cursor on the board's move. */
  moveCursor(): void {
    if (this.source && this.bookmark) this.editor.moveCursor(this.source.document, this.bookmark.offset);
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

  setLooseShapes(shapes: readonly Shape[]): void {
    this.looseShapes.set(makeFen(positionOf(this.onBoard)), shapes);
    this.publish();
  }

  searchToDepth(depth: number): void {
    this.endExercise();
    this.editor.trackSearch(this.searches.searchToDepth(this.place, depth));
    this.prefer({ tab: 'depths' });
  }

  async review(): Promise<void> {
    const { source } = this;
    if (!source || this.isUnderReview()) return;
    const bookmark = bookmarkGame(source.document, source);
    this.underReview.add(bookmark);
    this.publish();
    await this.editor.review(source.document, bookmark.offset).finally(() => {
      this.underReview.delete(bookmark);
      this.sender.sendSoon('reviewing');
    });
  }

  startExercise(make: (engine: Engine, onChange: () => void) => Exercise): void {
    const exercise = make(this.engines.board, () => this.publish());
    this.dropExercise();
    this.searches.depths?.stop();
    this.exercise = exercise;
    this.publish();
  }

  /** Gives back the text that a drill covered. The caller publishes. */
  endExercise(): void {
    if (this.exercise) this.editor.uncover();
    this.dropExercise();
  }

  private dropExercise(): void {
    this.exercise?.dispose();
    this.exercise = this.turnedTo = undefined;
  }

  publish(): void {
    const orientation = this.exercise?.side;
    if (orientation && orientation !== this.turnedTo) this.preferences = { ...this.preferences, orientation };
    this.turnedTo = orientation;
    const { onBoard: place, preferences, source, published, editor } = this;
    // Two lines of a game can have the same moves.
    const isOtherMove = published?.game === place.game && published?.node !== place.node;
    if (!published || isOtherMove || !isSameLine(published, place)) this.positionId++;
    this.published = place;
    this.markMove();
    const watched = this.isVisible && !this.exercise;
    this.searches.follow({ id: this.positionId, place, preferences, watched, seconds: editor.analysisSeconds() });
    const { tab, player, side } = preferences;
    this.explorer.follow(
      watched && tab === 'explorer' ? { positionId: this.positionId, place, player, side } : undefined,
    );
    this.repertoire.follow(source);
    this.sender.send(PARTS);
    const origin = source && { uri: source.document.uri, offset: source.offset };
    const state = makeSavedState(this.place, preferences, origin, this.looseShapes, this.drafts.saved);
    editor.post({ type: 'save', state });
  }

  dispose(): void {
    this.dropExercise();
    this.sender.close();
    this.searches.dispose();
    this.follower.dispose();
    this.explorer.follow(undefined);
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  /** Forgets what belonged to the game or the position that the board was on. */
  private leave(): void {
    this.source = this.bookmark = this.written = this.published = undefined;
    this.looseShapes = new Map();
  }

  private attach(document: Document, placed: IndexedGame, place: Place): void {
    const report = this.reports.get(placed.game) ?? this.editor.reportOf(document, placed);
    this.reports.set(placed.game, report);
    this.source = sourceOf(document, placed, report, this.source);
    this.moveTo(place);
    this.follower.follow(document);
  }

  private markMove(): void {
    const { source } = this;
    const { node } = this.place;
    // After an edit the game's offsets are stale until it is read again, and only the bookmark is right.
    if (source && source.version !== source.document.version) return;
    const move = source &&
      node && { document: source.document, start: source.offset + node.start, end: source.offset + node.end };
    this.bookmark = source && { ...bookmarkGame(source.document, source), ...(move && { offset: move.start }) };
    this.editor.highlight(move);
  }

  private isUnderReview(): boolean {
    const game = this.source && bookmarkGame(this.source.document, this.source);
    return [...this.underReview].some(({ uri, offset }) => uri === game?.uri && offset === game.offset);
  }

  private *viewOf(part: keyof BoardView): Steps<BoardView[keyof BoardView]> {
    const { exercise, source, place } = this;
    switch (part) {
      case 'preferences':
        return this.preferences;
      case 'position': {
        const shapes = [...(exercise?.shapes ?? []), ...this.shapes.map(shapeView)];
        const draft = source && this.drafts.get(source, place.node);
        // During an exercise the review would give the answer away.
        const view = positionView(this.onBoard, {
          id: this.positionId,
          report: exercise ? undefined : source?.report,
          shapes,
          draft,
        });
        if (!exercise) return view;
        return {
          ...view,
          canGoBack: false,
          canGoForward: false,
          legalMoves: exercise.takesAnswer ? view.legalMoves : [],
        };
      }
      case 'game':
        return source ? yield* source.list.viewAround(place.node) : null;
      case 'review':
        return source?.review ?? null;
      case 'reviewing':
        return this.isUnderReview();
      case 'explorer':
        return this.explorer.view();
      case 'repertoire':
        return this.repertoire.view(this.preferences.orientation);
      case 'exercise':
        return exercise?.view() ?? null;
      default:
        return exercise ? null : yield* this.searches.view(part);
    }
  }
}

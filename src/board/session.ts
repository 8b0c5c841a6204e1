import type { GameReport } from '../analysis/report';
import type { Color } from '../chess/piece';
import { type Shape, shapesOf } from '../pgn/commands';
import type { Steps } from '../text/steps';
import { Outbox } from './outbox';
import { isExploring, isSameLine, type Place } from './place';
import type { BoardView, HostMessage, Preferences, ReviewView } from './protocol';
import { Retry } from './retry';
import { makeSavedState, parsePreferences } from './saved-state';
import type { DepthSearch } from './search/depth-search';
import { type BoardEngines, Searches } from './search/searches';
import { MoveList } from './view/move-list';
import { positionView } from './view/position';
import { reviewView } from './view/review';
import { shapeView } from './view/shapes';

/** Where the board's game is, and what is known about it. */
export interface Source {
  readonly uri: string;
  readonly offset: number;
  readonly index: number;
  readonly count: number;
  /** The same object for as long as it holds. */
  readonly report: GameReport;
}

const PARTS = ['preferences', 'position', 'game', 'review', 'engine', 'depths', 'tree', 'retry'] as const;

/** The state of one open board. Every change to it reaches the engine and the webview through `publish`. */
export class Session {
  readonly searches: Searches;
  /** Changes whenever the board shows another position. */
  positionId = 0;
  source?: Source;
  retry?: Retry;
  private readonly outbox: Outbox;
  private shown?: Place;
  private list?: MoveList;
  private review: ReviewView | null = null;
  /** Shapes drawn on a position that has no text to hold them. */
  private sketch: readonly Shape[] = [];
  private visible = false;

  constructor(
    private readonly engines: BoardEngines,
    readonly post: (message: HostMessage) => void,
    /** How long the engine looks at each position. */
    private readonly seconds: () => number,
    public place: Place,
    public preferences: Preferences,
  ) {
    this.outbox = new Outbox((part) => this.viewOf(part), post);
    this.searches = new Searches(engines, (part) => this.outbox.sendSoon(part));
  }

  /** Where the pieces are, which during a retry is not the board's own place. */
  get onBoard(): Place {
    return this.retry?.place ?? this.place;
  }

  /** Whether the position is one of the game's, and so has text to write to. */
  get inText(): boolean {
    return this.place.game !== undefined && !isExploring(this.place) && !this.retry;
  }

  get shapes(): readonly Shape[] {
    const { game, node } = this.place;
    return game && this.inText ? shapesOf(node ?? game.mainLine) : this.sketch;
  }

  /** Answers a page that has just loaded. */
  greet(): void {
    this.outbox.reset();
    this.publish();
  }

  /** Shows a place in another game, or in none. A retry goes on only if `source` is the game it was in. */
  show(place: Place, source: Source | undefined): void {
    const { game } = place;
    if (source?.uri !== this.source?.uri || source?.index !== this.source?.index) this.shown = undefined;
    if (source?.report !== this.source?.report) this.review = source ? reviewView(source.report) : null;
    const kept = (['report', 'index', 'count'] as const).every((field) => this.list?.[field] === source?.[field]);
    if (!kept || this.list?.game !== game)
      this.list = game && source && new MoveList(game, source.report, source.index, source.count);
    this.source = source;
    this.moveTo(place);
  }

  /** Shows another place in the same game. */
  moveTo(place: Place): void {
    this.place = place;
    this.publish();
  }

  prefer(preferences: Partial<Preferences>): void {
    if (preferences.engine === 'paused') this.searches.depths?.stop();
    this.preferences = parsePreferences(preferences, this.preferences);
    this.publish();
  }

  setVisible(visible: boolean): void {
    this.visible = visible;
    this.publish();
  }

  setSketch(shapes: readonly Shape[]): void {
    this.sketch = shapes;
    this.publish();
  }

  searchToDepth(depth: number): DepthSearch {
    this.endRetry();
    const search = this.searches.searchToDepth(this.place, depth);
    this.prefer({ tab: 'depths' });
    return search;
  }

  startRetry(color: Color): void {
    if (!this.source) return;
    this.endRetry();
    this.searches.depths?.stop();
    this.retry = new Retry(this.engines.board, this.place, this.source.report, color, () => this.publish());
    this.prefer({ orientation: color });
  }

  /** The caller publishes. */
  endRetry(): void {
    this.retry?.dispose();
    this.retry = undefined;
  }

  publish(): void {
    const { onBoard: place, preferences, source, shown } = this;
    if (!shown || !isSameLine(shown, place)) {
      this.positionId++;
      this.sketch = [];
    }
    this.shown = place;
    const watched = this.visible && !this.retry;
    this.searches.follow({ id: this.positionId, place, preferences, watched, seconds: this.seconds() });
    this.outbox.send(PARTS);
    const state = makeSavedState(this.place, preferences, source && { uri: source.uri, offset: source.offset });
    this.post({ type: 'save', state });
  }

  dispose(): void {
    this.endRetry();
    this.outbox.close();
    this.searches.dispose();
  }

  private *viewOf(part: keyof BoardView): Steps<BoardView[keyof BoardView]> {
    const { retry } = this;
    switch (part) {
      case 'preferences':
        return this.preferences;
      case 'position': {
        const shapes = [...(retry?.shapes ?? []), ...this.shapes.map(shapeView)];
        const view = positionView(this.onBoard, this.positionId, this.source?.report, shapes);
        if (!retry) return view;
        return { ...view, canGoBack: false, canGoForward: false, legalMoves: retry.takesAnswer ? view.legalMoves : [] };
      }
      case 'game':
        return this.list ? yield* this.list.viewAround(this.place.node) : null;
      case 'review':
        return this.review;
      case 'retry':
        return retry?.view() ?? null;
      default:
        return retry ? null : yield* this.searches.view(part);
    }
  }
}

import type { Engine } from '../../engine/engine';
import type { Steps } from '../../text/steps';
import { historyOf, isSameLine, type Place, positionOf } from '../place';
import type { BoardView, Preferences } from '../protocol';
import { DepthSearch } from './depth-search';
import { type BoardEngine, type BoardHistory, LiveAnalysis } from './live-analysis';
import { type SearchTree, TreeOutline } from './tree-outline';

export interface BoardEngines extends BoardEngine {
  readonly searchTree: SearchTree;
  /** Another of the chosen engine, which the caller must dispose of. */
  create(): Engine;
}

/** What the board is showing, which decides what is searched. */
export interface Shown {
  readonly id: number;
  readonly place: Place;
  readonly preferences: Preferences;
  /** False while the panel is hidden, or the board is not analysing. */
  readonly watched: boolean;
  /** How long the engine looks at a position before it rests. 0 is for ever. */
  readonly seconds: number;
}

export type SearchPart = 'engine' | 'depths' | 'tree';

/** Shares the engine between the live lines, a search to depth and the search tree. */
export class Searches {
  depths?: DepthSearch;
  tree?: TreeOutline;
  readonly live: LiveAnalysis;
  private shown?: Shown;
  // Both last for one position.
  private threat = false;
  private deeper = false;

  constructor(
    private readonly engines: BoardEngines,
    private readonly onChange: (part: SearchPart) => void,
  ) {
    this.live = new LiveAnalysis(engines, () => onChange('engine'));
  }

  follow(shown: Shown): void {
    if (shown.id !== this.shown?.id) this.threat = this.deeper = false;
    this.shown = shown;
    this.update();
  }

  toggleThreat(): void {
    const position = this.shown && positionOf(this.shown.place);
    this.threat = !this.threat && position?.inCheck === false && position.legalMoves().length > 0;
    this.update();
  }

  goDeeper(): void {
    this.deeper = true;
    this.depths?.stop();
    this.update();
  }

  /** For when the engine or its settings have changed. */
  restart(): void {
    this.live.forget();
    this.update();
  }

  searchToDepth(place: Place, depth: number): DepthSearch {
    this.depths?.stop();
    this.live.forget();
    this.threat = this.deeper = false;
    this.depths = new DepthSearch(this.engines, place, depth, () => {
      this.update();
      this.onChange('depths');
      this.onChange('engine');
    });
    this.update();
    return this.depths;
  }

  *view(part: 'engine' | 'depths'): Steps<BoardView[SearchPart]> {
    if (part === 'depths') return this.depths?.view(this.searchedHere() ? this.shown?.id : undefined) ?? null;
    const live = yield* this.live.view();
    const view = live && this.isAnswered() ? { ...live, room: 1 } : live;
    if (!view || !this.depths?.running) return view;
    return { ...view, status: this.isAnswered() ? 'searching' : 'waiting' };
  }

  dispose(): void {
    this.shown = undefined;
    this.live.forget();
    this.depths?.stop();
    this.tree?.dispose();
  }

  private searchedHere(): boolean {
    return this.depths !== undefined && this.shown !== undefined && isSameLine(this.depths.place, this.shown.place);
  }

  /** The answer to "Search to Depth..." stands in for the live lines, until the user leaves it or asks for more. */
  private isAnswered(): boolean {
    const inSight = this.depths?.running || this.shown?.preferences.tab === 'depths';
    return inSight && this.searchedHere() && !this.threat && !this.deeper;
  }

  private update(): void {
    if (!this.shown) return;
    const { id, place } = this.shown;
    const history = { id, letters: place.game?.letters, ...historyOf(place) };
    this.updateLines(this.shown, history);
    this.updateTree(this.shown, history);
  }

  private updateLines({ preferences, watched, seconds }: Shown, history: BoardHistory): void {
    if (preferences.engine === 'hidden') {
      this.live.forget();
      return;
    }
    const answered = this.isAnswered();
    const runs = watched && preferences.engine === 'on' && !answered && !this.depths?.running;
    const limits = this.deeper || seconds <= 0 ? {} : { movetimeMs: Math.ceil(seconds * 1000) };
    this.live.follow({ history, lines: preferences.lines, threat: this.threat, limits: runs ? limits : undefined });
    if (answered && this.depths?.deepest) this.live.offer(this.depths.deepest);
  }

  private updateTree({ preferences, watched }: Shown, history: BoardHistory): void {
    const wanted = preferences.tab === 'tree';
    const current = this.tree?.history.id === history.id && this.tree.depth === preferences.treeDepth;
    if (wanted && current) return;
    this.tree?.dispose();
    const searchTree: SearchTree = (request, signal) => this.engines.searchTree(request, signal);
    this.tree =
      wanted && watched
        ? new TreeOutline(searchTree, history, preferences.treeDepth, () => this.onChange('tree'))
        : undefined;
  }
}

import type { Game } from '../pgn/game';
import { parseGameInSteps } from '../pgn/read/parse';
import type { Range } from '../text/edit';
import { finish, type Steps, shared } from '../text/steps';
import { pastedGames, pgnFences } from './embedded';
import { type Change, GameIndex, type Source } from './game-index';
import { pgnScanner, regionScanner } from './scanners';

/** How a document holds games: as its whole text, in Markdown fences, pasted amid plain text, or not at all. */
export type Layout = 'pgn' | 'markdown' | 'plain' | 'none';

/** A game, and the offset in its document from which the game's own ranges count. */
export interface PlacedGame {
  readonly offset: number;
  readonly game: Game;
}

/** Trees are large, so only the games in use are kept. */
const KEPT_GAMES = 16;

/** The games of a text that is being edited. It finds and parses them when asked, and no more than it must. */
export class DocumentGames {
  private index: GameIndex;
  private readonly recent = new Map<Range, () => Steps<Game>>();

  constructor(
    private readonly source: Source,
    readonly layout: Layout,
  ) {
    this.index = this.createIndex();
  }

  /** Scans the whole text. To do that a little at a time, use `scanPast`. */
  get count(): number {
    return this.index.count;
  }

  /** The same object for as long as no edit touches the game; its offsets follow the edits before it. */
  findSpan(index: number): Range | undefined {
    return this.index.spanAt(index);
  }

  spanAt(index: number): Range {
    const span = this.findSpan(index);
    if (!span) throw new RangeError(`There is no game ${index + 1}.`);
    return { start: span.start, end: span.end };
  }

  indexAt(offset: number): number | undefined {
    return this.index.indexAt(offset);
  }

  gameAt(index: number): PlacedGame {
    return finish(this.read(index));
  }

  /** `gameAt` in steps. */
  *read(index: number): Steps<PlacedGame> {
    const { start, end } = this.spanAt(index);
    const span = this.findSpan(index) as Range;
    const parsing = this.recent.get(span) ?? shared(parseGameInSteps(this.source.slice(start, end)));
    this.recent.delete(span);
    this.recent.set(span, parsing);
    if (this.recent.size > KEPT_GAMES) this.recent.delete(this.recent.keys().next().value as Range);
    return { offset: start, game: yield* parsing() };
  }

  /** After this, `indexAt` and `findSpan` are quick up to `offset`, or throughout if none is given. */
  scanPast(offset?: number): Steps<void> {
    return this.index.scanPast(offset);
  }

  /** Call it once the source has changed, with changes that are in order and count from the old text. */
  edit(changes: readonly Change[]): void {
    if (this.layout === 'pgn') this.index.edit(changes);
    else this.index = this.createIndex();
  }

  private createIndex(): GameIndex {
    if (this.layout === 'pgn') return new GameIndex(pgnScanner(this.source));
    const text = this.layout === 'none' ? '' : this.source.slice(0, Number.MAX_SAFE_INTEGER);
    return new GameIndex(regionScanner(text, this.layout === 'markdown' ? pgnFences(text) : pastedGames(text)));
  }
}

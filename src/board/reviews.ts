import type { GameReport } from '../analysis/report';
import type { Document } from '../language/document';
import type { PlacedGame } from '../language/document-games';
import type { Game } from '../pgn/game';
import type { Editor } from './editor';
import { type Bookmark, bookmarkGame, type Source } from './source';

/** The reports of the games that the board has shown, and the reviews that it has started. */
export class Reviews {
  private reports = new WeakMap<Game, GameReport>();
  private readonly running = new Set<Bookmark>();

  constructor(private readonly editor: Pick<Editor, 'reportOf' | 'review'>) {}

  get bookmarks(): readonly Bookmark[] {
    return [...this.running];
  }

  reportOf(document: Document, placed: PlacedGame): GameReport {
    const report = this.reports.get(placed.game) ?? this.editor.reportOf(document, placed);
    this.reports.set(placed.game, report);
    return report;
  }

  isCurrent(game: Game): boolean {
    return this.reports.has(game);
  }

  /** For when the reviews have changed. */
  forget(): void {
    this.reports = new WeakMap();
  }

  isRunning(source: Source | undefined): boolean {
    const game = source && bookmarkGame(source.document, source);
    return this.bookmarks.some(({ uri, offset }) => uri === game?.uri && offset === game.offset);
  }

  /** `onChange` is told of its start and its end. */
  async run(source: Source, onChange: () => void): Promise<void> {
    const bookmark = bookmarkGame(source.document, source);
    this.running.add(bookmark);
    onChange();
    await this.editor.review(source.document, bookmark.offset).finally(() => {
      this.running.delete(bookmark);
      onChange();
    });
  }
}

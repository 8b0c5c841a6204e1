// Where the board's game is in its document, and how places there are followed through edits.
import type { GameReport } from '../analysis/report';
import { type Anchor, followAnchors } from '../language/anchors';
import type { Document, Subscription } from '../language/document';
import { gamesOf, type IndexedGame, type PlacedGame } from '../language/document-games';
import { skipSpaces } from '../text/spacing';
import type { ReviewView } from './protocol';
import { MoveList } from './view/move-list';
import { reviewView } from './view/review';

/** The board's game as one version of its document holds it, with the views that last as long. */
export interface Source extends IndexedGame {
  readonly document: Document;
  readonly version: number;
  readonly report: GameReport;
  readonly list: MoveList;
  readonly review: ReviewView | null;
}

/** Keeps the views of `old` that still hold, so that an edit to another game sends the page nothing. */
export function sourceOf(document: Document, placed: IndexedGame, report: GameReport, old?: Source): Source {
  const { game, offset, index } = placed;
  const { count } = gamesOf(document);
  const same = old?.game === game && old.report === report ? old : undefined;
  const list =
    same?.index === index && same.list.count === count ? same.list : new MoveList(game, report, index, count);
  const review = same ? same.review : reviewView(game, report);
  return { game, offset, index, document, version: document.version, report, list, review };
}

/** An anchor that names its document. */
export interface Bookmark extends Anchor {
  readonly uri: string;
}

/** On the game's first character, which edits to its moves leave in place. */
export function bookmarkGame({ uri }: Document, { game, offset }: PlacedGame): Bookmark {
  return { uri, offset: offset + skipSpaces(game.text, 0), lost: false };
}

/** Carries bookmarks through the edits of their documents. That costs a copy of the text, so each is followed once. */
export class BookmarkFollower {
  private readonly following = new Map<Document, Subscription[]>();

  constructor(
    private readonly bookmarks: () => readonly Bookmark[],
    /** Called once the bookmarks have moved. */
    private readonly onEdit: (document: Document) => void,
  ) {}

  /** Also lets go of the documents that have no bookmark left. */
  follow(document: Document): void {
    const within = ({ uri }: Document) => this.bookmarks().filter((bookmark) => bookmark.uri === uri);
    this.release((other) => other !== document && (other.isClosed || within(other).length === 0));
    if (this.following.has(document)) return;
    const anchors = followAnchors(document, () => within(document));
    this.following.set(document, [anchors, document.onDidChange(() => this.onEdit(document))]);
  }

  dispose(): void {
    this.release(() => true);
  }

  private release(isDone: (document: Document) => boolean): void {
    for (const [document, subscriptions] of this.following) {
      if (!isDone(document)) continue;
      for (const subscription of subscriptions) subscription.dispose();
      this.following.delete(document);
    }
  }
}

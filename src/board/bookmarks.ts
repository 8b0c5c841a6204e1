import { type Anchor, followAnchors } from '../language/anchors';
import type { Document, Subscription } from '../language/document';
import type { PlacedGame } from '../language/document-games';
import { skipSpaces } from '../text/spacing';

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

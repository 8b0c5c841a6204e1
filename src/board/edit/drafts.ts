import { makeUci } from '../../chess/move';
import type { Document } from '../../language/document';
import type { Game, MoveNode } from '../../pgn/game';
import { movesTo } from '../../pgn/tree';
import type { SavedDraft } from '../saved-state';
import type { Source } from '../source';
import { type Bookmark, bookmarkGame } from '../source';

type Draft = SavedDraft & Bookmark & { readonly typedIn?: Document };

const tagsOf = ({ tags }: Game): string => tags.map(({ value }) => value).join('|');

const lineTo = (node: MoveNode | undefined): string =>
  movesTo(node)
    .map((move) => makeUci(move, true))
    .join(' ');

/** Comments that were typed and not yet saved. Each belongs to one move of one game, wherever edits carry that game. */
export class CommentDrafts {
  private drafts: Draft[];

  constructor(saved: readonly SavedDraft[]) {
    this.drafts = saved.map((draft) => ({ ...draft, lost: false }));
  }

  get bookmarks(): readonly Bookmark[] {
    return this.drafts;
  }

  get saved(): SavedDraft[] {
    return this.drafts
      .filter(({ lost }) => !lost)
      .map(({ uri, offset, tags, line, text }) => ({ uri, offset, tags, line, text }));
  }

  get(source: Source, node: MoveNode | undefined): string | undefined {
    return this.find(source, node)?.text;
  }

  set(source: Source, node: MoveNode | undefined, text: string | undefined): void {
    const { document, game } = source;
    const old = this.find(source, node);
    this.drafts = this.drafts.filter((draft) => draft !== old);
    if (text === undefined) return;
    this.drafts.push({
      ...bookmarkGame(document, source),
      typedIn: document,
      tags: tagsOf(game),
      line: lineTo(node),
      text,
    });
  }

  private find({ document, game, offset }: Source, node: MoveNode | undefined): Draft | undefined {
    return this.drafts.find((draft) => {
      const isInGame = draft.uri === document.uri && offset <= draft.offset && draft.offset < offset + game.text.length;
      // While a file is closed, another program can move its games unseen.
      return (
        isInGame &&
        !draft.lost &&
        (draft.typedIn === document || draft.tags === tagsOf(game)) &&
        draft.line === lineTo(node)
      );
    });
  }
}

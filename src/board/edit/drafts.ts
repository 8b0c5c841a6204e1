import { makeFen } from '../../chess/fen/fen';
import type { Document } from '../../language/document';
import type { Game } from '../../pgn/game';
import { movesOf, type Place } from '../place';
import type { SavedDraft } from '../saved-state';
import { type Bookmark, bookmarkGame, type Source } from '../source';
import { makeUciLine } from '../view/notation';

type Draft = SavedDraft & Bookmark & { readonly typedIn?: Document };

const tagsOf = ({ tags }: Game): string => tags.map(({ value }) => value).join('|');

const lineTo = (place: Place): string => makeUciLine(movesOf(place)).join(' ');

/** Comments that were typed and not yet saved. Each belongs to one move, wherever edits carry its game. */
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

  get(source: Source | undefined, place: Place): string | undefined {
    return this.find(source, place)?.text;
  }

  set(source: Source | undefined, place: Place, text: string | undefined): void {
    const old = this.find(source, place);
    this.drafts = this.drafts.filter((draft) => draft !== old);
    if (text === undefined) return;
    const home = source
      ? { ...bookmarkGame(source.document, source), typedIn: source.document, tags: tagsOf(source.game) }
      : { uri: '', offset: 0, lost: false, tags: makeFen(place.start) };
    this.drafts.push({ ...home, line: lineTo(place), text });
  }

  private find(source: Source | undefined, place: Place): Draft | undefined {
    return this.drafts.find((draft) => {
      if (!source) return draft.uri === '' && draft.tags === makeFen(place.start) && draft.line === lineTo(place);
      const { document, game, offset } = source;
      const isInGame = draft.uri === document.uri && offset <= draft.offset && draft.offset < offset + game.text.length;
      // While a file is closed, another program can move its games unseen.
      return (
        isInGame &&
        !draft.lost &&
        (draft.typedIn === document || draft.tags === tagsOf(game)) &&
        draft.line === lineTo(place)
      );
    });
  }
}

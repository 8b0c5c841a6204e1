// The Games tab: the games of the board's file, searched and sorted here and handed out a window at a time.
import { type Document, inBackground } from '../../language/document';
import { gamesOf } from '../../language/document-games';
import type { FileView, GameQuery } from '../protocol';
import type { Source } from '../source';
import { findGames, type ListedGame, listGames } from './listed-games';

/** Some screens' worth, so that the page has rows to show while it asks for the next. */
const WINDOW = 150;

const EVERY_GAME: GameQuery = { text: '', order: 'number', isReversed: false };

export class GameList {
  private document?: Document;
  /** The game that the board showed last, which a position from no game leaves as it is. */
  private index?: number;
  private isInSight = false;
  private query = EVERY_GAME;
  /** The row that the page has scrolled to. Until it says, that of the board's game. */
  private row?: number;
  private read?: { readonly version: number };
  private games?: readonly ListedGame[];
  /** False while the file is read for the first time. After an edit, the old list serves until the new one is whole. */
  private isWhole = false;
  private found?: readonly ListedGame[];

  constructor(
    /** The file that the board stays with, if it is that file's editor. */
    private readonly home: Document | undefined,
    private readonly onChange: () => void,
  ) {
    this.document = home;
  }

  follow(source: Source | undefined, isInSight: boolean): void {
    const document = source?.document ?? this.home;
    if (document !== this.document) {
      this.games = this.found = this.read = this.row = this.index = undefined;
      this.isWhole = false;
      this.query = EVERY_GAME;
    }
    if (!isInSight) this.row = undefined;
    this.document = document;
    this.index = source?.index ?? this.index ?? (document && gamesOf(document).findSpan(0) && 0);
    this.isInSight = isInSight;
    if (document && isInSight && this.read?.version !== document.version) void this.readGames(document);
  }

  list(query: GameQuery, row: number): void {
    if (JSON.stringify(query) !== JSON.stringify(this.query)) this.found = undefined;
    this.query = query;
    this.row = row;
  }

  /** The numbers of the games on one side of the board's, nearest first: as they are listed, or else as in the file. */
  *neighbours(by: 1 | -1): Generator<number> {
    const { document, index = -1 } = this;
    const found = this.games && this.foundGames(this.games);
    const row = found?.findIndex((game) => game.index === index) ?? -1;
    const isListed = found && (this.query.text || this.query.order !== 'number' || this.query.isReversed);
    if (isListed && (row >= 0 || this.isInSight)) {
      for (const game of by > 0 ? found.slice(row + 1) : found.slice(0, Math.max(0, row)).reverse()) yield game.index;
    } else
      for (let next = index + by; next >= 0 && document && gamesOf(document).findSpan(next); next += by) yield next;
  }

  view(): FileView | null {
    const { document, index, query, games } = this;
    if (!document) return null;
    const file = { uri: document.uri, isHome: this.home !== undefined, index, query };
    if (!games || !this.isInSight) return file;
    const found = this.foundGames(games);
    const current = found.findIndex((game) => game.index === index);
    const first = Math.max(0, Math.min((this.row ?? current) - WINDOW / 3, found.length - WINDOW));
    const rows = found.slice(first, first + WINDOW).map(({ row }) => row);
    return { ...file, list: { isWhole: this.isWhole, count: games.length, found: found.length, current, first, rows } };
  }

  private foundGames(games: readonly ListedGame[]): readonly ListedGame[] {
    this.found ??= findGames(games, this.query);
    return this.found;
  }

  private async readGames(document: Document): Promise<void> {
    const read = { version: document.version };
    this.read = read;
    const show = (games: readonly ListedGame[] | undefined, isWhole: boolean): void => {
      if (!games || this.read !== read || (this.isWhole && !isWhole)) return;
      [this.games, this.found, this.isWhole] = [games, undefined, isWhole];
      this.onChange();
    };
    const listing = listGames(document, (part) => show(part, false));
    show(await inBackground(document, listing), true);
  }
}

import { LRUCache } from 'lru-cache';
import type { Game } from '../pgn/game';
import { parseGameInSteps } from '../pgn/read/parse';
import type { Edit, Range } from '../text/edit';
import { finish, type Steps, shared } from '../text/steps';
import { type Document, dialectOf, inBackground } from './document';
import { GameIndex } from './game-index';
import { scannerFor } from './scanners';

/** A game, and the offset in its document from which the game's own ranges count. */
export interface PlacedGame {
  readonly offset: number;
  readonly game: Game;
}

export interface IndexedGame extends PlacedGame {
  readonly index: number;
}

const known = new WeakMap<Document, DocumentGames>();

/** The games of a PGN file, of Markdown `pgn` fences, or pasted into plain text. Ask again after each await. */
export function gamesOf(document: Document): DocumentGames {
  let games = known.get(document);
  if (!games) document.onDidChange((changes) => known.get(document)?.follow(changes));
  if (!games?.isCurrent) {
    games = new DocumentGames(document);
    known.set(document, games);
  }
  return games;
}

export const gameAtOffset = (document: Document, offset: number): IndexedGame | undefined =>
  finish(readGameAt(document, offset));

/** `gameAtOffset` in steps. */
export function* readGameAt(document: Document, offset: number): Steps<IndexedGame | undefined> {
  const games = gamesOf(document);
  yield* games.scanPast(offset);
  const index = games.indexAt(offset);
  return index === undefined ? undefined : { index, ...(yield* games.read(index)) };
}

/**
 * Finds and parses the game at `offset` without holding up the editor, so that asking for it straight afterwards costs
 * nothing. False if the text changed meanwhile.
 */
export async function readAhead(document: Document, offset: number): Promise<boolean> {
  const { version } = document;
  await inBackground(document, readGameAt(document, offset));
  return document.version === version && !document.isClosed;
}

/** As `readAhead`, for a caller that also needs the number of games. */
export async function readAllAhead(document: Document, offset: number): Promise<void> {
  await inBackground(document, gamesOf(document).scanPast());
  if (!document.isClosed) await readAhead(document, offset);
}

/** Trees are large, so only the games in use are kept. */
const KEPT_GAMES = 16;

/** The games of a text that is being edited. It finds and parses them when asked, and no more than it must. */
export class DocumentGames extends GameIndex {
  private readonly recent = new LRUCache<Range, () => Steps<Game>>({ max: KEPT_GAMES });
  private readonly dialect: string;
  private version: number;
  private hasLostTrack = false;

  constructor(private readonly document: Document) {
    super(scannerFor(document));
    this.dialect = dialectOf(document);
    this.version = document.version;
  }

  get isCurrent(): boolean {
    return this.version === this.document.version && this.dialect === dialectOf(this.document);
  }

  spanAt(index: number): Range {
    const span = this.findSpan(index);
    if (!span) throw new RangeError(`There is no game ${index + 1}.`);
    return { start: span.start, end: span.end };
  }

  textAt(index: number): string {
    const { start, end } = this.spanAt(index);
    return this.document.slice(start, end);
  }

  gameAt(index: number): PlacedGame {
    return finish(this.read(index));
  }

  /** `gameAt` in steps. */
  *read(index: number): Steps<PlacedGame> {
    const { start } = this.spanAt(index);
    const span = this.findSpan(index) as Range;
    const parsing = this.recent.get(span) ?? shared(parseGameInSteps(this.textAt(index), this.document));
    this.recent.set(span, parsing);
    return { offset: start, game: yield* parsing() };
  }

  /** Keeps what the changes did not touch. Where it cannot, it stays behind, and `gamesOf` starts afresh. */
  follow(changes: readonly Edit[]): void {
    // Only when changes run backwards do they all count from the old text.
    const inOrder = changes.toReversed();
    const isOrdered = inOrder.every(({ start }, index) => start >= (inOrder[index - 1]?.end ?? 0));
    if (this.version === this.document.version) return;
    this.hasLostTrack ||= this.document.layout !== 'pgn' || !isOrdered;
    if (this.hasLostTrack) return;
    this.edit(inOrder);
    this.version = this.document.version;
  }
}

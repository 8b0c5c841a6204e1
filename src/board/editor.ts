import type { GameReport } from '../analysis/report';
import type { Move } from '../chess/move';
import type { Color } from '../chess/piece';
import type { Position } from '../chess/position';
import type { Collection, GamePlace } from '../collection/collection';
import type { ProgressStore } from '../collection/practice/stored';
import type { Document } from '../language/document';
import type { PlacedGame } from '../language/document-games';
import type { Shape } from '../pgn/commands';
import type { Range } from '../text/edit';
import type { HostMessage } from './protocol';
import type { DepthSearch } from './search/depth-search';

export interface ExportedDiagram {
  readonly position: Position;
  /** The move that led to it. */
  readonly last?: Move;
  readonly shapes: readonly Shape[];
  readonly orientation: Color;
}

/** The file of a board that is that file's editor. Such a board shows no game from any other. */
export interface Home {
  readonly document: Document;
  /** The editor's own, which holds the edits made in the text too. */
  undo(direction: 'undo' | 'redo'): Promise<void>;
  /** Opens another file as a board, on the move at `offset`. */
  openOther(document: Document, offset: number): Promise<void>;
}

/** All that the board asks of the editor around it. Nothing here may give the focus to the text. */
export interface Editor {
  readonly home?: Home;
  /** Sends a message to the board's page. */
  post(message: HostMessage): void;
  /** How long the engine looks at each position. 0 is for ever. */
  analysisSeconds(): number;

  /** The workspace's games and repertoires. */
  readonly collection: Collection;
  /** Where the progress of drills outlasts a restart. */
  readonly practice: ProgressStore;
  /** Where a game of the collection starts in its document, as that is now. */
  findGame(place: GamePlace): Promise<{ document: Document; offset: number }>;

  /** Nothing if the file is no longer there. */
  openDocument(uri: string): Promise<Document | undefined>;
  createDocument(text: string): Promise<Document>;
  /** Shows a document beside the board. */
  showDocument(document: Document): Promise<void>;
  /** Puts the board in front of a document that is in sight, until `uncover` puts it beside that again. */
  cover(document: Document): void;
  uncover(document: Document): void;
  /** Why the document cannot be edited, or cannot hold `text`. */
  whyNotEditable(document: Document, text: string): Promise<string | undefined>;
  moveCursor(document: Document, offset: number): void;
  /** Marks the board's move in the text, or nothing. */
  highlight(move?: Range & { readonly document: Document }): void;

  /** The game's one review: from a search if there has been one, and else from its comments. */
  reportOf(document: Document, game: PlacedGame): GameReport;
  /** Settles when the review has ended. */
  review(document: Document, offset: number): Promise<void>;

  askDepth(position: Position): Promise<number | undefined>;
  /** Lets the user see and stop a search from outside the board. */
  trackSearch(search: DepthSearch): void;
  copy(text: string): Promise<void>;
  /** Asks where to save it. Gives the file's name, unless the user cancels. */
  saveDiagram(diagram: ExportedDiagram, beside?: Document): Promise<string | undefined>;
}

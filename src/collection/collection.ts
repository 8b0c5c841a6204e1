// What the board and the insights may ask about the games of a workspace. extension/collection/ answers.

import type { Whose } from '../analysis/players';
import type { Player } from '../analysis/roster';
import type { History } from '../chess/history';
import type { Move } from '../chess/move';
import type { Color } from '../chess/piece';
import type { Position } from '../chess/position';
import type { Subscription } from '../language/document';
import type { LineColumn } from '../text/line-column';
import type { GameFilter } from './filter';
import type { GameHeader } from './header';
import type { Tally } from './tally';

export interface MoveTally extends Tally {
  readonly move: Move;
  /** The average rating of those who played it, and the latest date, as far as games were listed and tell them. */
  readonly elo?: number;
  readonly lastDate?: string;
}

/** Where a game's text starts. */
export interface GamePlace extends LineColumn {
  readonly uri: string;
}

export interface GameText extends GamePlace {
  readonly text: string;
}

/** A game whose main line reaches a position. */
export interface FoundGame extends GamePlace {
  readonly header: GameHeader;
  /** The number of plies played before its first visit. */
  readonly ply: number;
}

/** A game counts once, at its first visit. */
export interface Exploration extends Tally {
  /** The most played first. */
  readonly moves: readonly MoveTally[];
  /** The latest of the games, and among those of one day the strongest. */
  readonly latest: readonly FoundGame[];
  /** Who was pooled under the player's name, and who was left out. */
  readonly note?: string;
}

/** Where a game stood in a repertoire for the last time, transpositions included. */
export interface Departure {
  /** Whose repertoire it is. */
  readonly side: Color;
  /** The number of plies played up to the last position that the repertoire has. */
  readonly ply: number;
  /** `side` chose another move, the opponent did, the repertoire's line ended, or the game has not left it. */
  readonly by: 'player' | 'opponent' | 'end-of-line' | 'nobody';
  /** One or two plain sentences that say all this. */
  readonly text: string;
  /** The place of that position in the repertoire's file. */
  readonly uri: string;
  readonly offset: number;
}

/** A move of a repertoire's own side, or a reply of the other side to which it has an answer. */
export interface PreparedMove {
  /** Whose repertoire it is. */
  readonly side: Color;
  readonly move: Move;
}

export interface Collection {
  /** From 0 to 1 while files are being indexed, and absent at other times. */
  readonly progress: number | undefined;
  /** The user's name, if the settings give it. */
  readonly player?: string;
  onDidChangeProgress(listener: () => void): Subscription;
  /** The games or a repertoire have changed, so answers may have. It fires at a pause in typing. */
  onDidChange(listener: () => void): Subscription;
  /** The first question starts the indexing. Each waits for the index to be up to date, unsaved edits included. */
  explore(position: Position, whose: Whose, latest: number): Promise<Exploration>;
  /** Those with the most games first. With `search`, only the names that hold it or are like it. */
  players(search: string | undefined, limit: number): Promise<Player[]>;
  /** With their copies, of which one may be the annotated one. */
  games(filter: GameFilter): Promise<GameText[]>;
  /** One for each repertoire that is set, the one that the game followed further first. It needs no index. */
  departures(game: History): Promise<Departure[]>;
  /** From both repertoires. It needs no index. */
  prepared(position: Position): Promise<PreparedMove[]>;
  /** The side whose repertoire a file belongs to, if it does. */
  repertoireSideOf(uri: string): Promise<Color | undefined>;
}

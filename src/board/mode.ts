// What the board is doing. It is in exactly one mode, and what only one mode needs is kept there.
import type { History } from '../chess/history';
import type { Setup } from '../chess/setup';
import type { Shape } from '../pgn/commands';
import type { Exercise } from './exercise/exercise';
import { type Place, placeOf } from './place';
import type { Bookmark, Source } from './source';

/** By FEN, the shapes on positions that have no text to hold them. */
export type LooseShapes = Map<string, readonly Shape[]>;

interface Analysing {
  place: Place;
  readonly shapes: LooseShapes;
}

export interface GameMode extends Analysing {
  readonly kind: 'game';
  readonly source: Source;
  /** On the board's move. */
  bookmark: Bookmark;
  /** The id of the position on which deleting a variation left the board. */
  deletedAt?: number;
}

/** A position from no game. */
export interface LooseMode extends Analysing {
  readonly kind: 'loose';
  /** As it was given. */
  readonly written: History;
  /** False for one that was set up or pasted, of which the board has the only copy. */
  readonly isInText: boolean;
}

export function looseMode(
  written: History,
  isInText: boolean,
  place = placeOf(written),
  shapes: LooseShapes = new Map(),
): LooseMode {
  return { kind: 'loose', written, isInText, place, shapes };
}

/** What the board analyses. It waits `behind` an exercise or a set-up, and stays in step with its text there. */
export type Subject = GameMode | LooseMode;

export type Mode =
  | Subject
  | { readonly kind: 'exercise'; readonly exercise: Exercise; behind: Subject }
  | { readonly kind: 'setup'; readonly setup: Setup; behind: Subject };

/** What moved the text cursor: the keys or the pointer, a command or an edit, or only a change of tab. */
export type CursorCause = 'hand' | 'command' | 'tab';

/** The more of the user's work the board would drop by following the cursor, the more deliberate the move must be. */
export function followsCursor(mode: Mode, cause: CursorCause): boolean {
  switch (mode.kind) {
    case 'game':
      return true;
    case 'loose':
      return mode.isInText || cause !== 'tab';
    case 'exercise':
      return cause === 'hand';
    case 'setup':
      return false;
  }
}

import type { Move } from '../../chess/move';
import type { Color } from '../../chess/piece';
import { exploredMoves, type Place } from '../place';
import type { ExerciseAction, ExerciseView, Shape } from '../protocol';
import type { SavedExercise } from './saved';

/**
 * Takes the board over to ask for moves. Meanwhile the page is sent only its position and its view, and the board goes
 * in front of the text, which holds the answers.
 */
export interface Exercise {
  /** Where the pieces are. */
  readonly place: Place;
  /** Whose moves the user plays. The board is turned to it. */
  readonly side: Color;
  /** The index of the place's game in its document, for an exercise that can leave the board's own game. */
  readonly gameIndex?: number;
  /** What `resumeExercise` needs after a reload. */
  readonly saved: SavedExercise;
  readonly takesAnswer: boolean;
  readonly shapes: readonly Shape[];
  view(): ExerciseView;
  answer(move: Move): void;
  /** Only for an action that the view offers. */
  act(action: ExerciseAction): void;
  dispose(): void;
}

export type Stage = Pick<ExerciseView, 'stage' | 'title' | 'detail'>;

/** Long enough to see one's own move land. */
export const REPLY_MS = 450;

/** The moves are explored even where the game has them, so that none of its glyphs shows. */
export function placeAfter(place: Place, moves: readonly Move[]): Place {
  const line = [...exploredMoves(place), ...moves];
  return { ...place, explored: line.length > 0 ? { anchor: place.node, moves: line, ply: line.length } : undefined };
}

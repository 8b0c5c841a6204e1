import type { Move } from '../../chess/move';
import type { Color } from '../../chess/piece';
import type { Engine, EngineLine } from '../../engine/engine';
import { historyOf, type Place } from '../place';
import type { ExerciseAction, ExerciseView, Shape } from '../protocol';
import type { SavedExercise } from '../saved-state';

/** Takes the board over to ask for moves. Meanwhile the page is sent only its position and its view. */
export interface Exercise {
  /** Where the pieces are. */
  readonly place: Place;
  /** Whose moves the user plays. The board is turned to it. */
  readonly side: Color;
  /** Of the place's game in its document, where that may not be the board's own game. */
  readonly gameIndex?: number;
  /** Whether the board goes in front of the text, which holds the answers. */
  readonly coversText: boolean;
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

/** By nodes, so that the same answer is judged the same way twice. */
const JUDGING_LIMITS = { nodes: 400_000 };

/** The best of `searchMoves`. Scores from here can be compared with each other, and with no others. */
export async function searchAnswer(
  engine: Engine,
  place: Place,
  searchMoves: Move[],
  signal: AbortSignal,
): Promise<EngineLine> {
  const request = { ...historyOf(place), limits: JUDGING_LIMITS, searchMoves, fresh: true };
  const [line] = (await engine.search(request, { signal })).lines;
  signal.throwIfAborted();
  if (!line) throw new Error('It found no move.');
  return line;
}

// What the asking of a puzzle and of a repertoire's line have in common.
import type { Move } from '../../chess/move';
import type { Grade } from '../../collection/practice/progress';
import { delay } from '../../text/steps';
import type { ExerciseButton, Shape } from '../protocol';
import { squaresOf } from '../view/notation';
import type { Exercise, Stage } from './exercise';
import type { Refutation } from './referee';

export interface Question extends Pick<Exercise, 'place' | 'takesAnswer' | 'shapes' | 'answer' | 'act' | 'dispose'> {
  readonly stage: Stage;
}

export interface Listener {
  /** For a change that came by itself, such as the engine's verdict. */
  onChange(): void;
  /** Called once for a card: at the first failure, so that leaving does not undo it, or else at its end. */
  onGrade?(grade: Grade): void;
}

export const isOver = ({ stage: { stage } }: Question): boolean => stage === 'solved' || stage === 'shown';

/** A ring round the piece to move. */
export function hintFor(move: Move): Shape[] {
  const from = squaresOf(move)?.from;
  return from ? [{ from, to: from, brush: 'green' }] : [];
}

/** A refutation is there to be followed, so its moves come more slowly than a reply. */
const REFUTATION_MS = 900;

/** Gives `show` one more move of the line each time, after the wrong move itself. */
export async function playRefutation(
  { line, shapes }: Refutation,
  signal: AbortSignal,
  show: (moves: readonly Move[]) => void,
): Promise<void> {
  for (let ply = 2; ply <= line.length; ply++) {
    await delay(ply === 2 && shapes.length > 0 ? 2 * REFUTATION_MS : REFUTATION_MS);
    if (signal.aborted) return;
    show(line.slice(0, ply));
  }
}

export function buttonsFor(question: Question): ExerciseButton[] {
  if (isOver(question))
    return [
      { action: 'next', label: 'Next', isMain: true },
      { action: 'play-out', label: 'Play it out' },
      { action: 'stop', label: 'Analyse' },
    ];
  const isWaiting = question.stage.stage === 'judging';
  return [
    ...(isWaiting || question.takesAnswer ? [] : [{ action: 'again', label: 'Try again', isMain: true } as const]),
    { action: 'hint', label: 'Hint', isWaiting },
    { action: 'solution', label: 'Show the solution', isWaiting },
    { action: 'next', label: 'Skip' },
  ];
}

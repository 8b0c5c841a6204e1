// What the asking of a puzzle and of a repertoire's line have in common.

import type { Move } from '../../chess/move';
import type { Grade } from '../../collection/practice/progress';
import type { Engine } from '../../engine/engine';
import { delay } from '../../text/steps';
import type { Place } from '../place';
import type { ExerciseAction, ExerciseButton, Shape } from '../protocol';
import { shapeView, squaresOf } from '../view/notation';
import type { Stage } from './exercise';
import type { Refutation } from './referee';

export interface Listener {
  /** For a change that came by itself, such as the engine's verdict. */
  onChange(): void;
  /** Called once for a card: at the first failure, so that leaving does not undo it, or else at its end. */
  onGrade?(grade: Grade): void;
}

/** A refutation is there to be followed, so its moves come more slowly than a reply. */
const REFUTATION_MS = 900;

export abstract class Question {
  abstract stage: Stage;
  abstract readonly place: Place;
  /** The moves on the board after those that were accepted: an answer that is being judged, or its refutation. */
  protected tried: readonly Move[] = [];
  protected drawn: readonly Shape[] = [];
  protected grade: Grade = 'solved';

  constructor(
    protected readonly engine: Engine,
    protected readonly listener: Listener,
  ) {}

  get takesAnswer(): boolean {
    return (this.stage.stage === 'asking' || this.stage.stage === 'wrong') && this.tried.length === 0;
  }

  get isOver(): boolean {
    return this.stage.stage === 'solved' || this.stage.stage === 'shown';
  }

  get shapes(): readonly Shape[] {
    return this.drawn;
  }

  abstract answer(move: Move): void;
  abstract act(action: ExerciseAction): void;
  abstract dispose(): void;

  /** A ring round the piece to move. */
  protected pointTo(move: Move): void {
    const from = squaresOf(move)?.from;
    this.drawn = from ? [{ from, to: from, brush: 'green' }] : [];
    if (this.grade === 'solved') this.grade = 'hinted';
  }

  protected fail(): void {
    if (this.grade !== 'failed') this.listener.onGrade?.('failed');
    this.grade = 'failed';
  }

  /** It plays one more move of the line each time, and leaves that on the board until the user asks to try again. */
  protected async showRefutation(
    title: string,
    { text, line, shapes }: Refutation,
    signal: AbortSignal,
  ): Promise<void> {
    this.drawn = shapes.map(shapeView);
    this.stage = { stage: 'wrong', title, detail: text };
    this.listener.onChange();
    for (let ply = 2; ply <= line.length; ply++) {
      await delay(ply === 2 && shapes.length > 0 ? 2 * REFUTATION_MS : REFUTATION_MS);
      if (signal.aborted) return;
      [this.tried, this.drawn] = [line.slice(0, ply), []];
      this.listener.onChange();
    }
  }
}

/** An exercise that is a row of questions. */
export abstract class Quiz {
  /** Absent at the end, when the pieces stay at `lastPlace`. */
  protected question?: Question;

  constructor(protected lastPlace: Place) {}

  get place(): Place {
    return this.question?.place ?? this.lastPlace;
  }

  get takesAnswer(): boolean {
    return this.question?.takesAnswer ?? false;
  }

  get shapes(): readonly Shape[] {
    return this.question?.shapes ?? [];
  }

  answer(move: Move): void {
    this.question?.answer(move);
  }

  dispose(): void {
    this.question?.dispose();
  }
}

export function buttonsFor(question: Question): ExerciseButton[] {
  if (question.isOver)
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

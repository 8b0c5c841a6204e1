import { isTactical } from '../../analysis/explain/reason';
import type { GameReport, MoveReport } from '../../analysis/report';
import type { Verdict } from '../../analysis/verdict';
import type { Move } from '../../chess/move';
import { type Color, sideName } from '../../chess/piece';
import { isLost, movesToPoint } from '../../collection/puzzles/solution';
import type { Engine } from '../../engine/engine';
import { previousMove } from '../../pgn/tree';
import { counted } from '../../text/words';
import type { Place } from '../place';
import type { ExerciseAction, ExerciseView, Shape } from '../protocol';
import { nameOf } from '../view/notation';
import { Attempt } from './attempt';
import type { Exercise, Stage } from './exercise';
import { buttonsFor, isOver } from './question';
import type { SavedExercise } from './saved';

const A_VERDICT: Readonly<Record<Verdict, string>> = {
  inaccuracy: 'an inaccuracy',
  mistake: 'a mistake',
  blunder: 'a blunder',
};

type Mistake = MoveReport & { readonly verdict: Verdict };

/** The side's moves with a verdict, but for those in positions that were lost already. */
export function mistakesToRetry({ moves }: GameReport, side: Color): Mistake[] {
  return moves.filter(
    (move): move is Mistake => move.color === side && move.verdict !== undefined && !isLost(side, move.before),
  );
}

/** Scores in a file's comments may come with no line, and then it is empty. */
function solutionOf({ node, before, better = [], reason }: Mistake): readonly Move[] {
  const isMissed = reason?.direction === 'misses' && isTactical(reason.kind) && reason.line[0] === better[0];
  const moves = isMissed && reason.line.length > better.length ? reason.line : better;
  return before ? movesToPoint(node.before, { score: before, moves }) : moves.slice(0, 1);
}

/** "Retry my mistakes": asks for a better move wherever the review says that one side went wrong. */
export class Retry implements Exercise {
  private readonly mistakes: readonly Mistake[];
  private readonly leftOut: number;
  private index: number;
  private solved: number;
  /** Absent at the end. */
  private attempt?: Attempt;

  constructor(
    private readonly engine: Engine,
    private origin: Place,
    report: GameReport,
    readonly side: Color,
    done: { readonly index: number; readonly solved: number },
    private readonly onChange: () => void,
  ) {
    const { inaccuracy, mistake, blunder } = report[side].counts;
    this.mistakes = mistakesToRetry(report, side);
    this.leftOut = inaccuracy + mistake + blunder - this.mistakes.length;
    this.index = Math.min(done.index, this.mistakes.length);
    this.solved = Math.min(done.solved, this.index);
    this.ask();
  }

  /** A question that has been answered is not asked again. */
  get saved(): SavedExercise {
    const { attempt, side } = this;
    const isSolved = attempt?.stage.stage === 'solved';
    return {
      kind: 'retry',
      side,
      index: this.index + Number(attempt !== undefined && isOver(attempt)),
      solved: this.solved + Number(isSolved),
    };
  }

  get place(): Place {
    return this.attempt?.place ?? this.origin;
  }

  get takesAnswer(): boolean {
    return this.attempt?.takesAnswer ?? false;
  }

  get shapes(): Shape[] {
    return this.attempt?.shapes ?? [];
  }

  view(): ExerciseView {
    const { attempt, index, mistakes } = this;
    const { node, reason } = mistakes[index] ?? {};
    return {
      kind: 'retry',
      name: 'Retry my mistakes',
      count: attempt && `${index + 1} of ${mistakes.length}`,
      ...(attempt?.stage ?? this.ending()),
      note:
        attempt && isOver(attempt) && node && reason
          ? `The game went ${nameOf(node, this.origin.game?.letters)}. ${reason.text}`
          : undefined,
      buttons: attempt ? buttonsFor(attempt) : [{ action: 'stop', label: 'Back to the game', isMain: true }],
    };
  }

  answer(move: Move): void {
    this.attempt?.answer(move);
  }

  act(action: ExerciseAction): void {
    if (action === 'next') this.next();
    else this.attempt?.act(action);
  }

  dispose(): void {
    this.attempt?.dispose();
  }

  private next(): void {
    if (this.attempt?.stage.stage === 'solved') this.solved++;
    this.dispose();
    this.index++;
    this.ask();
  }

  private ask(): void {
    const mistake = this.mistakes[this.index];
    this.attempt = undefined;
    if (!mistake) return;
    const { node, verdict, score, reason } = mistake;
    const { start, game } = this.origin;
    this.origin = { start, game, node: previousMove(node) };
    const problem = {
      place: this.origin,
      question: {
        title: `Find a better move for ${sideName(this.side)}`,
        detail: `${nameOf(node, game?.letters)} was ${A_VERDICT[verdict]}.`,
      },
      solution: solutionOf(mistake),
      played: { move: node.move, score, reason },
    };
    this.attempt = new Attempt(this.engine, problem, { onChange: this.onChange });
  }

  private ending(): Stage {
    const count = this.mistakes.length;
    const lost =
      this.leftOut > 0 ? `Left out: ${counted(this.leftOut, 'move')} in positions that were already lost.` : '';
    if (count === 0)
      return {
        stage: 'finished',
        title: 'Nothing to retry',
        detail: lost || `${sideName(this.side)} made no mistakes.`,
      };
    const detail = `You found a better move in ${this.solved} of ${count}. ${lost}`.trim();
    return { stage: 'finished', title: 'Done', detail };
  }
}

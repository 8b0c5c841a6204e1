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
import type { ExerciseAction, ExerciseView } from '../protocol';
import { nameOf } from '../view/notation';
import { Attempt } from './attempt';
import type { Exercise, Stage } from './exercise';
import { buttonsFor, Quiz } from './question';
import type { SavedExercise } from './saved';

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
export class Retry extends Quiz implements Exercise {
  private readonly mistakes: readonly Mistake[];
  private readonly leftOut: number;
  private index: number;
  private solved: number;

  constructor(
    private readonly engine: Engine,
    origin: Place,
    report: GameReport,
    readonly side: Color,
    done: { readonly index: number; readonly solved: number },
    private readonly onChange: () => void,
  ) {
    super(origin);
    const { inaccuracy, mistake, blunder } = report[side].counts;
    this.mistakes = mistakesToRetry(report, side);
    this.leftOut = inaccuracy + mistake + blunder - this.mistakes.length;
    this.index = Math.min(done.index, this.mistakes.length);
    this.solved = Math.min(done.solved, this.index);
    this.ask();
  }

  /** A question that has been answered is not asked again. */
  get saved(): SavedExercise {
    const { question, side } = this;
    const isSolved = question?.stage.stage === 'solved';
    return {
      kind: 'retry',
      side,
      index: this.index + Number(question?.isOver === true),
      solved: this.solved + Number(isSolved),
    };
  }

  view(): ExerciseView {
    const { question, index, mistakes } = this;
    const { node, reason } = mistakes[index] ?? {};
    return {
      kind: 'retry',
      name: 'Retry my mistakes',
      count: question && `${index + 1} of ${mistakes.length}`,
      ...(question?.stage ?? this.ending()),
      note:
        question?.isOver && node && reason
          ? `The game went ${nameOf(node, this.lastPlace.game?.letters)}. ${reason.text}`
          : undefined,
      buttons: question ? buttonsFor(question) : [{ action: 'stop', label: 'Back to the game', isMain: true }],
    };
  }

  act(action: ExerciseAction): void {
    if (action === 'next') this.next();
    else this.question?.act(action);
  }

  private next(): void {
    if (this.question?.stage.stage === 'solved') this.solved++;
    this.dispose();
    this.index++;
    this.ask();
  }

  private ask(): void {
    const mistake = this.mistakes[this.index];
    this.question = undefined;
    if (!mistake) return;
    const { node, verdict, score, reason } = mistake;
    const { start, game } = this.lastPlace;
    this.lastPlace = { start, game, node: previousMove(node) };
    const problem = {
      place: this.lastPlace,
      question: {
        title: `Find a better move for ${sideName(this.side)}`,
        detail: `${nameOf(node, game?.letters)} was ${verdict === 'inaccuracy' ? 'an' : 'a'} ${verdict}.`,
      },
      solution: solutionOf(mistake),
      played: { move: node.move, score, reason },
    };
    this.question = new Attempt(this.engine, problem, { onChange: this.onChange });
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

import type { GameReport, MoveReport } from '../../analysis/report';
import { judge, type Verdict } from '../../analysis/verdict';
import type { Move } from '../../chess/move';
import { makeNumberedLine } from '../../chess/notation/san';
import { type Color, sideName } from '../../chess/piece';
import { clampedCentipawns, type Score, scoreFor } from '../../chess/score';
import type { Engine, EngineLine } from '../../engine/engine';
import type { MoveNode } from '../../pgn/game';
import { previousMove } from '../../pgn/tree';
import { counted } from '../../text/words';
import type { Place } from '../place';
import type { ExerciseAction, ExerciseView, Shape } from '../protocol';
import type { SavedExercise } from '../saved-state';
import { squaresOf } from '../view/notation';
import { type Exercise, searchAnswer } from './exercise';

/** Where a side is this far behind, the other "is winning", and there is no good move to find. */
const LOST_CENTIPAWNS = -300;
const SHOWN_PLIES = 8;

const A_VERDICT: Readonly<Record<Verdict, string>> = {
  inaccuracy: 'an inaccuracy',
  mistake: 'a mistake',
  blunder: 'a blunder',
};

type Mistake = MoveReport & { readonly verdict: Verdict };
type Reply = Pick<ExerciseView, 'stage' | 'title' | 'detail'> & { readonly move?: Move };

const centipawnsFor = (color: Color, score: Score): number => clampedCentipawns(scoreFor(color, score));

/** The side's moves with a verdict, but for those in positions that were lost already. */
export function mistakesToRetry({ moves }: GameReport, side: Color): Mistake[] {
  return moves.filter((move): move is Mistake => {
    const { color, verdict, before } = move;
    return color === side && verdict !== undefined && !(before && centipawnsFor(side, before) <= LOST_CENTIPAWNS);
  });
}

/**
 * "Retry my mistakes": asks for a better move wherever the review says that one side went wrong. The review's better
 * move is right. Another answer is compared with that, each searched here in the same way, since a review's scores
 * may be another engine's. For that reason no score is shown.
 */
export class Retry implements Exercise {
  readonly coversText = false;
  private readonly mistakes: readonly Mistake[];
  private readonly leftOut: number;
  private index: number;
  private solved: number;
  private reply?: Reply;
  /** For the question at hand, by first move. With none, the engine's choice. */
  private lines = new Map<Move | undefined, EngineLine>();
  private controller = new AbortController();

  constructor(
    private readonly engine: Engine,
    private readonly origin: Place,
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
  }

  /** A question that has been answered is not asked again. */
  get saved(): SavedExercise {
    const isOver = this.reply?.stage === 'solved' || this.reply?.stage === 'shown';
    return { kind: 'retry', side: this.side, index: this.index + Number(isOver), solved: this.solved };
  }

  /** Before the mistake, with the answer played if there is one. */
  get place(): Place {
    const { start, game } = this.origin;
    const mistake = this.mistakes[this.index] ?? this.mistakes.at(-1);
    if (!mistake) return this.origin;
    const node = previousMove(mistake.node);
    const move = this.reply?.move;
    return { start, game, node, explored: move === undefined ? undefined : { anchor: node, moves: [move], ply: 1 } };
  }

  get takesAnswer(): boolean {
    return ['asking', 'wrong'].includes(this.view().stage);
  }

  /** The move of the game, as a red arrow. */
  get shapes(): Shape[] {
    const mistake = this.mistakes[this.index];
    const squares = mistake && this.takesAnswer ? squaresOf(mistake.node.move) : undefined;
    return squares ? [{ ...squares, brush: 'red' }] : [];
  }

  view(): ExerciseView {
    const { stage, title, detail } = this.reply ?? this.question();
    const mistake = this.mistakes[this.index];
    const isOver = stage === 'solved' || stage === 'shown';
    const note = isOver && mistake?.reason ? `${this.write(mistake.node)}: ${mistake.reason.text}` : undefined;
    const buttons: ExerciseView['buttons'] = !mistake
      ? [{ action: 'stop', label: 'Back to the game', isMain: true }]
      : isOver
        ? [{ action: 'next', label: 'Next', isMain: true }]
        : [
            { action: 'solution', label: 'Show the solution', isWaiting: stage === 'judging' },
            { action: 'next', label: 'Skip' },
          ];
    const count = mistake && `${this.index + 1} of ${this.mistakes.length}`;
    return { kind: 'retry', name: 'Retry my mistakes', count, stage, title, detail, note, buttons };
  }

  act(action: ExerciseAction): void {
    if (action === 'next') this.next();
    else void this.showSolution();
  }

  private next(): void {
    this.dispose();
    this.controller = new AbortController();
    this.index = Math.min(this.index + 1, this.mistakes.length);
    this.reply = undefined;
    this.lines = new Map();
  }

  dispose(): void {
    this.controller.abort();
  }

  answer(move: Move): Promise<void> {
    return this.think(move, async (mistake) => {
      const { node } = mistake;
      const name = this.write(node, [move]);
      const wrong = (why: string): Reply => ({ stage: 'wrong', title: 'You can do better', detail: `${name} ${why}.` });
      const right = (why: string): Reply => ({ stage: 'solved', title: 'Good move', detail: `${name} ${why}.`, move });
      if (move === node.move) return { stage: 'wrong', title: 'That was the move in the game', detail: 'Try another.' };
      const [better] = await this.betterLine(mistake);
      if (move === better) return right('is the best move');
      const { score } = await this.search(move);
      const verdict = judge((await this.search(better)).score, score, this.side);
      if (verdict) return wrong(`would be ${A_VERDICT[verdict]} too`);
      // A short search can miss what is wrong with the game's move, which the review saw.
      const beats = (played: Score) =>
        judge(score, played, this.side) || centipawnsFor(this.side, score) > centipawnsFor(this.side, played);
      const isBetter = (mistake.score && beats(mistake.score)) || beats((await this.search(node.move)).score);
      if (!isBetter) return wrong(`is no better than ${this.write(node)}`);
      return right(`is about as good as the best move, ${this.write(node, [better])}`);
    });
  }

  private showSolution(): Promise<void> {
    return this.think(undefined, async (mistake) => {
      const line = await this.betterLine(mistake);
      const detail = line.length > 1 ? this.write(mistake.node, line.slice(0, SHOWN_PLIES)) : '';
      return { stage: 'shown', title: `Best was ${this.write(mistake.node, line.slice(0, 1))}`, detail, move: line[0] };
    });
  }

  /** The game's move, or a line in its place. */
  private write({ before, move }: MoveNode, moves: readonly Move[] = [move]): string {
    return makeNumberedLine(before, moves, this.origin.game?.letters);
  }

  private question(): Reply {
    const side = sideName(this.side);
    const mistake = this.mistakes[this.index];
    if (mistake) {
      const detail = `${this.write(mistake.node)} was ${A_VERDICT[mistake.verdict]}.`;
      return { stage: 'asking', title: `Find a better move for ${side}`, detail };
    }
    const count = this.mistakes.length;
    const lost =
      this.leftOut > 0 ? `Left out: ${counted(this.leftOut, 'move')} in positions that were already lost.` : '';
    if (count === 0)
      return { stage: 'finished', title: 'Nothing to retry', detail: lost || `${side} made no mistakes.` };
    return {
      stage: 'finished',
      title: 'Done',
      detail: `You found a better move in ${this.solved} of ${count}. ${lost}`.trim(),
    };
  }

  private async think(move: Move | undefined, decide: (mistake: Mistake) => Promise<Reply>): Promise<void> {
    const mistake = this.mistakes[this.index];
    const { signal } = this.controller;
    if (!mistake || !this.takesAnswer) return;
    this.reply = { stage: 'judging', title: 'Thinking…', detail: 'The engine is looking at the position.', move };
    const reply = await decide(mistake).catch(
      (error: Error): Reply => ({ stage: 'wrong', title: 'The engine failed', detail: error.message }),
    );
    if (signal.aborted) return;
    if (reply.stage === 'solved') this.solved++;
    this.reply = reply;
    this.onChange();
  }

  /** Scores in a file's comments may come with no line. The engine then finds the best of the other moves. */
  private async betterLine({ better }: Mistake): Promise<readonly [Move, ...Move[]]> {
    const [first, ...rest] = better ?? (await this.search(undefined)).moves;
    if (first === undefined) throw new Error('It found no move.');
    return [first, ...rest];
  }

  private async search(first: Move | undefined): Promise<EngineLine> {
    const known = this.lines.get(first);
    if (known) return known;
    const { signal } = this.controller;
    const { node } = this.mistakes[this.index] as Mistake;
    const searchMoves = first === undefined ? node.before.legalMoves().filter((move) => move !== node.move) : [first];
    const line = await searchAnswer(this.engine, { ...this.place, explored: undefined }, searchMoves, signal);
    this.lines.set(first, line).set(line.moves[0], line);
    return line;
  }
}

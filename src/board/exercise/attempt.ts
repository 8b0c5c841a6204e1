import { isCheckmate } from '../../analysis/explain/geometry';
import type { Move } from '../../chess/move';
import { type Color, opposite, sideName } from '../../chess/piece';
import { isGoodEnough, LONGEST_SOLUTION, movesToPoint, shortMateOf } from '../../collection/puzzles/solution';
import type { Engine } from '../../engine/engine';
import { delay } from '../../text/steps';
import { type Place, positionOf } from '../place';
import type { ExerciseAction, Shape } from '../protocol';
import { squaresOf, writerFor } from '../view/notation';
import { placeAfter, REPLY_MS, type Stage } from './exercise';
import { type Listener, Question } from './question';
import { type Played, Referee } from './referee';

export interface Problem {
  readonly place: Place;
  readonly question: Pick<Stage, 'title' | 'detail'>;
  /** Both sides' moves, up to the point. If it is empty, the engine finds the best move other than `played`. */
  readonly solution: readonly Move[];
  /** The move to improve on. If there is none and the solution mates, another answer must mate as quickly. */
  readonly played?: Played;
  /** What a file says of the last of `moves`. */
  lookUp?(moves: readonly Move[]): { readonly isGood?: boolean; readonly words: string } | undefined;
}

/** The asking of one position. It takes any good move, plays the replies up to the point, and refutes a wrong answer. */
export class Attempt extends Question {
  stage: Stage;
  private readonly side: Color;
  private solution: readonly Move[];
  /** How many of the solution's moves have been played. */
  private ply = 0;
  private referee: Referee;
  private wasShown = false;
  /** Ends the playing of a refutation. */
  private showing = new AbortController();
  private readonly controller = new AbortController();

  constructor(
    engine: Engine,
    private readonly problem: Problem,
    listener: Listener,
  ) {
    super(engine, listener);
    this.side = positionOf(problem.place).turn;
    this.solution = problem.solution;
    this.stage = { stage: 'asking', ...problem.question };
    this.referee = new Referee(engine, problem.place, this.controller.signal);
  }

  get place(): Place {
    return placeAfter(this.problem.place, [...this.reached, ...this.tried]);
  }

  /** The move of the game is a red arrow. */
  override get shapes(): Shape[] {
    const squares = this.played && this.takesAnswer && squaresOf(this.played.move);
    return [...(squares ? [{ ...squares, brush: 'red' } as const] : []), ...this.drawn];
  }

  answer(move: Move): void {
    if (!this.takesAnswer) return;
    this.tried = [move];
    this.drawn = [];
    this.think(() => this.judge(move));
  }

  act(action: ExerciseAction): void {
    this.showing.abort();
    this.tried = this.drawn = [];
    if (this.stage.stage === 'wrong') this.stage = { ...this.stage, stage: 'asking', title: this.prompt };
    if (action === 'hint') this.think(() => this.hint());
    if (action === 'solution') this.think(() => this.showSolution());
  }

  dispose(): void {
    this.controller.abort();
    this.showing.abort();
  }

  private get reached(): readonly Move[] {
    return this.solution.slice(0, this.ply);
  }

  private get played(): Played | undefined {
    return this.ply === 0 ? this.problem.played : undefined;
  }

  private get prompt(): string {
    return this.ply === 0 ? this.problem.question.title : `${sideName(this.side)} to move`;
  }

  private write(...moves: Move[]): string {
    return writerFor(this.problem.place)(this.referee.position, moves);
  }

  private show(stage: Stage): void {
    this.controller.signal.throwIfAborted();
    this.stage = stage;
    this.listener.onChange();
  }

  private think(work: () => Promise<void>): void {
    this.stage = { stage: 'judging', title: 'Thinking…', detail: 'The engine is looking at the position.' };
    work().catch((error: Error) => {
      this.tried = [];
      if (!this.controller.signal.aborted)
        this.show({ stage: 'wrong', title: 'The engine failed', detail: error.message });
    });
  }

  private async wanted(): Promise<Move> {
    if (this.solution.length === 0) {
      const { position } = this.referee;
      const others = position.legalMoves().filter((move) => move !== this.played?.move);
      this.solution = movesToPoint(position, await this.referee.bestOf(others));
    }
    return this.solution[this.ply] as Move;
  }

  private async hint(): Promise<void> {
    this.pointTo(await this.wanted());
    this.show({ stage: 'asking', title: this.prompt, detail: 'Move the piece in the ring.' });
  }

  private async showSolution(): Promise<void> {
    const move = await this.wanted();
    this.fail();
    this.wasShown = true;
    await this.accept(`The move is ${this.write(move)}.`);
  }

  private async judge(move: Move): Promise<void> {
    const { referee, played, side } = this;
    const [wanted, name] = [await this.wanted(), this.write(move)];
    if (move === wanted) return this.accept(`${name} is right.`);
    if (isCheckmate(referee.position.play(move))) return this.acceptOther([move], `${name} is right.`);
    if (move === played?.move) return this.refute(move, `${name} was the move in the game`);
    const isGood = this.problem.lookUp?.([...this.reached, move])?.isGood;
    if (isGood === false) return this.refute(move, `${name} is marked as a mistake`);
    const line = await referee.lineOf(move);
    if (!isGood) {
      const best = await referee.lineOf(wanted);
      if (!isGoodEnough(best.score, line.score, side)) return this.refute(move, `${name} is not it`);
      if (played?.score && !(await referee.improvesOn(move, played.move, played.score)))
        return this.refute(move, `${name} is no better than ${this.write(played.move)}`);
      const mate = shortMateOf(side, best.score);
      if (mate && !this.problem.played && (shortMateOf(side, line.score) ?? Infinity) > mate) {
        this.tried = [];
        return this.show({ stage: 'asking', title: this.prompt, detail: `${name} mates too. Find the quicker mate.` });
      }
    }
    // If the solution goes on after this move, the user's line is played on to its own point too.
    const isLast = this.ply + 1 >= Math.min(this.solution.length, 2 * LONGEST_SOLUTION - 1);
    const moves = isLast ? [move] : movesToPoint(referee.position, line);
    return this.acceptOther(
      moves,
      moves.length > 1 ? `${name} is good.` : `${name} is as good as ${this.write(wanted)}.`,
    );
  }

  private acceptOther(moves: readonly Move[], said: string): Promise<void> {
    this.solution = [...this.reached, ...moves];
    return this.accept(said, '');
  }

  private async accept(
    said: string,
    words = this.problem.lookUp?.(this.solution.slice(0, this.ply + 1))?.words ?? '',
  ): Promise<void> {
    this.controller.signal.throwIfAborted();
    const detail = `${said} ${words}`.trim();
    this.tried = [];
    this.ply++;
    if (this.ply + 1 >= this.solution.length) {
      if (this.grade !== 'failed') this.listener.onGrade?.(this.grade);
      const [stage, title] = this.wasShown ? (['shown', 'The solution'] as const) : (['solved', 'Solved'] as const);
      return this.show({ stage, title, detail });
    }
    this.show({ stage: 'judging', title: `${sideName(opposite(this.side))} to move`, detail });
    await delay(REPLY_MS);
    this.ply++;
    this.referee = new Referee(this.engine, this.place, this.controller.signal);
    this.show({ stage: 'asking', title: this.prompt, detail: `${detail} Keep going.` });
  }

  private async refute(move: Move, title: string): Promise<void> {
    this.fail();
    const known = move === this.played?.move ? this.played.reason : undefined;
    const refutation = await this.referee.refute(move, await this.wanted(), known);
    this.controller.signal.throwIfAborted();
    this.showing = new AbortController();
    await this.showRefutation(title, refutation, this.showing.signal);
  }
}

import type { Move } from '../../chess/move';
import { type Color, opposite, sideName } from '../../chess/piece';
import type { Position } from '../../chess/position';
import type { Card } from '../../collection/practice/deck';
import { isGoodEnough } from '../../collection/puzzles/solution';
import type { Engine } from '../../engine/engine';
import { wordsOf } from '../../pgn/edit/comments';
import type { MoveNode } from '../../pgn/game';
import { previousMove } from '../../pgn/tree';
import { type Place, positionOf } from '../place';
import type { ExerciseAction } from '../protocol';
import { nameOf } from '../view/notation';
import { placeAfter, REPLY_MS, type Stage } from './exercise';
import { type Listener, Question } from './question';
import { Referee } from './referee';

/** Takes from the drill a card that an answer leads to, with the reply that asks it. */
export type Follow = (answer: MoveNode) => { readonly reply: MoveNode; readonly card: Card } | undefined;

/** The asking of a line of a repertoire. It goes on for as long as a reply leads to a position that is still to be asked. */
export class Recital extends Question {
  stage: Stage;
  private reached: Place;
  private judging = new AbortController();
  private readonly side: Color;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    engine: Engine,
    private card: Card,
    private readonly follow: Follow,
    listener: Listener,
  ) {
    super(engine, listener);
    const { game, answers } = card;
    this.reached = { start: game.start as Position, game, node: previousMove(answers[0]) };
    this.side = answers[0].before.turn;
    this.stage = this.asking('Play your move.');
  }

  get place(): Place {
    return placeAfter(this.reached, this.tried);
  }

  answer(move: Move): void {
    if (!this.takesAnswer) return;
    const name = nameOf({ before: positionOf(this.reached), move }, this.reached.game?.letters);
    const right = this.card.answers.find((answer) => answer.move === move);
    if (right) this.accept(right, `${name} is right.`);
    else {
      this.fail();
      this.tried = [move];
      this.drawn = [];
      this.stage = { stage: 'judging', title: 'Thinking…', detail: `${name} is not in the repertoire.` };
      this.judging = new AbortController();
      const { signal } = this.judging;
      this.judge(move, name, signal).catch((error: Error) => {
        if (!signal.aborted) this.askAgain(`${name} is not in the repertoire. The engine failed: ${error.message}`);
      });
    }
  }

  act(action: ExerciseAction): void {
    const [solution] = this.card.answers;
    this.judging.abort();
    if (this.tried.length > 0) this.stage = this.asking(this.stage.detail);
    this.tried = this.drawn = [];
    if (action === 'hint') this.pointTo(solution.move);
    else if (action === 'solution') {
      this.fail();
      this.accept(solution, `The move is ${nameOf(solution, this.reached.game?.letters)}.`);
    }
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.judging.abort();
  }

  private async judge(move: Move, name: string, signal: AbortSignal): Promise<void> {
    const referee = new Referee(this.engine, this.reached, signal);
    const wanted = this.card.answers[0].move;
    const [line, prepared] = [await referee.lineOf(move), await referee.lineOf(wanted)];
    if (isGoodEnough(prepared.score, line.score, this.side))
      return this.askAgain(`${name} is not in the repertoire, though the engine finds it playable.`);
    const refutation = await referee.refute(move, wanted);
    signal.throwIfAborted();
    await this.showRefutation(`${name} is worse than the repertoire's move`, refutation, signal);
  }

  private askAgain(detail: string): void {
    this.tried = [];
    this.stage = { stage: 'wrong', title: 'Try again', detail };
    this.listener.onChange();
  }

  private asking(detail: string): Stage {
    return { stage: 'asking', title: `${sideName(this.side)} to move`, detail };
  }

  private accept(answer: MoveNode, said: string): void {
    const detail = `${said} ${wordsOf(answer)}`.trim();
    this.reached = placeAfter(this.reached, [answer.move]);
    this.drawn = [];
    if (this.grade !== 'failed') this.listener.onGrade?.(this.grade);
    const ahead = this.follow(answer);
    if (!ahead) {
      this.stage = { stage: 'solved', title: 'End of this line', detail };
      return;
    }
    this.card = ahead.card;
    this.grade = 'solved';
    this.stage = { stage: 'judging', title: `${sideName(opposite(this.side))} to move`, detail };
    this.timer = setTimeout(() => {
      this.reached = placeAfter(this.reached, [ahead.reply.move]);
      this.stage = this.asking(detail);
      this.listener.onChange();
    }, REPLY_MS);
  }
}

import type { Move } from '../../chess/move';
import { type Color, opposite, sideName } from '../../chess/piece';
import type { Position } from '../../chess/position';
import type { Card } from '../../collection/practice/deck';
import type { Grade } from '../../collection/practice/progress';
import { wordsOf } from '../../pgn/edit/comments';
import type { MoveNode } from '../../pgn/game';
import { previousMove } from '../../pgn/tree';
import { type Place, positionOf } from '../place';
import type { ExerciseAction, Shape } from '../protocol';
import { nameOf } from '../view/notation';
import { placeAfter, REPLY_MS, type Stage } from './exercise';
import { hintFor, type Listener, type Question } from './question';

/** Takes from the drill a card that an answer leads to, with the reply that asks it. */
export type Follow = (answer: MoveNode) => { readonly reply: MoveNode; readonly card: Card } | undefined;

/** The asking of a line of a repertoire. It goes on for as long as a reply leads to a position that is still to be asked. */
export class Recital implements Question {
  place: Place;
  stage: Stage;
  shapes: readonly Shape[] = [];
  private readonly side: Color;
  private grade: Grade = 'solved';
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private card: Card,
    private readonly follow: Follow,
    private readonly listener: Listener,
  ) {
    const { game, answers } = card;
    this.place = { start: game.start as Position, game, node: previousMove(answers[0]) };
    this.side = answers[0].before.turn;
    this.stage = this.asking('Play your move.');
  }

  get takesAnswer(): boolean {
    return this.stage.stage === 'asking' || this.stage.stage === 'wrong';
  }

  answer(move: Move): void {
    if (!this.takesAnswer) return;
    const name = nameOf({ before: positionOf(this.place), move }, this.place.game?.letters);
    const right = this.card.answers.find((answer) => answer.move === move);
    if (right) this.accept(right, `${name} is right.`);
    else {
      this.fail();
      this.stage = { stage: 'wrong', title: 'Try again', detail: `${name} is not in the repertoire.` };
    }
  }

  act(action: ExerciseAction): void {
    const [solution] = this.card.answers;
    if (action === 'hint') {
      this.shapes = hintFor(solution.move);
      if (this.grade === 'solved') this.grade = 'hinted';
    } else {
      this.fail();
      this.accept(solution, `The move is ${nameOf(solution, this.place.game?.letters)}.`);
    }
  }

  dispose(): void {
    clearTimeout(this.timer);
  }

  private asking(detail: string): Stage {
    return { stage: 'asking', title: `${sideName(this.side)} to move`, detail };
  }

  private fail(): void {
    if (this.grade !== 'failed') this.listener.onGrade?.('failed');
    this.grade = 'failed';
  }

  private accept(answer: MoveNode, said: string): void {
    const detail = `${said} ${wordsOf(answer)}`.trim();
    this.place = placeAfter(this.place, [answer.move]);
    this.shapes = [];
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
      this.place = placeAfter(this.place, [ahead.reply.move]);
      this.stage = this.asking(detail);
      this.listener.onChange();
    }, REPLY_MS);
  }
}

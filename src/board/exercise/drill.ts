import { judge } from '../../analysis/verdict';
import type { Move } from '../../chess/move';
import { makeNumberedLine } from '../../chess/notation/san';
import { outcomeOf } from '../../chess/outcome';
import { type Color, opposite, sideName } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { type Score, scoreFor } from '../../chess/score';
import type { Card, Deck } from '../../collection/practice/deck';
import type { Grade, Progress } from '../../collection/practice/progress';
import { isAnswer } from '../../collection/repertoire/repertoire';
import type { Engine } from '../../engine/engine';
import { wordsOf } from '../../pgn/edit/comments';
import type { Game, MoveNode } from '../../pgn/game';
import { continuations, knownTag, previousMove } from '../../pgn/tree';
import { counted } from '../../text/words';
import { movesOf, type Place, positionOf } from '../place';
import type { ExerciseAction, ExerciseView, Shape } from '../protocol';
import type { SavedExercise } from '../saved-state';
import { squaresOf } from '../view/notation';
import { type Exercise, searchAnswer } from './exercise';

/** Long enough to see one's own move land. */
const REPLY_MS = 450;
/** A failed card comes back after this many others. */
const CARDS_BETWEEN = 3;

type Stage = Pick<ExerciseView, 'stage' | 'title' | 'detail'>;

/** Less than an inaccuracy short, and where the solution mates, a mate that is no slower. */
function isEquallyGood(solution: Score, answer: Score, side: Color): boolean {
  const [wanted, found] = [scoreFor(side, solution), scoreFor(side, answer)];
  if ('mate' in wanted && wanted.mate > 0) return 'mate' in found && found.mate > 0 && found.mate <= wanted.mate;
  return judge(solution, answer, side) === undefined;
}

function describeWait(ms: number): string {
  const [minutes, hours, days] = [ms / 60_000, ms / 3_600_000, ms / 86_400_000].map(Math.round) as [
    number,
    number,
    number,
  ];
  if (minutes < 60) return counted(Math.max(1, minutes), 'minute');
  return hours < 24 ? counted(hours, 'hour') : counted(days, 'day');
}

/** Asks the cards of a deck that are due, plays the other side, and asks a failed one again soon. */
export class Drill implements Exercise {
  readonly coversText = true;
  place: Place;
  gameIndex?: number;
  side: Color;
  private queue: Card[];
  private card?: Card;
  /** The moves that are right now. */
  private answers: readonly MoveNode[] = [];
  private stage: Stage = { stage: 'finished', title: '', detail: '' };
  private grade: Grade = 'solved';
  private showsHint = false;
  /** Whether each card was solved when it was first asked. */
  private readonly firstTries = new Map<Card, boolean>();
  private readonly controller = new AbortController();
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly engine: Engine,
    private readonly deck: Deck,
    private readonly progress: Progress,
    origin: { readonly place: Place; readonly side: Color },
    private readonly onChange: () => void,
  ) {
    this.place = origin.place;
    this.side = deck.side ?? origin.side;
    this.queue = progress.toPractise(deck.cards);
    this.nextCard();
  }

  get saved(): SavedExercise {
    return { kind: 'drill', side: this.deck.side };
  }

  get takesAnswer(): boolean {
    return this.stage.stage === 'asking' || this.stage.stage === 'wrong';
  }

  /** The hint is a ring round the piece to move. */
  get shapes(): Shape[] {
    const from = this.showsHint && this.takesAnswer && this.answers[0] && squaresOf(this.answers[0].move)?.from;
    return from ? [{ from, to: from, brush: 'green' }] : [];
  }

  view(): ExerciseView {
    const { stage, deck, card, place } = this;
    const isOpen = !['solved', 'shown', 'finished'].includes(stage.stage);
    const left = this.queue.length + Number(isOpen && card !== undefined && !this.queue.includes(card));
    return {
      ...stage,
      kind: 'drill',
      name: deck.side ? `${sideName(deck.side)}'s repertoire` : 'Puzzles',
      count: stage.stage === 'finished' ? undefined : `${left} left`,
      note:
        stage.stage === 'finished'
          ? undefined
          : deck.side
            ? this.write(place.start, movesOf(place))
            : this.introduction(),
      buttons: this.buttons(isOpen),
    };
  }

  answer(move: Move): void {
    if (!this.takesAnswer) return;
    const right = this.answers.find((answer) => answer.move === move);
    if (right) this.accept(right);
    else if (this.deck.side) this.refuse(move, 'is not in the repertoire');
    else if (this.isCalledBad(move)) this.refuse(move, 'is marked as a mistake in the file');
    else void this.judgeOther(move);
  }

  act(action: ExerciseAction): void {
    const [solution] = this.answers;
    if (action === 'all') this.queue = this.progress.toPractise(this.deck.cards, true);
    if (action === 'all' || action === 'next') this.nextCard();
    if (action === 'hint') {
      this.showsHint = true;
      if (this.grade === 'solved') this.grade = 'hinted';
    }
    if (action === 'solution' && solution) {
      this.fail();
      this.accept(solution, true);
    }
  }

  dispose(): void {
    this.controller.abort();
    clearTimeout(this.timer);
  }

  private buttons(isOpen: boolean): ExerciseView['buttons'] {
    const { side } = this.deck;
    const switchSide = side ? [{ action: 'other-side', label: `Play ${sideName(opposite(side))}` } as const] : [];
    if (this.stage.stage === 'finished') {
      return [
        { action: 'stop', label: 'Back to the board', isMain: true },
        { action: 'all', label: 'Practise anyway' },
        ...switchSide,
      ];
    }
    if (!isOpen)
      return [
        { action: 'next', label: 'Next', isMain: true },
        { action: 'stop', label: 'Analyse' },
      ];
    const isWaiting = !this.takesAnswer;
    return [
      { action: 'hint', label: 'Hint', isWaiting },
      { action: 'solution', label: 'Show the solution', isWaiting },
      { action: 'next', label: 'Skip', isWaiting },
      ...(this.firstTries.size === 0 ? switchSide : []),
    ];
  }

  private isCalledBad(move: Move): boolean {
    const choices = continuations(this.place.game as Game, previousMove(this.answers[0] as MoveNode));
    return choices.some((choice) => choice.move === move && !isAnswer(choice));
  }

  private introduction(): string | undefined {
    return this.card && (wordsOf(this.card.game.mainLine) || knownTag(this.card.game, 'Event'));
  }

  private write(position: Position, moves: readonly Move[]): string {
    return makeNumberedLine(position, moves, this.place.game?.letters);
  }

  private nextCard(): void {
    const card = this.queue.shift();
    if (!card) {
      this.finishDrill();
      return;
    }
    const { game, index, answers } = card;
    this.place = { start: game.start as Position, game, node: previousMove(answers[0]) };
    this.gameIndex = index;
    this.side = answers[0].before.turn;
    this.begin(card, this.deck.side ? 'Play your move.' : 'Find the best move.');
  }

  private begin(card: Card, detail: string): void {
    this.card = card;
    this.grade = 'solved';
    this.ask(card.answers, detail);
  }

  private ask(answers: readonly MoveNode[], detail: string): void {
    this.answers = answers;
    this.showsHint = false;
    this.stage = { stage: 'asking', title: `${sideName(this.side)} to move`, detail };
  }

  private finishDrill(): void {
    const { firstTries, deck } = this;
    const solved = [...firstTries.values()].filter(Boolean).length;
    const score = firstTries.size > 0 ? `You solved ${solved} of ${firstTries.size} at the first try. ` : '';
    const wait = this.progress.timeToNext(deck.cards);
    const next = wait > 0 ? `The next is due in ${describeWait(wait)}.` : 'The rest can be asked whenever you like.';
    this.card = undefined;
    this.stage = {
      stage: 'finished',
      title: firstTries.size > 0 ? 'Done for now' : 'Nothing is due',
      detail: score + next,
    };
  }

  private play(move: Move): void {
    const { node, explored } = this.place;
    const moves = [...(explored?.moves ?? []), move];
    this.place = { ...this.place, explored: { anchor: node, moves, ply: moves.length } };
  }

  /** A failure counts at once, so that leaving the card does not undo it. */
  private fail(): void {
    if (this.grade === 'failed' || !this.card) return;
    this.grade = 'failed';
    this.record(this.card);
    this.queue.splice(CARDS_BETWEEN, 0, this.card);
  }

  private record(card: Card): void {
    this.progress.record(card.key, this.grade);
    if (!this.firstTries.has(card)) this.firstTries.set(card, this.grade === 'solved');
  }

  private refuse(move: Move, why: string): void {
    this.fail();
    this.stage = {
      stage: 'wrong',
      title: 'Try again',
      detail: `${this.write(positionOf(this.place), [move])} ${why}.`,
    };
  }

  private accept(answer: MoveNode, wasShown = false): void {
    const name = this.write(answer.before, [answer.move]);
    const said = [wasShown ? `The move is ${name}.` : `${name} is right.`, wordsOf(answer)].join(' ').trim();
    this.play(answer.move);
    if (!this.deck.side) {
      const reply = answer.line.moves[answer.index + 1];
      const next = reply && continuations(this.place.game as Game, reply).find(isAnswer);
      if (reply && next) this.reply(reply, said, () => this.ask([next], said));
      else this.endCard(said);
      return;
    }
    // A line goes on for as long as a reply leads to a position that is still to be asked.
    const ahead = this.deck.repliesTo(answer).find(({ card }) => this.queue.includes(card));
    this.endCard(said);
    if (!ahead) return;
    this.queue.splice(this.queue.indexOf(ahead.card), 1);
    this.reply(ahead.reply, said, () => this.begin(ahead.card, said));
  }

  private reply({ move }: MoveNode, detail: string, then: () => void): void {
    this.stage = { stage: 'judging', title: `${sideName(opposite(this.side))} to move`, detail };
    this.timer = setTimeout(() => {
      this.play(move);
      then();
      this.onChange();
    }, REPLY_MS);
  }

  private endCard(detail: string): void {
    const hasFailed = this.grade === 'failed';
    if (this.card && !hasFailed) this.record(this.card);
    const title = this.deck.side ? 'End of this line' : 'Solved';
    this.stage = hasFailed
      ? { stage: 'shown', title: 'This one will come back', detail }
      : { stage: 'solved', title, detail };
  }

  /** A puzzle's file gives one answer. Any mate is as good, and of another move the engine decides. */
  private async judgeOther(move: Move): Promise<void> {
    const { place, engine, side } = this;
    const { before, move: solution } = this.answers[0] as MoveNode;
    const { signal } = this.controller;
    const scoreOf = async (each: Move) => (await searchAnswer(engine, place, [each], signal)).score;
    const mates = (each: Move) => outcomeOf(before.play(each))?.winner === side;
    this.play(move);
    this.stage = { stage: 'judging', title: 'Thinking…', detail: 'The engine is looking at your move.' };
    try {
      if (mates(move) || (!mates(solution) && isEquallyGood(await scoreOf(solution), await scoreOf(move), side))) {
        this.endCard(`${this.write(before, [move])} is as good as the file's ${this.write(before, [solution])}.`);
      } else {
        this.place = place;
        this.refuse(move, 'is not as good as the solution');
      }
    } catch (error) {
      this.place = place;
      this.stage = { stage: 'wrong', title: 'The engine failed', detail: (error as Error).message };
    }
    if (!signal.aborted) this.onChange();
  }
}

import { type Color, opposite, sideName } from '../../chess/piece';
import type { Card, Deck } from '../../collection/practice/deck';
import type { Grade, Progress } from '../../collection/practice/progress';
import type { Engine } from '../../engine/engine';
import { wordsOf } from '../../pgn/edit/comments';
import { knownTag } from '../../pgn/tree';
import { counted } from '../../text/words';
import { movesOf, type Place } from '../place';
import type { ExerciseAction, ExerciseButton, ExerciseView } from '../protocol';
import { writerFor } from '../view/notation';
import { Attempt } from './attempt';
import type { Exercise, Stage } from './exercise';
import { problemOf } from './puzzle';
import { buttonsFor, Quiz } from './question';
import { type Follow, Recital } from './recital';
import type { SavedExercise } from './saved';

/** A failed card comes back after this many others. */
const CARDS_BETWEEN = 3;

function describeWait(ms: number): string {
  const [minutes, hours] = [Math.round(ms / 60_000), Math.round(ms / 3_600_000)];
  if (minutes < 60) return counted(Math.max(1, minutes), 'minute');
  return hours < 24 ? counted(hours, 'hour') : counted(Math.round(ms / 86_400_000), 'day');
}

/** Asks the cards of a deck that are due, and asks a failed one again soon. */
export class Drill extends Quiz implements Exercise {
  gameIndex?: number;
  side: Color;
  private queue: Card[];
  private card?: Card;
  /** Whether each card was solved when it was first asked. */
  private readonly firstTries = new Map<Card, boolean>();

  constructor(
    private readonly engine: Engine,
    private readonly deck: Deck,
    private readonly progress: Progress,
    origin: { readonly place: Place; readonly side: Color; readonly all: boolean },
    private readonly onChange: () => void,
    private readonly warn: (message: string) => void,
  ) {
    super(origin.place);
    this.side = deck.side ?? origin.side;
    this.queue = progress.toPractise(deck.cards, origin.all);
    this.nextCard();
  }

  get saved(): SavedExercise {
    return { kind: 'drill', side: this.deck.side };
  }

  view(): ExerciseView {
    const { question, card, place } = this;
    const { side } = this.deck;
    const name = side ? `${sideName(side)}'s repertoire` : 'Puzzles';
    const switchSide: ExerciseButton[] = side
      ? [{ action: 'other-side', label: `Play ${sideName(opposite(side))}` }]
      : [];
    if (!question || !card) {
      const buttons: ExerciseButton[] = [
        { action: 'stop', label: 'Back to the board', isMain: true },
        { action: 'all', label: 'Practise anyway' },
      ];
      return { kind: 'drill', name, ...this.ending(), buttons: [...buttons, ...switchSide] };
    }
    const comesBack = this.queue.includes(card);
    return {
      kind: 'drill',
      name,
      count: `${this.queue.length + Number(!question.isOver && !comesBack)} left`,
      ...question.stage,
      ...(question.isOver && comesBack && { stage: 'shown', title: 'This one will come back' }),
      note: side
        ? writerFor(place)(place.start, movesOf(place))
        : wordsOf(card.game.mainLine) || knownTag(card.game, 'Event'),
      buttons: [...buttonsFor(question), ...(this.firstTries.size === 0 ? switchSide : [])],
    };
  }

  act(action: ExerciseAction): void {
    if (action === 'all') this.queue = this.progress.toPractise(this.deck.cards, true);
    if (action === 'all' || action === 'next') this.nextCard();
    else this.question?.act(action);
  }

  private nextCard(): void {
    this.dispose();
    this.lastPlace = this.place;
    this.question = undefined;
    const card = this.queue.shift();
    this.card = card;
    if (!card) return;
    this.gameIndex = card.index;
    this.side = card.answers[0].before.turn;
    const listener = { onChange: this.onChange, onGrade: (grade: Grade) => this.record(grade) };
    this.question = this.deck.side
      ? new Recital(this.engine, card, this.follow, listener)
      : new Attempt(this.engine, problemOf(card), listener);
  }

  private readonly follow: Follow = (answer) => {
    const ahead = this.deck.repliesTo(answer).find(({ card }) => this.queue.includes(card));
    if (ahead) [this.card] = this.queue.splice(this.queue.indexOf(ahead.card), 1);
    return ahead;
  };

  private record(grade: Grade): void {
    const card = this.card as Card;
    this.progress
      .record(card.key, grade)
      .catch((error: Error) => this.warn(`Your progress could not be saved: ${error.message}`));
    if (!this.firstTries.has(card)) this.firstTries.set(card, grade === 'solved');
    if (grade === 'failed') this.queue.splice(CARDS_BETWEEN, 0, card);
  }

  private ending(): Stage {
    const { firstTries, deck } = this;
    const solved = [...firstTries.values()].filter(Boolean).length;
    const score = firstTries.size > 0 ? `You solved ${solved} of ${firstTries.size} at the first try. ` : '';
    const wait = this.progress.timeToNext(deck.cards);
    const next = wait > 0 ? `The next is due in ${describeWait(wait)}.` : 'The rest can be asked whenever you like.';
    return { stage: 'finished', title: firstTries.size > 0 ? 'Done for now' : 'Nothing is due', detail: score + next };
  }
}

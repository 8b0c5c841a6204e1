// When each card is due again, by FSRS.
import { type CardInput, createEmptyCard, fsrs, Rating } from 'ts-fsrs';
import { loadMemories, type Memory, type ProgressStore, saveMemories } from './stored';

export type Grade = 'failed' | 'hinted' | 'solved';

const RATINGS = { failed: Rating.Again, hinted: Rating.Hard, solved: Rating.Good } as const;

/** With one short step, a failure is due again in a minute and a success in days. */
const scheduler = fsrs({ learning_steps: ['1m'], relearning_steps: ['1m'] });

export class Progress {
  private constructor(
    private readonly store: ProgressStore,
    private readonly memories: Map<string, Memory>,
    private readonly now: () => number,
  ) {}

  static async open(store: ProgressStore, now: () => number = Date.now): Promise<Progress> {
    return new Progress(store, await loadMemories(store), now);
  }

  /** The cards that are due, the longest overdue first, and then the new ones. With `all`, then the rest by date. */
  toPractise<Card extends { readonly key: string }>(cards: readonly Card[], all = false): Card[] {
    const now = this.now();
    return cards
      .map((card) => ({ card, due: this.memories.get(card.key)?.due ?? now }))
      .filter(({ due }) => all || due <= now)
      .sort((a, b) => a.due - b.due)
      .map(({ card }) => card);
  }

  /** In milliseconds, until the first of the cards is due. */
  timeToNext(cards: readonly { readonly key: string }[]): number {
    const first = cards.reduce((least, { key }) => Math.min(least, this.memories.get(key)?.due ?? 0), Infinity);
    return Math.max(0, first - this.now());
  }

  /** It counts at once, and the promise is for its storing. */
  record(key: string, grade: Grade): Promise<void> {
    const old = this.memories.get(key);
    // FSRS refuses a review that is earlier than the last, as it is after the clock was put back.
    const reviewed = Math.max(this.now(), old?.reviewed ?? 0);
    const card: CardInput = { ...createEmptyCard(reviewed), ...old, last_review: old?.reviewed };
    const { due, stability, difficulty, reps, lapses, state } = scheduler.next(card, reviewed, RATINGS[grade]).card;
    const memory: Memory = { due: due.getTime(), reviewed, stability, difficulty, reps, lapses, state };
    this.memories.set(key, memory);
    return saveMemories(this.store, [[key, memory]]);
  }
}

// When each card is due again, by FSRS, and the form in which that is stored.
import { type CardInput, createEmptyCard, fsrs, Rating } from 'ts-fsrs';

/** What FSRS knows of one card. Times are in milliseconds since 1970. */
interface Memory {
  readonly due: number;
  readonly reviewed: number;
  readonly stability: number;
  readonly difficulty: number;
  readonly reps: number;
  readonly lapses: number;
  /** 1 while it is first learnt, 2 once it is known, and 3 while it is learnt again. */
  readonly state: number;
}

/** Version 1 must stay readable for ever. Cards are named by `Card.key`. */
export interface StoredProgress {
  readonly version: 1;
  readonly cards: Readonly<Record<string, unknown>>;
}

export interface ProgressStore {
  load(): unknown;
  save(progress: StoredProgress): void;
}

export type Grade = 'failed' | 'hinted' | 'solved';

const RATINGS = { failed: Rating.Again, hinted: Rating.Hard, solved: Rating.Good } as const;
const FIELDS = ['due', 'reviewed', 'stability', 'difficulty', 'reps', 'lapses', 'state'] as const;

/** With one short step, a failure is due again in a minute and a success in days. */
const scheduler = fsrs({ learning_steps: ['1m'], relearning_steps: ['1m'] });

function parseMemory(value: unknown): Memory | undefined {
  const memory = value as Memory | null | undefined;
  if (!memory || !FIELDS.every((field) => Number.isFinite(memory[field]) && memory[field] >= 0)) return undefined;
  return [1, 2, 3].includes(memory.state) && memory.stability >= 0.001 && memory.difficulty >= 1 ? memory : undefined;
}

/** It reads the store anew for each answer, since another window may be drilling too. A damaged card counts as new. */
export class Progress {
  constructor(
    private readonly store: ProgressStore,
    private readonly now: () => number = Date.now,
  ) {}

  /** The cards that are due, the longest overdue first, and then the new ones. With `all`, then the rest by date. */
  toPractise<Card extends { readonly key: string }>(cards: readonly Card[], all = false): Card[] {
    const stored = this.cards();
    const now = this.now();
    return cards
      .map((card) => ({ card, due: parseMemory(stored[card.key])?.due ?? now }))
      .filter(({ due }) => all || due <= now)
      .sort((a, b) => a.due - b.due)
      .map(({ card }) => card);
  }

  /** In milliseconds, until the first of the cards is due. */
  timeToNext(cards: readonly { readonly key: string }[]): number {
    const stored = this.cards();
    const first = cards.reduce((least, { key }) => Math.min(least, parseMemory(stored[key])?.due ?? 0), Infinity);
    return Math.max(0, first - this.now());
  }

  record(key: string, grade: Grade): void {
    const cards = this.cards();
    const old = parseMemory(cards[key]);
    // FSRS refuses a review that is earlier than the last, as it is after the clock was put back.
    const reviewed = Math.max(this.now(), old?.reviewed ?? 0);
    const card: CardInput = { ...createEmptyCard(reviewed), ...old, last_review: old?.reviewed };
    const { due, stability, difficulty, reps, lapses, state } = scheduler.next(card, reviewed, RATINGS[grade]).card;
    const memory: Memory = { due: due.getTime(), reviewed, stability, difficulty, reps, lapses, state };
    this.store.save({ version: 1, cards: { ...cards, [key]: memory } });
  }

  private cards(): StoredProgress['cards'] {
    const { version = 1, cards } = (this.store.load() ?? {}) as { version?: unknown; cards?: StoredProgress['cards'] };
    if (version !== 1) throw new Error('Your progress was saved by a newer Plyline. Update Plyline to drill again.');
    return cards ?? {};
  }
}

// Feeds games to the engines and measures the progress, for the command line and the editor alike.

import { pMapIterable } from 'p-map';
import type { EnginePool } from '../engine/pool';
import { counted } from '../text/words';

export interface Run<Item, Result> {
  readonly pool: EnginePool;
  readonly meter?: Meter;
  /** A game's share of the meter's total, such as its length. */
  readonly weightOf?: (game: Item) => number;
  readonly work: (game: Item, onProgress: (share: number) => void) => Promise<Result>;
}

/** Works on enough games at once to keep every engine busy, and yields in order. Memory does not grow with the input. */
export function runGames<Item, Result>(
  games: AsyncIterable<Item> | Iterable<Item>,
  { pool, meter = new Meter({}), weightOf = () => 0, work }: Run<Item, Result>,
): AsyncIterable<Result> {
  const runOne = async (game: Item): Promise<Result> => {
    // A game that needs no search would not notice that the run was stopped.
    pool.throwIfEnded();
    const { onProgress, onDone } = meter.follow(weightOf(game));
    const result = await work(game, onProgress);
    onDone();
    return result;
  };
  return pMapIterable(games, runOne, { concurrency: pool.size + 1 }) as AsyncIterable<Result>;
}

/** The share of a run that is done, from 0 to 1, and words such as "3 of 40 games, about 2 min left". */
export class Meter {
  private startedAt = performance.now();
  private skipped = 0;
  private done = 0;
  private games = 0;

  /** Either total may be unknown, as in a pipe. `noun` is for what is reviewed as a game and is none. */
  constructor(
    private readonly total: { readonly weight?: number; readonly games?: number; readonly noun?: string },
    private readonly onChange: (meter: Meter) => void = () => undefined,
  ) {}

  get share(): number {
    return Math.min(1, (this.skipped + this.done) / (this.total.weight ?? Infinity));
  }

  get words(): string {
    const { weight = Infinity, games, noun = 'game' } = this.total;
    const count = games === undefined ? `${counted(this.games, noun)} done` : `${this.games} of ${games} ${noun}s`;
    const timeLeft = describeTimeLeft(this.done / (weight - this.skipped), performance.now() - this.startedAt);
    return [games !== 1 && count, timeLeft].filter(Boolean).join(', ');
  }

  /** Counts a game that needs no work, such as one that an earlier run did. It says nothing about the time left. */
  skip(weight: number): void {
    this.skipped += weight;
    this.games++;
    if (this.done === 0) this.startedAt = performance.now();
    this.onChange(this);
  }

  /** For one game. If it is done with no progress heard, it needed no search. */
  follow(weight: number): { onProgress(share: number): void; onDone(): void } {
    let reported = 0;
    const onProgress = (share: number): void => {
      this.done += (share - reported) * weight;
      reported = share;
      this.onChange(this);
    };
    const onDone = (): void => {
      if (reported > 0) {
        this.games++;
        onProgress(1);
      } else this.skip(weight);
    };
    return { onProgress, onDone };
  }
}

/** Before this, starting the engines would colour the estimate. */
const WARM_UP_MS = 1500;

/** "about 3 min left", from the share of the work, 0 to 1, that `elapsedMs` has done. Empty while it is too early. */
function describeTimeLeft(share: number, elapsedMs: number): string {
  if (share <= 0 || elapsedMs < WARM_UP_MS) return '';
  const seconds = Math.ceil((elapsedMs / 1000) * ((1 - share) / share));
  if (seconds < 90) return `about ${Math.max(1, seconds)} s left`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `about ${minutes} min left` : `about ${Math.floor(minutes / 60)} h ${minutes % 60} min left`;
}

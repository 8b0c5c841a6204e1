// What every level of a merge has in common: games in a file, tags, moves, comments and their sentences.
import { groupBy } from '../../text/aggregate';

/** One thing in the common ancestor and in its two edits. */
export interface Versions<T> {
  readonly base: T;
  readonly ours: T;
  readonly theirs: T;
}

/** An item of a list, in those versions that have it. */
export type Row<T> = { base?: T; ours?: T; theirs?: T };

export const mapVersions = <T, U>({ base, ours, theirs }: Versions<T>, map: (version: T) => U): Versions<U> => ({
  base: map(base),
  ours: map(ours),
  theirs: map(theirs),
});

/** The version that changed, or ours if both did. Of a row, one that is there. */
export function pick<T>({ base, ours, theirs }: Row<T>, keyOf: (version: T) => unknown = (version) => version): T {
  if (ours === undefined || theirs === undefined) return (ours ?? theirs ?? base) as T;
  return base !== undefined && keyOf(ours) === keyOf(base) ? theirs : ours;
}

/** Whether the two sides have it differently, and neither as it was. */
export function bothChanged<T>({ base, ours, theirs }: Row<T>, keyOf: (version: T) => unknown): boolean {
  if (ours === undefined || theirs === undefined) return false;
  return new Set([base === undefined ? base : keyOf(base), keyOf(ours), keyOf(theirs)]).size === 3;
}

/** Finds out which items of an edited list are those of an earlier one. */
export class Pairs<T> {
  /** By the edited item. */
  readonly earlier = new Map<T, T>();
  private readonly taken = new Set<T>();

  constructor(
    private readonly before: readonly T[],
    private readonly after: readonly T[],
  ) {}

  get unpaired(): [before: T[], after: T[]] {
    return [this.before.filter((item) => !this.taken.has(item)), this.after.filter((item) => !this.earlier.has(item))];
  }

  add(before: T, after: T): void {
    if (this.taken.has(before) || this.earlier.has(after)) return;
    this.taken.add(before);
    this.earlier.set(after, before);
  }

  /** Pairs those with equal keys, in order. With `onlyUnique`, not where a key comes twice in a list. */
  byKey(keyOf: (item: T) => unknown, onlyUnique = false): this {
    const lists = this.unpaired;
    if (lists.some(({ length }) => length === 0)) return this;
    const edited = groupBy(lists[1], keyOf);
    for (const [key, before] of groupBy(lists[0], keyOf)) {
      const after = key === undefined ? [] : (edited.get(key) ?? []);
      if (onlyUnique && before.length + after.length > 2) continue;
      for (const [index, item] of before.slice(0, after.length).entries()) this.add(item, after[index] as T);
    }
    return this;
  }

  /** Pairs those of one kind that follow the same paired item: one was written over the other. */
  byPlace(kindOf: (item: T) => string | undefined): this {
    const places = new Map(this.before.map((item, index) => [item, index]));
    const keys = new Map<T, string | undefined>();
    for (const list of [this.before, this.after]) {
      let place: number | undefined;
      for (const item of list) {
        const paired = this.taken.has(item) ? item : this.earlier.get(item);
        if (paired) place = places.get(paired);
        else keys.set(item, kindOf(item) && `${place} ${kindOf(item)}`);
      }
    }
    return this.byKey((item) => keys.get(item));
  }
}

export interface Pairing<T> {
  /** Between the ancestor's items and a side's. */
  readonly edited: (pairs: Pairs<T>) => unknown;
  /** Between what the two sides added. Without it, all additions stay apart. */
  readonly added?: (pairs: Pairs<T>) => unknown;
}

/** The items that either side has, in the order of the side that changed it. Where both add, ours come first. O(n). */
export function align<T extends object>(lists: Versions<readonly T[]>, pairing: Pairing<T>): Row<T>[] {
  const rowOf = new Map<T | undefined, Row<T>>(lists.base.map((base) => [base, { base }]));
  const enter = (side: 'ours' | 'theirs', { earlier }: Pairs<T>): void => {
    for (const [item, old] of earlier) rowOf.set(item, Object.assign(rowOf.get(old) as Row<T>, { [side]: item }));
  };
  const [ourNew = [], theirNew = []] = (['ours', 'theirs'] as const).map((side) => {
    const pairs = new Pairs(lists.base, lists[side]);
    pairing.edited(pairs);
    enter(side, pairs);
    const [, added] = pairs.unpaired;
    for (const item of added) rowOf.set(item, { [side]: item });
    return added;
  });
  const twins = new Pairs(ourNew, theirNew);
  pairing.added?.(twins);
  enter('theirs', twins);

  const { base, ours, theirs } = mapVersions(lists, (list) => list.map((item) => rowOf.get(item) as Row<T>));
  const isInOldOrder = (rows: Row<T>[], side: 'ours' | 'theirs'): boolean => {
    const kept = base.filter((row) => row[side]);
    return rows.filter((row) => row.base).every((row, index) => row === kept[index]);
  };
  const onlyTheyReordered = !isInOldOrder(theirs, 'theirs') && isInOldOrder(ours, 'ours');
  return onlyTheyReordered ? interleave(theirs, ours) : interleave(ours, theirs);
}

/** Puts each row that only `follower` has before the next that both have, or after the last, as it stands there. */
function interleave<R>(leader: readonly R[], follower: readonly R[]): R[] {
  const led = new Set(leader);
  const ahead = new Map<R, R[]>();
  let waiting: R[] = [];
  for (const row of follower) {
    if (!led.has(row)) waiting.push(row);
    else if (waiting.length > 0) {
      ahead.set(row, waiting);
      waiting = [];
    }
  }
  return leader.flatMap((row) => [...(ahead.get(row) ?? []), row]).concat(waiting);
}

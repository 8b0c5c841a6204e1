/** Works on up to `width` items at once and yields the results in order, so memory does not grow with the input. */
export async function* mapInOrder<Item, Result>(
  items: AsyncIterable<Item> | Iterable<Item>,
  width: number,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const started: Promise<Result>[] = [];
  for await (const item of items) {
    const result = work(item);
    // A failure is thrown when its turn comes. Until then it must not count as unhandled.
    result.catch(() => undefined);
    started.push(result);
    if (started.length >= width) yield* started.splice(0, 1);
  }
  yield* started;
}

/** Before this, starting the engines would colour the estimate. */
const WARM_UP_MS = 1500;

/** "about 3 min left", from the share of the work, 0 to 1, that `elapsedMs` has done. Empty while it is too early. */
export function describeTimeLeft(share: number, elapsedMs: number): string {
  if (share <= 0 || elapsedMs < WARM_UP_MS) return '';
  const seconds = Math.ceil((elapsedMs / 1000) * ((1 - share) / share));
  if (seconds < 90) return `about ${Math.max(1, seconds)} s left`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `about ${minutes} min left` : `about ${Math.floor(minutes / 60)} h ${minutes % 60} min left`;
}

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

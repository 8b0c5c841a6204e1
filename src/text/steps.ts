/** Work that can pause wherever it yields, so that the editor may do other things in between. */
export type Steps<Result> = Generator<void, Result>;

/** How many tokens, moves or words make one step: a millisecond or so. */
export const STEP_SIZE = 500;

/** Does all the steps at once. */
export function finish<Result>(steps: Steps<Result>): Result {
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}

/** Calls `visit` for each item, and pauses now and then. */
export function* forEachInSteps<Item>(items: Iterable<Item>, visit: (item: Item) => void): Steps<void> {
  let count = 0;
  for (const item of items) {
    visit(item);
    if (++count % STEP_SIZE === 0) yield;
  }
}

/** Work that is done once, though several callers may take its steps in turn. Each call gives a way to its result. */
export function shared<Result>(steps: Steps<Result>): () => Steps<Result> {
  let last: IteratorResult<void, Result> | undefined;
  return function* () {
    while (!last?.done) {
      last = steps.next();
      if (!last.done) yield;
    }
    return last.value;
  };
}

const SLICE_MS = 6;

/**
 * Runs a long job a few milliseconds at a time, so that the thread stays free for other work. The job yields
 * wherever it can pause. Once `isStale` says so, it is dropped and the result is undefined.
 */
export async function runInSlices<T>(job: Iterator<unknown, T>, isStale: () => boolean): Promise<T | undefined> {
  while (!isStale()) {
    const deadline = performance.now() + SLICE_MS;
    do {
      const step = job.next();
      if (step.done) return step.value;
    } while (performance.now() < deadline);
    await delay();
  }
  return undefined;
}

/** With no time given, it only lets other work run. */
export const delay = (ms = 0): Promise<void> => new Promise((resume) => setTimeout(resume, ms));

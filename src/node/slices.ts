import { setImmediate } from 'node:timers/promises';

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
    // After a message from outside, the first of these comes before any timer or other message has had its turn.
    await setImmediate();
    await setImmediate();
  }
  return undefined;
}

/** Chromium gives a process about 120 WebAssembly memories. The hover, the search tree and the index need a few. */
const MEMORIES = 100;
const MEMORIES_OF_AN_ENGINE = 2;

/** How many engines a new batch gets, beside those of other batches. It leaves a third of the room for later ones. */
export function batchSize(cores: number, boardThreads: number, runningEngines: number): number {
  const room = (MEMORIES - boardThreads) / MEMORIES_OF_AN_ENGINE - runningEngines;
  return Math.max(1, Math.min(cores, Math.floor((2 * room) / 3)));
}

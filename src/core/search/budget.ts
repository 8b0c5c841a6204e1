// Counts a thread's nodes and decides when it must stop.

/** Supplied by the host, which looks at the clock and at the stop flag. */
declare function mustStop(nodes: f64): bool;

/** About half a millisecond. */
const NODES_BETWEEN_POLLS: u64 = 1024;

export let nodes: u64 = 0;
export let stopped: bool = false;

let nodeLimit: u64 = 0;
let nextPoll: u64 = 0;

export function resetNodes(): void {
  nodes = 0;
}

/** Lets the search run until it has counted `limit` nodes in all. */
export function allowNodes(limit: u64): void {
  stopped = false;
  nodeLimit = limit;
  nextPoll = nodes;
}

function poll(): void {
  if (stopped) return;
  stopped = nodes >= nodeLimit || mustStop(<f64>nodes);
  if (!stopped) nextPoll = min(nodes + NODES_BETWEEN_POLLS, nodeLimit);
}

/** Counts one more node, or returns false if the search must stop. */
export function spendNode(): bool {
  if (nodes >= nextPoll) {
    poll();
    if (stopped) return false;
  }
  nodes++;
  return true;
}

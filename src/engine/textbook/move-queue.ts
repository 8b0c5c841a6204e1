/**
 * Yields moves from the highest priority down, out of a binary heap. Building it costs O(b) and each move taken
 * O(log b), so a node that is cut off after its first move never pays for a sort.
 */
export function* byPriority<Move>(moves: readonly Move[], priority: (move: Move) => number): Generator<Move> {
  const heap = moves.map((move) => ({ move, priority: priority(move) }));
  for (let index = (heap.length >> 1) - 1; index >= 0; index--) siftDown(heap, index);
  for (let top = heap[0]; top; top = heap[0]) {
    yield top.move;
    const last = heap.pop();
    if (last && heap.length > 0) {
      heap[0] = last;
      siftDown(heap, 0);
    }
  }
}

function siftDown(heap: { readonly priority: number }[], from: number): void {
  const priorityAt = (index: number): number => heap[index]?.priority ?? -Infinity;
  for (let index = from; ; ) {
    const left = 2 * index + 1;
    const higher = priorityAt(left + 1) > priorityAt(left) ? left + 1 : left;
    const parent = heap[index];
    const child = heap[higher];
    if (!parent || !child || child.priority <= parent.priority) return;
    heap[index] = child;
    heap[higher] = parent;
    index = higher;
  }
}

// Sorts lines of moves into one tree, and finds its transpositions.

import type { Move } from '../../chess/move';
import { makeSan } from '../../chess/notation/san';
import type { Position } from '../../chess/position';
import { groupBy } from '../../text/aggregate';
import { mixed } from '../../text/hash';
import type { GameHeader } from '../header';
import { count, emptyTally, type Tally } from '../tally';
import type { MergedLine, Notes, Root } from './lines';

export interface TreeNode {
  /** Absent, with the move, for the start. */
  readonly parent?: TreeNode;
  readonly san: string;
  readonly ply: number;
  /** Stands for the position after the move. */
  readonly hash: number;
  /** Of the games that took this move order. It is the parent's own object where no game has left since. */
  readonly tally: Tally;
  /** Set where one game alone comes here. */
  readonly header?: GameHeader;
  readonly notes?: readonly Notes[];
  /** The most played reply. */
  next?: TreeNode;
  /** The next most played move in place of this one. */
  sibling?: TreeNode;
}

export interface Tree {
  readonly top: TreeNode;
  readonly moves: number;
  /** For a move that reaches a position of other lines, where those do, the most played first. */
  readonly transpositions: ReadonlyMap<TreeNode, readonly TreeNode[]>;
}

/** About 400 MB of nodes. */
export const MOST_MOVES = 2_000_000;

/** Of 52 bits, since a string for each position would take more memory than the tree. */
function hashOf({ packed }: Position): number {
  let [low, high] = [1, 2];
  // The last word is the clock.
  for (let index = 0; index < packed.length - 1; index++) {
    low = mixed(low, packed[index] ?? 0);
    high = mixed(mixed(high, low >>> 16), packed[index] ?? 0);
  }
  return (mixed(high, 0) >>> 12) * 2 ** 32 + (low >>> 0);
}

interface Branch {
  readonly move: Move;
  readonly lines: MergedLine[];
  readonly tally: Tally;
}

function tallyOfLines(lines: readonly MergedLine[]): Tally {
  const tally = emptyTally();
  for (const { result } of lines) if (result) count(tally, result);
  return tally;
}

/** The most played first. Moves that were played equally often keep the order in which they were met. */
function branchesAt(ply: number, lines: MergedLine[], tally: Tally): Branch[] {
  const first = lines[0]?.moves[ply];
  if (lines.every(({ moves }) => moves[ply] === first))
    return first === undefined ? [] : [{ move: first, lines, tally }];
  const branches = [...groupBy(lines, ({ moves }) => moves[ply])].flatMap(([move, some]) =>
    move === undefined ? [] : { move, lines: some, tally: tallyOfLines(some) },
  );
  return branches.sort((one, other) => other.tally.games - one.tally.games);
}

function follows(node: TreeNode, earlier: TreeNode): boolean {
  let at: TreeNode | undefined = node;
  while (at && at.ply > earlier.ply) at = at.parent;
  return at === earlier;
}

/** Lines that came from one position have met before, and a line that repeats a position meets nobody. */
function transpositionsAmong(nodes: TreeNode[]): TreeNode[] {
  const byParent = new Map<number | undefined, TreeNode>();
  for (const node of nodes.sort((one, other) => other.tally.games - one.tally.games || one.ply - other.ply))
    if (!byParent.has(node.parent?.hash)) byParent.set(node.parent?.hash, node);
  const orders = [...byParent.values()];
  return orders.filter((node) => !orders.some((other) => other.ply < node.ply && follows(node, other)));
}

/**
 * Each game keeps its own move order. Absent if there are more than `room` moves. O(moves of the lines).
 * `onLines` hears of the lines that have been followed to their end.
 */
export function growTree(
  { start, lines }: Root,
  minGames: number,
  room: number,
  onLines: (count: number) => void,
): Tree | undefined {
  const top: TreeNode = { san: '', ply: 0, hash: hashOf(start), tally: tallyOfLines(lines) };
  const [firstAt, meetings] = [new Map([[top.hash, top]]), new Map<TreeNode, TreeNode[]>()];
  const pending = [{ parent: top, position: start, lines }];
  let moves = 0;
  for (let work = pending.pop(); work; work = pending.pop()) {
    const { parent, position } = work;
    let previous: TreeNode | undefined;
    let ended = work.lines.length;
    for (const { move, lines, tally } of branchesAt(parent.ply, work.lines, parent.tally)) {
      if (tally.games < minGames) break;
      if (++moves > room) return undefined;
      const after = position.play(move);
      const hasNotes = lines.some(({ notes }) => notes?.[parent.ply]);
      const node: TreeNode = {
        parent,
        san: makeSan(position, move),
        ply: parent.ply + 1,
        hash: hashOf(after),
        tally,
        header: tally.games === 1 ? lines.find(({ header }) => header)?.header : undefined,
        notes: hasNotes ? lines.flatMap(({ notes }) => notes?.[parent.ply] ?? []) : undefined,
        next: undefined,
        sibling: undefined,
      };
      if (previous) previous.sibling = node;
      else parent.next = node;
      previous = node;
      const first = firstAt.get(node.hash);
      if (!first) firstAt.set(node.hash, node);
      else if (!meetings.get(first)?.push(node)) meetings.set(first, [first, node]);
      pending.push({ parent: node, position: after, lines });
      ended -= lines.length;
    }
    if (ended > 0) onLines(ended);
  }
  const transpositions = new Map<TreeNode, TreeNode[]>();
  for (const nodes of meetings.values()) {
    const orders = transpositionsAmong(nodes);
    if (orders.length > 1) for (const node of orders) transpositions.set(node, orders);
  }
  return { top, moves, transpositions };
}

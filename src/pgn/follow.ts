import type { Move } from '../chess/move';
import type { Game, MoveNode } from './game';

// Here no node at all stands for the position before the first move.

/** The next move in the node's own line. */
export function nextMove(game: Game, node: MoveNode | undefined): MoveNode | undefined {
  return node ? node.line.moves[node.index + 1] : game.mainLine.moves[0];
}

/** The move that was played before this one, whichever line it is in. */
export function previousMove(node: MoveNode): MoveNode | undefined {
  let first = node;
  while (first.index === 0 && first.line.parent) first = first.line.parent;
  return first.line.moves[first.index - 1];
}

/** Every move that the game gives after `node`, in the order written. */
export function continuations(game: Game, node: MoveNode | undefined): MoveNode[] {
  const found: MoveNode[] = [];
  const pending = [nextMove(game, node)];
  while (pending.length > 0) {
    const move = pending.pop();
    if (!move) continue;
    found.push(move);
    // A variation's first move can have alternatives of its own.
    for (const variation of move.variations.toReversed()) pending.push(variation.moves[0]);
  }
  return found;
}

/** The longest run of `moves` that the game holds after `from`. It may give one move twice, so each is tried. */
export function followMoves(game: Game, moves: readonly Move[], from?: MoveNode): { node?: MoveNode; count: number } {
  let reached = [from];
  let count = 0;
  for (const move of moves) {
    const next = reached.flatMap((node) => continuations(game, node).filter((each) => each.move === move));
    if (next.length === 0) break;
    reached = next;
    count++;
  }
  return { node: reached[0], count };
}

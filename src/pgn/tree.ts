import type { Move } from '../chess/move';
import type { Position } from '../chess/position';
import { countUpTo } from '../text/aggregate';
import type { Game, Line, MoveNode, Problem, Tag } from './game';

/** The first tag of that name, in any letter case. */
export function findTag(tags: readonly Tag[], name: string): Tag | undefined {
  const wanted = name.toLowerCase();
  return tags.find((tag) => tag.name.length === wanted.length && tag.name.toLowerCase() === wanted);
}

export const tagValue = (game: Game, name: string): string | undefined => findTag(game.tags, name)?.value;

/** The first value of each. */
export function tagValues(tags: readonly Tag[]): Record<string, string> {
  const values = new Map<string, string>();
  for (const { name, value } of tags) if (!values.has(name)) values.set(name, value);
  return Object.fromEntries(values);
}

/** A tag that says something, cut and on one line: PGN writes the unknown as `?`, `-` or `????.??.??`. */
export function knownTag(game: Game | undefined, name: string, longest = 200): string | undefined {
  const value = game && tagValue(game, name)?.slice(0, longest).replace(/\s+/g, ' ').trim();
  return value && !/^[-?.*]+$/.test(value) ? value : undefined;
}

/** As much of the date as is known: `1924` for `1924.??.??`. */
export const knownDate = (game: Game): string | undefined => knownTag(game, 'Date')?.replace(/(\.\?\?)+$/, '');

export const errorsOf = ({ problems }: Pick<Game, 'problems'>): Problem[] =>
  problems.filter(({ severity }) => severity === 'error');

export const hasErrors = (game: Game): boolean => errorsOf(game).length > 0;

/** Nothing but spaces and comments, as in a file that has only been begun. */
export const isEmpty = ({ tags, mainLine, result, problems }: Game): boolean =>
  tags.length + mainLine.moves.length + problems.length === 0 && !result;

/** Where the main line ends, as far as it could be read. */
export const finalPosition = (game: Game): Position | undefined => game.mainLine.moves.at(-1)?.after ?? game.start;

/** Where the move starts, with its number. */
export const extentStart = (node: MoveNode): number => node.number?.start ?? node.start;

/** After the move's glyphs, comments and variations. */
export function extentEnd({ end, glyphs, comments, variations }: MoveNode): number {
  return Math.max(end, glyphs.at(-1)?.end ?? 0, comments.at(-1)?.end ?? 0, variations.at(-1)?.end ?? 0);
}

/** The innermost line around `offset`, and its last move that starts at or before it. O(depth x log moves). */
export function placeAt(game: Game, offset: number): { line: Line; node?: MoveNode } {
  let line = game.mainLine;
  for (;;) {
    const node = line.moves[countUpTo(line.moves, offset, extentStart) - 1];
    const variation = node?.variations[countUpTo(node.variations, offset, ({ start }) => start + 1) - 1];
    if (!variation || offset >= variation.end + (game.text[variation.end - 1] === ')' ? 0 : 1)) return { line, node };
    line = variation;
  }
}

/** The move whose number or text holds `offset`. A cursor just after a move is on it. */
export function moveAt(game: Game, offset: number): MoveNode | undefined {
  const { node } = placeAt(game, offset);
  return node && offset <= node.end ? node : undefined;
}

/** The moves that lead from the game's start to `node`, itself included. */
export function pathTo(node: MoveNode): MoveNode[] {
  const stretches = [node.line.moves.slice(0, node.index + 1)];
  for (let { parent } = node.line; parent; parent = parent.line.parent) {
    stretches.push(parent.line.moves.slice(0, parent.index));
  }
  return stretches.reverse().flat();
}

/** Every move, variations included, in the order of the text. */
export function allMoves(game: Game): MoveNode[] {
  const moves: MoveNode[] = [];
  const pending = game.mainLine.moves.slice(0, 1);
  for (let node = pending.pop(); node; node = pending.pop()) {
    moves.push(node);
    const next = node.line.moves[node.index + 1];
    if (next) pending.push(next);
    for (let index = node.variations.length - 1; index >= 0; index--) {
      const first = node.variations[index]?.moves[0];
      if (first) pending.push(first);
    }
  }
  return moves;
}

/** The main line and every variation, each after the line that holds it. */
export function allLines(game: Game): Line[] {
  const lines = [game.mainLine];
  for (const line of lines) {
    for (const node of line.moves) for (const variation of node.variations) lines.push(variation);
  }
  return lines;
}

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

/** The moves from the game's start up to this one. None for no node. */
export const movesTo = (node: MoveNode | undefined): Move[] => (node ? pathTo(node).map(({ move }) => move) : []);

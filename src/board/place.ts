import { makeFen } from '../chess/fen/fen';
import { type History, MAX_HISTORY } from '../chess/history';
import type { Move } from '../chess/move';
import type { Position } from '../chess/position';
import type { Game, MoveNode } from '../pgn/game';
import { continuations, followMoves, movesTo, nextMove, pathTo, previousMove } from '../pgn/tree';
import type { Direction } from './protocol';

/** Moves that are not in the text. They are kept while the board visits the rest of the game. */
export interface Explored {
  /** The game's move that they follow. Absent when they start from the first position. */
  readonly anchor?: MoveNode;
  readonly moves: readonly Move[];
  /** How many of them are on the board. Above 0, the place's `node` is the anchor. */
  readonly ply: number;
}

/** Where the board is: at the start, after a move of a game, or some way along an explored line. */
export interface Place {
  readonly start: Position;
  readonly game?: Game;
  readonly node?: MoveNode;
  readonly explored?: Explored;
}

const startsWith = (moves: readonly Move[], prefix: readonly Move[]): boolean =>
  prefix.every((move, index) => moves[index] === move);

export const exploredMoves = ({ explored }: Place): readonly Move[] => explored?.moves.slice(0, explored.ply) ?? [];

export const isExploring = (place: Place): boolean => Boolean(place.explored?.ply);

/** Every move from `start` to the board. */
export const movesOf = (place: Place): Move[] => movesTo(place.node).concat(exploredMoves(place));

export const positionOf = (place: Place): Position => (place.node?.after ?? place.start).playAll(exploredMoves(place));

export function lastMoveOf(place: Place): { before: Position; move: Move } | undefined {
  const moves = exploredMoves(place);
  const move = moves.at(-1);
  if (move === undefined) return place.node;
  return { before: (place.node?.after ?? place.start).playAll(moves.slice(0, -1)), move };
}

/** The position as an engine needs it: with the moves that could still be part of a repetition. */
export function historyOf(place: Place): History {
  const length = Math.min(positionOf(place).halfmoves, MAX_HISTORY);
  const moves = [...exploredMoves(place)];
  let { node } = place;
  for (; node && moves.length < length; node = previousMove(node)) moves.unshift(node.move);
  const spare = moves.splice(0, Math.max(0, moves.length - length));
  return { start: (node?.after ?? place.start).playAll(spare), moves };
}

/** Whether the same moves lead to both, from the same position. */
export function isSameLine(one: Place, other: Place): boolean {
  // Only a game that was read again has to be compared from its first move.
  if (makeFen(positionOf(one)) !== makeFen(positionOf(other)) || one.start.key !== other.start.key) return false;
  const list = one.node === other.node ? exploredMoves : movesOf;
  const [these, those] = [list(one), list(other)];
  return these.length === those.length && startsWith(these, those);
}

/** A position that is not from a game, with the moves that came with it. */
export function placeOf({ start, moves }: History): Place {
  return moves.length > 0 ? { start, explored: { moves, ply: moves.length } } : { start };
}

/** Goes back along the explored line to such a position. A line that left its moves before their end stays as it is. */
export function returnToWritten(place: Place, written: History): Place {
  if (!place.explored) return placeOf(written);
  return startsWith(place.explored.moves, written.moves) ? goToExplored(place, written.moves.length) : place;
}

export function goToNode(place: Place, node: MoveNode | undefined): Place {
  return { ...place, node, explored: place.explored && { ...place.explored, ply: 0 } };
}

export function goToExplored(place: Place, ply: number): Place {
  const { explored } = place;
  if (!explored) return place;
  return { ...place, node: explored.anchor, explored: { ...explored, ply: Math.min(ply, explored.moves.length) } };
}

/** Plays the first `ply` of `moves`. A single move follows the game if it is there; a line is explored whole. */
export function play(place: Place, moves: readonly Move[], ply = moves.length): Place {
  const { game, node, explored } = place;
  if (game && moves.length === 1 && !isExploring(place)) {
    const here = followMoves(game, moves, node);
    if (here.count === 1) return goToNode(place, here.node);
    const line = movesTo(node).concat(moves);
    const elsewhere = followMoves(game, line);
    if (elsewhere.count === line.length) return goToNode(place, elsewhere.node);
  }
  const played = exploredMoves(place);
  const line = played.concat(moves);
  const known = explored !== undefined && explored.anchor === node && startsWith(explored.moves, line);
  return { ...place, explored: { anchor: node, moves: known ? explored.moves : line, ply: played.length + ply } };
}

/** Plays the moves one by one, so that they follow the game for as long as it has them. */
export const playEach = (place: Place, moves: readonly Move[]): Place =>
  moves.reduce((reached, move) => play(reached, [move]), place);

function switchVariation(place: Place, step: number): Place {
  const { game, node } = place;
  if (!game || !node || isExploring(place)) return place;
  const choicesAt = (move: MoveNode) => continuations(game, previousMove(move));
  // Within a variation, the choice that led into it is meant.
  const chosen = choicesAt(node).length > 1 || !node.line.parent ? node : (node.line.moves[0] as MoveNode);
  const choices = choicesAt(chosen);
  const target = choices[choices.indexOf(chosen) + step];
  return target ? goToNode(place, target) : place;
}

export function step(place: Place, direction: Direction): Place {
  const { game, node, explored } = place;
  const ply = explored?.ply ?? 0;
  const next = game && ply === 0 ? nextMove(game, node) : undefined;
  const along = (target: number): Place =>
    explored && explored.anchor === node && ply < explored.moves.length ? goToExplored(place, target) : place;
  switch (direction) {
    case 'first':
      return goToNode(place, undefined);
    case 'back':
      if (ply > 0) return goToExplored(place, ply - 1);
      return node ? goToNode(place, previousMove(node)) : place;
    case 'forward':
      return next ? goToNode(place, next) : along(ply + 1);
    case 'last':
      return next ? goToNode(place, next.line.moves.at(-1)) : along(Number.POSITIVE_INFINITY);
    case 'previous-variation':
      return switchVariation(place, -1);
    case 'next-variation':
      return switchVariation(place, 1);
  }
}

/**
 * The same place in an edited game, or the nearest that is left. An explored line that the game now holds is dropped.
 * `likely` is the move that now stands where the old one did, which tells apart lines with the same moves.
 */
export function findAgain(place: Place, game: Game, start: Position, likely?: MoveNode): Place {
  if (start.key !== place.start.key) return { start, game };
  const path = movesTo(place.node);
  const kept = likely && isSameLine({ start, node: likely }, { start, node: place.node });
  const node = kept ? likely : followMoves(game, path).node;
  const { explored } = place;
  if (!explored) return { start, game, node };

  const toAnchor = movesTo(explored.anchor);
  const line = toAnchor.concat(explored.moves);
  const whole = followMoves(game, line);
  if (whole.node && whole.count === line.length) {
    return { start, game, node: explored.ply > 0 ? pathTo(whole.node)[path.length + explored.ply - 1] : node };
  }
  const anchor = followMoves(game, toAnchor);
  if (anchor.count < toAnchor.length) return { start, game, node };
  return { start, game, node, explored: { ...explored, anchor: explored.anchor === place.node ? node : anchor.node } };
}

import type { Move } from '../../chess/move';
import type { Position } from '../../chess/position';
import type { Score } from '../../chess/score';
import { alphaBeta, type Bound } from './alpha-beta';
import { ChessGame, type Evaluate } from './chess-game';
import { minimax } from './minimax';
import { WatchedGame } from './watched-game';

/** Minimax visits millions of positions at this depth, which takes seconds. */
export const MAX_TREE_DEPTH = 4;

export interface TreeRequest {
  readonly start: Position;
  /** The moves from `start` to the root of the tree. */
  readonly moves: readonly Move[];
  /** The depth of the whole tree, from 1 to `MAX_TREE_DEPTH`. */
  readonly depth: number;
  /** The moves from the root to the node to expand. Empty for the root. */
  readonly path: readonly Move[];
}

export interface TreeNode {
  /** White is to move here, and takes the highest of the children's values. */
  readonly maximising: boolean;
  /** What minimax passes up, from White's side. A mate is counted from the root, so it goes up unchanged. */
  readonly value: Score;
  /** Evaluated, not searched: the depth has run out or the game is over. */
  readonly isLeaf: boolean;
  /** How many positions minimax visits in this subtree, this one included. */
  readonly minimaxNodes: number;
  /** Absent where alpha-beta cuts the branch off. */
  readonly alphaBeta?: AlphaBetaVisit;
}

export interface AlphaBetaVisit {
  readonly nodes: number;
  /** What alpha-beta passes up, from White's side. A `lower` bound says that the true value is at least this. */
  readonly value: Score;
  readonly bound: Bound;
}

export interface TreeChild extends TreeNode {
  readonly move: Move;
  /** The parent takes its value from this child. Such children, from the root down, are the principal variation. */
  readonly isBest: boolean;
}

/** A node and its children: first those that alpha-beta searched, in its order, then those that it cut off. */
export interface TreeLevel {
  readonly node: TreeNode;
  readonly children: readonly TreeChild[];
}

/** Runs both real searches and keeps what they do at one node. `onNode` may throw to stop them. */
export function recordTreeLevel(request: TreeRequest, evaluate: Evaluate, onNode: () => void = () => {}): TreeLevel {
  const chess = new ChessGame(request.start, request.moves, evaluate);
  const { own, byMove } = recordAlphaBeta(chess, request, onNode);
  for (const move of request.path) chess.make(move);

  const depth = request.depth - request.path.length;
  const maximising = chess.isMaximising();
  const isLeaf = depth <= 0 || chess.isOver();
  const moves = isLeaf ? [] : [...new Set([...byMove.keys(), ...chess.moves()])];
  const searched = moves.map((move) => {
    const game = new WatchedGame(chess, onNode);
    game.make(move);
    const child = { move, isLeaf: depth === 1 || game.isOver(), value: minimax(game, depth - 1).value };
    game.retract();
    return { ...child, minimaxNodes: game.movesMade };
  });

  const values = searched.map((child) => child.value);
  const value = isLeaf ? chess.evaluate() : (maximising ? Math.max : Math.min)(...values);
  const minimaxNodes = searched.reduce((sum, child) => sum + child.minimaxNodes, 1);
  return {
    node: { maximising, value: chess.scoreOf(value), isLeaf, minimaxNodes, alphaBeta: own },
    children: searched.map((child, index) => ({
      ...child,
      maximising: !maximising,
      value: chess.scoreOf(child.value),
      alphaBeta: byMove.get(child.move),
      isBest: index === values.indexOf(value),
    })),
  };
}

/** Alpha-beta's window at a node depends on all that came before it, so the search starts from the root. */
function recordAlphaBeta(
  chess: ChessGame,
  { depth, path }: TreeRequest,
  onNode: () => void,
): { own?: AlphaBetaVisit; byMove: Map<Move, AlphaBetaVisit> } {
  const game = new WatchedGame(chess, onNode);
  const byMove = new Map<Move, AlphaBetaVisit>();
  let own: AlphaBetaVisit | undefined;
  alphaBeta(game, depth, {
    onReturn: (value, bound) => {
      const { line } = game;
      if (line.length > path.length + 1 || !path.every((move, ply) => line[ply] === move)) return;
      const visit = { nodes: game.subtreeNodes, value: chess.scoreOf(value), bound };
      const move = line[path.length];
      if (move === undefined) own = visit;
      else byMove.set(move, visit);
    },
  });
  return { own, byMove };
}

import { type Move, makeUci } from '../../chess/move';
import type { Position } from '../../chess/position';
import { makeNumberedLine } from '../../chess/san';
import { makeScore } from '../../chess/score';
import type { TreeLevel, TreeNode, TreeRequest } from '../../engine/search-tree';
import type { Subject } from './live-analysis';
import type { TreeRow, TreeView } from './messages';
import { diagramOf, parseUciLine } from './notation';

export type SearchTree = (request: TreeRequest, signal: AbortSignal) => Promise<TreeLevel | undefined>;

const BOUNDS = { lower: '≥', upper: '≤' } as const;

const keyOf = (path: readonly Move[]): string => path.map((move) => makeUci(move, true)).join(' ');

/** The search tree of one position to one depth. A level is searched when it is first opened. */
export class TreeOutline {
  private readonly controller = new AbortController();
  private readonly root: Position;
  private readonly levels = new Map<string, TreeLevel>();
  private readonly open = new Set<string>();
  private error?: string;

  constructor(
    private readonly searchTree: SearchTree,
    readonly subject: Subject,
    readonly depth: number,
    private readonly onChange: () => void,
  ) {
    this.root = subject.start.playAll(subject.moves);
    void this.expand([]);
  }

  dispose(): void {
    this.controller.abort();
  }

  toggle(key: string): void {
    if (this.open.delete(key)) {
      this.onChange();
      return;
    }
    const path = parseUciLine(this.root, key.split(' ').filter(Boolean));
    if (path && path.length < this.depth) void this.expand(path);
  }

  view(): TreeView {
    const top = this.levels.get('');
    const rows = top ? this.rowsFrom(top.node, this.root, [], 'This position', true) : [];
    return { positionId: this.subject.id, rows, error: this.error };
  }

  private rowsFrom(node: TreeNode, position: Position, path: Move[], label: string, principal: boolean): TreeRow[] {
    const key = keyOf(path);
    const level = this.open.has(key) ? this.levels.get(key) : undefined;
    const { alphaBeta } = node;
    const row: TreeRow = {
      path: key,
      level: path.length,
      label,
      chooser: node.isLeaf ? undefined : node.maximising ? 'max' : 'min',
      value: makeScore(node.value),
      // A leaf's value is exact, whatever the window was.
      bound:
        alphaBeta && alphaBeta.bound !== 'exact' && !node.isLeaf
          ? `αβ ${BOUNDS[alphaBeta.bound]} ${makeScore(alphaBeta.value)}`
          : undefined,
      principal,
      cut: !alphaBeta,
      expanded: level !== undefined,
      minimaxNodes: node.minimaxNodes,
      alphaBetaNodes: alphaBeta?.nodes ?? 0,
      diagram: diagramOf(position, path.at(-1)),
    };
    const below = (level?.children ?? []).flatMap((child) =>
      this.rowsFrom(
        child,
        position.play(child.move),
        [...path, child.move],
        makeNumberedLine(position, [child.move]),
        principal && child.isBest,
      ),
    );
    return [row, ...below];
  }

  private async expand(path: readonly Move[]): Promise<void> {
    const key = keyOf(path);
    const { signal } = this.controller;
    const { start, moves } = this.subject;
    this.open.add(key);
    try {
      const level = this.levels.get(key) ?? (await this.searchTree({ start, moves, depth: this.depth, path }, signal));
      if (level) this.levels.set(key, level);
    } catch (error) {
      this.open.delete(key);
      this.error = (error as Error).message;
    }
    if (!signal.aborted) this.onChange();
  }
}

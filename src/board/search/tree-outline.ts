import { currentPosition } from '../../chess/history';
import type { Move } from '../../chess/move';
import { makeNumberedLine } from '../../chess/notation/san';
import type { Position } from '../../chess/position';
import { makeScore, type Score } from '../../chess/score';
import type { TreeChild, TreeLevel, TreeNode, TreeRequest } from '../../engine/textbook/search-tree';
import type { TreeFold, TreeRow, TreeView } from '../protocol';
import { makeUciLine, parseUciLine } from '../view/notation';
import type { BoardHistory } from './live-analysis';

export type SearchTree = (request: TreeRequest, signal: AbortSignal) => Promise<TreeLevel | undefined>;

const BOUNDS = { lower: '≥', upper: '≤' } as const;

const keyOf = (path: readonly Move[]): string => makeUciLine(path).join(' ');

/** Parts a fold's key from its parent's. */
const FOLD = '+';
/** A node with no more children than this shows them all. */
const FEW = 6;

/** The children that tell the story: the first searched, the best, the one that caused a cut-off, the first cut off. */
function isTelling(children: readonly TreeChild[], index: number): boolean {
  const firstCut = children.findIndex((child) => !child.alphaBeta);
  const nearCut = firstCut >= 0 && index >= firstCut - 1 && index <= firstCut + 1;
  return children.length <= FEW || index < 3 || nearCut || children[index]?.isBest === true;
}

/** The search tree of one position to one depth. It opens along the principal variation; other levels on demand. */
export class TreeOutline {
  /** Absent for the root. */
  selected?: { readonly path: readonly Move[]; readonly value: Score };
  private readonly controller = new AbortController();
  private readonly root: Position;
  private readonly levels = new Map<string, TreeLevel>();
  private readonly open = new Set<string>();
  private readonly unfolded = new Set<string>();
  private error?: string;

  constructor(
    private readonly searchTree: SearchTree,
    readonly history: BoardHistory,
    readonly depth: number,
    private readonly onChange: () => void,
  ) {
    this.root = currentPosition(history);
    void this.expandPrincipal();
  }

  dispose(): void {
    this.controller.abort();
  }

  select(key: string): void {
    const path = parseUciLine(this.root, key.split(' ')) ?? [];
    const node = this.levels.get(keyOf(path.slice(0, -1)))?.children.find(({ move }) => move === path.at(-1));
    this.selected = node && { path, value: node.value };
  }

  toggle(key: string): void {
    const [parent = '', fold] = key.split(FOLD);
    if (fold) this.unfolded.add(parent);
    if (fold || this.open.delete(key)) {
      this.onChange();
      return;
    }
    const path = parseUciLine(this.root, key.split(' ').filter(Boolean));
    if (path && path.length < this.depth) void this.expand(path);
  }

  view(): TreeView {
    const top = this.levels.get('');
    const rows = top ? this.rowsFrom(top.node, this.root, [], 'This position', true) : [];
    return { positionId: this.history.id, rows, error: this.error };
  }

  private rowsFrom(
    node: TreeNode,
    position: Position,
    path: Move[],
    label: string,
    principal: boolean,
  ): (TreeRow | TreeFold)[] {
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
    };
    const rows: (TreeRow | TreeFold)[] = [row];
    const children = level?.children ?? [];
    for (const [index, child] of children.entries()) {
      const last = rows.at(-1);
      const cut = !child.alphaBeta;
      if (this.unfolded.has(key) || isTelling(children, index)) {
        const name = makeNumberedLine(position, [child.move], this.history.letters);
        rows.push(
          ...this.rowsFrom(child, position.play(child.move), [...path, child.move], name, principal && child.isBest),
        );
      } else if (last && 'folded' in last && last.level === row.level + 1 && last.cut === cut) {
        rows[rows.length - 1] = { ...last, folded: last.folded + 1 };
      } else {
        rows.push({ path: `${key}${FOLD}${index}`, level: row.level + 1, folded: 1, cut });
      }
    }
    return rows;
  }

  private async expandPrincipal(): Promise<void> {
    for (let path: Move[] | undefined = []; path && !this.controller.signal.aborted; ) {
      await this.expand(path);
      const best: TreeChild | undefined = this.levels.get(keyOf(path))?.children.find((child) => child.isBest);
      path = best && !best.isLeaf ? [...path, best.move] : undefined;
    }
  }

  private async expand(path: readonly Move[]): Promise<void> {
    const key = keyOf(path);
    const { signal } = this.controller;
    const { start, moves } = this.history;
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

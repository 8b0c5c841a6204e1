import type { TreeRow, TreeView } from '../../board/protocol';
import { makeCount } from '../count';
import { prefer } from '../host';
import { TreeRows } from './tree-rows';

function Counts({ root: { minimaxNodes, alphaBetaNodes } }: { root: TreeRow }) {
  const bar = (name: string, nodes: number) => (
    <>
      <dt>{name}</dt>
      <dd>
        <i style={{ width: `${(100 * nodes) / minimaxNodes}%` }} />
      </dd>
      <dd data-count={name}>{makeCount(nodes)} nodes</dd>
    </>
  );
  return (
    <dl class="node-counts">
      {bar('Minimax', minimaxNodes)}
      {bar('Alpha-beta', alphaBetaNodes)}
    </dl>
  );
}

export function SearchTree({ tree, depth }: { tree?: TreeView; depth: number }) {
  const root = tree?.rows[0] as TreeRow | undefined;
  return (
    <>
      <div class="panel-bar tree-bar">
        {root ? (
          <Counts root={root} />
        ) : (
          <span class={tree?.error ? 'error' : 'muted'}>{tree?.error ?? 'Searching…'}</span>
        )}
        <select
          aria-label="Depth of the tree"
          value={depth}
          onChange={(event) => prefer({ treeDepth: Number(event.currentTarget.value) })}
        >
          {[1, 2, 3, 4].map((plies) => (
            <option key={plies} value={plies}>
              Depth {plies}
            </option>
          ))}
        </select>
      </div>
      {tree && root && (
        <>
          <div class="tree-columns muted" aria-hidden="true">
            <span>White maximises, Black minimises</span>
            <span class="node-value">Value</span>
            <span class="node-count" title="Nodes visited by alpha-beta and by minimax">
              αβ / minimax
            </span>
          </div>
          <TreeRows key={tree.positionId} rows={tree.rows} positionId={tree.positionId} />
        </>
      )}
    </>
  );
}

import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { TreeRow, TreeView } from '../../extension/board/messages';
import { prefer, send } from '../host';
import { Icon } from '../icon';
import { centreInList } from '../scroll';
import type { OnPreview } from './line';

const count = (nodes: number): string => nodes.toLocaleString('en');

function Counts({ root: { minimaxNodes, alphaBetaNodes } }: { root: TreeRow }) {
  const bar = (name: string, nodes: number) => (
    <>
      <dt>{name}</dt>
      <dd>
        <i style={{ width: `${(100 * nodes) / minimaxNodes}%` }} />
      </dd>
      <dd data-count={name}>{count(nodes)} nodes</dd>
    </>
  );
  return (
    <dl class="node-counts">
      {bar('Minimax', minimaxNodes)}
      {bar('Alpha-beta', alphaBetaNodes)}
    </dl>
  );
}

function Row({ row, selected, onSelect }: { row: TreeRow; selected: boolean; onSelect: () => void }) {
  const toggle = () => row.chooser && send({ type: 'toggle-node', path: row.path });
  return (
    // biome-ignore lint/a11y: the tree takes the focus and the keys for its rows
    <div
      id={`node-${row.path.replaceAll(' ', '-')}`}
      role="treeitem"
      class={`node${row.principal ? ' principal' : ''}${row.cut ? ' cut' : ''}`}
      style={{ '--level': row.level }}
      aria-level={row.level + 1}
      aria-selected={selected}
      aria-expanded={row.chooser ? row.expanded : undefined}
      onClick={onSelect}
      onDblClick={toggle}
    >
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the arrow keys do the same */}
      <span class="twisty" onPointerDown={toggle} onDblClick={(event) => event.stopPropagation()}>
        {row.chooser && <Icon name={row.expanded ? 'down' : 'forward'} />}
      </span>
      <span class="node-label">{row.label}</span>
      {row.chooser && <span class={`chooser ${row.chooser}`}>{row.chooser}</span>}
      <span class="node-note">{row.cut ? 'cut off' : row.bound}</span>
      {row.principal && <span class="spoken">principal variation</span>}
      <span class="node-value">{row.value}</span>
      <span class="node-count">
        {count(row.alphaBetaNodes)} / {count(row.minimaxNodes)}
      </span>
    </div>
  );
}

function Tree({ rows, onPreview }: { rows: readonly TreeRow[]; onPreview: OnPreview }) {
  const list = useRef<HTMLDivElement>(null);
  const [path, setPath] = useState('');
  const index = Math.max(
    0,
    rows.findIndex((row) => row.path === path),
  );
  const selected = rows[index];

  useLayoutEffect(() => {
    onPreview(selected?.level ? selected.diagram : undefined);
    return () => onPreview(undefined);
  }, [selected?.path]);

  function onKeyDown(event: KeyboardEvent) {
    if (!selected || event.ctrlKey || event.metaKey || event.altKey) return;
    const parent = rows.findLastIndex((row, at) => at < index && row.level < selected.level);
    const targets: Record<string, number | 'toggle'> = {
      ArrowDown: index + 1,
      ArrowUp: index - 1,
      Home: 0,
      End: rows.length - 1,
      ArrowRight: selected.expanded ? index + 1 : 'toggle',
      ArrowLeft: selected.expanded ? 'toggle' : parent,
      Enter: 'toggle',
      ' ': 'toggle',
    };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    if (target === 'toggle') {
      if (selected.chooser) send({ type: 'toggle-node', path: selected.path });
      return;
    }
    const row = rows[target];
    if (!row || !list.current) return;
    setPath(row.path);
    centreInList(list.current, list.current.children[target]);
  }

  return (
    <div
      ref={list}
      class="tree scroller"
      role="tree"
      aria-label="Search tree"
      aria-activedescendant={`node-${selected?.path.replaceAll(' ', '-')}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      {rows.map((row) => (
        <Row key={row.path} row={row} selected={row === selected} onSelect={() => setPath(row.path)} />
      ))}
    </div>
  );
}

interface Props {
  tree?: TreeView;
  depth: number;
  onPreview: OnPreview;
}

export function SearchTree({ tree, depth, onPreview }: Props) {
  const root = tree?.rows[0];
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
          <Tree key={tree.positionId} rows={tree.rows} onPreview={onPreview} />
        </>
      )}
    </>
  );
}

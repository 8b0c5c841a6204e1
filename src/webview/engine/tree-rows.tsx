import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { TreeFold, TreeRow } from '../../board/protocol';
import { Icon } from '../controls/icon';
import { makeCount } from '../count';
import { send } from '../host';
import { centreInList } from '../layout';

type Item = TreeRow | TreeFold;

const nodeOf = (item: Item | undefined): TreeRow | undefined => (item && !('folded' in item) ? item : undefined);

const idOf = (item: Item | undefined): string => `node-${item?.path.replaceAll(' ', '-')}`;

function toggle(item: Item): void {
  if ('folded' in item || item.chooser) send({ type: 'toggle-node', path: item.path });
}

function Node({ row }: { row: TreeRow }) {
  return (
    <>
      <span class="twisty">{row.chooser && <Icon name={row.expanded ? 'down' : 'forward'} />}</span>
      <span class="node-label">{row.label}</span>
      {row.chooser && <span class={`chooser ${row.chooser}`}>{row.chooser}</span>}
      <span class="node-note">{row.cut ? 'cut off' : row.bound}</span>
      {row.principal && <span class="spoken">principal variation</span>}
      <span class="node-value">{row.value}</span>
      <span class="node-count">
        {makeCount(row.alphaBetaNodes)} / {makeCount(row.minimaxNodes)}
      </span>
    </>
  );
}

function Fold({ fold }: { fold: TreeFold }) {
  return (
    <>
      <span class="twisty" />
      <span class="node-label">{`${fold.folded} more`}</span>
      <span class="node-note">{fold.cut ? 'cut off' : 'searched'}</span>
    </>
  );
}

function Row({ item, selected, onSelect }: { item: Item; selected: boolean; onSelect: () => void }) {
  const node = nodeOf(item);

  function onClick(event: MouseEvent) {
    const onTwisty = (event.target as Element).closest('.twisty') !== null;
    if (node) onSelect();
    if (!node || onTwisty || event.detail === 2) toggle(item);
  }

  return (
    // biome-ignore lint/a11y: the tree takes the focus and the keys for its rows
    <div
      id={idOf(item)}
      role="treeitem"
      class={['node', !node && 'fold', node?.principal && 'principal', item.cut && 'cut'].filter(Boolean).join(' ')}
      style={{ '--level': item.level }}
      aria-level={item.level + 1}
      aria-selected={selected}
      aria-expanded={node?.chooser ? node.expanded : undefined}
      onClick={onClick}
    >
      {'folded' in item ? <Fold fold={item} /> : <Node row={item} />}
    </div>
  );
}

/** The rows of the search tree, with the usual keys of a tree. The selected node is shown on the board. */
export function TreeRows({ rows, positionId }: { rows: readonly Item[]; positionId: number }) {
  const list = useRef<HTMLDivElement>(null);
  const [chosen, setChosen] = useState({ path: '', index: 0 });
  // A fold that is opened gives its place to the first of its nodes.
  const found = rows.findIndex((row) => row.path === chosen.path);
  const index = found >= 0 ? found : Math.min(chosen.index, rows.length - 1);
  const selected = rows[index];
  const node = nodeOf(selected);

  const show = (path = '') => send({ type: 'select-node', positionId, path });
  useLayoutEffect(() => show(node?.path), [node?.path]);
  useLayoutEffect(() => () => show(), []);

  function select(at: number) {
    const row = rows[at];
    if (row) setChosen({ path: row.path, index: at });
  }

  function onKeyDown(event: KeyboardEvent) {
    if (!selected || event.ctrlKey || event.metaKey || event.altKey) return;
    const parent = rows.findLastIndex((row, at) => at < index && row.level < selected.level);
    const targets: Record<string, number | 'toggle'> = {
      ArrowDown: index + 1,
      ArrowUp: index - 1,
      Home: 0,
      End: rows.length - 1,
      ArrowRight: node?.expanded ? index + 1 : 'toggle',
      ArrowLeft: node?.expanded ? 'toggle' : parent,
      Enter: 'toggle',
      ' ': 'toggle',
    };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    if (target === 'toggle') return toggle(selected);
    select(target);
    if (rows[target] && list.current) centreInList(list.current, list.current.children[target]);
  }

  return (
    <div
      ref={list}
      class="tree scroller"
      role="tree"
      aria-label="Search tree"
      aria-activedescendant={idOf(selected)}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      {rows.map((row, at) => (
        <Row key={row.path} item={row} selected={row === selected} onSelect={() => select(at)} />
      ))}
    </div>
  );
}

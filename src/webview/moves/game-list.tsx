import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { FileView, GameOrder, GameQuery } from '../../board/protocol';
import { IconButton } from '../controls/icon';
import { makeCount } from '../count';
import { prefer, send } from '../host';

const ORDERS: Readonly<Record<GameOrder, string>> = {
  number: 'File order',
  date: 'Date',
  white: 'White',
  black: 'Black',
  rating: 'Rating',
  result: 'Result',
  event: 'Event',
  opening: 'Opening',
};

/** The page asks for other rows when it has scrolled by this many. */
const STRIDE = 20;

interface Props {
  file: FileView;
  /** Whether a game takes one row of text, and not two. */
  isLow: boolean;
}

/** The file's games. Only the rows near the screen exist, each at the place that it has in the whole list. */
export function GameList({ file: { list, index, query: known }, isLow }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  // The host's copy lags behind the keys.
  const [query, setQuery] = useState(known);
  const asked = useRef<number | undefined>(undefined);
  const height = isLow ? 24 : 42;

  function change(changed: Partial<GameQuery>) {
    const next = { ...query, ...changed };
    setQuery(next);
    asked.current = 0;
    scroller.current?.scrollTo(0, 0);
    send({ type: 'list-games', query: next, row: 0 });
  }

  function onScroll() {
    const row = Math.floor((scroller.current?.scrollTop ?? 0) / height / STRIDE) * STRIDE;
    if (row !== asked.current) send({ type: 'list-games', query, row });
    asked.current = row;
  }

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || !list || list.current < 0) return;
    const top = list.current * height;
    element.scrollTop = Math.min(top - height, Math.max(element.scrollTop, top + 2 * height - element.clientHeight));
  }, [index, height, (list?.current ?? -1) < 0 && asked.current === undefined]);

  function onSearchKey(event: KeyboardEvent) {
    const { key } = event;
    if (key === 'Escape') (event.currentTarget as HTMLElement).blur();
    if (key === 'ArrowUp' || key === 'ArrowDown') {
      event.preventDefault();
      send({ type: 'step-game', by: key === 'ArrowUp' ? -1 : 1 });
    }
    if (key === 'Enter') send({ type: 'open-listed' });
  }

  return (
    <>
      <div class="panel-bar games-bar">
        <label class="field">
          <span class="spoken">Search the games</span>
          <input
            id="search-games"
            type="text"
            spellcheck={false}
            autocomplete="off"
            placeholder="Player, event, opening, year"
            value={query.text}
            onInput={(event) => change({ text: event.currentTarget.value })}
            onKeyDown={onSearchKey}
          />
          {list && (
            <output class="muted" title={`Of ${makeCount(list.count)} games`}>
              {makeCount(list.found)}
              {list.isWhole || '…'}
            </output>
          )}
        </label>
        <select
          aria-label="Sort the games by"
          value={query.order}
          onChange={(event) => change({ order: event.currentTarget.value as GameOrder, isReversed: false })}
        >
          {Object.entries(ORDERS).map(([order, label]) => (
            <option key={order} value={order}>
              {label}
            </option>
          ))}
        </select>
        <IconButton
          icon="reverse"
          label="Reverse the order"
          pressed={query.isReversed}
          onClick={() => change({ isReversed: !query.isReversed })}
        />
      </div>
      {!list?.found && <p class="empty muted">{list?.isWhole ? 'No game fits.' : 'Reading the games…'}</p>}
      <section
        class="games scroller"
        aria-label="Games"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the focus so that Page Down can scroll it
        tabIndex={0}
        hidden={!list?.found}
        ref={scroller}
        onScroll={onScroll}
      >
        <div
          class={isLow ? 'low' : ''}
          style={{ height: `${(list?.found ?? 0) * height}px`, '--digits': `${String(list?.count).length}ch` }}
        >
          {list?.rows.map((row, at) => (
            <button
              key={row.index}
              type="button"
              tabIndex={-1}
              title={`${row.name}\n${row.detail}`}
              aria-current={row.index === index ? 'true' : undefined}
              style={{ top: `${(list.first + at) * height}px`, height: `${height}px` }}
              onClick={() => {
                send({ type: 'go-to-game', index: row.index });
                prefer({ tab: 'moves' });
              }}
            >
              <span class="number">{row.index + 1}</span>
              <b>{row.name}</b>
              <span class="game-result">{row.result}</span>
              <span class="muted">{row.detail}</span>
            </button>
          ))}
        </div>
      </section>
    </>
  );
}

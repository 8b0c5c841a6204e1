import type { ComponentChildren } from 'preact';
import type { Tab } from '../board/protocol';
import { prefer } from './host';

const TITLES: Readonly<Record<Tab, string>> = { moves: 'Moves', depths: 'Depths', tree: 'Search tree' };

interface Props {
  tab: Tab;
  /** Stands at the end of the row of tabs. */
  actions: ComponentChildren;
  children: ComponentChildren;
}

/** Each tab is a tab stop, since the arrow keys belong to the game. */
export function Tabs({ tab, actions, children }: Props) {
  return (
    <section class="tabs card" aria-label="Details">
      <header>
        <div role="tablist" aria-label="Views">
          {(Object.keys(TITLES) as Tab[]).map((each) => (
            <button
              key={each}
              type="button"
              role="tab"
              aria-selected={each === tab}
              onClick={() => prefer({ tab: each })}
            >
              {TITLES[each]}
            </button>
          ))}
        </div>
        <div class="actions">{actions}</div>
      </header>
      <div class="tab-panel" role="tabpanel" aria-label={TITLES[tab]}>
        {children}
      </div>
    </section>
  );
}

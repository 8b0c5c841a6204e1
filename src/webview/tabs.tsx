import type { ComponentChildren } from 'preact';
import type { Tab } from '../board/protocol';

export interface TabPage {
  readonly title: string;
  /** For a panel too narrow for the title. */
  readonly short?: string;
  readonly content: ComponentChildren;
}

interface Props {
  pages: Readonly<Partial<Record<Tab, TabPage>>>;
  tab: Tab;
  onChoose: (tab: Tab) => void;
}

/** Each tab is a tab stop, since the arrow keys belong to the game. */
export function Tabs({ pages, tab, onChoose }: Props) {
  return (
    <section class="tabs card" aria-label="Details">
      <header>
        <div role="tablist" aria-label="Views">
          {(Object.entries(pages) as [Tab, TabPage][]).map(([each, { title, short }]) => (
            <button
              key={each}
              type="button"
              role="tab"
              aria-label={title}
              aria-selected={each === tab}
              data-short={short}
              onClick={() => onChoose(each)}
            >
              <span>{title}</span>
            </button>
          ))}
        </div>
      </header>
      <div class="tab-panel" role="tabpanel" aria-label={pages[tab]?.title}>
        {pages[tab]?.content}
      </div>
    </section>
  );
}

// A repertoire's report as a page for the editor. Its script only passes clicks on, and takes new contents.

import { arrowOf, makeDiagram, makeSharedArt } from '../../chess/diagram';
import { type Color, sideName } from '../../chess/piece';
import { printedResult } from '../../pgn/result';
import { escapeHtml } from '../../text/escape';
import { counted } from '../../text/words';
import type { FoundGame } from '../collection';
import { STYLE } from '../insights/page-style';
import { framed } from '../page-frame';
import type { Report } from './report';
import { describeScope, type Item, type Section, sectionsOf } from './sections';

/** The `data-` attributes of what was clicked. `version` names the contents that the numbers belong to. */
export type PageMessage = Readonly<Partial<Record<'version' | 'item' | 'game' | 'more' | 'judge' | 'ready', string>>>;

const FIRST_ROWS = 6;

const OWN_STYLE = `
h2 span { font-weight: 400; margin-left: 4px; }
.items { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(400px, 100%), 1fr)); gap: 8px; margin: 8px 0; }
.item { display: grid; grid-template-columns: 120px minmax(0, 1fr); gap: 6px; align-items: start; padding: 8px;
  border: 1px solid var(--rule); border-radius: 6px; background: var(--card); }
.item svg { display: block; width: 100%; height: auto; border-radius: 3px; cursor: pointer; }
.item .move span { display: block; }
.item .move .line { display: inline; color: var(--muted); }
.item em { font-style: normal; color: var(--accent); }
.game { display: block; max-width: 100%; padding: 0 6px; font-size: .9em; color: var(--muted); white-space: nowrap;
  overflow: hidden; text-overflow: ellipsis; }
.game:hover, .more { color: var(--accent); }
`;

const SCRIPT = `
const host = acquireVsCodeApi();
const main = document.querySelector('main');
document.addEventListener('click', ({ target }) => {
  const clicked = target.closest('[data-item], [data-more], [data-judge]');
  if (clicked) host.postMessage({ ...clicked.dataset, version: main.dataset.version });
});
addEventListener('message', ({ data }) => {
  if (main.dataset.version === String(data.version)) return;
  main.innerHTML = data.html;
  main.dataset.version = data.version;
});
host.postMessage({ ready: '' });
`;

export const makeFrame = (): string =>
  framed(`${makeSharedArt()}<main></main>`, { title: 'Repertoire', style: STYLE + OWN_STYLE, script: SCRIPT });

function gameButton({ header: { white, black, result, date } }: FoundGame, item: number, game: number): string {
  const words = [`${white || '?'} – ${black || '?'}`, printedResult(result), date].filter(Boolean).join(', ');
  return `<button class="game" data-item="${item}" data-game="${game}">${escapeHtml(words)}</button>`;
}

function itemHtml(
  { row, line, move, verdict, figure, text, isGap, games = [] }: Item,
  id: number,
  side: Color,
): string {
  const played = arrowOf(row.move);
  const arrows = played ? [{ ...played, color: verdict ? 'red' : 'blue' } as const] : [];
  const diagram = makeDiagram(row.position, { orientation: side, arrows, sharesArt: true });
  return `<div class="item"><div data-item="${id}" aria-hidden="true">${diagram}</div><div>
<button class="move" data-item="${id}"><span class="line">${line}</span> <b class="${verdict ?? ''}">${move}</b>
<span>${escapeHtml(text)}${isGap ? ' <em>Answer it</em>' : ''}</span>${figure ? `<small>${figure}</small>` : ''}</button>
${games.map((game, index) => gameButton(game, id, index)).join('')}</div></div>`;
}

/** The page's contents. It keeps how far each section was unfolded from one report to the next. */
export class ReportPage {
  private version = 0;
  private html = '';
  private items: Item[] = [];
  private readonly rowsShown = new Map<string, number>();

  render(report: Report, isJudging: boolean): { html: string; version: number } {
    const { side, unjudged, opponent } = report;
    const against = opponent ? ` against ${escapeHtml(opponent.name)}` : '';
    this.items = [];
    const sections = sectionsOf(report).map((section) => this.section(section, side));
    const judge = `<button class="action" data-judge>Check ${counted(unjudged, 'Move')} with the Engine</button>`;
    const html = `<header><div><h1>${sideName(side)} repertoire${against}</h1><p>${escapeHtml(describeScope(report))}</p>
<p class="muted">Click a row to see it on the board.</p></div>
${isJudging ? '<p class="muted">The engine is checking the moves…</p>' : unjudged > 0 ? judge : ''}</header>${sections.join('')}`;
    // Saving a file renders the same contents again, which must not cost a click that is under way.
    if (html !== this.html) this.version++;
    this.html = html;
    return { html, version: this.version };
  }

  /** Absent for a click on contents that have been replaced. */
  itemAt({ version, item }: PageMessage): Item | undefined {
    return Number(version) === this.version ? this.items[Number(item)] : undefined;
  }

  unfold(title: string): void {
    this.rowsShown.set(title, 4 * (this.rowsShown.get(title) ?? FIRST_ROWS));
  }

  private section({ title, note, count, items }: Section, side: Color): string {
    const shown = this.rowsShown.get(title) ?? FIRST_ROWS;
    const rows = items(shown).map((item) => itemHtml(item, this.items.push(item) - 1, side));
    const more = `<button class="more" data-more="${escapeHtml(title)}">Show more of the other ${count - shown}</button>`;
    return `<section><h2>${escapeHtml(title)} <span class="muted">${count || ''}</span></h2>
<p class="muted">${escapeHtml(note)}</p><div class="items">${rows.join('')}</div>${count > shown ? more : ''}</section>`;
  }
}

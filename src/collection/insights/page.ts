// The insights as a page for the editor. It is plain HTML: its script only asks for lists and passes clicks on.

import { arrowOf, makeDiagram, makeSharedArt } from '../../chess/diagram';
import { escapeHtml } from '../../text/escape';
import { counted } from '../../text/words';
import { framed } from '../page-frame';
import { describePoints, type Figure, makePercent } from './figures';
import type { Insights, Trend } from './insights';
import { SCRIPT, STYLE } from './page-style';
import { type NotedMove, writtenMove } from './played-game';
import type { SavedTab } from './saved-tab';
import {
  describeGames,
  describeNoWeaknesses,
  describeOccasion,
  HOW_TO_READ,
  type Row,
  type Table,
  tablesOf,
} from './tables';
import type { Weakness } from './weaknesses';

/** From the page's script. The numbers are those that the page was given. */
export type PageMessage =
  | { readonly type: 'list'; readonly figure: number }
  | { readonly type: 'open'; readonly figure: number; readonly move: number }
  /** With no figure, all the mistakes. */
  | { readonly type: 'drill'; readonly figure?: number };

const CHART = { width: 520, height: 190, left: 44, right: 8, top: 18, bottom: 26 };

/** `tab` is handed to the editor, which gives it back after a reload. */
function makeDocument(tab: SavedTab | undefined, content: string): string {
  const attributes = ` data-tab="${escapeHtml(JSON.stringify(tab ?? {}))}"`;
  return framed(content, { title: 'Insights', style: STYLE, script: SCRIPT, attributes });
}

/** In place of the insights, while they are made again or where they cannot be. */
export const makeNoticePage = (tab: SavedTab, text: string): string =>
  makeDocument(tab, `<main><p role="status">${escapeHtml(text)}</p></main>`);

export class InsightsPage {
  readonly html: string;
  private readonly figures: Figure[] = [];

  constructor(insights: Insights, tab?: SavedTab) {
    const { player, weaknesses, notes } = insights;
    const cards = weaknesses.map((weakness, index) => this.card(weakness, index + 1)).join('');
    const columns = tablesOf(insights).map(
      (tables) => `<div>${tables.map((table) => this.table(table)).join('')}</div>`,
    );
    const content = `${makeSharedArt()}<main>
<header><div><h1>${escapeHtml(player)}</h1><p>${escapeHtml(describeGames(insights))}</p>
<p class="muted">Click a figure to list its moves, and a move to see it on the board.</p></div>
<button class="action" data-drill>Drill All the Mistakes</button></header>
<h2>What costs the most points</h2>
${cards ? `<div class="cards">${cards}</div>` : `<p>${describeNoWeaknesses(insights)}</p>`}
<div class="tables">${columns.join('')}</div>
<footer>${[...notes, ...HOW_TO_READ].map((note) => `<p>${escapeHtml(note)}</p>`).join('')}</footer>
</main>`;
    this.html = makeDocument(tab, content);
  }

  /** The HTML of a figure's moves. It is made when the figure is opened, so the page does not grow with the games. */
  list(figure: number): string {
    const moves = this.movesOf(figure);
    const items = moves.map((move, index) => `<li>${moveButton(move, figure, index)}</li>`);
    return moves.length > 0
      ? `<li>${drillButton(figure, moves)}</li>${items.join('')}`
      : '<li class="muted">No moves.</li>';
  }

  movesOf(figure: number): readonly NotedMove[] {
    return this.figures[figure]?.moves ?? [];
  }

  private add(figure: Figure): number {
    return this.figures.push(figure) - 1;
  }

  private card(weakness: Weakness, rank: number): string {
    const { label, points, text, lessons, moves } = weakness;
    const id = this.add(weakness);
    const advice = lessons.map(
      (lesson) => `<p>${escapeHtml(lesson.text)}</p>${drillButton(this.add(lesson), lesson.moves)}`,
    );
    const example = moves[0]
      ? `<div class="example"><div data-figure="${id}" data-move="0" aria-hidden="true">${diagramOf(moves[0])}</div>${moveButton(moves[0], id, 0)}</div>`
      : '';
    return `<article><h3>${rank}. ${escapeHtml(label)}</h3><p class="cost">about ${describePoints(points)}</p>
<p>${escapeHtml(text)}</p>${example}<div class="lessons">${advice.join('')}</div>
<details data-list="${id}"><summary>All ${counted(moves.length, 'move')}</summary><ul></ul></details></article>`;
  }

  private table({ title, columns, legend, rows, trend }: Table): string {
    const words = trend ? `<p>${trend.text}</p>` : '';
    if (rows.length === 0) return `<section><h2>${title}</h2>${words}</section>`;
    const chart = trend ? trendChart(trend, this.figures.length) : '';
    const longest = Math.max(...rows.map(({ bar }) => Object.values(bar).reduce((sum, part) => sum + part, 0))) || 1;
    const keys = Object.entries(legend).map(([tone, name]) => `<span><i class="${tone}"></i>${name}</span>`);
    const heads = columns.map((column) => `<span>${column}</span>`).join('');
    const widths = columns.map((column, index) =>
      Math.max(column.length, ...rows.map(({ cells }) => cells[index]?.length ?? 0)),
    );
    return `<section style="--columns:${widths.map((width) => `${width + 1}ch`).join(' ')}"><h2>${title}</h2>${words}${chart}
<div class="row heads" aria-hidden="true"><span class="legend">${keys.join('')}</span>${heads}</div>
${rows.map((row) => this.row(row, columns, longest)).join('')}</section>`;
  }

  private row(row: Row, columns: readonly string[], longest: number): string {
    const parts = Object.entries(row.bar)
      .filter(([, size]) => size > 0)
      .map(([tone, size]) => `<i class="${tone}" style="width:${((100 * size) / longest).toFixed(1)}%"></i>`);
    const cells = row.cells.map((cell, index) => `<span><span class="spoken">${columns[index]} </span>${cell}</span>`);
    return `<details data-list="${this.add(row)}"><summary class="row"><span class="label">${escapeHtml(row.label)}
<span class="bar${row.isTentative ? ' tentative' : ''}">${parts.join('')}</span></span>${cells.join('')}</summary><ul></ul></details>`;
  }
}

const drillButton = (figure: number, { length }: readonly NotedMove[]): string =>
  `<button class="action" data-drill="${figure}">Drill ${length === 1 ? 'This One' : `These ${length}`}</button>`;

function moveButton(move: NotedMove, figure: number, index: number): string {
  return `<button class="move" data-figure="${figure}" data-move="${index}"><b class="${move.verdict ?? ''}">${escapeHtml(writtenMove(move))}</b>
${escapeHtml(move.idea)} <small>${escapeHtml(describeOccasion(move)).replace(/[\d-]{7,10}$/, '<time>$&</time>')}</small></button>`;
}

/** The better move is left out, as the page stays in sight while its moves are drilled. */
function diagramOf({ position, move, verdict, game }: NotedMove): string {
  const played = arrowOf(move);
  const arrows = played ? [{ ...played, color: verdict ? 'red' : 'blue' } as const] : [];
  return makeDiagram(position, { orientation: game.color, arrows, sharesArt: true });
}

/** Accuracy as a line over the score as columns. A click on a period opens its row, whose figures count from `first`. */
function trendChart({ periods }: Trend, first: number): string {
  const { width, height, left, right, top, bottom } = CHART;
  const step = (width - left - right) / periods.length;
  const y = (percent: number): number => Math.round(top + ((height - top - bottom) * (100 - percent)) / 100);
  const grid = [0, 50, 100].map(
    (percent) =>
      `<path class="grid" d="M${left} ${y(percent)}H${width - right}"/><text x="${left - 6}" y="${y(percent) + 4}" text-anchor="end">${percent}%</text>`,
  );
  const centres = periods.map((_, index) => Math.round(left + (index + 0.5) * step));
  const columns = periods.map(({ label, score = 0, accuracy }, index) => {
    const x = centres[index] ?? 0;
    const dot =
      accuracy === undefined
        ? ''
        : `<circle cx="${x}" cy="${y(accuracy)}" r="4"/><text class="value" x="${x}" y="${y(accuracy) - 9}">${makePercent(accuracy)}</text>`;
    return `<g data-opens="${first + index}"><title>${label}</title>
<rect x="${x - 0.3 * step}" y="${y(score)}" width="${0.6 * step}" height="${y(0) - y(score)}" rx="2"/>${dot}</g>`;
  });
  const line = periods.flatMap(({ accuracy }, index) =>
    accuracy === undefined ? [] : `${centres[index]},${y(accuracy)}`,
  );
  return `<svg class="chart" viewBox="0 0 ${width} ${height}" role="img" aria-label="Accuracy and score by period, as in the table below">
${grid.join('')}${columns.join('')}<polyline points="${line.join(' ')}"/>
<text x="${left}" y="${height - 6}">${periods[0]?.from}</text>
<text x="${(width + left) / 2}" y="${height - 6}" text-anchor="middle">line: accuracy, columns: score</text>
<text x="${width - right}" y="${height - 6}" text-anchor="end">${periods.at(-1)?.to}</text></svg>`;
}

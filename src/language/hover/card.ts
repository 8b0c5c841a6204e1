import { explainBriefly } from '../../analysis/explain/position/explanation/explain';
import { arrowOf, makeDiagram } from '../../chess/diagram';
import { makeFen } from '../../chess/fen/fen';
import { currentPosition } from '../../chess/history';
import type { Move } from '../../chess/move';
import { makeNumberedLine } from '../../chess/notation/san';
import { describeOutcome, type Outcome, outcomeOf } from '../../chess/outcome';
import { type Color, sideName } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { describeScore, makeScore, type Score } from '../../chess/score';
import { escapeHtml } from '../../text/escape';
import type { HoverAnalysis } from './analysis-cache';

/** The only commands that a link in the hover may run. */
export const CARD_COMMANDS = ['plyline.openBoard', 'plyline.searchToDepth'] as const;

export interface Card {
  readonly start: Position;
  readonly moves: readonly Move[];
  readonly warnings: readonly string[];
  readonly orientation: Color;
  /** Absent where the game is over. */
  readonly analysis?: HoverAnalysis | { readonly error: string };
  readonly engineName: string;
  /** How many of the workspace's games reach the position, if that is known. */
  readonly games?: number;
  /** The argument of the links' commands. */
  readonly target: { readonly uri: string; readonly offset: number };
}

/** A hover over 250 pixels high scrolls. So the words stand beside the board, and the opening's name fits below. */
const BOARD_PIXELS = 200;
const TEXT_PIXELS = 270;
const SHOWN_PLIES = 8;

const muted = (html: string): string => `<span style="color:var(--vscode-descriptionForeground);">${html}</span>`;
const icon = (name: string): string => `<span class="codicon codicon-${name}"></span>`;
const paragraph = (html: string): string => `<p>${html}</p>`;

/** The hover for a position, as HTML on one line, which Markdown leaves alone. */
export function makeCard(card: Card): string {
  const position = currentPosition(card);
  const outcome = outcomeOf(card.start, card.moves);
  const text = [
    ...(card.analysis ? analysisText(card, position, card.analysis) : []),
    outcome ? outcomeText(outcome, !card.analysis) : '',
    paragraph(gameCount(card) + links(card)),
  ];
  const cells = `<td>${picture(card, position, outcome)}</td><td width="6"></td><td width="${TEXT_PIXELS}">${text.join('')}</td>`;
  const warnings = card.warnings.map((warning) => paragraph(`${icon('warning')} ${escapeHtml(warning)}`));
  return `<table><tr>${cells}</tr></table>${warnings.join('')}`;
}

/** The hover for text that is meant as a position and is none. */
export const makeErrorCard = (error: string): string =>
  paragraph(`${icon('error')} <b>Not a valid position.</b> ${escapeHtml(error)}`);

function picture({ analysis, moves, orientation }: Card, position: Position, outcome?: Outcome): string {
  const line = analysis && 'lines' in analysis ? analysis.lines[0] : undefined;
  const best = arrowOf(line?.moves[0]);
  const svg = makeDiagram(position, {
    orientation,
    size: BOARD_PIXELS,
    arrows: best ? [best] : [],
    lastMove: arrowOf(moves.at(-1)),
    score: line?.score ?? (outcome && finalScore(outcome)),
  });
  return `<img src="data:image/svg+xml;base64,${btoa(svg)}" alt="Chess diagram: ${makeFen(position)}">`;
}

const finalScore = ({ winner }: Outcome): Score => (winner ? { mate: winner === 'white' ? 1 : -1 } : { cp: 0 });

function analysisText(card: Card, position: Position, analysis: NonNullable<Card['analysis']>): string[] {
  const turn = `${sideName(position.turn)} to move${afterLastMove(card)}`;
  if ('error' in analysis) return [paragraph(turn), paragraph(`${icon('error')} ${escapeHtml(analysis.error)}`)];
  const [line] = analysis.lines;
  if (!line) return [];
  const evidence = { history: card, lines: [line] as const, afterPass: analysis.afterPass };
  const words =
    line.moves.length > 0 ? `${keepNumbers(escapeHtml(explainBriefly(evidence, makeNumberedLine)))}<br>` : '';
  const searcher = analysis.algorithm === 'selective' ? card.engineName : analysis.algorithm;
  return [
    paragraph(`<b>${makeScore(line.score)} · ${describeScore(line.score)}</b><br>${muted(turn)}`),
    paragraph(
      `${words}${bestLine(position, line.moves)}<br>${muted(`Depth ${analysis.depth} · ${escapeHtml(searcher)}`)}`,
    ),
  ];
}

function afterLastMove({ start, moves }: Card): string {
  if (moves.length === 0) return '';
  return ` after ${makeNumberedLine(start.playAll(moves.slice(0, -1)), moves.slice(-1))}`;
}

/** A move stays on one line with its number. */
const keepNumbers = (text: string): string => text.replace(/(?<=\b\d+\.+) /g, '&nbsp;');

/** The best move is bold. */
function bestLine(position: Position, moves: readonly Move[]): string {
  const line = makeNumberedLine(position, moves.slice(0, SHOWN_PLIES)) + (moves.length > SHOWN_PLIES ? '&nbsp;…' : '');
  return keepNumbers(line).replace(/^\S+/, '<b>$&</b>');
}

/** A draw that can only be claimed is a note under the analysis; an end with no legal move is the headline. */
function outcomeText(outcome: Outcome, isOver: boolean): string {
  if (!isOver) return paragraph(`${icon('info')} ${describeOutcome(outcome)}`);
  const result = outcome.winner ? { white: '1–0', black: '0–1' }[outcome.winner] : '½–½';
  return `<h1>${result}</h1>${paragraph(`<b>${describeOutcome(outcome)}</b>`)}`;
}

const gameCount = ({ games }: Card): string =>
  games ? `${muted(`Reached in ${games.toLocaleString('en')} of your games`)}<br>` : '';

function links({ target, analysis }: Card): string {
  // VS Code decodes the query twice, which would spoil the percent signs in a file's URI.
  const query = encodeURIComponent(JSON.stringify([target]).replaceAll('%', '\\u0025'));
  const link = (command: (typeof CARD_COMMANDS)[number], label: string, title: string): string =>
    `<a href="command:${command}?${query}" title="${title}">${label}</a>`;
  const board = link('plyline.openBoard', 'Open board', 'Open this position on the analysis board');
  const deeper = link('plyline.searchToDepth', 'Search deeper', 'Search this position to a depth that you choose');
  return analysis ? `${board} ${muted('·')} ${deeper}` : board;
}

// A PGN, or Markdown with chess fences, as one page that needs no network and no other file.

import MarkdownIt from 'markdown-it';
import { makeSharedArt, SQUARE, TINT } from '../chess/diagram';
import { fenceLanguage } from '../language/embedded';
import { type FigureResult, faultOf, figureOfGame, figuresIn } from '../language/figures/figures';
import type { Game, ReadOptions } from '../pgn/game';
import { parseGameInSteps } from '../pgn/read/parse';
import { splitGamesInSteps } from '../pgn/read/split';
import { titleOf } from '../pgn/title';
import { isEmpty } from '../pgn/tree';
import { escapeHtml } from '../text/escape';
import type { Steps } from '../text/steps';
import { diagramHtml, gameHtml, paragraph } from './game';
import { runPage } from './script';
import { STYLE } from './style';

/** The page is about twenty times as long as the moves in it, and a browser has to hold it whole. */
export const MAX_EXPORT_LENGTH = 4_000_000;

const CREDIT = 'Made with Plyline. Pieces by Cburnett and Rfc1394, adapted by shaack, under CC BY-SA 3.0.';
const FRONT_MATTER = /^---\r?\n\w+:[\s\S]*?\n---\r?\n/;

/** `onGame` hears of each game and of where it starts, so that the caller can report its problems. */
export function* pgnPage(
  text: string,
  title: string,
  reading?: ReadOptions,
  onGame?: (game: Game, offset: number) => void,
): Steps<string> {
  const parts: string[] = [];
  const contents: string[] = [];
  for (const { start, end } of yield* splitGamesInSteps(text)) {
    const game = yield* parseGameInSteps(text.slice(start, end), reading);
    onGame?.(game, start);
    if (isEmpty(game)) continue;
    const figure = figureOfGame(game);
    const number = contents.length + 1;
    const name = (figure ? figure.title : titleOf(game))?.name ?? `${figure?.isPuzzle ? 'Position' : 'Game'} ${number}`;
    contents.push(`<li><a href="#game-${number}">${escapeHtml(name)}</a></li>`);
    if (figure)
      parts.push(gameHtml({ ...figure, title: figure.title ?? { name, detail: '' } }, game, `game-${number}`));
    else parts.push(`<h2 id="game-${number}">${escapeHtml(name)}</h2>`);
    parts.push(paragraph('problem', faultOf(game)?.message));
    yield;
  }
  const list = `<details class="tools"><summary>Contents</summary><ol>${contents.join('')}</ol></details>`;
  return page(title, `<h1>${escapeHtml(title)}</h1>${contents.length > 2 ? list : ''}`, parts.join(''));
}

/** HTML in the Markdown is shown as it was typed. A picture from another file or from the web becomes a link. */
export function markdownPage(text: string, fallbackTitle: string, reading?: ReadOptions): string {
  const parser = new MarkdownIt({ html: false, linkify: false });
  const { rules } = parser.renderer;
  const { fence: otherFence, image: picture } = rules;
  rules.fence = (tokens, index, ...rest) => {
    const language = fenceLanguage(tokens[index]?.info ?? '');
    if (!language) return otherFence?.(tokens, index, ...rest) ?? '';
    const figures = figuresIn(language, tokens[index]?.content ?? '', reading);
    const html = figures.map(figureHtml).join('');
    return figures.some((figure) => 'game' in figure) ? html : `<div class="diagrams">${html}</div>`;
  };
  rules.image = (tokens, index, ...rest) => {
    const source = String(tokens[index]?.attrGet('src') ?? '');
    if (source.startsWith('data:')) return picture?.(tokens, index, ...rest) ?? '';
    return `<a href="${escapeHtml(source)}">${escapeHtml(tokens[index]?.content || source)}</a>`;
  };
  const tokens = parser.parse(text.replace(/^\ufeff/, '').replace(FRONT_MATTER, ''), {});
  const hasTitle = tokens[0]?.tag === 'h1';
  const render = (from: number, to?: number): string =>
    parser.renderer.render(tokens.slice(from, to), parser.options, {});
  // A heading is three tokens: its start, its text and its end.
  return hasTitle
    ? page(tokens[1]?.content || fallbackTitle, render(0, 3), render(3))
    : page(fallbackTitle, '', render(0));
}

function figureHtml(figure: FigureResult): string {
  if (!('error' in figure)) return figure.game ? gameHtml(figure, figure.game) : diagramHtml(figure);
  const source = figure.source.trim().split('\n').map(escapeHtml).join('\n');
  return `<div class="problem">${paragraph('cause', figure.error)}${source && `<pre>${source}</pre>`}</div>`;
}

function page(title: string, heading: string, body: string): string {
  const hasSolutions = body.includes('<summary>Solution');
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>${escapeHtml(title)}</title>
<style>${STYLE}</style>
</head>
<body>
${makeSharedArt()}
<main>
${heading}
${hasSolutions ? '<p class="tools"><button id="solutions">Show all solutions</button></p>' : ''}
${body}
</main>
<footer>${CREDIT}</footer>
<script>(${runPage})(${SQUARE}, '${TINT}')</script>
</body>
</html>
`;
}

// A PGN, or Markdown with chess fences, as one page that needs no network and no other file.

import MarkdownIt from 'markdown-it';
import { whyTooLong } from '../analysis/report';
import { makeSharedArt, PIECES_CREDIT, SQUARE, TINT } from '../chess/diagram';
import { type FenceLanguage, fenceForm, fenceLanguage } from '../language/embedded';
import { fenceProblems } from '../language/fences';
import { type FigureResult, figureOfGame, figuresIn, ownTitle } from '../language/figures/figures';
import type { Game, Problem, ReadOptions } from '../pgn/game';
import { parseGame, parseGameInSteps } from '../pgn/read/parse';
import { splitGames, splitGamesInSteps } from '../pgn/read/split';
import { errorsOf, isEmpty } from '../pgn/tree';
import { shifted } from '../text/edit';
import { escapeHtml } from '../text/escape';
import type { Steps } from '../text/steps';
import { boardlessGameHtml, diagramHtml, gameHtml, paragraph } from './game';
import { runPage } from './script';
import { STYLE } from './style';

export interface Page {
  readonly html: string;
  /** At their offsets in the text. */
  readonly errors: readonly Problem[];
}

/** The page is about twenty times as long as the moves in it, and a browser has to hold it whole. */
export const MAX_EXPORT_LENGTH = 4_000_000;
/** A few characters can ask for a board, which takes thousands. */
const MAX_BOARDS = 20_000;
const DIAGRAM_OR_FEN = /\[#\]|Diagramm? #|\{\s*#|\$2(?:01|20|21)\b|(?:\/\w{1,8}){7}(?![^\r\n]{0,40}"\])/g;

const FRONT_MATTER = /^---\r?\n\w+:[\s\S]*?\n---\r?\n/;

/** Why no page can be made of a text, if none can. */
export function* whyTooLarge(text: string): Steps<string | undefined> {
  const advice = 'Export a part of this file.';
  if (text.length > MAX_EXPORT_LENGTH)
    return `A page can be made from at most ${MAX_EXPORT_LENGTH / 1e6} MB. ${advice}`;
  const games = yield* splitGamesInSteps(text);
  if ((text.match(DIAGRAM_OR_FEN)?.length ?? 0) + games.length > MAX_BOARDS)
    return `A page can hold at most ${MAX_BOARDS} games and diagrams. ${advice}`;
  return games.map(({ start, end }) => whyTooLong(text.slice(start, end))).find(Boolean);
}

/** Text that is no game at all, or only comments. */
function proseHtml(game: Game): string | undefined {
  const { text, tags, problems } = game;
  if (isEmpty(game)) return text.trim() && boardlessGameHtml(game, undefined);
  const cause = problems.find(({ code }) => code === 'no-game' || code === 'json');
  return cause && tags.length === 0 ? figureHtml({ error: cause.message, source: text }) : undefined;
}

export function* pgnPage(text: string, title: string, reading?: ReadOptions): Steps<Page> {
  const parts: string[] = [];
  const contents: string[] = [];
  const errors: Problem[] = [];
  for (const { start, end } of yield* splitGamesInSteps(text)) {
    const game = yield* parseGameInSteps(text.slice(start, end), reading);
    for (const error of errorsOf(game)) errors.push(shifted(error, start));
    const prose = proseHtml(game);
    if (prose !== undefined) {
      parts.push(prose);
      continue;
    }
    const figure = figureOfGame(game);
    const number = contents.length + 1;
    const id = `game-${number}`;
    const own = figure ? figure.title : ownTitle(game);
    const named = own ?? { name: `${figure?.isPuzzle ? 'Position' : 'Game'} ${number}`, detail: '' };
    contents.push(`<li><a href="#${id}">${escapeHtml(named.name)}</a></li>`);
    parts.push(figure ? gameHtml({ ...figure, title: named }, game, id) : boardlessGameHtml(game, named, id));
    yield;
  }
  const list = `<details class="tools"><summary>Contents</summary><ol>${contents.join('')}</ol></details>`;
  const html = page(title, `<h1>${escapeHtml(title)}</h1>${contents.length > 2 ? list : ''}`, parts.join(''));
  return { html, errors };
}

/** Unlike the preview, a page shows a game with an error, and any number of figures. */
function fenceHtml(language: FenceLanguage, text: string, reading?: ReadOptions): string {
  const form = fenceForm(language, text);
  if (form === 'games' && text.trim()) {
    const games = splitGames(text).map(({ start, end }) => {
      const game = parseGame(text.slice(start, end), reading);
      const figure = figureOfGame(game);
      return proseHtml(game) ?? (figure ? gameHtml(figure, game) : boardlessGameHtml(game, ownTitle(game)));
    });
    return games.join('');
  }
  const sources = (form === 'positions' && text.match(/\S.*/g)) || [text];
  const figures = sources.flatMap((source) => figuresIn(form === 'positions' ? 'epd' : language, source, reading));
  const html = figures.map(figureHtml).join('');
  return figures.some((figure) => 'game' in figure) ? html : `<div class="diagrams">${html}</div>`;
}

/** HTML in the Markdown is shown as it was typed. A picture from another file or from the web becomes a link. */
export function* markdownPage(text: string, fallbackTitle: string, reading?: ReadOptions): Steps<Page> {
  const errors = errorsOf({ problems: yield* fenceProblems(text, reading) });
  const parser = new MarkdownIt({ html: false, linkify: false });
  const { rules } = parser.renderer;
  const { fence: otherFence, image: picture } = rules;
  rules.fence = (tokens, index, ...rest) => {
    const language = fenceLanguage(tokens[index]?.info ?? '');
    if (!language) return otherFence?.(tokens, index, ...rest) ?? '';
    return fenceHtml(language, tokens[index]?.content ?? '', reading);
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
  const html = hasTitle
    ? page(tokens[1]?.content || fallbackTitle, render(0, 3), render(3))
    : page(fallbackTitle, '', render(0));
  return { html, errors };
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
<footer>Made with Plyline. ${PIECES_CREDIT}</footer>
<script>(${runPage})(${SQUARE}, '${TINT}')</script>
</body>
</html>
`;
}

import type { MarkdownIt } from 'markdown-it';
import { makeDiagram } from '../../chess/diagram';
import { makeFen } from '../../chess/fen/fen';
import { sideName } from '../../chess/piece';
import type { ReadOptions } from '../../pgn/game';
import { escapeHtml } from '../../text/escape';
import { fenceLanguage } from '../embedded';
import { type Diagram, type Figure, type FigureResult, figuresIn, MAX_DIAGRAMS } from './figures';
import { type Paragraph, printMoves, type Word } from './print';

/** Smaller than the figure's own, as they stand amid its text. */
const INNER_DIAGRAM_PIXELS = 240;

/** Draws chess fences in the Markdown preview. Their styles are in media/markdown.css. */
export function extendMarkdownIt(parser: MarkdownIt, reading?: () => ReadOptions): MarkdownIt {
  const { rules } = parser.renderer;
  const otherFence = rules.fence;
  rules.fence = (all, index, options, env, renderer) => {
    const token = all[index];
    const language = fenceLanguage(token?.info ?? '');
    if (!token || !language) return otherFence?.(all, index, options, env, renderer) ?? '';
    // The preview scrolls with the editor by these two attributes.
    const line = token.attrGet('data-line');
    const attributes = line === null ? 'class="plyline"' : `class="plyline code-line" data-line="${Number(line)}"`;
    return `<div ${attributes}>${fenceHtml(figuresIn(language, token.content, reading?.()))}</div>\n`;
  };
  return parser;
}

const element = (tag: string, className: string, text: string | undefined): string =>
  text ? `<${tag} class="plyline-${className}">${escapeHtml(text)}</${tag}>` : '';

function fenceHtml(results: readonly FigureResult[]): string {
  const room = Math.max(0, MAX_DIAGRAMS - results.length);
  let asked = 0;
  const drawInner = (diagram: Diagram): string => (++asked > room ? '' : imageHtml(diagram, INNER_DIAGRAM_PIXELS));
  const html = results.map((result) => ('error' in result ? errorHtml(result) : figureHtml(result, drawInner)));
  const excess = `One fence shows at most ${MAX_DIAGRAMS} diagrams, so ${asked - room} at [#] are left out.`;
  return html.join('') + (asked > room ? errorHtml({ error: excess, source: '' }) : '');
}

function errorHtml({ error, source }: Exclude<FigureResult, Figure>): string {
  const lines = source.trim().split('\n').map(escapeHtml).join('\n');
  const body = element('p', 'cause', error) + (lines && `<pre class="plyline-source">${lines}</pre>`);
  return `<div class="plyline-error" role="note">${body}</div>`;
}

function imageHtml({ position, options }: Diagram, size = options.size): string {
  const source = `data:image/svg+xml;base64,${btoa(makeDiagram(position, { ...options, size }))}`;
  const description = `Chess diagram, ${sideName(position.turn)} to move: ${makeFen(position)}`;
  return `<img src="${source}" alt="${escapeHtml(description)}">`;
}

function figureHtml(figure: Figure, drawInner: (diagram: Diagram) => string): string {
  const { position, options, title, opening, game, isPuzzle } = figure;
  if (!game) return `<figure>${imageHtml(figure)}</figure>`;
  const paragraphHtml = ({ words, diagram }: Paragraph): string =>
    (words.length > 0 ? `<p class="plyline-moves">${words.map(wordHtml).join('')}</p>` : '') +
    (diagram ? drawInner({ ...diagram, options: { orientation: options.orientation, ...diagram.options } }) : '');
  const firstMove = game.mainLine.moves[0];
  const end = game.result?.end ?? game.mainLine.end;
  const answerStart = isPuzzle ? ((firstMove?.number ?? firstMove)?.start ?? game.result?.start ?? end) : end;
  const shown = printMoves(game, { start: game.mainLine.start, end: answerStart });
  const answer = isPuzzle && firstMove ? printMoves(game, { start: answerStart, end }) : [];
  const caption = [
    element('p', 'title', title?.name),
    element('p', 'detail', title?.detail),
    element('p', 'detail', opening?.name),
    element('p', 'turn', isPuzzle ? `${sideName(position.turn)} to move` : undefined),
    // A mark before a puzzle's first move asks for the diagram that is there already.
    ...shown.map((paragraph) => paragraphHtml(isPuzzle ? { words: paragraph.words } : paragraph)),
    answer.length > 0 ? `<details><summary>Solution</summary>${answer.map(paragraphHtml).join('')}</details>` : '',
  ];
  return `<figure class="plyline-game">${imageHtml(figure)}<figcaption>${caption.join('')}</figcaption></figure>`;
}

function wordHtml({ text, style, space, meaning }: Word): string {
  const title = meaning ? ` title="${escapeHtml(meaning)}"` : '';
  return `${space}<span class="plyline-${style}"${title}>${escapeHtml(text)}</span>`;
}

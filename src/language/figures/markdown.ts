import type { MarkdownIt } from 'markdown-it';
import { makeDiagram } from '../../chess/diagram';
import { makeFen } from '../../chess/fen/fen';
import { sideName } from '../../chess/piece';
import { withoutCommands } from '../../pgn/commands';
import { glyphSymbol } from '../../pgn/glyphs';
import { tokens } from '../../pgn/lex/lexer';
import { escapeHtml } from '../../text/escape';
import { FIGURE_LANGUAGES, type Figure, type FigureResult, figuresIn } from './figures';

/** Draws `fen`, `chess` and `pgn` fences in the Markdown preview. Their styles are in media/markdown.css. */
export function extendMarkdownIt(parser: MarkdownIt): MarkdownIt {
  const { rules } = parser.renderer;
  const otherFence = rules.fence;
  rules.fence = (all, index, options, env, renderer) => {
    const token = all[index];
    const language = /^\s*([\w-]*)/.exec(token?.info ?? '')?.[1]?.toLowerCase() ?? '';
    if (!token || !FIGURE_LANGUAGES.includes(language)) return otherFence?.(all, index, options, env, renderer) ?? '';
    // The preview scrolls with the editor by these two attributes.
    const line = token.attrGet('data-line');
    const attributes = line === null ? 'class="plyline"' : `class="plyline code-line" data-line="${Number(line)}"`;
    return `<div ${attributes}>${figuresIn(language, token.content).map(resultHtml).join('')}</div>\n`;
  };
  return parser;
}

const element = (tag: string, className: string, text: string | undefined): string =>
  text ? `<${tag} class="plyline-${className}">${escapeHtml(text)}</${tag}>` : '';

function resultHtml(result: FigureResult): string {
  if (!('error' in result)) return figureHtml(result);
  const source = result.source.trim().split('\n').map(escapeHtml).join('\n');
  const body = element('p', 'cause', result.error) + (source && `<pre class="plyline-source">${source}</pre>`);
  return `<div class="plyline-error" role="note">${body}</div>`;
}

function figureHtml({ position, options, title, opening, movetext }: Figure): string {
  const source = `data:image/svg+xml;base64,${Buffer.from(makeDiagram(position, options)).toString('base64')}`;
  const description = `Chess diagram, ${sideName(position.turn)} to move: ${makeFen(position)}`;
  const caption = [
    element('p', 'title', title?.name),
    element('p', 'detail', title?.detail),
    element('p', 'detail', opening?.name),
    movetext ? `<p class="plyline-moves">${movesHtml(movetext)}</p>` : '',
  ].join('');
  const image = `<img src="${source}" alt="${escapeHtml(description)}">`;
  return caption
    ? `<figure class="plyline-game">${image}<figcaption>${caption}</figcaption></figure>`
    : `<figure>${image}</figure>`;
}

/** As a book prints them: the main line in bold, glyphs as symbols, and comments without braces or commands. */
function movesHtml(movetext: string): string {
  let html = '';
  let depth = 0;
  let space = '';
  for (const { kind, start, end, nag } of tokens(movetext)) {
    const written = movetext.slice(start, end);
    let text = nag === undefined ? written : glyphSymbol(nag);
    if (kind === 'comment') text = withoutCommands(written.slice(1, written.startsWith('{') ? -1 : undefined));
    if (kind === 'escape' || !text) continue;
    if (kind === 'open') depth++;
    const isSuffix = kind === 'close' || /^[!?]{1,2}$/.test(text);
    const style = kind === 'comment' ? 'comment' : depth > 0 ? 'variation' : 'main';
    html += (isSuffix ? '' : space) + element('span', style, text);
    if (kind === 'close') depth--;
    space = kind === 'open' ? '' : kind === 'number' ? '&nbsp;' : ' ';
  }
  return html;
}

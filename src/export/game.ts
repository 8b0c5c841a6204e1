// One game as a book prints it, with a board beside it that follows the moves.

import { reportGame } from '../analysis/report';
import { turningPoints } from '../analysis/summary';
import { arrowOf, type DiagramOptions, drawMarks, makeDiagram } from '../chess/diagram';
import { makeFen } from '../chess/fen/fen';
import { makeMoveNumber } from '../chess/notation/san';
import { sideName } from '../chess/piece';
import type { Position } from '../chess/position';
import { type Diagram, diagramAt, type Figure } from '../language/figures/figures';
import { type Paragraph, printMoves, type Word } from '../language/figures/print';
import type { Game, MoveNode } from '../pgn/game';
import { allMoves, extentStart, previousMove } from '../pgn/tree';
import { escapeHtml } from '../text/escape';

const BUTTONS = [
  ['start', '|&lt;', 'Go to the start'],
  ['back', '&lt;', 'One move back'],
  ['forward', '&gt;', 'One move forward'],
  ['end', '&gt;|', 'Go to the end'],
]
  .map(([step, sign, name]) => `<button data-step="${step}" title="${name}" aria-label="${name}">${sign}</button>`)
  .join('');

export const paragraph = (className: string, text: string | undefined): string =>
  text ? `<p class="${className}">${escapeHtml(text)}</p>` : '';

const toMove = ({ turn }: Position): string => `${sideName(turn)} to move`;

export function diagramHtml({ position, options }: Diagram, caption = toMove(position)): string {
  const label = `Chess diagram, ${toMove(position)}: ${makeFen(position)}`;
  const picture = `<div role="img" aria-label="${label}">${makeDiagram(position, { ...options, sharesArt: true })}</div>`;
  return `<figure>${picture}<figcaption>${escapeHtml(caption)}</figcaption></figure>`;
}

/** What the page's script needs to draw a position, as it knows no rules. */
function dataOf({ position, options }: Diagram): string {
  const { lastMove } = options;
  const marks = drawMarks(options);
  return (
    `data-fen="${makeFen(position)}"` +
    (lastMove ? ` data-squares="${lastMove.from} ${lastMove.to}"` : '') +
    (marks && ` data-marks="${marks.replaceAll('"', "'")}"`)
  );
}

class GamePrinter {
  private readonly moveAt: Map<number, MoveNode>;
  private readonly indexOf: Map<MoveNode | undefined, number>;
  diagramCount = 0;

  constructor(
    private readonly game: Game,
    private readonly start: Position,
    private readonly orientation: DiagramOptions['orientation'],
  ) {
    const moves = allMoves(game);
    this.moveAt = new Map(moves.map((node) => [node.start, node]));
    this.indexOf = new Map(moves.map((node, index) => [node, index]));
  }

  diagramAfter(node?: MoveNode): Diagram {
    return this.turned(diagramAt(this.start, node?.line ?? this.game.mainLine, node));
  }

  /** From an offset to the end, with the position before each turning point. */
  moves(from: number, to: number): string {
    const report = reportGame(this.game);
    let done = from;
    const stretches = turningPoints(this.game, report).map(({ ply, text }) => {
      const node = this.game.mainLine.moves[ply - 1];
      if (!node || extentStart(node) <= done) return '';
      const paragraphs = printMoves(this.game, { start: done, end: extentStart(node) });
      const moves = this.paragraphs(paragraphs);
      done = extentStart(node);
      if (paragraphs.at(-1)?.diagram?.position === node.before) return moves;
      const played = arrowOf(node.move);
      const arrows = played ? [{ ...played, color: 'red' as const }] : [];
      return moves + this.diagram({ position: node.before, options: { arrows } }, `Turning point: ${text}`);
    });
    return stretches.join('') + this.paragraphs(printMoves(this.game, { start: done, end: to }));
  }

  paragraphs(paragraphs: readonly Paragraph[]): string {
    return paragraphs.map(({ words, diagram }) => this.words(words) + (diagram ? this.diagram(diagram) : '')).join('');
  }

  private diagram(diagram: Diagram, caption?: string): string {
    this.diagramCount++;
    return diagramHtml(this.turned(diagram), caption);
  }

  private turned({ position, options }: Diagram): Diagram {
    return { position, options: { orientation: this.orientation, ...options } };
  }

  /** Each variation of the main line is set apart, and so needs no brackets. */
  private words(words: readonly Word[]): string {
    const blocks: Word[][] = [[]];
    for (const word of words) {
      const isOuterBracket = word.depth === 1 && word.style !== 'comment' && /^[()]$/.test(word.text);
      if (isOuterBracket) blocks.push([]);
      else blocks.at(-1)?.push(word);
    }
    const html = blocks.map((block) => {
      const [first] = block;
      const className = first?.depth ? 'moves aside' : 'moves';
      return first
        ? `<p class="${className}">${block.map((word) => this.word(word, word === first)).join('')}</p>`
        : '';
    });
    return html.join('');
  }

  private word({ text, style, space, meaning, start }: Word, isFirst: boolean): string {
    const node = style === 'comment' ? undefined : this.moveAt.get(start);
    const before = isFirst ? '' : space;
    const title = meaning ? ` title="${escapeHtml(meaning)}"` : '';
    if (!node) return `${before}<span class="${style}"${title}>${escapeHtml(text)}</span>`;
    const number = isFirst && !node.number ? `<span class="${style}">${makeMoveNumber(node.before)}\u00a0</span>` : '';
    const links = `data-move="${this.indexOf.get(node)}" data-after="${this.indexOf.get(previousMove(node)) ?? -1}"`;
    return `${before}${number}<a class="${style}" ${links} ${dataOf(this.diagramAfter(node))}>${escapeHtml(text)}</a>`;
  }
}

/** `id` is for the list of contents to link to. */
export function gameHtml(figure: Figure, game: Game, id?: string): string {
  const { title, opening, isPuzzle, options } = figure;
  const { mainLine, start = figure.position } = game;
  const printer = new GamePrinter(game, start, options.orientation);
  const [first] = mainLine.moves;
  const end = game.result && game.result.value !== '*' ? game.result.end : (game.result?.start ?? mainLine.end);

  let text: string;
  if (isPuzzle) {
    const answerStart = first ? extentStart(first) : end;
    // A mark before the first move asks for the diagram that is there already.
    const task = printMoves(game, { start: mainLine.start, end: answerStart }).map(({ words }) => ({ words }));
    const solution = first ? `<details><summary>Solution</summary>${printer.moves(answerStart, end)}</details>` : '';
    text = printer.paragraphs(task) + solution;
  } else {
    text = printer.moves(mainLine.start, end);
    if (printer.diagramCount === 0) text += `<div class="on-paper">${diagramHtml(figure, 'The final position')}</div>`;
  }

  const atStart = printer.diagramAfter();
  const heading = title ? `<h2>${escapeHtml(title.name)}</h2>` : '';
  const side = options.orientation ?? 'white';
  return [
    `<article class="${isPuzzle ? 'puzzle' : 'game'}"${id ? ` id="${id}"` : ''} tabindex="0" data-side="${side}" ${dataOf(atStart)}>`,
    `<header>${heading}${paragraph('detail', title?.detail)}${paragraph('detail', opening?.name)}</header>`,
    `<div class="board">${diagramHtml(atStart)}${first ? `<nav>${BUTTONS}</nav>` : ''}</div>`,
    `<div class="text">${text}</div></article>\n`,
  ].join('');
}

// One game as a book prints it, with a board beside it that follows the moves.

import { reportGame } from '../analysis/report';
import { turningPoints } from '../analysis/summary';
import { arrowOf, type DiagramOptions, drawMarks, makeDiagram } from '../chess/diagram';
import { makeFen } from '../chess/fen/fen';
import { isCastling, isEnPassant, NULL_MOVE, promotionOf } from '../chess/move';
import { makeMoveNumber } from '../chess/notation/san';
import { sideName } from '../chess/piece';
import type { Position } from '../chess/position';
import { type Diagram, diagramAt, type Figure, faultOf } from '../language/figures/figures';
import { type Paragraph, printMoves, type Word } from '../language/figures/print';
import type { Game, MoveNode } from '../pgn/game';
import { tokens } from '../pgn/lex/lexer';
import { storedScores } from '../pgn/stored-scores';
import type { GameTitle } from '../pgn/title';
import { allMoves, extentStart, findTag, previousMove } from '../pgn/tree';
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

/** What the page's script needs to draw a position, as it knows no rules. Without a FEN it moves one piece. */
function dataOf({ position, options }: Diagram, needsFen: boolean): string {
  const { lastMove, arrows } = options;
  const marks = arrows?.length || options.squares?.length ? drawMarks(options) : '';
  return (
    (needsFen ? ` data-fen="${makeFen(position)}"` : '') +
    (lastMove ? ` data-squares="${lastMove.from} ${lastMove.to}"` : '') +
    (marks && ` data-marks="${marks.replaceAll('"', "'")}"`)
  );
}

const movesOnePiece = ({ move }: MoveNode): boolean =>
  move !== NULL_MOVE && !isCastling(move) && !isEnPassant(move) && !promotionOf(move);

class GamePrinter {
  /** The page also knows each move by its offset. */
  private readonly moveAt = new Map<number, MoveNode>();
  diagramCount = 0;

  constructor(
    private readonly game: Game,
    private readonly orientation: DiagramOptions['orientation'],
  ) {
    for (const node of allMoves(game)) this.moveAt.set(node.start, node);
  }

  diagramAfter(start: Position, node?: MoveNode): Diagram {
    return this.turned(diagramAt(start, node?.line ?? this.game.mainLine, node));
  }

  /** The words of a stretch, without the diagrams that it asks for. */
  text(start: number, end: number): string {
    return end > start ? this.paragraphs(printMoves(this.game, { start, end }).map(({ words }) => ({ words }))) : '';
  }

  /** From an offset to the end, with the position before each turning point. */
  moves(from: number, to: number): string {
    let done = from;
    const points = storedScores(this.game).byMove.size > 0 ? turningPoints(this.game, reportGame(this.game)) : [];
    const stretches = points.map(({ ply, text }) => {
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

  private paragraphs(paragraphs: readonly Paragraph[]): string {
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
      else if (word.text !== '*' || word.style === 'comment') blocks.at(-1)?.push(word);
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
    const after = previousMove(node)?.start ?? -1;
    const data = dataOf(this.diagramAfter(node.before, node), !movesOnePiece(node));
    // A join gives one flat string. A template would keep all its parts until the paragraph is done.
    const attributes = ['" data-move="', start, '" data-after="', after, '"', data];
    return [before, number, '<a class="', style, ...attributes, '>', escapeHtml(text), '</a>'].join('');
  }
}

/** The problems of a comment that may have taken moves in. */
const HIDES_MOVES = ['unclosed-comment', 'brace-in-comment', 'moves-in-comment'];

/** Where the answer to a puzzle starts, be its first word legal or not. Only comments and prose come before it. */
function answerStart(game: Game): number | undefined {
  const swallowing = game.problems.find(({ code }) => HIDES_MOVES.includes(code));
  for (const { kind, start } of tokens(game.text)) {
    if (kind === 'result') return undefined;
    if (start === swallowing?.start || ['number', 'move', 'unknown', 'glyph', 'open'].includes(kind)) return start;
  }
  return undefined;
}

/** All the words of a game, and its fault. The moves of a puzzle, and what is said after or about them, are hidden. */
function textHtml(game: Game, printer: GamePrinter, isPuzzle: boolean): string {
  const fault = faultOf(game);
  const problem = paragraph('problem', fault?.message);
  if (!isPuzzle) return printer.moves(0, game.text.length) + problem;
  const answer = answerStart(game);
  // A mark before the first move asks for the diagram that is there already.
  const task = printer.text(0, answer ?? game.text.length);
  if (answer === undefined) return task + problem;
  const isInAnswer = fault !== undefined && fault.start >= answer;
  const solution = printer.moves(answer, game.text.length) + (isInAnswer ? problem : '');
  const notice = isInAnswer ? paragraph('problem', 'The solution has an error.') : problem;
  return `${task}${notice}<details><summary>Solution</summary>${solution}</details>`;
}

const headerHtml = (title: GameTitle | undefined, opening?: string): string =>
  `<header>${title ? `<h2>${escapeHtml(title.name)}</h2>` : ''}${paragraph('detail', title?.detail)}${paragraph('detail', opening)}</header>`;

/** `id` is for the list of contents to link to. No space may follow, or two puzzles would not fit in a row. */
export function gameHtml(figure: Figure, game: Game, id?: string): string {
  const { title, opening, isPuzzle = false, options } = figure;
  const { mainLine, start = figure.position } = game;
  const printer = new GamePrinter(game, options.orientation);
  let text = textHtml(game, printer, isPuzzle);
  if (!isPuzzle && printer.diagramCount === 0) {
    text += `<div class="on-paper">${diagramHtml(figure, 'The final position')}</div>`;
  }
  const atStart = printer.diagramAfter(start);
  const side = options.orientation ?? 'white';
  return (
    `<article class="${isPuzzle ? 'puzzle' : 'game'}"${id ? ` id="${id}"` : ''} tabindex="0" data-side="${side}"${dataOf(atStart, true)}>` +
    headerHtml(title, opening?.name) +
    `<div class="board">${diagramHtml(atStart)}${mainLine.moves.length > 0 ? `<nav>${BUTTONS}</nav>` : ''}</div>` +
    `<div class="text">${text}</div></article>`
  );
}

/** A game that has no board, as its FEN is refused or it is in another variant. */
export function boardlessGameHtml(game: Game, title: GameTitle | undefined, id?: string): string {
  const fen = game.unsupported ? undefined : findTag(game.tags, 'FEN')?.value;
  const text = textHtml(game, new GamePrinter(game, 'white'), fen !== undefined);
  const header = headerHtml(title && fen !== undefined ? { ...title, detail: '' } : title);
  return `<section${id ? ` id="${id}"` : ''}>${header}${paragraph('detail', fen)}${text}</section>`;
}

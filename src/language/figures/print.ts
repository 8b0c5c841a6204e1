import { withoutCommands } from '../../pgn/commands';
import type { Game } from '../../pgn/game';
import { glyphMeaning, glyphSymbol } from '../../pgn/glyphs';
import { tokens } from '../../pgn/lex/lexer';
import { markupEnd } from '../../pgn/lex/pasted';
import { placeAt } from '../../pgn/tree';
import type { Range } from '../../text/edit';
import { type Diagram, diagramAt } from './figures';

export interface Word {
  readonly text: string;
  readonly style: 'main' | 'variation' | 'comment';
  /** What stands before it. A move keeps its number by a space that does not break. */
  readonly space: '' | ' ' | '\u00a0';
  /** Where its token starts in the game's text. */
  readonly start: number;
  /** How many variations hold it. */
  readonly depth: number;
  /** Of a glyph. */
  readonly meaning?: string;
}

/** The words up to a diagram, or to the end. */
export interface Paragraph {
  readonly words: readonly Word[];
  readonly diagram?: Diagram;
}

/** As ChessBase writes it in a comment, today and in its early versions. */
const DIAGRAM_MARK = /(?:\bDiagramm? )?\[#\]|\bDiagramm? #|^#$/;
const DIAGRAM_NAGS = [201, 220, 221];
const FROM_BLACKS_SIDE = 221;

/** For signs that common fonts lack, what players type instead. */
const TYPED_SIGNS: Readonly<Record<string, string>> = { '⩲': '+=', '⩱': '=+', '∓': '-/+', '⌓': '≥' };

/** ASCII, and the signs of the WGL4 set, which the text fonts of every system cover. */
const IN_EVERY_FONT = /^[ -~±∞□○↑→∆≤≥]+$/;

/** A glyph's sign where any font can draw it. Else undefined, and it has to be put in words. */
export function printableSign(nag: number): string | undefined {
  const symbol = glyphSymbol(nag);
  const sign = TYPED_SIGNS[symbol] ?? symbol;
  return IN_EVERY_FONT.test(sign) && !sign.startsWith('$') ? sign : undefined;
}

/** A stretch of a game's moves as a book prints it: signs for glyphs, bare comments, and diagrams where it asks. */
export function printMoves(game: Game, range: Range): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  let words: Word[] = [];
  let depth = 0;
  let tokenStart = 0;
  let space: Word['space'] = '';

  function add(text: string, style: Word['style'], meaning?: string): void {
    if (!text) return;
    const isSuffix = style !== 'comment' && /^(?:[!?]{1,2}|\))$/.test(text);
    words.push({ text, style, meaning, start: tokenStart, depth, space: isSuffix || words.length === 0 ? '' : space });
    space = ' ';
  }

  function addDiagram(offset: number, nag?: number): void {
    if (!game.start) return;
    const { line, node } = placeAt(game, offset);
    const { position, options } = diagramAt(game.start, line, node);
    const side = nag === FROM_BLACKS_SIDE ? ({ orientation: 'black' } as const) : {};
    paragraphs.push({ words, diagram: { position, options: { ...options, ...side } } });
    words = [];
  }

  for (const { kind, start, end, nag } of tokens(game.text)) {
    if (end > range.end) break;
    if (start < range.start || kind === 'escape' || kind === 'tag') continue;
    const written = game.text.slice(start, end);
    // A ruled line and a forum's markers say nothing.
    if (kind === 'prose' ? !/[\p{L}\d]/u.test(written) : kind === 'filler' && markupEnd(written, 0)) continue;
    // Black's number is repeated after a comment, and is not needed where that held only a clock or a score.
    const last = words.at(-1);
    const runsOn = last && last.style !== 'comment' && !/^[()]$/.test(last.text);
    if (kind === 'number' && runsOn && /\.\s?\.|…/.test(written)) continue;
    tokenStart = start;
    if (kind === 'open') depth++;
    const style = depth > 0 ? 'variation' : 'main';
    if (kind === 'comment') {
      const comment = withoutCommands(
        written.slice(1, written.startsWith('{') && written.endsWith('}') ? -1 : undefined),
      );
      for (const [index, part] of comment.split(DIAGRAM_MARK).entries()) {
        if (index > 0) addDiagram(start);
        add(part.trim(), 'comment');
      }
    } else if (nag === undefined) add(written, kind === 'prose' ? 'comment' : style);
    else if (DIAGRAM_NAGS.includes(nag)) addDiagram(start, nag);
    else {
      const [sign, meaning] = [printableSign(nag), glyphMeaning(nag)];
      if (sign) add(sign, style, meaning);
      else add(meaning ? `[${meaning}]` : `$${nag}`, 'comment');
    }
    if (kind === 'close') depth--;
    if (kind === 'open') space = '';
    if (kind === 'number') space = '\u00a0';
  }
  return words.length > 0 ? [...paragraphs, { words }] : paragraphs;
}
